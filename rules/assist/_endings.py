"""What a bare `end` could mean while a story or a Mission is under way."""

from typing import Any, Protocol, runtime_checkable

from rules.assist.completion import attempt
from rules.engine.decide import Outcome
from rules.engine.game import Game
from rules.engine.moves import Step
from rules.engine.turn import Context
from rules.model.state import State
from rules.parse.tokens import split


@runtime_checkable
class _HasEndings(Protocol):
    def _endings(self, state: Any) -> list[Step]:
        """The lines that might end what is under way."""


def endings(game: Game[Any], state: State, typed: str, outcome: Outcome | None, context: Context) -> list[Step]:
    """The lines to choose from, or none if the typed line needs no question."""
    if not outcome or outcome.move.verb != "end" or len(split(typed).words) > 1 or not game.where(state)[0]:
        return []
    steps = game.guide._endings(state) if isinstance(game.guide, _HasEndings) else []
    return [
        *(step for step in steps if attempt(game, state, step.line, context).outcome),
        Step("end session", "the session"),
    ]
