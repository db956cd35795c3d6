"""Released ways to look up names and to read part of a state."""

from collections.abc import Callable, Container
from typing import Any

from msgspec import Struct

from rules.engine.game import Game
from rules.model.state import Figure, Id, State


class Rollcall:
    """Finds the figures that answer to a word."""

    def __init__(self, answers_to: Callable[[Figure], Container[str]]) -> None:
        self._answers_to = answers_to

    def __call__(self, state: State, wanted: str) -> list[Id]:
        return [who for who, figure in enumerate(state.figures, 1) if wanted in self._answers_to(figure)]


class Spellings(Rollcall):
    """The same, where a figure answers to any part of a text."""


class Extract(Struct, frozen=True, gc=False):
    """A few fields of a record, for reading only."""


def _state_class(game: Game[Any]) -> type[Any]:
    return game.state


public_state = property(_state_class)
