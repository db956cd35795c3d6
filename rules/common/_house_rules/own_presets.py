"""Taking one of a game's own presets by its name. A game that has some adds `MOVES` to its lines."""

from typing import Any, NamedTuple, cast

from rules.base.refusal import Choice, Misspelt, Refusal, Want, quoted
from rules.base.text import key, listing
from rules.engine.decide import decide
from rules.engine.game import Game
from rules.engine.moves import Moves, Question
from rules.engine.turn import Turn
from rules.model._house_rules import PresetLoaded
from rules.model.state import State
from rules.parse.tokens import split

MOVES = Moves("House rules", aside=True)


class _Own(NamedTuple):
    name: str
    about: str
    lines: list[str]

    @property
    def trackers(self) -> list[str]:
        return [split(line).words[1].raw for line in self.lines if line.startswith(("count", "condition"))]


def _read(text: str) -> _Own:
    first, about, *lines = text.splitlines()
    return _Own(first.partition(": ")[2], about.lstrip("# "), lines)


def question(state: State, presets: tuple[str, ...]) -> Question:
    """For set-up. A preset counts as taken while the campaign has all of its trackers."""
    has = {tracker.name for tracker in state.trackers}
    taken = next((each.name for each in map(_read, presets) if has.issuperset(each.trackers)), "")
    ask = "Start with ready-made counters and house rules? You can change them later."
    return Question("Preset", ask, "preset", taken, declined="No preset")


@MOVES(
    "preset NAME", "Adds the trackers and house rules of one of our presets. A word of its name will do.", shortest=5
)
def preset(turn: Turn[Any]) -> None:
    game = cast(Game[Any], turn.game)
    chosen = _choose(turn, list(map(_read, game._presets)))
    turn.emit(PresetLoaded())
    start = turn.state
    for line in chosen.lines:
        try:
            outcome = decide(game, turn.state, line, turn.context._replace(consequence=1))
        except Refusal as refusal:
            if " already." not in refusal.message:
                raise Refusal(f"{quoted(line)} can't be loaded. {refusal.message} Nothing was loaded.") from refusal
        else:
            turn.state, turn.events = outcome.state, turn.events + outcome.events
    if turn.state == start:
        raise Refusal(f"This campaign has all that {chosen.name} holds. The Rules screen lists it.")


def _choose(turn: Turn[Any], own: list[_Own]) -> _Own:
    args, names = turn.args, [each.name for each in own]
    choices = [Choice(each.name, detail=f"{each.about}\nIt keeps {listing(each.trackers)}.") for each in own]
    if turn.typed_text and not args.more():
        typed, turn.typed_text = turn.words_after_colon("a preset's name"), None
    else:
        args.need(Want("a preset's name", lambda: choices))
        typed = args.rest()
    found = [each for each in own if all(key(word) in key(each.name) for word in typed.split())]
    if len(found) != 1:
        raise Misspelt(typed, f"{quoted(typed)} isn't one of our presets.", names, f"Use {listing(names, 'or')}.")
    args.said.append(found[0].name)
    return found[0]
