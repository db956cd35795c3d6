"""The released `Text`, and the released modules that made it.

Lines are Textual's `Content`. Only an old module path imports this, which gives `Content` the members of `Text`.
"""

from itertools import pairwise
from typing import Any, TypeAlias

from textual.content import Content

from screens.board.look import Alarm, Look, View, load  # noqa: F401
from screens.draw.charts import chart, dial, timeline  # noqa: F401
from screens.draw.page_text import block, blocks, ours, page  # noqa: F401
from screens.draw.styled import *  # noqa: F403
from screens.draw.styled import fit, line

Piece: TypeAlias = tuple[str, tuple[str, ...]]  # text, and the names of its styles


class _AnyContent(type(Content)):  # type: ignore[misc]
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, Content)


class Text(Content, metaclass=_AnyContent):
    def __init__(self, pieces: tuple[Piece, ...] = (), cell_len: int = 0) -> None:
        made = line(*((text, *styles) for text, styles in pieces))
        super().__init__(made.plain, list(made.spans))


def _pieces(text: Content) -> tuple[Piece, ...]:
    edges = sorted({0, len(text), *(edge for span in text.spans for edge in span[:2])})
    return tuple(
        (text.plain[start:end], tuple(str(span.style) for span in text.spans if span.start <= start < span.end))
        for start, end in pairwise(edges)
    )


class _Styled:
    """Text's method on a line, and Content's own constructor of that name on the class."""

    constructor = vars(Content)["styled"]

    def __get__(self, instance: Content | None, owner: type) -> Any:
        return vars(_Styled)["constructor"].__get__(None, owner) if instance is None else instance.stylize


_MEMBERS = {
    "pieces": property(_pieces),
    "cell_len": property(lambda self: self.cell_length),
    "part": lambda self, start, end=None: self[start:end],
    "styled": _Styled(),
    "stripped": lambda self: self.rstrip(),
    "cropped": lambda self, width: fit(self, width),
}
for _name, _member in _MEMBERS.items():
    setattr(Content, _name, _member)
