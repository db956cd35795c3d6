"""The table's own trackers, as a strip that says less of each as the room runs out."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from textual.content import Content

from rules.base.text import signed
from rules.model._trackers import CONDITION, COUNTDOWN, TOPIC, Tally, figure, tallies
from screens.board.look import View
from screens.draw.styled import Part, cut, fit, line, rule

_GAP = "   "
_COLUMN = 19  # the narrowest
_TITLED = 6  # rows, from which one can be spared for a title
_PIPS, _FEW_PIPS = 12, 8  # a longer countdown is given in figures


def strip(view: View[Any], without: Collection[int] = (), *, titled: bool = False) -> list[Content]:
    """At most `view.height` rows. What has just moved, and what is full, are the last to be left out."""
    shown = (each for each in tallies(view.state) if each.number not in without)
    groups = [list(each) for _, each in groupby(shown, lambda each: each.number)]
    if not groups or view.height < 1:
        return []
    if titled and view.height >= _TITLED:
        return [rule("Trackers", view.width, "dim"), *strip(replace(view, height=view.height - 1), without)]
    groups.sort(key=lambda held: bool(held[0].tracker.each))  # the long ones last, so that the short ones line up
    for brief in (False, True):
        items = [_item(view, each, brief=brief) for each in groups]
        if brief or all(item.cell_length <= view.width for item in items):
            for rows in (_in_columns(items, view.width), _flowed(items, view.width)):
                if len(rows) <= view.height:
                    return rows
    order = sorted(range(len(groups)), key=lambda at: _urgency(view, groups[at]), reverse=True)
    for kept in range(len(groups) - 1, -1, -1):
        more = line((f"+{len(groups) - kept} more", "dim", f"!why {TOPIC}"))
        rows = _in_columns([*(items[at] for at in sorted(order[: kept or 1])), more], view.width)
        if len(rows) <= view.height:
            break
    return rows[: view.height]


def _urgency(view: View[Any], held: Sequence[Tally]) -> tuple[bool, bool, bool]:
    moved, full = any(each.tag in view.changed for each in held), any(each.is_full for each in held)
    return moved, full, any(each.value != each.tracker.start for each in held)


def _in_columns(items: Sequence[Content], width: int) -> list[Content]:
    """Each starts at a column, and takes as many as it needs."""
    pitch = (width + 2) // max(width // _COLUMN, 1)
    rows: list[Content] = []
    for item in items:
        start = -(-(rows[-1].cell_length + 2) // pitch) * pitch if rows else width
        if start + item.cell_length <= width:
            rows[-1] = line(fit(rows[-1], start), item)
        else:
            rows.append(item.truncate(width, ellipsis=True))
    return rows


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
    name = line((cut(tracker.name, 14 if brief else 30), "secret" if tracker.secret else "accent"))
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
    is_idle = each.value == each.tracker.start and each.tag not in view.changed
    return line((name, "dim" if is_idle else ""), " ", _value(view, each, brief=brief))


def _value(view: View[Any], each: Tally, *, brief: bool) -> Content:
    tracker, moved = each.tracker, each.tag in view.changed
    style, size = "strong" if each.value or moved else "dim", tracker.high or 0
    parts: list[Part]
    if tracker.kind == CONDITION:
        parts = [(each.shown, "changed" if moved else style)]
    elif tracker.kind == COUNTDOWN and size <= (_FEW_PIPS if brief else _PIPS):
        parts = [("●" * each.value, "bad" if each.is_full else "heading"), ("○" * (size - each.value), "dim")]
    else:
        parts = [(figure(each.value), style), (f"/{size}" if size and tracker.low >= 0 else "", "dim")]
    if moved and tracker.kind != CONDITION and (by := view._moved_by(each.tag)):
        parts += [" ", (signed(by), "changed")]
    if each.is_full:
        parts += [" ", ("FULL", "bad", "strong")]
    return line(*parts).stylize(_why(each))


def _why(each: Tally) -> str:
    return f"!why {each.key} {each.field}"
