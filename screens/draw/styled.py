"""Building lines of text. Styles go by name (see `colours.py`), and a style that starts with ! is a click's action."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import TypeAlias

from rich._wrap import divide_line
from rich.cells import cell_len

from campaign.document.links import spans
from rules.base.text import clean
from screens.draw.text import Piece, Text

Part: TypeAlias = str | Text | tuple[str, ...]  # text, then any styles
ROUND, DOUBLE, SQUARE = "╭╮╰╯─│", "╔╗╚╝═║", "┌┐└┘─│"
_TYPED = re.compile(r"(“[^”]*”)|`([^`]+)`")  # what a message quotes is the GM's own, backticks and all


def line(*parts: Part) -> Text:
    pieces: list[Piece] = []
    width = 0
    for part in parts:
        made = part if isinstance(part, Text) else _piece(part)
        pieces += made.pieces
        width += made.cell_len
    return Text(tuple(pieces), width)


@lru_cache(maxsize=4096)
def _piece(part: str | tuple[str, ...]) -> Text:
    text, *styles = (part,) if isinstance(part, str) else part
    text = clean(text)
    return Text(((text, tuple(filter(None, styles))),), cell_len(text)) if text else Text()


def prose(text: str, style: str = "") -> Text:
    """Text that may hold link marks."""
    return line(*((piece, style, "link", f"!dossier {who}") if who else (piece, style) for piece, who in spans(text)))


def message(text: str, *styles: str) -> Text:
    """A refusal or a line of help, with what to type set apart, in place of its backticks."""
    pieces = enumerate(_TYPED.split(text))
    return line(*((piece, *styles, "typed" * (at % 3 == 2)) for at, piece in pieces if piece))


def fit(text: Part, width: int) -> Text:
    """Exactly this wide, cut with an ellipsis if need be."""
    made = line(text)
    if made.cell_len <= width:
        return line(made, " " * (width - made.cell_len))
    return made.cropped(width) if width > 0 else Text()


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else fit(text, width).plain.rstrip()


def right(text: Part, width: int) -> Text:
    made = line(text)
    return line(" " * (width - made.cell_len), made)


def centred(text: Part, width: int) -> Text:
    made = line(text)
    return fit(line(" " * ((width - made.cell_len) // 2), made), width)


def spread(start: Text, end: Text, width: int) -> Text:
    """One text at each edge. The first gives way."""
    return line(fit(start, width - end.cell_len), end)


def wrap(text: Part, width: int, first: Part = "", rest: Part | None = None) -> list[Text]:
    """Lines no wider than this, after a lead-in that the later ones are indented by."""
    made, lead = line(text), line(first)
    room = max(width - lead.cell_len, 4)
    rows = [made] if made.cell_len <= room else _broken(made, room)
    return [
        line(lead if at == 0 else " " * lead.cell_len if rest is None else rest, row) for at, row in enumerate(rows)
    ]


@lru_cache(maxsize=256)
def _broken(text: Text, width: int) -> list[Text]:
    plain = text.plain
    return [text.part(*ends).stripped() for ends in pairwise([0, *divide_line(plain, width), len(plain)])]


def clipped(rows: list[Text], count: int, width: int) -> list[Text]:
    """At most this many rows, with a sign that there were more."""
    if len(rows) <= count or count < 1:
        return rows[: max(count, 0)]
    return [*rows[: count - 1], fit(line(rows[count - 1].stripped(), " …"), width)]


def box(title: Part, rows: Sequence[Text], width: int, height: int, frame: str = ROUND, foot: Part = "") -> list[Text]:
    def edge(start: str, label: Part, end: str) -> Text:
        text = line(" ", label, " ") if line(label).plain else line()
        text = fit(text, width - 3) if text.cell_len > width - 3 else text
        return line((start, "frame"), text, (frame[4] * (width - 2 - text.cell_len) + end, "frame"))

    body = [*rows, *[line()] * height][: height - 2]
    sides = [line((frame[5] + " ", "frame"), fit(row, width - 4), (" " + frame[5], "frame")) for row in body]
    return [edge(frame[0], title, frame[1]), *sides, edge(frame[2], foot, frame[3])]


def beside(start: Sequence[Text], width: int, end: Sequence[Text]) -> list[Text]:
    return [line(fit(a, width), b) for a, b in zip_longest(start, end, fillvalue=line())]


def rule(title: str, width: int, style: str = "heading") -> Text:
    head = line((cut(title, width - 2), style), " ") if title else line()
    return line(head, ("─" * (width - head.cell_len), "frame"))


def session(number: int, last: int) -> Text:
    """A column that says which session a row is from."""
    return fit((f"ses. {number}" if number else "set-up", "dim"), len(str(last)) + 7)


def action_at(text: Text, column: int) -> str:
    for piece, styles in text.pieces:
        if (column := column - cell_len(piece)) < 0:
            return next((style[1:] for style in styles if style.startswith("!")), "")
    return ""
