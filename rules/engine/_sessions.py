"""Opening a session, which any line of play does if none is open."""

from datetime import date
from typing import Any

from rules.engine.turn import Turn
from rules.model.events import Event, Words
from rules.model.state import Ref, Session
from rules.parse.dates import long_date


class SessionOpened(Event, frozen=True):
    number: int
    date: str
    topic = "sessions"
    quotes = incidental = True

    def say(self, words: Words) -> str:
        return f"Session {self.number} opens, {long_date(self.date)}."


class SessionEnded(Event, frozen=True):
    number: int
    says = "Session {number} ends."
    topic = "sessions"


def open_session(turn: Turn[Any], day: date, title: Ref) -> None:
    state = turn.state
    if state.in_session:
        turn.emit(SessionEnded(state.session))
    state.sessions += (Session(""),) * (state._next_session - state.session - 1)  # numbers that an import took
    state.sessions += (Session(day.isoformat(), title),)
    state.in_session = True
    turn.emit(SessionOpened(state.session, day.isoformat()))
    if any(seat.away for seat in state.seats):
        turn.remind("Someone is still marked as away, until a “back” line.")
    turn.game.session_opens(turn)
