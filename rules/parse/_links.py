"""What stands between a link's brackets, read as Obsidian reads it.

An entry's `links` hold one id for each link, in order. A link that shows other words has 0 there, and its figure's id
follows after all of those, so that the players' part of the entry is found without the state.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.base.text import LINK, _is_blank
from rules.model.state import Id
from rules.parse._fence import is_markdown

OPEN = "./"
SESSION = "session:"  # a Markdown link's address, before a session's number
_HEADING = re.compile(r"(?<=\S)#(?=[^\d\s]).*| # .*")  # "Pier #4" and "C#" are names
_FOLDERS = re.compile(r"^.*(?:(?<!\d)/|/(?!\d))(?=\s*\S)")  # so is "24/7 Diner"
_LINK_OR_CODE = re.compile(
    rf"""{LINK.pattern}
      | \\[\\`\[]
      | ^[ >]*(?P<fence>`{{3,}}(?=[^`\n]*$)|~{{3,}}) (?s:.*?) (?:\n[ >]*(?P=fence)[`~]*[ ]*$|\Z)
      | (?<!`)(?P<ticks>`+)(?!`) .{{1,500}}? (?<!`)(?P=ticks)(?!`)""",
    re.VERBOSE | re.MULTILINE,
)


class Link(NamedTuple):
    name: str
    shown: str  # the words after a bar


def split(text: str) -> list[str]:
    """The words between a text's links, with the inside of each link at the odd places. Markdown's code has none."""
    if not is_markdown(text):
        return LINK.split(text)
    parts, at = [], 0
    for found in _LINK_OR_CODE.finditer(text):
        if found[1]:
            parts += [text[at : found.start()], found[1]]
            at = found.end()
    return [*parts, text[at:]]


def read(inside: str) -> Link:
    target, _, shown = inside.partition("|")
    name = _FOLDERS.sub("", _HEADING.sub("", target.removesuffix("\\"))).strip()
    if _is_blank(name):
        return Link(shown.strip() or inside, "")
    return Link(name, "" if _is_blank(shown) else shown.strip())


def is_open(inside: str) -> bool:
    """Whether an import marked a link's other words as no secret, as in [[./Mara Venn|Mara]]."""
    return inside.startswith(OPEN) and bool(read(inside).shown)


def openly(text: str, links: Sequence[Id]) -> tuple[str, tuple[Id, ...]]:
    """A text and its links, with each link that shows other words reduced to those words."""
    if 0 not in links:
        return text, tuple(links)
    targets, kept = iter(links), []

    def reduced(inside: str) -> str:
        who = next(targets, 0)
        if not who and (shown := read(inside).shown):
            return shown
        kept.append(who)
        return f"[[{inside}]]"

    parts = split(text)
    parts[1::2] = map(reduced, parts[1::2])
    return "".join(parts), tuple(kept)
