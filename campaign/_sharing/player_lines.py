"""From a player's text to the one line that records it."""

import re
from collections.abc import Callable

from campaign.read.reader import Reader
from rules.base.text import key
from rules.parse import _fence, _links

_BRACKETS = re.compile(r"\[{2,}(?:(?P<inside>[^\[\]\n]+)\]\])?")


def line_for(words: str, text: str) -> str:
    """A text of one row is kept as it was typed, and a longer one as Markdown, in a fence that it can't close."""
    text = _fence.markdown(text)
    return _fence.written(words, text if text.count("\n") > 1 else text.strip())


def with_known_links(text: str, players: Reader) -> str:
    """A link to a name that the players know stays, and any other becomes its words.

    A secret name then fares as an unknown one does, so a guess learns nothing and makes nothing public.
    """
    known = {key(figure.name) for figure in players.state.figures if figure.name and not figure.merged}
    return _relinked(text, lambda inside: key(inside) in known)


def without_links(text: str) -> str:
    return _relinked(text, lambda inside: False)


def _relinked(text: str, stays: Callable[[str], bool]) -> str:
    """No two opening brackets are left together but those of a link that stays, so no new link can form."""

    def mended(found: re.Match[str]) -> str:
        if not (inside := found["inside"]):
            return "["
        return f"[[{inside}]]" if stays(inside) else _links.read(inside).shown or inside

    return _BRACKETS.sub(mended, _fence.markdown(text).rstrip())
