"""Making, changing and removing house rules, and loading a preset."""

from typing import Any, cast

from msgspec import structs

from rules.base import limits
from rules.base.refusal import Choice, Refusal
from rules.base.text import stem
from rules.common._house_rules import consequence, trigger_words
from rules.engine.decide import decide
from rules.engine.game import Game
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _house_rules as house
from rules.model._house_rules import HouseRuleChanged, PresetLoaded
from rules.model.state import HouseRule, State, replaced
from rules.parse import _fence
from rules.parse.tokens import split

move = Moves("House rules", aside=True, _yields=True, _is_note=True)
DECLARATIONS = ("rule", "counter", "countdown", "condition", "whenever")
_SWITCHES = {"off": "keep it, unused", "on": "use it again", "remove": "take it away"}


def line_for(state: State, rule: HouseRule) -> str:
    """The line that would make a rule as it stands."""
    return f"whenever {wording(state, rule)}"


def wording(state: State, rule: HouseRule) -> str:
    trigger = house.trigger_of(state, rule)
    if rule.tracker and rule.trigger == house.REACHES and rule.value <= state.trackers[rule.tracker - 1].start:
        trigger = f"{trigger.rpartition(f' {house.REACHES} ')[0]} rises to {rule.value}"
    return f"{trigger}{' secret' * rule.secret}: {consequence.written(state, rule)}"


@move(
    "whenever TRIGGER [secret]: line",
    "Makes a house rule. The line may say `who` for whoever it was about, or be `remind:` and your own words.",
    shortest=len("whene"),
)
def whenever(turn: Turn[Any]) -> None:
    state, rule = turn.state, _read_rule(turn)
    if len(house.in_force(state)) >= limits.HOUSE_RULES:
        raise Refusal(f"The table is at its limit of {limits.HOUSE_RULES} house rules. Remove one first.")
    for number, other in house.in_force(state):
        if structs.replace(other, off=False) == rule:
            way = f"`house-rule H{number} on` switches it on." if other.off else "Nothing more is needed."
            raise Refusal(f"That is house rule H{number} already. {way}")
    state.house_rules += (rule,)
    _tell(turn, len(state.house_rules), "made")


@move(
    "house-rule H1 off|on|remove|TRIGGER[: line]",
    "Switches a house rule off or on, removes it, or gives it a new trigger and line. The past stays as played.",
    shortest=len("houserule"),
)
def house_rule(turn: Turn[Any]) -> None:
    state, rules = turn.state, dict(house.in_force(turn.state))
    shown = [number for number, rule in rules.items() if turn.context.unfolded or not house.is_secret(state, rule)]
    number = turn.args.numbered("H", "a house rule", lambda: [Choice(f"H{n}", wording(state, rules[n])) for n in shown])
    if number not in rules:
        raise Refusal(f"There is no house rule H{number}. The Rules screen lists them.")
    if turn.typed_text is None:
        how = turn.args.keyword("what to do with it", _SWITCHES)
        if how != "remove" and rules[number].off == (how == "off"):
            raise Refusal(f"House rule H{number} is {how} already.")
        state.house_rules = replaced(state.house_rules, number - 1, off=how != "on", removed=how == "remove")
    else:
        how, changed = "changed", _read_rule(turn, None if turn.args.more() else rules[number])
        state.house_rules = replaced(state.house_rules, number - 1, **structs.asdict(changed))
    _tell(turn, number, how)


def _read_rule(turn: Turn[Any], same_trigger: HouseRule | None = None) -> HouseRule:
    if same_trigger:
        rule = structs.replace(same_trigger, words=(), text=(), overruled=False, off=False)
    else:
        rule = trigger_words.read(turn)
    typed = turn.words_after_colon("what follows")
    if _fence.is_markdown(typed):
        raise Refusal("A house rule's consequence is one line, after a colon.")
    return consequence.read(turn, rule, typed)


def _tell(turn: Turn[Any], number: int, how: str) -> None:
    rule = turn.state.house_rules[number - 1]
    turn.secret = house.is_secret(turn.state, rule)
    turn.emit(HouseRuleChanged(number, how, line_for(turn.state, rule), turn.secret))


@move(
    "load-preset: lines",
    "Declares a preset's options, trackers and house rules as one entry. The Rules screen writes this line.",
    shortest=len("loadpreset"),
)
def load_preset(turn: Turn[Any]) -> None:
    game, lines = cast(Game[Any], turn.game), turn.words_after_colon("its lines").splitlines()
    turn.typed_text = None  # they may hold secrets, so they are not kept as the entry's text
    turn.emit(PresetLoaded())
    for line in filter(str.strip, lines):
        refuse_unless_declaration(game, line)
        outcome = decide(game, turn.state, line, turn.context._replace(consequence=1))
        turn.state = outcome.state
        turn.events += outcome.events


def refuse_unless_declaration(game: Game[Any], line: str) -> None:
    words = split(line).words
    found = game.verbs.get(stem(words[0].raw)) if words else None
    if not found or found.verb not in DECLARATIONS:
        verbs = ", ".join(f"`{verb}`" for verb in DECLARATIONS)
        raise Refusal(f"A preset holds only declarations ({verbs}), and this line is none. Take it out.")
