"""What `rules.suggest` offered beyond today's completion."""

from collections.abc import Iterator
from typing import Any

from rules.assist.completion import Trial, attempt, choices
from rules.base.refusal import Choice
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.state import State


def legal_choices(game: Game[Any], state: State, typed: str, context: Context, trial: Trial) -> Iterator[Choice]:
    """The next words that no rule refuses."""
    for choice in choices(trial):
        if not attempt(game, state, f"{typed} {choice.word}", context).hopeless:
            yield choice
