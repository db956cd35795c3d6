"""A QR code, two of its rows to a row of text. It is black on white in every theme."""

from collections.abc import Sequence
from itertools import zip_longest

from textual.content import Content, Span
from textual.style import Style

QUIET = 4  # modules of border, as the standard asks
_INK = Style.parse("#000000 on #ffffff")
_SOLID = Style.parse("#000000 on #000000")  # or a terminal's line spacing would stripe it


def drawn(modules: Sequence[Sequence[bool]], scale: int = 1) -> list[Content]:
    rows = [[dark for dark in row for _ in range(scale)] for row in modules for _ in range(scale)]
    lines = []
    for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=[False] * len(rows)):
        marks = "".join(" ▄▀█"[2 * above + below] for above, below in zip(upper, lower, strict=True))
        lines.append(Content(marks, [Span(x, x + 1, _SOLID if mark == "█" else _INK) for x, mark in enumerate(marks)]))
    return lines
