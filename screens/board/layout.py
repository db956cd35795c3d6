"""The board, the record and the last result, drawn together so that each gets the rows the others leave."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from rich.cells import cell_len
from textual.content import Content

from campaign.read.secrecy import _Placeholder
from rules.base.spans import one_line
from rules.common.counts import SetByHand
from rules.model._trackers import TrackerFilled
from rules.model.events import HIGHLIGHT, Counted
from rules.model.moments import Moment
from rules.model.sentences import Told, quoting, tell
from screens.board import _aside, _record_rows, _trackers
from screens.board.look import Look, View
from screens.draw import styled

WIDE = 116  # from here on there is room for the matter at hand, beside the rest
_WIDEST = 140  # and from here on for the people too
_BLANK = Content()
_GUTTER = styled.line((" │ ", "frame"))
_Draw = Callable[[int, int], list[Content]]  # from a width and a height


def changed_by(moments: Sequence[Moment]) -> frozenset[str]:
    events = [event for moment in moments[-1:] for event in moment.events]
    return frozenset(event.count if isinstance(event, Counted) else tag for event in events for tag in event.tags())


def board_and_results(
    view: View[Any],
    look: Look,
    results: Sequence[tuple[Moment, Told]],
    *,
    warnings: bool = True,
    flash: str = "",
    earlier: _Draw | None = None,
    prep: _Draw = lambda width, height: [],
) -> list[Content]:
    """`earlier` draws the record up to the last of the results, or with it after a flash."""
    rows = _laid_out(view, look, results, warnings=warnings, flash=flash, earlier=earlier, prep=prep)
    return [styled._whole(row) for row in rows]


def _laid_out(
    view: View[Any],
    look: Look,
    results: Sequence[tuple[Moment, Told]],
    *,
    warnings: bool,
    flash: str,
    earlier: _Draw | None,
    prep: _Draw,
) -> list[styled._Row]:
    """The same rows, with their columns not yet joined."""
    width, height = view.width, view.height
    cautions = view.game.guide.warnings(view.state, view.words) if warnings else []
    focus = look.focus(replace(view, width=width - 3, height=1))
    top = [styled.line("  ", focus)] if focus.plain else []
    if height >= 24:
        top = [_BLANK, *top, _BLANK] if top else [_BLANK]
    height -= len(top)
    view = replace(view, at_the_top=focus.plain)

    def part(width: int, height: int) -> View[Any]:
        return replace(view, width=width, height=height)

    def record(width: int, height: int) -> list[Content]:
        rows = _last(part(width, height), look, results, flash)
        room = height - len(rows)
        gap = [_BLANK] if room >= 8 else []
        before = earlier or (lambda width, room: latest_results(_before_last(results, flash), "", width, room))
        shown = [styled.line("  ", row) for row in before(width - 3, room - len(gap))] if room > 0 else []
        return [*[_BLANK] * (room - len(shown) - len(gap)), *shown, *gap, *rows]

    def with_threads(column: list[Content], width: int, other: list[Content]) -> list[Content]:
        under = _aside.threads_and_prep(part(width, height - len(column)), look, prep, column + other)
        return column + under if column else under[1:]

    def trackers(width: int, most: int) -> list[Content]:
        return [styled.line("  ", row) for row in _trackers.strip(part(width - 3, most), titled=True)]

    side = min(width * 27 // 100, 56) - 1
    if width >= _WIDEST and (people := look.people(part(side, height))):
        middle, matter = width - 2 * side - 8, look.matter(part(side, height))
        if len(people) + 8 < len(matter):
            people = with_threads(people, side, matter)
        else:
            matter = with_threads(matter, side, people)
        own = [*strip, _BLANK] if (strip := trackers(middle, height // 5)) else []
        own += record(middle, height - len(own))
        return [*top, *_columns(height, (people, side), (own, middle), (matter, side + 1), margin=" ")]
    side = min(width - 84, 56)
    view = replace(view, side_by_side=width >= WIDE)
    width -= side + 4 if view.side_by_side else 0
    room = height - 3 - len(trackers(width, 1))
    rows = look.board(part(width, room))[:room]
    rows = rows + trackers(width, max((height - len(rows) - 3) // 2, 1))
    right = with_threads(look.matter(part(side, height - 3)), side, rows) if view.side_by_side else []
    if cautions and height - len(rows) > 3:
        rows = [*rows, styled.line("  ", *_aside.warnings(cautions, width - 3, 1))]
    if height - len(rows) >= 9 and focus.plain and len(top) == 1:
        rows = [_BLANK, *rows]
    if height - len(rows) >= 6:
        rows = [*rows, _BLANK]
    rows = rows + record(width, height - len(rows))
    return [*top, *(_columns(height, (rows, width), (right, side + 1)) if right else rows)]


def _columns(height: int, *columns: tuple[list[Content], int], margin: str = "") -> list[styled._Row]:
    """Side by side, each as wide as its number says."""
    rows, start = list[styled._Row](), [(Content(margin), len(margin))] if margin else []
    for cells in zip_longest(*(rows[:height] for rows, _ in columns), fillvalue=_BLANK):
        parts = [*start]
        for cell, (_, width) in zip(cells[:-1], columns, strict=False):
            parts += (cell if cell.cell_length <= width else styled.fit(cell, width), width), (_GUTTER, 3)
        rows.append([*parts, (cells[-1], columns[-1][1])])
    return rows


def _before_last(results: Sequence[tuple[Moment, Told]], flash: str) -> list[tuple[Moment, Told]]:
    return [(moment, said._replace(chores="")) for moment, said in (results if flash else results[:-1])]


def _last(view: View[Any], look: Look, results: Sequence[tuple[Moment, Told]], flash: str) -> list[Content]:
    """What just happened, and what to do with the pieces."""
    width, room = view.width, view.height
    if flash:
        return styled.clipped(styled.wrap((flash, "warn"), width, ("  ↶ ", "warn")), min(room, 3), width)
    if not results:
        return []
    moment, said = results[-1]
    chores = _chores(said.chores, width, min(max((room + 1) // 3, 2), room - 1)) if said.chores else []
    room -= len(chores)
    moment, followed = _record_rows.without_house_rules(moment)
    if followed:  # they have rows of their own, since a drawn result has no words for them
        rules = styled.wrap(styled.prose(one_line(tell(followed, "", view.words).story), "accent"), width - 1, "    ")
        rules = styled.clipped(rules, max(room // 2, 1), width) if room > 1 else []
        said, chores, room = tell(moment.events, moment.text, view.words), rules + chores, room - len(rules)
    undrawn = [event for event in moment.events if isinstance(event, (*look.undrawn, _Placeholder))]
    text = moment.text if quoting(moment.events) in undrawn else ""
    rest = tell(undrawn, text, view.words).story
    words = _sentence(moment, rest, width, max(min(room - 2, 3), 1)) if rest or moment.overruled else []
    if moment.text and not text:
        own = styled.line((_record_rows.quoted(moment.text), "secret" if moment.secret else "quote"))
        words = styled.clipped(styled.wrap(own, width - 1, "  "), min(room - len(words) - 2, 2), width) + words
    if room > len(words) and (drawn := look.result(replace(view, height=room - len(words)), moment)):
        return drawn[: room - len(words)] + words + chores
    story = _record_rows.by_hand(said.story, said.counts) if said.counts and moment.each(SetByHand) else said.story
    return _sentence(moment, story or said.counts, width, min(room, 4)) + chores


def _chores(text: str, width: int, most: int) -> list[Content]:
    """Quieter than the next step. A row ends between two chores, where the rows allow that."""
    chores, lead = str(one_line(text)).split("; "), ("  ✎ ", "accent")
    rows = chores[:1]
    for chore in chores[1:]:
        longer = f"{rows[-1]} · {chore}"
        rows[-1:] = [longer] if cell_len(longer) <= width - 4 else [rows[-1], chore]
    if len(rows) > most or max(map(cell_len, rows)) > width - 4:
        return styled.clipped(styled.wrap((" · ".join(chores), "dim"), width, lead), most, width)
    return [styled.line("    " if at else lead, (row, "dim")) for at, row in enumerate(rows)]


def _sentence(moment: Moment, story: str, width: int, room: int) -> list[Content]:
    hue = "secret" if moment.secret else "strong" if moment.weight == HIGHLIGHT else ""
    hue = "changed" if moment.first(TrackerFilled) else hue
    mark = ("Overruled: " if story else "Overruled.") if moment.overruled else ""

    def wrapped(text: str) -> list[Content]:
        return styled.wrap(styled.line((mark, "warn"), styled.prose(text, hue)), width - 1, ("  » ", "heading"))

    rows = wrapped(story) if story or mark else []
    # Drop the first sentences, to keep the outcome.
    while len(rows) > room and not moment.text and (story := story.partition(". ")[2]):
        rows = wrapped(f"… {story}")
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
