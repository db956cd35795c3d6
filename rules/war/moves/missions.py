"""Beginning a Mission, its Elements, and cleaning up after it."""

from rules.base.refusal import Choice, Refusal, Want
from rules.base.text import listing
from rules.engine.moves import Moves
from rules.war.events.scenes import ElementStated, MissionBegun, MissionEnded
from rules.war.lookups import Turn, house_rule, prices, set_boxes, the_mission
from rules.war.moves import clock, scenes
from rules.war.moves.buying import hands_are_down
from rules.war.moves.setup import FEWEST
from rules.war.records import ELEMENTS, Mission, Owed
from rules.war.state import STRAINS, Play
from rules.war.wording import hand_holder

move = Moves("A Mission", live=True)


@move("mission[: title]", "Begins the next Mission.", "N1")
def mission(turn: Turn) -> None:
    state = turn.state
    if not state.foe.person:
        raise Refusal("Nobody is seated yet. `seat PERSON` adds each person, clockwise.", "U1")
    if state.play:
        house_rule(turn, False, "Q6", f"Mission {state.mission} is still under way. `cleanup` ends it.")
        _end(turn)
    seats = len(state.seats)
    turn.require(seats >= FEWEST, "U1", f"A table is at least three people, and this has {seats}. `seat` adds one.")
    if empty := [turn.called(person) for person in state.empty_seats]:
        turn.require(
            False, "N1", f"Every Ally needs a Trooper, and there is none for {listing(empty)}. `trooper` adds one."
        )
    state.missions += (Mission(state.mission + 1, state.session, turn.maybe_text("a title")),)
    state.play, state.go, state.answers = Play(), None, ()
    turn.emit(MissionBegun(state.mission, tuple(each.who for each in state.present), state._follows("hands")))
    for trooper in state.serving:
        set_boxes(turn, trooper, prices(state), "N1", "a new Mission")
        trooper.helped, trooper.recalled, trooper.went = 0, (), 0
        if not state._is_off("clearing"):
            turn.count(trooper, "cards", -trooper.cards, "N1*", "a new Mission")
        if not state.service(trooper.who).session:
            state.revise_service(trooper.who, session=state.session)
    if state._follows("clearing"):
        turn.count(state.foe, "banked", -state.foe.banked, "N1*", "a new Mission")
    elif state.foe.banked:
        turn.remind("The Foe still has banked cards. `set foe banked 0` clears them.", "P1")
    scenes.deal_red_dice(turn, "a new Mission")


@move("element N: text", "States one of the six Mission Elements, or changes it.", "N2")
def element(turn: Turn) -> None:
    the_mission(turn)
    state, stated = turn.state, list(turn.state.missions[-1].elements)
    prompts = state._follows("prompts")
    choices = [Choice(str(n), prompt if prompts else "") for n, prompt in enumerate(ELEMENTS, 1)]
    turn.args.need(Want("which of the six", lambda: choices, "number"))
    number = turn.args.number("an Element's number", 1, len(ELEMENTS))
    turn.emit(ElementStated(number, bool(stated[number - 1]), prompts))
    stated[number - 1] = turn.text(ELEMENTS[number - 1] if prompts else "the Element")
    state.revise_mission(elements=tuple(stated))


@move("cleanup", "Ends the Mission, and eases each Trooper's Strain.", "Q6")
def cleanup(turn: Turn) -> None:
    the_mission(turn)
    _end(turn)
    turn.state.alarm = ""


def _end(turn: Turn) -> None:
    state = turn.state
    scenes.close_conflict(turn, "cleanup")
    if hands_are_down(state) and state.hands_owed:
        owed = listing(hand_holder(state, who, turn.called) for who in state.hands_owed)
        house_rule(turn, False, "Q6", f"Only some hands are in. The endgame still needs one from {owed}.")
    reduction = turn.option("strain-reduction") if state.house else "none"
    turn.emit(MissionEnded(state.mission, reduction))
    for trooper in state.present:
        for strain in STRAINS:
            held = trooper.get(strain)
            turn.count(trooper, strain, {"half": held // 2 - held, "one": -1, "none": 0}[reduction], "Q6", "cleanup")
    if reduction != "none" and any(each.strain for each in state.serving if state.is_away(each.who)):
        turn.remind("Whoever is away keeps his Strain as it is.", "Q6*")
    silent = (seat.person for seat in state.seats if not seat.away and seat.person not in state.missions[-1].tellers)
    if not state._is_off("owed-stories"):
        state.owed += tuple(Owed(person, state.mission) for person in silent)
    clock._tick(turn, "a Mission ended", "missions")
    state.play = state.go = None
