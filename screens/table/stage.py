"""The board, the warnings and the latest results, drawn together so that each gets the rows the others leave."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from msgspec import structs
from rich.text import Text

from campaign.reading import Reader
from rules.events import HIGHLIGHT, Counted
from rules.pages import Block, Heading, Items, section
from rules.record import Moment
from rules.telling import Told
from screens import ink, typeset
from screens.look import Look, View

WIDE = 116  # from here on there is room for a column beside the results
FOLDED = "A secret. Unfold it with the Secrets key."


def changed_by(moments: Sequence[Moment]) -> frozenset[str]:
    events = [event for moment in moments[-1:] for event in moment.events]
    return frozenset(event.count if isinstance(event, Counted) else tag for event in events for tag in event.tags())


def told(reader: Reader, moment: Moment, *, secrets: bool) -> Told:
    """An entry from the GM's reader, with its secret part folded unless asked for."""
    if secrets or not (moment.secret or moment.line.startswith(("edit ", "replace ", "insert "))):
        return reader.told(moment)
    if all(event.wordy for event in moment.events):
        return Told(FOLDED, "", "")
    return reader.told(structs.replace(moment, text=""))


def stage(
    view: View[Any], look: Look, results: Sequence[tuple[Moment, Told]], *, warnings: bool = True, flash: str = ""
) -> list[Text]:
    width, height = view.width, view.height
    view.height = height - 3
    rows = look.board(view)[: view.height]
    wide = width >= WIDE and height - len(rows) >= 10
    cautions = view.game.guide.warnings(view.state, view.words) if warnings else []
    if cautions and not wide and height - len(rows) > 3:
        spare = max(height - len(rows) - 6, 1)
        shown = cautions if len(cautions) <= spare else [*cautions[: spare - 1], "; ".join(cautions[spare - 1 :])]
        rows += [ink.fit(ink.line((" ! ", "warn"), (caution, "warn")), width) for caution in shown]
    room, column = height - len(rows), width * 58 // 100 if wide else width
    latest = feed(results, flash, column - wide, room)
    if not wide:
        return rows + latest
    aside = _aside(view, cautions, width - column - 3)
    return rows + ink.beside(
        latest, column, [ink.line(("│ ", "frame"), row) for row in [*aside, *[ink.line()] * room][:room]]
    )


def feed(results: Sequence[tuple[Moment, Told]], flash: str, width: int, room: int) -> list[Text]:
    rows = ink.wrap((flash, "warn"), width, (" ↶ ", "warn")) if flash else []
    chores = results[-1][1].chores if results and not flash else ""
    todo = ink.clipped(ink.wrap((chores, "accent"), width, (" ✎ ", "heading")), 2 + (room > 8), width) if chores else []
    room -= len(todo)
    rows = ink.clipped(rows, room, width)
    for moment, said in reversed(results):
        if len(rows) >= room:
            break
        style = "secret" if moment.secret else "heading" if moment.weight == HIGHLIGHT else "dim" if rows else ""
        wrapped = _result(said.story, said.counts, style, not rows, moment.overruled, width)
        rows = [*(wrapped if rows else ink.clipped(wrapped, room, width)), *rows]
    return [*[ink.line()] * (room - len(rows)), *rows[-room:], *todo]


@lru_cache(maxsize=128)
def _result(story: str, counts: str, style: str, latest: bool, overruled: bool, width: int) -> list[Text]:
    text = ink.line(("Overruled: " * overruled, "warn"), (story, style), (f"  {counts}" if counts else "", "aside"))
    return ink.wrap(text, width - 1, (" ▸ ", "heading") if latest else "   ")


def _aside(view: View[Any], cautions: list[str], width: int) -> list[Text]:
    blocks = section("Watch for", [Items(cautions)])
    blocks += view.game.guide.odds(view.state, view.words) if view.odds else []
    return [row for block in blocks for row in (*[ink.line()] * _spaced(block, blocks), *_set(_Keyed(block), width))]


def _spaced(block: Block, blocks: list[Block]) -> bool:
    return block is not blocks[0] and isinstance(block, Heading)


class _Keyed:
    """A block as a cache key, since most are the same from one line to the next."""

    def __init__(self, block: Block) -> None:
        self.block, self.key = block, repr(block)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Keyed) and self.key == other.key


@lru_cache(maxsize=128)
def _set(keyed: _Keyed, width: int) -> list[Text]:
    return typeset.block(keyed.block, width)
