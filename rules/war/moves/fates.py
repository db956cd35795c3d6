"""Dying, going home and being cited, and the words that go on the honour roll."""

from msgspec import structs

from rules.base.refusal import Refusal
from rules.engine.moves import Moves
from rules.model.state import Id, Ref, replaced
from rules.war.events.fates import Cited, Departed, Posted
from rules.war.events.table import Written
from rules.war.lookups import Turn, candidates, house_rule, lately_gone, read_anyone, read_trooper, the_mission
from rules.war.moves import clock
from rules.war.records import Citation, Fate
from rules.war.state import Trooper, War

move = Moves("Fates", live=True)


@move("dies NAME[: how]", "A Trooper dies, by the table's word.", "Q5", aliases=("died", "killed"))
def dies(turn: Turn) -> None:
    _by_hand(turn, "died")


@move("home NAME[: how]", "A Trooper gets out, by the table's word.", "Q5")
def home(turn: Turn) -> None:
    _by_hand(turn, "home")


def _by_hand(turn: Turn, fate: str) -> None:
    the_mission(turn)
    trooper = read_trooper(turn)
    depart(turn, trooper, Fate(fate, "hand", cause=turn.maybe_text("how")))
    stop_waiting_for(turn.state, trooper.who)


@move("distinguished NAME[: deed]", "A Trooper is cited, by the table's word, living or dead.", "Q2", aliases=("cite",))
def distinguished(turn: Turn) -> None:
    the_mission(turn)
    state = turn.state
    who = turn.args.name(
        "a Trooper of this Mission", candidates(state, [t.who for t in state.serving] + lately_gone(state))
    )
    cite(turn, who, "hand", turn.maybe_text("the deed"))


def cite(turn: Turn, who: Id, how: str, deed: Ref = 0) -> None:
    state = turn.state
    state.revise_service(who, citations=(*state.service(who).citations, Citation(state.mission, how, deed)))
    turn.emit(Cited(who, how, state.mission))
    if state._follows("earned-mettle") and (trooper := counts_of(state, who)):
        turn.count(trooper, "mettle", 1, "Q2*", "a citation")


def counts_of(state: War, who: Id) -> Trooper | None:
    """The counts of a Trooper who is serving, or who could return if a hand is entered again."""
    taken = state.endgame.taken if state.endgame else []
    return next((each for each in (*state.troopers, *taken) if each.who == who), None)


def depart(turn: Turn, trooper: Trooper, end: Fate) -> None:
    """He dies or goes home. By default a death earns the squad a Blood, and fills a segment of the dial."""
    state = turn.state
    _end_service(state, trooper, end)
    state.gone += (trooper.who,)
    turn.emit(Departed(trooper.who, end.fate, end.how, state.mission))
    if end.fate == "died" and not state.house:
        turn.remind("Any Blood and clock are the table's to move: `set squad blood +1`, `clock +1`.", "P1")
    if end.fate == "died" and state._follows("earned-blood"):
        turn.count(state.squad, "blood", 1, "Q4*", "a death")
    if end.fate == "died":
        clock._tick(turn, "a death", "deaths", "departures", who=trooper.who)
    else:
        clock._tick(turn, "a homecoming", "departures", who=trooper.who)


def post_away(turn: Turn, trooper: Trooper) -> None:
    _end_service(turn.state, trooper, Fate("posted", "hand"))
    stop_waiting_for(turn.state, trooper.who)
    turn.emit(Posted(trooper.who))


def _end_service(state: War, trooper: Trooper, end: Fate) -> None:
    there = end.present or [each.who for each in state.present]
    end = structs.replace(
        end,
        mission=state.mission,
        session=state.session,
        present=tuple(who for who in there if who != trooper.who),
        strain=(trooper.valour, trooper.horror, trooper.hubris),
    )
    state.revise_service(trooper.who, end=end)
    state.troopers.remove(trooper)
    if seat := state.seat_of(trooper.who):
        seat.character = 0


def stop_waiting_for(state: War, who: Id) -> None:
    """Drops the tie or the endgame hand that was waiting on a Trooper who has left."""
    if state.go and state.go.who == who:
        drop_awaited_result(state)
    if state.endgame:
        state.endgame.hands = [hand for hand in state.endgame.hands if hand.who != who]


def drop_awaited_result(state: War) -> None:
    """Stops waiting for the last Go's result."""
    if state.go and state.go.waiting:
        state.go = structs.replace(state.go, waiting="")


def remembered(state: War) -> list[Id]:
    """Whom a line for the honour roll most likely means."""
    return lately_gone(state) + [each.who for each in state.serving if state.service(each.who).citations]


@move("epitaph NAME: text", "His line on the honour roll.", "Q5*", live=False, aside=True)
def epitaph(turn: Turn) -> None:
    who = read_anyone(turn, remembered(turn.state))
    message = f"{turn.called(who)} isn't on the honour roll: he hasn't died, gone home or been cited."
    house_rule(turn, turn.state.service(who).on_roll, "Q5*", message)
    turn.state.revise_service(who, epitaph=turn.text("the epitaph"))
    turn.emit(Written(who, "epitaph"))


@move("cause NAME: text", "How he died or came to go home, once that is settled.", "Q5*", live=False, aside=True)
def cause(turn: Turn) -> None:
    who = read_anyone(turn, lately_gone(turn.state))
    if not (end := turn.state.service(who).end):
        raise Refusal(f"{turn.called(who)} hasn't left the squad. `dies` or `home` records that, with its cause.")
    turn.state.revise_service(who, end=structs.replace(end, cause=turn.text("how it came about")))
    turn.emit(Written(who, "cause"))


@move("deed NAME: text", "What his latest citation was for.", "Q5*", live=False, aside=True)
def deed(turn: Turn) -> None:
    who = read_anyone(turn, remembered(turn.state))
    if not (citations := turn.state.service(who).citations):
        raise Refusal(f"{turn.called(who)} hasn't been cited. `distinguished` records that, with its deed.")
    turn.state.revise_service(who, citations=replaced(citations, -1, deed=turn.text("the deed")))
    turn.emit(Written(who, "deed"))
