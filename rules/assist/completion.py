"""What a half-typed line would do, and what could come next on it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.base.refusal import Choice, Incomplete, Refusal, Want
from rules.base.text import key, stem
from rules.engine.decide import Outcome, decide
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.state import State
from rules.parse.tokens import split


class Trial(NamedTuple):
    """A line tried without being recorded."""

    outcome: Outcome | None
    refusal: Refusal | None
    wants: list[Want]  # what it needs first, then what it could take

    @property
    def hopeless(self) -> bool:
        return self.outcome is None and not isinstance(self.refusal, Incomplete)


def attempt(game: Game[Any], state: State, typed: str, context: Context) -> Trial:
    try:
        outcome = decide(game, state, typed, context)
    except Incomplete as short:
        return Trial(None, short, [short.want, *short.offers])
    except Refusal as refusal:
        return Trial(None, refusal, [])
    return Trial(outcome, None, outcome.offers)


def choices(trial: Trial) -> list[Choice]:
    return list({choice.word: choice for want in trial.wants for choice in want.choices()}.values())


def legal_choices(game: Game[Any], state: State, typed: str, context: Context, trial: Trial) -> Iterator[Choice]:
    """The next words that no rule refuses."""
    for choice in choices(trial):
        if not attempt(game, state, f"{typed} {choice.word}", context).hopeless:
            yield choice


def with_colon_mended(game: Game[Any], state: State, typed: str, context: Context) -> str:
    """A refused line, with its colon dropped or put in, if there is just one way for that to make it work."""
    words = typed.split()
    move = game.verbs.get(stem(words[0].lstrip("!"))) if words else None
    if typed.rstrip().endswith(":"):
        tries = [typed.rstrip()[:-1]]
    elif ":" in typed or not move:
        return ""
    else:
        # A word or two might be a mistyped name or number, unless the line takes nothing but text.
        fewest = 1 if re.match(rf"{move.verb}( \[in SESSION\])?\[?:", move.form) else 3
        places = (at for at in range(1, min(len(words) - fewest, 4) + 1) if not words[at][0].isdigit())
        tries = [f"{' '.join(words[:at])}: {' '.join(words[at:])}" for at in places]
    working = [(line, outcome) for line in tries if (outcome := attempt(game, state, line, context).outcome)]
    return working[0][0] if len(working) == 1 and _reads_as_typed(*working[0]) else ""


def _reads_as_typed(line: str, outcome: Outcome) -> bool:
    """Otherwise the text's first word could be taken for the start of a name: "a" for Ana."""
    typed, in_full = split(line), {key(part) for word in split(outcome.line).words for part in word.raw.split()}
    return not outcome.order and (typed.text is None or all(key(word.raw) in in_full for word in typed.words[1:]))
