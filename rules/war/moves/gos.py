"""Gos, tie-breaks and Moments."""

from msgspec import structs

from rules.base.refusal import Refusal, Want
from rules.base.text import counted, listing
from rules.engine.moves import Moves
from rules.model.state import replaced
from rules.parse._notation import refuse_notation
from rules.war import matches
from rules.war.events.scenes import Declared, GoContinued, MomentBegun, Went
from rules.war.lookups import Turn, house_rule, must_be_here, number, the_mission
from rules.war.moves import go_line, scenes
from rules.war.moves.go_line import FACES, Declaration
from rules.war.moves.scenes import RESULTS
from rules.war.records import Use
from rules.war.state import Conflict, Go, Trooper

move = Moves("A conflict", live=True)


@move(
    "go NAME STRAIN DICE v DICE [extras] [won|lost][: what he does]",
    "One Trooper's Go, his dice first. Extras: M1 (then S2 or R1), death, blood, mettle NAME, red N. "
    "`won` or `lost` stands in for the dice, or overrides them.",
    "G1",
)
def go(turn: Turn) -> None:
    if turn.state.scene and turn.state.scene.winner:
        turn.remind("The last conflict is over, so this Go opens a new one.", "N3*")
    state, conflict = turn.state, scenes.the_conflict(turn)
    if state.go and state.waiting == "tiebreak":
        message = f"{turn.called(state.go.who)}'s Go is still level. Break the tie first: `tiebreak 5 3`."
        house_rule(turn, False, "G10", message)
    said = go_line.read(turn)
    _take_turn(turn, conflict, said.trooper)
    _check_spare_dice(turn, said)
    _check_wilds(turn, said)
    go_line.complete(turn, said)
    _recall(turn, said)
    made = _read_dice(_count_dice(turn, said), said)
    if turn.maybe_text("what he does"):
        turn.emit(Declared(made.who))
    at = len(turn.events)
    if state.house:
        _spend(turn, made, said.trooper)
    state.go = _award(turn, made)
    turn.events.insert(at, Went(made.who, state.go))  # told before the counts that it moved
    scenes.end_if_won(turn)


def _take_turn(turn: Turn, conflict: Conflict, trooper: Trooper) -> None:
    """Each Ally has one Go in a Moment. When a Moment ends is our rule, so by the book a second Go starts the next."""
    state, play = turn.state, the_mission(turn)
    must_be_here(turn, trooper.who)
    if trooper.who in conflict.gone:
        rest = listing(turn.called(each.who) for each in state.to_go)
        house_rule(turn, False, "G1", f"{turn.called(trooper.who)} has had his Go in this Moment. Still to go: {rest}.")
        if not state._follows("moments"):
            _next_moment(turn, conflict)
    conflict.gone.append(trooper.who)
    conflict.begun = True
    trooper.went = play.gos = play.gos + 1


def end_moment_if_due(turn: Turn) -> None:
    state = turn.state
    if state.conflict and state.conflict.gone and not state.waiting and not state.to_go:
        _next_moment(turn, state.conflict)


def _next_moment(turn: Turn, conflict: Conflict) -> None:
    conflict.moment, conflict.gone = conflict.moment + 1, []
    turn.emit(MomentBegun(conflict.moment))


def _check_wilds(turn: Turn, said: Declaration) -> None:
    """A Memory of his own, once a Mission, and through it a Story or an unused Rumour."""
    state, trooper = turn.state, said.trooper
    if said.memory:
        own = any(memory.number == said.memory for memory in state.service(trooper.who).memories)
        turn.require(own, "G8", f"M{said.memory} isn't one of {turn.called(trooper.who)}'s Memories.")
        house_rule(
            turn, said.memory not in trooper.recalled, "G8*", f"M{said.memory} has already served in this Mission."
        )
    if said.tale:
        turn.require(said.memory, "G8", f"{said.tale} can be drawn on only through a Memory. Add one, such as M1.")
        fresh = said.tale.startswith("S") or int(said.tale[1:]) in state.unused
        turn.require(fresh, "G8", f"{said.tale} is used up. A Rumour serves only once.")


