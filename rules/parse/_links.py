"""What stands between a link's brackets, read as Obsidian reads it.

An entry's `links` hold one id for each link, in order. A link that shows other words has 0 there, and its figure's id
follows after all of those, so that the players' part of the entry is found without the state.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.base.text import LINK, _is_blank
from rules.model.state import Id

_HEADING = re.compile(r"(?<=\S)#(?=[^\d\s]).*| # .*")  # "Pier #4" and "C#" are names
_FOLDERS = re.compile(r"^.*(?:(?<!\d)/|/(?!\d))(?=\s*\S)")  # so is "24/7 Diner"


class Link(NamedTuple):
    name: str
    shown: str  # the words after a bar


def read(inside: str) -> Link:
    target, _, shown = inside.partition("|")
    name = _FOLDERS.sub("", _HEADING.sub("", target.removesuffix("\\"))).strip()
    if _is_blank(name):
        return Link(shown.strip() or inside, "")
    return Link(name, "" if _is_blank(shown) else shown.strip())


def openly(text: str, links: Sequence[Id]) -> tuple[str, tuple[Id, ...]]:
    """A text and its links, with each link that shows other words reduced to those words."""
    if 0 not in links:
        return text, tuple(links)
    targets, kept = iter(links), []

    def reduced(found: re.Match[str]) -> str:
        who = next(targets, 0)
        if not who and (shown := read(found[1]).shown):
            return shown
        kept.append(who)
        return found[0]

    return LINK.sub(reduced, text), tuple(kept)
