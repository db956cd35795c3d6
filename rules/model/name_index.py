"""Looking through everyone's names, of which ten years make thousands."""

from collections.abc import Callable, Container
from itertools import compress, count, repeat
from operator import contains, is_not
from typing import cast

from rules.base.text import key
from rules.model.state import Figure, Id, State

_CAMPAIGNS = 4  # remembered at once


class Rollcall:
    """What each figure answers to. It is worked out again only for those that have changed."""

    def __init__(self, answers_to: Callable[[Figure], Container[str]]) -> None:
        self._answers_to = answers_to
        # By the first figure, which the states of one campaign share.
        self._last: dict[int, tuple[tuple[Figure, ...], list[Container[str]]]] = {}

    def __call__(self, state: State, wanted: str) -> list[Id]:
        return list(compress(count(1), map(contains, self._answers(state.figures), repeat(wanted))))

    def _answers(self, figures: tuple[Figure, ...]) -> list[Container[str]]:
        if not figures:
            return []
        was, answers = self._last.get(id(figures[0]), ((), []))
        if was is not figures:
            answers = [*answers[: len(figures)], *map(self._answers_to, figures[len(was) :])]
            for at in compress(count(), map(is_not, was, figures)):
                answers[at] = self._answers_to(figures[at])
            self._last = dict(list(self._last.items())[1 - _CAMPAIGNS :]) | {id(figures[0]): (figures, answers)}
        return answers


class Spellings(Rollcall):
    """For answers that are texts. Most words are in nobody's, which one look at all of them together shows."""

    def __init__(self, answers_to: Callable[[Figure], str]) -> None:
        super().__init__(answers_to)
        self._joined: tuple[object, str] = (None, "")

    def __call__(self, state: State, wanted: str) -> list[Id]:
        figures, joined = self._joined
        if figures is not state.figures:
            joined = "\n".join(cast(list[str], self._answers(state.figures)))
            self._joined = state.figures, joined
        return super().__call__(state, wanted) if wanted in joined else []


ever_called = Rollcall(lambda figure: tuple(map(key, (figure.name, *figure.former))))


def called(state: State, name: str) -> list[Id]:
    """Everyone whose whole name this is now."""
    return [who for who in ever_called(state, key(name)) if key(state.called(who)) == key(name)]
