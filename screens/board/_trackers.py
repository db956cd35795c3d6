"""The table's own trackers, as a strip that says less of each as the room runs out."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from textual.content import Content

from rules.model._trackers import CONDITION, COUNTDOWN, Tally, figure, tallies
from screens.board.look import View
from screens.draw.styled import Part, cut, line

_GAP = "    "
_PIPS = 12  # a longer countdown is given in figures


def strip(view: View[Any]) -> list[Content]:
    """At most `view.height` rows. What has just moved, and what is full, are the last to be left out."""
    if not view.state.trackers or view.height < 1:
        return []
    groups = [list(each) for _, each in groupby(tallies(view.state), lambda each: each.number)]
    for brief in (False, True):
        items = [_item(view, each, brief=brief) for each in groups]
        if len(rows := _flowed(items, view.width)) <= view.height and all(e.cell_length <= view.width for e in items):
            return rows
    order = sorted(range(len(groups)), key=lambda at: _urgency(view, groups[at]), reverse=True)
    for kept in range(len(groups), 0, -1):
        more = [line((f"+{len(groups) - kept} more", "dim", "!do app.go('why')"))] if kept < len(groups) else []
        if len(rows := _flowed([*(items[at] for at in sorted(order[:kept])), *more], view.width)) <= view.height:
            break
    return rows[: view.height]


def _urgency(view: View[Any], held: Sequence[Tally]) -> tuple[bool, bool, bool]:
    moved, full = any(each.tag in view.changed for each in held), any(each.is_full for each in held)
    return moved, full, any(each.value != each.tracker.start for each in held)


def _flowed(items: Sequence[Content], width: int) -> list[Content]:
    rows: list[Content] = []
    for item in items:
        if rows and rows[-1].cell_length + len(_GAP) + item.cell_length <= width:
            rows[-1] = line(rows[-1], _GAP, item)
        else:
            rows.append(item.truncate(width, ellipsis=True))
    return rows


def _item(view: View[Any], held: Sequence[Tally], *, brief: bool) -> Content:
    tracker = held[0].tracker
    name = line((cut(tracker.name, 14 if brief else 28), "secret" if tracker.secret else "accent"))
    if not tracker.is_held:
        return line(name, " ", _value(view, held[0], brief=brief))
    # Holders for whom it stands where it started are left out, where there are many or they say nothing.
    sparse = brief or tracker.kind == CONDITION or tracker.each in ("place", "faction")
    shown = [each for each in held if not sparse or each.value != tracker.start or each.tag in view.changed]
    if brief:
        shown.sort(key=lambda each: each.tag not in view.changed)
    parts = [_held(view, each, brief=brief) for each in shown]
    if len(shown) < len(held) and tracker.kind != CONDITION and (tracker.start or not shown):
        parts.append(line((f"{'others' if shown else 'all'} {figure(tracker.start)}", "dim")))
    return line(name, " ", line((", ", "dim")).join(parts) if parts else ("nobody", "dim"))


def _held(view: View[Any], each: Tally, *, brief: bool) -> Content:
    name = view.words.name(each.who)
    name = cut(name, 10 if brief else 18)
    if each.tracker.kind == CONDITION and each.value:
        return line((name, "changed" if each.tag in view.changed else "strong", _why(each)))
    return line(name, " ", _value(view, each, brief=brief))


def _value(view: View[Any], each: Tally, *, brief: bool) -> Content:
    tracker, moved = each.tracker, each.tag in view.changed
    style, size = "changed" if moved else "strong" if each.value else "dim", tracker.high or 0
    parts: list[Part]
    if tracker.kind == CONDITION:
        parts = [(each.shown, style)]
    elif tracker.kind == COUNTDOWN and size <= _PIPS and not brief:
        parts = [("●" * each.value, "bad" if each.is_full else "heading"), ("○" * (size - each.value), "dim")]
    else:
        parts = [(figure(each.value), style), ("" if tracker.high is None else f"/{figure(size)}", "dim")]
    if moved and tracker.kind != CONDITION and (by := view._moved_by(each.tag)):
        parts += [" ", (f"{by:+}".replace("-", "−"), "changed")]
    if each.is_full:
        parts += [" ", ("FULL", "bad", "strong")]
    return line(*parts).stylize(_why(each))


def _why(each: Tally) -> str:
    return f"!why {each.key} {each.field}"