def _recall(turn: Turn, said: Declaration) -> None:
    state, trooper = turn.state, said.trooper
    if said.memory and state._follows("memories"):
        trooper.recalled += (said.memory,)
    if said.tale:
        at, use = int(said.tale[1:]) - 1, Use(trooper.who, state.mission)
        if said.tale.startswith("S"):
            state.stories = replaced(state.stories, at, uses=(*state.stories[at].uses, use))
        else:
            state.rumours = replaced(state.rumours, at, uses=(*state.rumours[at].uses, use))
            state.unused = tuple(each for each in state.unused if each != at + 1)


def _check_spare_dice(turn: Turn, said: Declaration) -> None:
    state = turn.state
    house_rule(turn, said.blood <= 1, "G6*", "Blood gives one spare die in a Go, and no more.")
    house_rule(turn, said.blood <= state.squad.blood, "G6*", "The squad has no Blood to spend.")
    for helper in (each for each in state.troopers if each.who in said.helpers):
        name = turn.called(helper.who)
        turn.require(helper is not said.trooper, "G5", f"{name}'s Mettle helps his squadmates, and not himself.")
        must_be_here(turn, helper.who)
        lack = f"has {helper.mettle} Mettle, with {counted(helper.mettle_left, 'use')} left in this Mission"
        enough = said.helpers.count(helper.who) <= helper.mettle_left
        house_rule(turn, enough, "G5*", f"{name} {lack if helper.mettle else 'has no Mettle'}.")


def _count_dice(turn: Turn, said: Declaration) -> Go:
    """Red Dice are those left after the free White Die, the extras and any second White Die."""
    state, name = turn.state, turn.called(said.trooper.who)
    made = Go(
        said.trooper.who, said.strain, death=said.death, blood=said.blood, helpers=tuple(said.helpers),
        memory=said.memory, tale=said.tale, house=state.house, off=state._off,
        banked=number(state, "banked-per-death-die") if said.death and state._follows("death-die") else 0,
    )  # fmt: skip
    if said.red is not None and said.red >= max(len(said.dice), 1):
        raise Refusal(f"`red {said.red}` needs at least {said.red + 1} dice for {name}, since one is always White.")
    if not said.dice or not state.house or (said.red is None and state._is_off("counting")):
        return structs.replace(made, red=said.red or 0)
    left = len(said.dice) - 1 - said.spare
    needed = 1 + said.spare + (said.red or 0)
    message = f"With his White Die and those extras {name} rolls at least {needed} dice, and the line gives"
    turn.require(len(said.dice) >= needed, "G7", f"{message} {len(said.dice)}.")
    second = state._follows("second-white") and state.leads(said.trooper, said.strain)
    red = max(left - second, 0) if said.red is None else said.red
    foe_red, limit = len(said.foe_dice) - 1, number(state, "red-limit")
    for whose, rolled, box in ((f"{name}'s", red, state.squad.red), ("the Foe's", foe_red, state.foe.red)):
        counted_as = f"That makes {rolled} of {whose} dice Red"
        house_rule(turn, rolled <= limit, "G2*", f"{counted_as}, and the limit is {limit}. Is an extra missing?")
        if state._follows("dealing"):
            turn.require(rolled <= box, "G2", f"{counted_as}, and the box holds {box}. `set` puts a box right.")
    return structs.replace(made, white=max(left - red, 0) + 1, red=red, foe_red=foe_red)


def _read_dice(made: Go, said: Declaration) -> Go:
    if said.dice:
        ally = matches.read(said.dice, matches.ally_wild(bool(said.memory), bool(said.tale)))
        foe = matches.read(said.foe_dice, matches.FOE_WILD)
        made = _favouring(structs.replace(made, ally=ally, foe=foe), *matches.compare(ally, foe))
    return _called(made, said.result) if said.result else made


