"""The campaign and its sessions."""

import re
from datetime import date
from typing import Any

from rules.base.refusal import Refusal, Want
from rules.common import notes
from rules.engine._sessions import SessionEnded as SessionEnded
from rules.engine._sessions import SessionOpened as SessionOpened
from rules.engine._sessions import open_session as open_session
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.games import GAMES
from rules.model import _session_keys
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import Session, State, replaced
from rules.parse import names
from rules.parse.dates import read_date

move = Moves("Sessions", aside=True)


class Founded(Event, frozen=True):
    game: str
    says = "The campaign begins."
    topic = "table"


class Retitled(Event, frozen=True):
    name: str
    says = "The campaign is now called {name}."
    topic = "table"
    private = True


class _SessionTitled(Event, frozen=True, tag="SessionTitled"):
    number: int
    topic = "recap"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return f"Session {_session_keys.label(self.number)} is called"


class Dated(Event, frozen=True):
    says = "In the story it is"
    topic = "notes"
    quotes = wordy = True


class FromPaper(Event, frozen=True):
    sessions: int
    says = "The campaign comes over from paper, after session {sessions}."
    topic = "table"


class CampaignEnded(Event, frozen=True):
    says = "The campaign is over."
    weight = NOTABLE
    topic = "table"
    quotes = True


class Resumed(Event, frozen=True):
    says = "The campaign goes on."
    topic = "table"


@move(f"game {'|'.join(GAMES)}: NAME", "The first line of a campaign.")
def game(turn: Turn[Any]) -> None:
    if turn.state.name:
        raise Refusal(f"{turn.state.name} already exists, so it can't take a `game` line. Leave that line out.")
    key = turn.args.keyword("a game", GAMES)
    turn.state.name = names.checked(turn.words_after_colon("the campaign's name"))
    turn.emit(Founded(key))


@move("title [session N]: NAME", "Renames the campaign, or gives a session its title.")
def title(turn: Turn[Any]) -> None:
    if turn.args.maybe(["session"], whole=True):
        return _title_session(turn)
    turn.state.name = names.checked(turn.words_after_colon("the campaign's name"))
    return turn.emit(Retitled(turn.state.name))


def _title_session(turn: Turn[Any]) -> None:
    state, numbers = turn.state, turn.state.session_numbers
    if imported := notes._imported_session(turn):
        turn.filed, at = imported, state.imported_keys.index(imported)
        state.imported = replaced(state.imported, at, title=turn.text("the title"))
        turn.emit(_SessionTitled(imported))
        return
    if not numbers:
        raise Refusal("No session has been played yet. `session: TITLE` opens the first.")
    if turn.args.more():
        turn.filed = turn.args.number("a session's number", numbers[0], numbers[-1], usual=numbers[-1])
    number = turn.filed or state.session
    state.sessions = replaced(state.sessions, numbers.index(number), title=turn.text("the title"))
    turn.emit(_SessionTitled(number))


@move(
    "session [NUMBER] [DATE][: title]",
    "Opens the next session, closing any open one. The date defaults to today. `session 0` is an evening of set-up.",
)
def session(turn: Turn[Any]) -> None:
    state, number, day = turn.state, None, turn.context.now.date()
    if turn.args.offer(Want("a date", kind="free")):
        number, day = _number_and_date(turn.args.rest(), day)
    if number == 0:
        return _session_zero(turn, day)
    if number and number != state._next_session:
        skipped = not state.sessions and number > state.session
        way = f"If you come from paper, `paper {number - 1}` goes first." if skipped else "Leave the number out."
        raise Refusal(f"The next session is {state._next_session}, not {number}. {way}")
    turn.args.said.append(day.isoformat())
    return open_session(turn, day, turn.maybe_text("a title"))


def _number_and_date(written: str, today: date) -> tuple[int | None, date]:
    """A number in front is the session's only where it isn't the day of the month."""
    try:
        return None, read_date(written, today)
    except Refusal as no_date:
        found = re.fullmatch(r"(?:#?([0-9]{1,4})|zero)(?: (.+))?", written, re.IGNORECASE)
        if not found:
            raise
        try:
            return int(found[1] or 0), read_date(found[2] or "today", today)
        except Refusal:
            raise no_date from None


def _session_zero(turn: Turn[Any], day: date) -> None:
    """Set-up is filed under 0 already, so this only dates and names it. Nothing is dealt, and play opens session 1."""
    state = turn.state
    if state.session or state.zero:
        raise Refusal(f"Session 0 comes once, before all others. `session` opens session {state._next_session}.")
    turn.args.said += ["0", day.isoformat()]
    state.zero = Session(day.isoformat(), turn.maybe_text("a title"))
    turn.emit(SessionOpened(0, day.isoformat()))


def _in_session_zero(state: State) -> bool:
    return bool(state.zero) and not state.zero_ended and not state.session


@move("end session|campaign", "Closes the session, at any step. `end campaign[: text]` closes the whole campaign.")
def end(turn: Turn[Any]) -> None:
    state = turn.state
    what = turn.args.maybe(["session", "campaign"])
    if not what:
        turn.args.said.append("session")
    if what == "campaign":
        turn.maybe_text("a last word")
        state.over = True
        turn.emit(CampaignEnded())
    elif _in_session_zero(state):
        state.zero_ended = True
        turn.emit(SessionEnded(0))
    elif not state.in_session:
        raise Refusal("No session is open. `session` opens the next one.")
    if state.in_session:
        state.in_session = False
        turn.emit(SessionEnded(state.session))


@move("resume", "Takes up a campaign that has ended.")
def resume(turn: Turn[Any]) -> None:
    if not turn.state.over:
        raise Refusal("The campaign hasn't ended, so there is nothing to resume.")
    turn.state.over = False
    turn.emit(Resumed())


@move("when: text", "The date in the story, in any words, for this scene and, the first time, for the session.")
def when(turn: Turn[Any]) -> None:
    state, text = turn.state, turn.text("the date in the story")
    if state.sessions and not state.sessions[-1].when:
        state.sessions = replaced(state.sessions, -1, when=text)
    turn.emit(Dated())


@move("paper N", "Before the first session here: N sessions were played on paper, and nothing is dealt afresh.")
def paper(turn: Turn[Any]) -> None:
    if turn.state.sessions:
        raise Refusal("`paper` must come before the first session. Put today's counts right with `set`.")
    played = turn.args.number("the number of sessions played on paper", 1)
    turn.state.on_paper = max(played, turn.state.imported_to)
    turn.emit(FromPaper(turn.state.on_paper))
