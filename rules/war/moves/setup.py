"""Seats, the War Sheet, and making Troopers."""

from rules.base.refusal import Refusal
from rules.common.people import move_seat, read_seat, seat_for
from rules.engine.moves import Moves
from rules.model import name_index
from rules.model.state import CHARACTER, Id, Seat
from rules.parse import names
from rules.war.events import table as events
from rules.war.lookups import Turn, prices, read_anyone
from rules.war.moves import fates
from rules.war.records import Service
from rules.war.state import COLOURS, Chip, Trooper, War

move = Moves("The table")

FEWEST, MOST = 3, 5
SETTING = {"war": "Which war it is", "side": "The Troopers' side", "front": "The front", "unit": "The type of unit"}
PAPERS = {"kin": "next of kin", "background": "background", "lastnight": "last night at home"}


@move(
    "seat PERSON [foe] [after PERSON]",
    "Seats a person, clockwise, at the start or late. The first is the Foe, unless one is marked.",
    "U1",
)
def seat(turn: Turn) -> None:
    state, before = turn.state, len(turn.state.seats)
    place = seat_for(turn)
    new = len(state.seats) > before
    turn.require(not new or before < MOST, "U1", f"A table is at most five people, and this has {before}.")
    if not state.foe.person:
        _make_foe(turn, place)
    while word := turn.args.maybe(["foe", "after"]):
        if word == "after":
            move_seat(turn, place)
            turn.emit(events.SeatMoved(place.person))
        elif not (new and place.person == state.foe.person):
            _make_foe(turn, place)
    if not turn.events:
        raise Refusal(f"{turn.called(place.person)} is seated already. Name someone else.")
    _deal_chips(state)


@move("appoint PERSON", "Makes someone the Foe. Any Trooper of theirs passes to the old Foe.", "U1")
def appoint(turn: Turn) -> None:
    _make_foe(turn, read_seat(turn, "the Foe"))
    _deal_chips(turn.state)


def _make_foe(turn: Turn, place: Seat) -> None:
    state = turn.state
    old = state.seat_of(state.foe.person)
    state.foe.person = place.person
    turn.emit(events.FoeNamed(place.person))
    if old and old is not place:
        state.chips = tuple(Chip(old.person, c.colour) if c.person == place.person else c for c in state.chips)
        old.character, place.character = place.character, 0
        if old.character:
            state.revise(old.character, person=old.person)
            turn.emit(events.TrooperHandedOver(old.character, old.person))


def _deal_chips(state: War) -> None:
    held = {chip.person: chip.colour for chip in state.chips if chip.person in state.allies}
    for ally in state.allies:
        held.setdefault(ally, next((colour for colour in COLOURS if colour not in held.values()), COLOURS[-1]))
    state.chips = tuple(Chip(*each) for each in held.items())


@move("colour PERSON COLOUR", "Changes an Ally's chips. Whoever had that colour takes his old one.", "U3")
def colour(turn: Turn) -> None:
    state, ally = turn.state, _read_ally(turn, "has no chips").person
    old, new = state.colour(ally), turn.args.keyword("a chip colour", COLOURS)
    changed = {chip.person: old for chip in state.chips if chip.colour == new} | {ally: new}
    state.chips = tuple(Chip(chip.person, changed.get(chip.person, chip.colour)) for chip in state.chips)
    for person, now in changed.items():
        turn.emit(events.Coloured(person, now))


def _read_ally(turn: Turn, lack: str) -> Seat:
    place = read_seat(turn, "an Ally")
    if place.person == turn.state.foe.person:
        raise Refusal(f"{turn.called(place.person)} is the Foe, and the Foe {lack}. Name an Ally.", "U3")
    return place


def quits(turn: Turn, place: Seat) -> None:
    state = turn.state
    state.seats.remove(place)
    if place.person == state.foe.person:
        state.foe.person = 0
        if state.seats:
            turn.args.filler("to")
            place = read_seat(turn, "the next Foe")
            _make_foe(turn, place)
    if trooper := state.trooper(place.character):
        fates.post_away(turn, trooper)
    state.owed = tuple(owed for owed in state.owed if state.seat_of(owed.person))
    _deal_chips(state)


def _setting(part: str) -> None:
    @move(f"{part}: text", f"{SETTING[part]}, for the War Sheet.", "U2", aside=True)
    def write(turn: Turn) -> None:
        setattr(turn.state, part, turn.text(f"the {part}"))
        turn.emit(events.SettingWritten(part))


for _part in SETTING:
    _setting(_part)


@move("trooper PERSON: name", "Gives an Ally a Trooper, at the start or as a replacement.", "U3")
def trooper(turn: Turn) -> None:
    state, place = turn.state, _read_ally(turn, "has no Trooper")
    if place.character:
        raise Refusal(
            f"{turn.called(place.person)} already has {turn.called(place.character)}. `rename` changes his name.", "U3"
        )
    who = place.character = turn.new_character(names.checked(turn.words_after_colon("his name")), place.person)
    if any(state.figure(other).kind == CHARACTER for other in name_index.called(state, state.called(who))[:-1]):
        turn.remind("Another Trooper has had this name. `rename` tells them apart.")
    state.troopers.append(Trooper(who, boxes=prices(state)))
    in_time = state.play and not state.endgame
    state.services += (Service(who, state.mission + (not in_time), state.session if in_time else 0),)
    turn.emit(events.Enlisted(who, place.person, writers(state, place.person), bool(state.missions)))


def writers(state: War, ally: Id) -> tuple[Id, Id]:
    """Who adds a Trooper's background and who his last night: the sheet passes right, to the previous seat."""
    rightwards = [seat.person for seat in reversed(state.clockwise_from(ally)[:-1]) if not seat.away] + [ally] * 2
    return rightwards[0], rightwards[1]


def _paper(part: str) -> None:
    @move(f"{part} NAME: text", f"A Trooper's {PAPERS[part]}.", "U3", aside=True)
    def write(turn: Turn) -> None:
        who = read_anyone(turn, [each.who for each in turn.state.serving])
        turn.state.revise_service(who, **{part: turn.text(f"his {PAPERS[part]}")})
        turn.emit(events.Written(who, part))


for _part in PAPERS:
    _paper(_part)
