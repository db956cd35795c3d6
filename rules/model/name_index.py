"""Finding figures by their whole name."""

from rules.base.text import key
from rules.model.state import Figure, Id, State

_Index = dict[str, tuple[Id, ...]]
_latest: tuple[tuple[Figure, ...], _Index] = ((), {})  # replaced whole and never changed, so threads may share it


def called(state: State, name: str) -> list[Id]:
    """Everyone whose whole name this is now."""
    wanted = key(name)
    return [who for who in ever_called(state, wanted) if key(state.called(who)) == wanted]


def ever_called(state: State, wanted: str) -> list[Id]:
    """Everyone with a present or former name whose `key` is `wanted`."""
    return list(_index(state.figures).get(wanted, ()))


def _index(figures: tuple[Figure, ...]) -> _Index:
    """Goes on from the latest index, since one line may add thousands of figures and look each up first."""
    global _latest
    known, index = _latest
    if figures is known:
        return index
    start, index = (len(known), index.copy()) if figures[: len(known)] == known else (0, {})
    for who, figure in enumerate(figures[start:], start + 1):
        for name in {key(figure.name), *map(key, figure.former)}:
            index[name] = (*index.get(name, ()), who)
    _latest = figures, index
    return index
