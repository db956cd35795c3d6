"""Cutting a document into parts that are each small enough to typeset. Typst holds all of a part in memory."""

from collections.abc import Iterator
from typing import Any

from campaign.document.blocks import Document, Picture
from campaign.formats._pdf import _layout, _pictures
from campaign.formats.template_data import Data

LIMIT = 600_000  # the weight of one part, which takes Typst about 200 MB
_RUN = 40  # what a cell, a link or a line weighs, in letters
_PIXELS = 100  # that weigh as much as a letter
_LISTS = {"para": "lines", "items": "lines", "facts": "rows", "table": "rows", "plaques": "plaques", "chart": "svg"}
_LISTS |= {"pictures": "pictures"}


def parts(document: Document) -> Iterator[tuple[list[Data], bool]]:
    """Each part's pages, and whether it is the last. A page is cut only if it is too much for any part."""
    held: list[Data] = []
    room, section = LIMIT, None
    for page in _layout.pages(document):
        pieces = [piece for block in page["blocks"] for piece in _pieces(block)]
        for at, blocks in enumerate([page["blocks"]] if page["printed_as"] == "sheet" else _within_limit(pieces)):
            piece = page | {"blocks": blocks, "continued": at > 0, "opens": page["part"] != section}
            weight = _weight(piece)
            if held and (weight > room or at > 0):
                yield held, False
                held, room = [], LIMIT
            held.append(piece)
            room, section = room - weight, page["part"]
    yield held, True


def index_parts(names: list[Data]) -> list[list[Data]]:
    return _within_limit(names) if names else []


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
        return _pictures.pixels(data) // _PIXELS
    if isinstance(data, dict):
        return sum(map(_weight, data.values()))
    if isinstance(data, list | tuple):
        return _RUN + sum(map(_weight, data))
    if isinstance(data, int):  # in an index, each is a link
        return _RUN
    return len(data) if isinstance(data, str) else 0
