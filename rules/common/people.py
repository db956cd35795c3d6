"""People coming and going."""

from typing import Any

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import key
from rules.engine.moves import Moves, Step
from rules.engine.turn import Turn
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import PERSON, Figure, Id, Seat, State
from rules.parse import names

move = Moves("People")


class Seated(Event, frozen=True):
    who: Id
    says = "{who} takes a seat."
    topic = "table"


class Away(Event, frozen=True):
    who: Id
    says = "{who} is away."
    topic = "table"


class Back(Event, frozen=True):
    who: Id
    says = "{who} is back."
    topic = "table"


class Quit(Event, frozen=True):
    who: Id
    says = "{who} leaves the campaign."
    weight = NOTABLE
    topic = "table"


@move("away PERSON", "Someone misses play: their turns are skipped and their holdings wait.")
def away(turn: Turn[Any]) -> None:
    seat = read_seat(turn)
    if seat.away:
        raise Refusal(f"{turn.called(seat.person)} is away already. `back` brings them back.")
    seat.away = True
    turn.emit(Away(seat.person))
    turn.game.goes_away(turn, seat)


@move("back PERSON", "Someone who was away is here again.")
def back(turn: Turn[Any]) -> None:
    seat = read_seat(turn)
    if not seat.away:
        raise Refusal(f"{turn.called(seat.person)} isn't away. `away` marks someone who misses play.")
    seat.away = False
    turn.emit(Back(seat.person))


@move(
    "leave PERSON [to NAME]",
    "Someone quits the campaign. Whoever runs the opposition names a successor.",
    caution="That is for good: “away” is for someone who only misses play.",
)
def leave(turn: Turn[Any]) -> None:
    seat = read_seat(turn)
    turn.emit(Quit(seat.person))
    turn.game.leaves(turn, seat)


def read_seat(turn: Turn[Any], what: str = "someone at the table") -> Seat:
    person = turn.args.name(what, names.people(turn.state))
    seat: Seat = turn.state.seat_of(person)
    return seat


def seat_for(turn: Turn[Any]) -> Seat:
    """Reads a person's name. A new name takes the last seat; a name is never guessed from its start here."""
    state: State = turn.state
    known = state.everyone(PERSON)
    name = turn.args.new_name("a person's name", names.figures(state, known))
    person = next((who for who in known if key(state.called(who)) == key(name)), 0)
    if seat := state.seat_of(person):
        return seat
    if len(state.seats) >= limits.SEATS:
        raise Refusal(f"The table is at its limit of {limits.SEATS} seats. `leave` frees one.")
    state.seats.append(Seat(person or state.add(Figure(name, PERSON))))
    turn.emit(Seated(state.seats[-1].person))
    return state.seats[-1]


def move_seat(turn: Turn[Any], seat: Seat) -> None:
    """Reads whom a person sits after."""
    neighbour = read_seat(turn, "the person they sit after")
    if neighbour is seat:
        raise Refusal("Nobody can sit after themselves. Name the person on their right.")
    turn.state.seats.remove(seat)
    turn.state.seats.insert(turn.state.seats.index(neighbour) + 1, seat)


def returns(state: State, words: Words) -> list[Step]:
    """For the Now list: whoever is away may walk in at any step."""
    away, among = [seat.person for seat in state.seats if seat.away], names.people(state)
    return [Step(f"back {names.word_for(who, among)}", f"{words.name(who)} is back") for who in away]
