"""`rules.marks`, on top of `rules.base.spans`. Once it is imported, a page also reads marks in a plain string."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules.base import spans as typed
from rules.base.spans import Name, RichText, Span

MARK = re.compile("\x01(\\d+)\x02([^\x03]*)\x03")


def marked(who: int, name: str) -> str:
    return f"\x01{who}\x02{name}\x03"


def unmarked(text: str) -> str:
    return MARK.sub(r"\2", str(text))


def spans(text: str) -> Iterator[tuple[str, int]]:
    """The pieces of a text, each with the figure that it links to, or 0."""
    if isinstance(text, RichText):
        for link, run in groupby(text.spans, lambda span: span if isinstance(span, Name) else None):
            yield "".join(span.text for span in run), link.who if isinstance(link, Name) else 0
        return
    pieces = MARK.split(text)
    for at in range(0, len(pieces), 3):
        if pieces[at]:
            yield pieces[at], 0
        if at + 2 < len(pieces):
            yield pieces[at + 2], int(pieces[at + 1])


def _parse_with_marks(text: str) -> tuple[Span, ...]:
    return tuple(span for piece, who in spans(text) for span in ([Name(piece, who)] if who else _parse(piece)))


_parse, typed._parse = typed._parse, _parse_with_marks
