"""Rumours and Stories."""

from rules.base.refusal import Incomplete, Refusal
from rules.common.people import read_seat
from rules.engine.moves import Moves
from rules.model.state import Id
from rules.war import cards
from rules.war.events.table import Drew, RumourStarted, StoryTold
from rules.war.lookups import Turn
from rules.war.records import Owed, Tale
from rules.war.state import War

move = Moves("Stories and Rumours", aside=True)


@move("draw CARD CARD", "Shows what two drawn cards suggest for a Rumour.", "U5")
def draw(turn: Turn) -> None:
    turn.args.need(cards.want("the first card", ()))
    turn.emit(Drew(_two_cards(turn)))


@move("rumour PERSON [CARD CARD]: text", "An Ally starts a Rumour.", "U5")
def rumour(turn: Turn) -> None:
    state, teller = turn.state, read_seat(turn, "the Ally who starts it").person
    turn.require(
        teller != state.foe.person, "U5", f"Rumours are made by the Allies, and {turn.called(teller)} is the Foe."
    )
    drawn = _two_cards(turn) if turn.args.offer(cards.want("the two cards drawn", ())) else ()
    number = len(state.rumours) + 1
    state.rumours += (Tale(number, teller, turn.text("the Rumour"), state.mission, drawn),)
    state.unused += (number,)
    turn.emit(RumourStarted(teller, number, drawn))


def _two_cards(turn: Turn) -> cards.Cards:
    drawn = cards.read(turn.args)
    if len(drawn) == 1:
        raise Incomplete(cards.want("the second card", drawn))
    if len(drawn) > 2:
        raise Refusal(f"A Rumour is drawn with two cards, and this line has {len(drawn)}.", "U5")
    return drawn


@move("story PERSON [of MISSION]: text", "Someone's own version of a Mission, true or not.", "Q7")
def story(turn: Turn) -> None:
    state, teller = turn.state, read_seat(turn, "the teller").person
    mission = _mission_owed(state, teller)
    if state.mission and turn.args.maybe(["of"], whole=True):
        mission = turn.args.number("the Mission that it is about", 1, state.mission, usual=state.mission)
    number = len(state.stories) + 1
    state.stories += (Tale(number, teller, turn.text("the Story"), mission),)
    state.owed = tuple(owed for owed in state.owed if owed != Owed(teller, mission))
    if state.play and mission == state.mission:
        state.revise_mission(tellers=(*state.missions[-1].tellers, teller))
    turn.emit(StoryTold(teller, number, mission))


def _mission_owed(state: War, teller: Id) -> int:
    """The Mission that a Story is about: this one if its endgame has begun, or else the latest still untold."""
    if state.endgame and teller not in state.missions[-1].tellers:
        return state.mission
    return next((owed.mission for owed in reversed(state.owed) if owed.person == teller), state.mission)
