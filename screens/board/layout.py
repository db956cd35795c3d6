"""The board, the warnings and the latest results, drawn together so that each gets the rows the others leave."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from textual.cache import LRUCache
from textual.content import Content

from campaign.document.blocks import Block, Heading, Items, section
from campaign.prose.chronicle import chronicle_of
from rules.common.counts import SetByHand
from rules.model.events import HIGHLIGHT, Counted
from rules.model.moments import Moment
from rules.model.sentences import Told, tell
from screens.board.look import Look, View
from screens.draw import page_text, styled

WIDE = 116  # from here on there is room for a column beside the results
_DRAWN = LRUCache[tuple[str, int], list[Content]](64)


def changed_by(moments: Sequence[Moment]) -> frozenset[str]:
    events = [event for moment in moments[-1:] for event in moment.events]
    return frozenset(event.count if isinstance(event, Counted) else tag for event in events for tag in event.tags())


def board_and_results(
    view: View[Any], look: Look, results: Sequence[tuple[Moment, Told]], *, warnings: bool = True, flash: str = ""
) -> list[Content]:
    width, height = view.width, view.height
    view.height = height - 3
    rows = look.board(view)[: view.height]
    cautions = view.game.guide.warnings(view.state, view.words) if warnings else []
    advice = _advice(view, cautions) if width >= WIDE and height - len(rows) >= 10 else []
    wide = bool(advice)
    if cautions and not wide and height - len(rows) > 3:
        rows += _warned(cautions, width, max(height - len(rows) - 4, 1))
    room, column = height - len(rows), width * 58 // 100 if wide else width
    if results and results[-1][1].counts and look.draws(results[-1][0]):
        moment, said = results[-1]
        rest = tell([event for event in moment.events if isinstance(event, look.undrawn)], "", view.words)
        results = [*results[:-1], (moment, said._replace(story=rest.story))]
    latest = latest_results(results, flash, column - 1 if wide else column, room)
    if not wide:
        return rows + latest
    aside = _aside(advice, width - column - 3, room)
    return rows + styled.beside(latest, column, [styled.line(("│ ", "frame"), row) for row in aside])


def _warned(cautions: list[str], width: int, room: int) -> list[Content]:
    """As many whole warnings as fit. Help has them all."""
    for kept in range(len(cautions), 0, -1):
        more = f" +{len(cautions) - kept} in Help" if kept < len(cautions) else ""
        said = styled.line((". ".join(cautions[:kept]) + ".", "warn"), (more, "dim")).stylize("!do app.go('help')")
        if len(rows := styled.wrap(said, width - 1, (" ! ", "warn"))) <= room:
            break
    return styled.clipped(rows, room, width)


def latest_results(results: Sequence[tuple[Moment, Told]], flash: str, width: int, room: int) -> list[Content]:
    rows = styled.wrap((flash, "warn"), width, (" ↶ ", "warn")) if flash else []
    chores = results[-1][1].chores if results and not flash else ""
    todo = styled.wrap((chores, "accent"), width, (" ✎ ", "heading")) if chores else []
    todo = styled.clipped(todo, 3 if room > 8 else 2, width)
    room -= len(todo)
    rows = styled.clipped(rows, room, width)
    for moment, said in reversed(results):
        latest, hue = not rows, "secret" if moment.secret else "accent" if moment.weight == HIGHLIGHT else ""
        counts = said.counts if latest or not said.story or moment.each(SetByHand) else ""
        wrapped = _result(said.story, counts, hue or ("" if latest else "dim"), latest, moment.overruled, width)
        if len(rows) + len(wrapped) > room and not latest:
            break
        story = said.story
        # Drop the first sentences, to keep the outcome.
        while len(wrapped) > room and counts and (story := story.partition(". ")[2]):
            wrapped = _result(f"… {story}", counts, hue, latest, moment.overruled, width)
        rows = [*styled.clipped(wrapped, room, width), *rows]
    return [*[Content()] * (room - len(rows)), *rows, *todo]


@lru_cache(maxsize=128)  # each Enter adds one result, and moves the rest up
def _result(story: str, counts: str, style: str, latest: bool, overruled: bool, width: int) -> list[Content]:
    gap = "  " if story and counts else ""
    text = styled.line(("Overruled: " if overruled else "", "warn"), (story, style), gap, (counts, "aside"))
    return styled.wrap(text, width - 1, (" ▸ ", "heading") if latest else "   ") if text.plain or latest else []


def _advice(view: View[Any], cautions: list[str]) -> list[Block]:
    odds = chronicle_of(view.game).odds(view.state, view.words) if view.odds else []
    return section("Watch for", [Items(cautions)]) + odds


def _aside(blocks: list[Block], width: int, room: int) -> list[Content]:
    """As many whole sections as fit."""
    starts = [at for at, block in enumerate(blocks) if isinstance(block, Heading)]
    rows: list[Content] = []
    for start, end in pairwise([*starts, len(blocks)]):
        part = [row for block in blocks[start:end] for row in _drawn(block, width)]
        if len(rows) + len(part) <= room:
            rows += [*part, Content()]
    return [*rows, *[Content()] * room][:room]


def _drawn(block: Block, width: int) -> list[Content]:
    """The tables of odds seldom change, and drawing them at every line would take Enter past its goal."""
    if (key := (repr(block), width)) not in _DRAWN:
        _DRAWN[key] = page_text.block(block, width)
    return _DRAWN[key]
