"""Entering a war that was under way on paper."""

from rules.base.refusal import Choice, Refusal, Want
from rules.base.text import key
from rules.engine.moves import Moves
from rules.model.state import Id
from rules.parse import names
from rules.war.events.fates import Cited, Departed
from rules.war.events.table import MissionsOnPaper
from rules.war.lookups import Turn
from rules.war.records import Citation, Fate, Service

move = Moves("The table")


@move(
    "past NAME died|home|cited [in MISSION][: how]",
    "Adds a man from paper to the honour roll, moving no count. `past missions N` counts the Missions on paper.",
    "Q5",
)
def past(turn: Turn) -> None:
    state, args = turn.state, turn.args
    args.need(Want("`missions`, or a Trooper", lambda: [Choice("missions", "how many were played on paper")], "free"))
    if len(args.words) <= 2 and args.maybe(["missions"], whole=True):
        return _missions(turn)
    name = args.new_name("a Trooper", names.figures(state, [each.who for each in state.services]))
    what = args.keyword("what became of him", ["died", "home", "cited"])
    mission = 0
    if args.maybe(["in"], whole=True):
        if not state.missions_on_paper:
            raise Refusal("No Missions are on record from paper. `past missions N` says how many there were.")
        mission = args.number("a Mission played on paper", 1, state.missions_on_paper, usual=99)
    who, text = _man(turn, name, what), turn.maybe_text("how")
    if what == "cited":
        state.revise_service(who, citations=(*state.service(who).citations, Citation(mission, "paper", text)))
        turn.emit(Cited(who, "paper", mission))
    else:
        state.revise_service(who, end=Fate(what, "paper", mission, cause=text))
        state.gone += (who,)
        turn.emit(Departed(who, what, "paper", mission))
    return None


def _missions(turn: Turn) -> None:
    state = turn.state
    if state.missions:
        raise Refusal("`past missions` must come before the first Mission here.")
    state.missions_on_paper = turn.args.number("the number of Missions played on paper", 1)
    for trooper in state.troopers:
        state.revise_service(trooper.who, mission=state.mission + 1)
    turn.emit(MissionsOnPaper(state.missions_on_paper))


def _man(turn: Turn, name: str, what: str) -> Id:
    """The man of that name to whom this could have happened, or a new one."""
    state = turn.state
    for service in reversed(state.services):
        free = not service.end and not state.trooper(service.who)
        if key(state.called(service.who)) == key(name) and (free or what == "cited"):
            return service.who
    serving = [each.who for each in state.serving if key(name) in map(key, state.called(each.who).split())]
    if what == "cited" and len(serving) == 1:
        return serving[0]
    who = turn.new_character(name, 0)
    state.services += (Service(who),)
    return who
