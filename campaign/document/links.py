"""Where a name in a sentence links to its figure. Users' text never holds control characters, so they can mark it."""

import re
from collections.abc import Iterator

MARK = re.compile("\x01(\\d+)\x02([^\x03]*)\x03")


def marked(who: int, name: str) -> str:
    return f"\x01{who}\x02{name}\x03"


def unmarked(text: str) -> str:
    return MARK.sub(r"\2", text)


def spans(text: str) -> Iterator[tuple[str, int]]:
    """The pieces of a text, each with the figure that it links to, or 0."""
    pieces = MARK.split(text)
    for at in range(0, len(pieces), 3):
        if pieces[at]:
            yield pieces[at], 0
        if at + 2 < len(pieces):
            yield pieces[at + 2], int(pieces[at + 1])
