"""What a half-typed line would do, and what could come next on it."""

from typing import Any, NamedTuple

from rules.assist._hints import decide_or_hint
from rules.base.refusal import Choice, Incomplete, Refusal, Want
from rules.engine.decide import Outcome
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.state import State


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
        outcome = decide_or_hint(game, state, typed, context)
    except Incomplete as short:
        return Trial(None, short, [short.want, *short.offers])
    except Refusal as refusal:
        return Trial(None, refusal, [])
    return Trial(outcome, None, outcome.offers)


def choices(trial: Trial) -> list[Choice]:
    return list({choice.word: choice for want in trial.wants for choice in want.choices()}.values())
