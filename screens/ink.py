"""Building lines of text. Styles go by name (see `colours.py`), and a style that starts with ! is a click's action."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from rules.record import spans
from rules.text import clean

Part: TypeAlias = str | Text | tuple[str, ...]  # text, then any styles
ROUND, DOUBLE, SQUARE = "╭╮╰╯─│", "╔╗╚╝═║", "┌┐└┘─│"
_MEASURE = Console(color_system=None)


def line(*parts: Part) -> Text:
    text = Text(end="")
    for part in parts:
        if isinstance(part, Text):
            text.append_text(part)
        elif isinstance(part, str):
            text.append(clean(part))
        else:
            start = len(text)
            text.append(clean(part[0]))
            for style in filter(None, part[1:]):
                text.stylize(style, start)
    return text


def prose(text: str, style: str = "") -> Text:
    """Text that may hold link marks."""
    return line(*((piece, style, "link", f"!dossier {who}") if who else (piece, style) for piece, who in spans(text)))


def fit(text: Part, width: int) -> Text:
    """Exactly this wide, cut with an ellipsis if need be."""
    fitted = line(text)
    if width > 0:
        fitted.truncate(width, overflow="ellipsis", pad=True)
    return fitted if width > 0 else line()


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
    rows: Iterable[Text] = [made] if made.cell_len <= room else made.wrap(_MEASURE, room, overflow="fold")
    return [
        line(lead if at == 0 else " " * lead.cell_len if rest is None else rest, row) for at, row in enumerate(rows)
    ]


def clipped(rows: list[Text], count: int, width: int) -> list[Text]:
    """At most this many rows, with a sign that there were more."""
    if len(rows) <= count:
        return rows
    last = rows[count - 1].copy()
    last.rstrip()
    return [*rows[: count - 1], fit(line(last, " …"), width)]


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
    for span in text.spans:
        if str(span.style).startswith("!") and cell_len(text.plain[: span.start]) <= column < cell_len(
            text.plain[: span.end]
        ):
            return str(span.style)[1:]
    return ""
