"""What every move needs: the preset, the options, the Mission, and who a name means."""

from collections.abc import Sequence
from typing import TypeAlias

from rules.base.refusal import Refusal
from rules.base.text import key
from rules.engine.turn import Turn as AnyTurn
from rules.model.state import Id
from rules.parse import names
from rules.parse.names import Candidate
from rules.parse.names import word_for as word_for
from rules.war.events.table import BoxesChanged
from rules.war.rulebook import OPTIONS
from rules.war.state import STRAINS, Play, Trooper, War

Turn: TypeAlias = AnyTurn[War]

NOUNS = {strain: strain.capitalize() for strain in STRAINS}
NOUNS |= {"mettle": "Mettle", "boxes": "Cost Box", "memories": "Memory", "cards": "bought card", "blood": "Blood"}
NOUNS |= {"red": "Red Die", "tokens": "token", "banked": "banked card", "filled": "segment"}
_SWITCH_OF = {"N3": "order", "Q6": "order", "G11*": "order", "N4*": "boxes", "G1": "moments", "G2*": "red-limit"}
_SWITCH_OF |= {"G5*": "mettle", "G6*": "blood", "G8*": "memories", "G10": "ties", "Q5*": "epitaphs"}
_DEFAULTS = {option.key: option.default for option in OPTIONS}


def number(state: War, option: str) -> int:
    return int(state.options.get(option) or _DEFAULTS[option])


def prices(state: War) -> tuple[int, ...]:
    """The prices of a full set of Cost Boxes."""
    return tuple(map(int, (state.options.get("box-prices") or _DEFAULTS["box-prices"]).split()))


def house_rule(turn: Turn, holds: object, rule: str, message: str) -> None:
    """A rule of ours, which never refuses a table that plays by the book, or has switched it off."""
    if turn.state._follows(_SWITCH_OF.get(rule, "")):
        turn.require(holds, rule, message)


def the_mission(turn: Turn) -> Play:
    if not turn.state.play:
        raise Refusal("No Mission is under way. `mission` begins one.")
    return turn.state.play


def read_trooper(turn: Turn, what: str = "a serving Trooper") -> Trooper:
    trooper = turn.state.trooper(turn.args.name(what, names.characters(turn.state)))
    assert trooper
    return trooper


def must_be_here(turn: Turn, who: Id) -> None:
    if turn.state.is_away(who):
        person = turn.called(turn.state.figure(who).person)
        turn.require(False, "", f"{person} is away, so {turn.called(who)} sits this out. `back` brings them back.")


def set_boxes(turn: Turn, trooper: Trooper, boxes: Sequence[int], rule: str, cause: str) -> None:
    if tuple(sorted(boxes)) != trooper.boxes:
        trooper.boxes = tuple(sorted(boxes))
        turn.emit(BoxesChanged(trooper.who, trooper.boxes, cause, rule))


def candidates(state: War, troopers: Sequence[Id]) -> list[Candidate]:
    """Troopers, serving or not. An Ally's name means the first of his that is listed."""
    found, claimed = [], {0}
    for who in dict.fromkeys(troopers):
        person = state.figure(who).person
        found.append(Candidate(who, tuple(map(state.called, (who,) if person in claimed else (who, person)))))
        claimed.add(person)
    return found


def lately_gone(state: War) -> list[Id]:
    """Who died or went home in the latest Mission, the last first."""
    found = []
    for who in reversed(state.gone):
        end = state.service(who).end
        if not end or end.mission != state.mission:
            break
        found.append(who)
    return found


def read_anyone(turn: Turn, likely: Sequence[Id]) -> Id:
    """The rest of the line's words, as anyone who ever served. The likely ones win where a name could be several."""
    state, args, what = turn.state, turn.args, "a Trooper"
    near = candidates(state, likely)
    if not args.more():
        return args.name(what, near)
    typed = args.rest()
    among, whole = near, [each for each in near if key(typed) in map(key, each.names)]
    if len(whole) == 1:  # the usual case, with no need to search everyone who ever served
        found = whole[0]
    else:
        among = names.figures(state, [each.who for each in state.services if each.who not in likely])
        among = sorted(among + near)
        matching = names.matches(typed, among)
        close = [each for each in matching if each in near]
        found = close[0] if len(close) == 1 else names.find(typed, among, what)
    args.said.append(names.address(found, among))
    return found.who
