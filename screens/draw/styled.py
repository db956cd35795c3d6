"""Building lines of text. Styles go by name (see `colours.py`), and a style that starts with ! is a click's action."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import zip_longest
from typing import TypeAlias

from rich.cells import cell_len
from textual.content import Content, Span

from rules.base.spans import PARAGRAPH, Name, Styled, ToType, _ToSession, from_help, is_long, one_line, spans_of
from rules.base.text import clean
from rules.model import _session_keys

Part: TypeAlias = str | Content | tuple[str, ...]  # text, then any styles
ROUND, DOUBLE, SQUARE = "╭╮╰╯─│", "╔╗╚╝═║", "┌┐└┘─│"
_BLANK = Content()
_span = partial(tuple.__new__, Span)  # twice as quick as `Span(...)`, and an Enter makes a thousand
# A row of columns is left in its parts, each with its width, since most of them are painted already.
_Row: TypeAlias = Content | list[tuple[Content, int]]


def line(*parts: Part) -> Content:
    """Like `Content.assemble`, but it makes control characters harmless, and a part may have several styles."""
    if not parts:
        return _BLANK
    if len(parts) == 1 and not isinstance(parts[0], (str, tuple)):  # asking about an abstract class is slow
        return parts[0]
    plain = ""
    styles: list[Span] = []
    for part in parts:
        at = len(plain)
        if isinstance(part, str):
            plain += part if part.isprintable() else clean(part)
        elif isinstance(part, tuple):
            if text := part[0]:
                plain += text if text.isprintable() else clean(text)
                for name in part[1:]:
                    if name:
                        styles.append(_span((at, len(plain), name)))
        else:
            plain += part.plain
            if not at:
                styles += part.spans
                continue
            for start, end, style in part.spans:
                styles.append(_span((at + start, at + end, style)))
    return Content(plain, styles, None, False)


def _whole(row: _Row) -> Content:
    if isinstance(row, Content):
        return row
    return line(*(fit(part, width) for part, width in row[:-1]), row[-1][0])


def prose(text: str, style: str = "") -> Content:
    """Text of a page on one line, with its names as links and what to type set apart."""
    parts: list[Part] = []
    for span in spans_of(one_line(text) if PARAGRAPH in text or is_long(text) else text):
        if isinstance(span, Name):
            parts.append((span.text, style, *_styles(span), "link", f"!dossier {span.who}"))
        elif isinstance(span, _ToSession):
            parts.append((span.text, style, *_styles(span), "link", f"!session {span.session}"))
        elif isinstance(span, Styled):
            parts.append((span.text, style, *_styles(span)))
        elif isinstance(span, ToType):
            parts.append((span.text, style, "typed"))
        else:
            parts.append((span.text, style))
    return line(*parts)


def _styles(span: Name | Styled) -> list[str]:
    return [name for name, given in zip(span.style._fields, span.style, strict=True) if given]


def message(text: str, *styles: str) -> Content:
    """A refusal or a line of help, with what to type set apart, in place of its backticks."""
    made = prose(from_help(text))
    for style in reversed(styles):
        made = made.stylize_before(style)
    return made


def fit(text: Part, width: int) -> Content:
    """Exactly this wide, cut with an ellipsis if need be."""
    return line(text).truncate(max(width, 0), ellipsis=True, pad=True)


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else fit(text, width).plain.rstrip()


def right(text: Part, width: int) -> Content:
    made = line(text)
    return line(" " * (width - made.cell_length), made)


def centred(text: Part, width: int) -> Content:
    made = line(text)
    return fit(line(" " * ((width - made.cell_length) // 2), made), width)


def spread(start: Content, end: Content, width: int) -> Content:
    """One text at each edge. The first is cut if both don't fit."""
    return line(fit(start, width - end.cell_length), end)


def wrap(text: Part, width: int, first: Part = "", rest: Part | None = None) -> list[Content]:
    """Lines no wider than this, after a lead-in that the later ones are indented by."""
    made, lead = line(text), line(first)
    room = max(width - lead.cell_length, 4)
    rows = [made] if made.cell_length <= room else [*_broken(made.plain, tuple(made.spans), room)]
    indent = " " * lead.cell_length if rest is None else rest
    return [line(indent if at else lead, row) for at, row in enumerate(rows)] if lead or indent else rows


@lru_cache(maxsize=128)  # the side columns have the same long texts after most lines
def _broken(plain: str, spans: tuple[Span, ...], width: int) -> list[Content]:
    return [row.rstrip() for row in Content(plain, list(spans), strip_control_codes=False).wrap(width)]


def clipped(rows: list[Content], count: int, width: int) -> list[Content]:
    """At most this many rows, with a sign that there were more."""
    if len(rows) <= count or count < 1:
        return rows[: max(count, 0)]
    return [*rows[: count - 1], fit(line(rows[count - 1].rstrip(), " …"), width)]


def box(
    title: Part, rows: Sequence[Content], width: int, height: int, frame: str = ROUND, foot: Part = ""
) -> list[Content]:
    def edge(start: str, label: Part, end: str) -> Content:
        text = line(" ", label, " ") if line(label).plain else line()
        text = fit(text, width - 3) if text.cell_length > width - 3 else text
        return line((start, "frame"), text, (frame[4] * (width - 2 - text.cell_length) + end, "frame"))

    body = [*rows, *[line()] * height][: height - 2]
    sides = [line((frame[5] + " ", "frame"), fit(row, width - 4), (" " + frame[5], "frame")) for row in body]
    return [edge(frame[0], title, frame[1]), *sides, edge(frame[2], foot, frame[3])]


def beside(start: Sequence[Content], width: int, end: Sequence[Content]) -> list[Content]:
    return [line(fit(a, width), b) for a, b in zip_longest(start, end, fillvalue=line())]


def rule(title: str, width: int, style: str = "heading") -> Content:
    head = line((cut(title, width - 2), style), " ") if title else line()
    return line(head, ("─" * (width - head.cell_length), "frame"))


def session(number: int, last: int) -> Content:
    """A column that says which session a row is from."""
    return fit((_session_keys.short(number), "dim"), len(str(last)) + 7)


def action_at(text: Content, column: int) -> str:
    at = len(text.truncate(column + 1, pad=True)) - 1
    names = (str(name) for start, end, name in text.spans if start <= at < end)
    return next((name[1:] for name in names if name.startswith("!")), "")