def _favouring(made: Go, side: str, why: str) -> Go:
    """Under the house rules the dice decide a Go. By the book their result is only advice."""
    made = structs.replace(made, reading=side, why=why)
    if made._is_advice:
        return structs.replace(made, waiting="result")
    return structs.replace(made, winner=side, waiting="" if side else "tiebreak")


def _called(made: Go, result: str) -> Go:
    return structs.replace(made, winner=RESULTS[result], why="hand", waiting="")


def _spend(turn: Turn, made: Go, trooper: Trooper) -> None:
    """All that a Go costs and earns, won or lost."""
    state = turn.state
    crossing = min(made.red, state.squad.red) - min(made.foe_red, state.foe.red)
    if made._follows("crossing"):
        turn.count(state.squad, "red", -crossing, "G2*", "rolled dice cross over")
        turn.count(state.foe, "red", crossing, "G2*", "rolled dice cross over")
    turn.count(state.foe, "banked", made.banked, "G4*", "the Death Die")
    if made._follows("blood"):
        turn.count(state.squad, "blood", -made.blood, "G6*", "a spare die")
    for helper in state.troopers if made._follows("mettle") else ():
        helper.helped += made.helpers.count(helper.who)
    if made._follows("strain"):
        turn.count(trooper, made.strain, 1, "G12", "a Go")


def _award(turn: Turn, made: Go) -> Go:
    """The winner takes a token from the middle or, when that is empty, from the other side."""
    state = turn.state
    if not made.winner or not state._follows("tokens"):
        return made
    winner, loser = scenes.sides(state, made.winner)
    source = "middle" if state.middle else "other"
    if not state.middle:
        turn.count(loser, "tokens", -1, "G11*", "a Go lost")
    turn.count(winner, "tokens", 1, "G11*", "a Go won")
    return structs.replace(made, token=source)


@move("tiebreak DIE DIE|won|lost", "Breaks a tie with one White Die each, the Ally's first, or by hand.", "G10")
def tiebreak(turn: Turn) -> None:
    args, level = turn.args, turn.state.go
    if not level or not level.waiting or level.reading or not level.ally:
        raise Refusal("No Go is level, so there is no tie to break.")
    if result := args.maybe(list(RESULTS)):
        return _continue(turn, _called(level, result))
    args.unglue(r"([0-9])(?:v|vs)?([0-9])")
    ours = _read_die(turn, "the Ally's die")
    args.offers.clear()
    if args.peek().lower() in ("v", "vs"):
        args.words.pop(0)
    theirs = _read_die(turn, "the Foe's die")
    side = matches.break_tie(ours, theirs, level.ally.wild)
    level = structs.replace(level, tiebreaks=(*level.tiebreaks, (ours, theirs)))
    return _continue(turn, _favouring(level, side, "tiebreak" if side else ""))


def _read_die(turn: Turn, what: str) -> int:
    turn.args.need(Want(what, lambda: FACES, "number"))
    refuse_notation(turn.args.peek(), "5 3")
    if len(turn.args.peek()) != 1:
        raise Refusal("A tie-break is one die each, the Ally's first: `tiebreak 5 3`.")
    return go_line.faces_of(turn.args.take())[0]


def _result(word: str) -> None:
    @move(word, f"The Trooper {word} the Go that is waiting for its result.", "G1")
    def result(turn: Turn) -> None:
        if not turn.state.go or not turn.state.waiting:
            raise Refusal(f"No Go is waiting for a result. Try `go NAME STRAIN {word}`, or `conflict {word}`.")
        _continue(turn, _called(turn.state.go, word))


for _word in RESULTS:
    _result(_word)


def _continue(turn: Turn, made: Go) -> None:
    at = len(turn.events)
    turn.state.go = _award(turn, made)
    turn.events.insert(at, GoContinued(made.who, turn.state.go))
    scenes.end_if_won(turn)
