"""`rules.marks`, on top of `rules.base.spans`. Text that still holds the old link marks is read too."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules.base.spans import Name, RichText, named

MARK = re.compile("\x01(\\d+)\x02([^\x03]*)\x03")


def marked(who: int, name: str) -> str:
    return named(who, name)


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
