"""Cutting a document into parts that are each small enough to typeset. Typst holds all of a part in memory."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from campaign.document.blocks import Document, Picture
from campaign.formats.template_data import Data, laid_out

LIMIT = 600_000  # the weight of one part, which takes Typst about 200 MB
_RUN = 40  # what a cell, a link or a line weighs, in letters
_PICTURE = 6_000  # what a picture weighs
_BATCH = 50  # pages laid out at a time
_LISTS = {"para": "lines", "items": "lines", "facts": "rows", "table": "rows", "plaques": "plaques", "chart": "svg"}


def outline(document: Document) -> Data:
    """The laid-out document, with nothing on its pages."""
    return _laid_out(document, range(0))


def parts(document: Document) -> Iterator[tuple[list[Data], bool]]:
    """Each part's sections, and whether it is the last. A page is cut only if it is too much for any part."""
    held: list[Data] = []
    room, section = LIMIT, None
    for page in _pages(document):
        for at, blocks in enumerate(_within_limit([piece for block in page["blocks"] for piece in _pieces(block)])):
            piece = page | {"blocks": blocks, "continued": at > 0, "opens": page["part"] != section}
            weight = _weight(piece)
            if held and (weight > room or at > 0):
                yield _sections(held), False
                held, room = [], LIMIT
            held.append(piece)
            room, section = room - weight, page["part"]
    yield _sections(held), True


def _sections(pages: list[Data]) -> list[Data]:
    return [{"title": title, "pages": list(run)} for title, run in groupby(pages, lambda page: page["part"])]


def _pages(document: Document) -> Iterator[Data]:
    for start in range(0, len(document.pages), _BATCH):
        data = _laid_out(document, range(start, start + _BATCH))
        yield from [page for section in data["parts"] for page in section["pages"]][start : start + _BATCH]


def _laid_out(document: Document, filled: range) -> Data:
    """The other pages stay, empty, as the targets of links. Links are slow to typeset, so there are fewer of them."""
    pages = [page if at in filled else replace(page, blocks=[]) for at, page in enumerate(document.pages)]
    return laid_out(replace(document, pages=pages), sparing=True, addresses=True)


def _pieces(block: Data) -> list[Data]:
    key = _LISTS.get(block["kind"])
    return [block | {key: run} for run in _within_limit(block[key], LIMIT * 9 // 10)] if key else [block]


def _within_limit(items: list[Any], limit: int = 0) -> list[list[Any]]:
    runs: list[list[Any]] = [[]]
    used = 0
    for item in items:
        weight = _weight(item)
        if runs[-1] and used + weight > (limit or LIMIT):
            last = runs[-1][-1]
            heading = len(runs[-1]) > 1 and isinstance(last, dict) and last.get("kind") == "heading"
            runs.append([runs[-1].pop()] if heading else [])  # a heading stays with what it heads
            used = 0
        runs[-1].append(item)
        used += weight
    return runs


def _weight(data: Any) -> int:
    if isinstance(data, Picture):
        return _PICTURE
    if isinstance(data, dict):
        return sum(map(_weight, data.values()))
    if isinstance(data, list | tuple):
        return _RUN + sum(map(_weight, data))
    return len(data) if isinstance(data, str) else 0
