"""Entering a war that was under way on paper."""

from rules.base.refusal import Choice, Refusal, Want
from rules.base.text import key, stem
from rules.engine.moves import Moves
from rules.model.state import Id
from rules.parse import names
from rules.war.events.fates import Cited, Departed
from rules.war.events.table import MissionsOnPaper, Remembered
from rules.war.lookups import Turn, read_trooper
from rules.war.records import Citation, Fate, Memory, Service

move = Moves("The table")


@move(
    "past NAME died|home|cited|memory [in MISSION][: how]",
    "Adds a man from paper to the honour roll, or gives a serving Trooper a Memory from paper, at no cost. "
    "`past missions N` counts the Missions on paper.",
    "Q5",
)
def past(turn: Turn) -> None:
    state, args = turn.state, turn.args
    args.need(Want("`missions`, or a Trooper", lambda: [Choice("missions", "how many were played on paper")], "free"))
    if len(args.words) <= 2 and args.maybe(["missions"], whole=True):
        return _missions(turn)
    if len(args.words) > 1 and stem(args.peek()) == "memory":
        args.words.pop(0)
        who = read_trooper(turn).who
        args.said.append("memory")
        return _remember(turn, who)
    name = args.new_name("a Trooper", names.figures(state, [each.who for each in state.services]))
    what = args.keyword("what became of him", ["died", "home", "cited", "memory"])
    if what == "memory":
        serving = names.characters(state)
        found = names.find(name, serving, "a serving Trooper")
        args.said[-2] = names.address(found, serving)
        return _remember(turn, found.who)
    mission = _mission(turn)
    who, text = _man(turn, name, what), turn.maybe_text("how")
    if what == "cited":
        state.revise_service(who, citations=(*state.service(who).citations, Citation(mission, "paper", text)))
        turn.emit(Cited(who, "paper", mission))
    else:
        state.revise_service(who, end=Fate(what, "paper", mission, cause=text))
        state.gone += (who,)
        turn.emit(Departed(who, what, "paper", mission))
    return None


@move("memory NAME [in MISSION]: text", "Between Missions: gives a Trooper a Memory from paper.", "N4", shortest=6)
def _memory(turn: Turn) -> None:
    if turn.state.play:
        raise Refusal(
            "In a Mission, a Memory is bought: `buy NAME memory STRAIN: text`. "
            "For one from paper, use `past NAME memory: text`."
        )
    _remember(turn, read_trooper(turn).who)


def _remember(turn: Turn, who: Id) -> None:
    state, mission = turn.state, _mission(turn)
    trooper = state.trooper(who)
    assert trooper
    state.memories_made += 1
    memory = Memory(state.memories_made, turn.text("the Memory"), mission)
    state.revise_service(who, memories=(*state.service(who).memories, memory))
    turn.emit(Remembered(who, memory.number))
    turn.count(trooper, "memories", 1, "", "from paper")


def _mission(turn: Turn) -> int:
    if not turn.args.maybe(["in"], whole=True):
        return 0
    if not turn.state.missions_on_paper:
        raise Refusal("No Missions are on record from paper. `past missions N` says how many there were.")
    return turn.args.number("a Mission played on paper", 1, turn.state.missions_on_paper, usual=99)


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
