"""A generated recap as the paragraphs that can be rewritten one by one, each with a name that outlasts its words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.document._long_texts import expanded
from campaign.document.blocks import Block, Details, Grid, Heading, Items, Para, Picture
from rules.base.spans import join, paragraphs
from rules.common._rewriting import CLOSING, OPENING, STORY, Key

TOLD = "story"  # the part between the opening and the standings
_PARTS = (*OPENING, TOLD, *CLOSING)
_SENTENCE = re.compile(r"\S.*?(?:[.!?…。][”’\")]*(?=\s)|$)")


class Generated(NamedTuple):
    key: Key
    block: Block
    sources: tuple[int, ...]


def keyed(parts: Mapping[str, Sequence[Block]]) -> list[Generated]:
    found, seen = [], Counter[tuple[str, int]]()
    for part, whole in parts.items():
        blocks = list(one_by_one(whole))
        for at, block in enumerate(blocks):
            kind = _kind(block) if part == TOLD or isinstance(block, Picture) else part
            # A heading of ours, such as "Added afterwards", goes by what stands under it.
            entry = next((each[0] for each in map(_sources, blocks[at:]) if each), 0) if kind in STORY else 0
            found.append(Generated(Key(kind, entry, seen[kind, entry]), block, _sources(block)))
            seen[kind, entry] += 1
    return found


def one_by_one(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in expanded(blocks):
        if isinstance(block, Para) and block.tone != "secret":
            yield from (replace(block, text=text) for text in paragraphs(block.text))
        else:
            yield block


def part_of(key: Key) -> str:
    return TOLD if key.kind in STORY else key.kind


def nearest(generated: Sequence[Generated], key: Key) -> int:
    """The paragraph with this name or, if it is gone, the one that came before it."""
    if exact := [at for at, each in enumerate(generated) if each.key == key]:
        return exact[0]
    ranks = ((_PARTS.index(part_of(each.key)), each.key.entry, at) for at, each in enumerate(generated))
    return max(rank for rank in ranks if rank[:2] <= (_PARTS.index(part_of(key)), key.entry))[2]


def heirs(generated: Sequence[Generated], key: Key, about: Sequence[int]) -> list[int]:
    """The paragraphs that now tell what a vanished one told."""

    def inherits(each: Generated) -> bool:
        return key.entry in each.sources if each.key.entry < key.entry else each.key > key and each.key.entry in about

    return [at for at, each in enumerate(generated) if each.key.kind == key.kind and inherits(each)]


def gained(now: Block, before: Sequence[Block]) -> Block | None:
    """The sentences or rows of a paragraph that were in none of these."""
    if isinstance(now, Details):
        known = [row for block in before if isinstance(block, Details) for row in block.rows]
        return replace(now, rows=rows) if (rows := [row for row in now.rows if row not in known]) else None
    if not isinstance(now, Para):
        return None
    told = Counter(each for block in before if isinstance(block, Para) for each in _sentences(block.text))
    new = []
    for sentence in _sentences(now.text):
        told[sentence] -= 1
        new += [sentence] if told[sentence] < 0 else []
    return replace(now, text=join(" ", new)) if new else None


def facts_in(block: Block) -> list[str]:
    """A closing block's words and numbers, less the names, which may change without making it wrong."""
    match block:
        case Para(text):
            texts = [text]
        case Items(items):
            texts = list(items)
        case Details(rows) | Grid(_, rows):
            texts = [cell for row in rows for cell in row]
        case _:
            texts = []
    return [word for text in texts for word in re.findall(r"\w+", text) if not word[0].isupper()]


def _sentences(text: str) -> list[str]:
    return [text[found.start() : found.end()] for found in _SENTENCE.finditer(text)]


def _sources(block: Block) -> tuple[int, ...]:
    return tuple(filter(None, getattr(block, "sources", ())))


def _kind(block: Block) -> str:
    match block:
        case Heading():
            return "heading" if block.sources else "section"
        case Para(tone=tone):
            return "aside" if tone == "aside" else "text"
    return "picture" if isinstance(block, Picture) else "block"
