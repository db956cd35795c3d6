"""Finding figures by their whole name."""

from rules.base.text import key
from rules.model.state import Id, State


def called(state: State, name: str) -> list[Id]:
    """Everyone whose whole name this is now."""
    wanted = key(name)
    return [who for who, figure in enumerate(state.figures, 1) if key(figure.name) == wanted]


def ever_called(state: State, wanted: str) -> list[Id]:
    """Everyone with a present or former name whose `key` is `wanted`."""
    return [who for who, figure in enumerate(state.figures, 1) if wanted in map(key, (figure.name, *figure.former))]
