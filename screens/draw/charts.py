"""Charts, timelines and dials, in characters."""

from itertools import cycle
from math import atan2, cos, hypot, sin, tau

from textual.content import Content

from campaign.document.blocks import Chart, Dial, Series, Timeline
from screens.draw import styled
from screens.draw.styled import fit, line, prose, wrap

_RADIUS = 11
_FEW = 3  # series that can each have two rows
_LOW = 4  # the least top of a scale, so that a count of one looks small
_BARS = "▁▂▃▄▅▆▇█"
_HUES = ("hue.yellow", "hue.red", "hue.blue", "hue.green", "hue.purple", "hue.orange")


def chart(shown: Chart, width: int) -> list[Content]:
    """A labelled band for each series, ending in its last value. A few get a scale each, so none flattens the rest."""
    few, count = len(shown.series) <= _FEW, len(shown.series[0].values)
    label = min(max(prose(each.label).cell_length for each in shown.series) + 1, width // 3)
    figures = len(str(shown.top))
    edge = label + figures + 1 if few else label
    room = max(width - edge - figures - 2, 1)
    kept = min(count, room)
    step = min(room // max(kept, 1), 5)
    rows = wrap(line(prose(shown.title, "strong"), ("" if few else f"  0 to {shown.top}", "dim")), width)
    for series, hue in zip(shown.series, cycle(_HUES)):
        values = series.values[count - kept :]
        peak = max([0, *filter(None, values)])
        top, height = (max(peak, _LOW), 2 if peak else 1) if few else (shown.top, 1)
        for level in reversed(range(height)):
            name = line(fit(prose(series.label) if level == height - 1 else "", label - 1), " ")
            scale = f"{top:>{figures}}┐" if level else f"{0:>{figures}}┘"
            bars = ((_bar(value, top, height, level) * max(step - 1, 1)).ljust(step) for value in values)
            last = "" if level else f" {_last(series)}"
            rows.append(line(name, (scale if few else "", "dim"), ("".join(bars), hue), (last, "strong")))
    return [*rows, _axis(shown.unit, shown.last - kept + 1, shown.last, edge, kept * step - 1 if step > 1 else kept)]


def timeline(shown: Timeline, width: int) -> list[Content]:
    label = min(max(prose(span.label).cell_length for span in shown.spans) + 1, width // 3)
    note = min(max(prose(span.note).cell_length for span in shown.spans) + 1, width // 3)
    room, length = max(width - label - note, 1), shown.last - shown.first + 1
    rows = wrap(prose(shown.title, "strong"), width)
    for span in shown.spans:
        start = min((span.first - shown.first) * room // length, room - 1)
        end = max((span.last - shown.first + 1) * room // length, start + 1)
        bar = line(("·" * start, "frame"), ("■" * (end - start), "accent"), ("·" * (room - end), "frame"))
        rows.append(line(fit(prose(span.label), label - 1), " ", bar, " ", fit(prose(span.note, "dim"), note - 1)))
    return [*rows, _axis(shown.unit, shown.first, shown.last, label, room)]


def dial(shown: Dial, width: int) -> list[Content]:
    """A clock face, with each name beside its segment. A filled segment is solid, and an empty one an outline."""
    count = len(shown.segments)
    side = (width - 2 * _RADIUS - 2) // 2
    face = [line(*(_cell(shown, x, y) for x in range(-_RADIUS, _RADIUS))) for y in range(-_RADIUS, _RADIUS, 2)]
    labels = [
        line((f"{at} ", "dim"), ("—", "frame") if name is None else prose(name or "unnamed", "strong"))
        for at, name in enumerate(shown.segments, 1)
    ]
    # The row of each segment's middle, and whether that is on the right.
    places = [(int(_RADIUS / 2 * (1 - 0.9 * cos((at + 0.5) * tau / count))), 2 * at < count) for at in range(count)]
    if len(set(places)) < count or side < 14:
        return face + [fit(label, width) for label in labels]
    beside = dict(zip(places, labels, strict=True))
    rows = []
    for y, row in enumerate(face):
        left, right = (beside.get((y, on_right), Content()) for on_right in (False, True))
        left = styled.right(left if left.cell_length <= side else fit(left, side), side)
        rows.append(line(left, " ", row, " ", fit(right, side)))
    return rows


def _cell(shown: Dial, x: int, y: int) -> styled.Part:
    """A character is two dots, one above the other, which makes the dots square."""
    top, bottom = (_dot(shown, x + 0.5, y + half + 0.5) for half in (0, 1))
    shapes = "▀█" if top else " ▄"
    return shapes[1 if bottom else 0], "bad" if "bad" in (top, bottom) else "frame"


def _dot(shown: Dial, x: float, y: float) -> str:
    count, distance = len(shown.segments), hypot(x, y)
    turn = atan2(x, -y) / tau % 1 * count
    from_spoke = distance * sin(min(min(turn % 1, -turn % 1) * tau / count, tau / 4)) if count > 1 else _RADIUS
    if distance > _RADIUS:
        return ""
    if shown.segments[int(turn) % count] is not None:
        return "bad" if from_spoke > 0.55 else ""
    return "frame" if distance > _RADIUS - 1.1 or from_spoke <= 0.55 else ""


def _bar(value: int | None, top: int, height: int, level: int) -> str:
    """One row of a bar. The tallest stops short of the top, to keep clear of the band above."""
    if value is None or value <= 0:
        return " " if value is None or level else "_"
    eighths = min(max(round(value * (7 * height - 1) / top), 1) - 8 * level, 8)
    return _BARS[eighths - 1] if eighths > 0 else " "


def _last(series: Series) -> str:
    return next((str(value) for value in reversed(series.values) if value is not None), "")


def _axis(unit: str, first: int, last: int, indent: int, length: int) -> Content:
    text = f"{unit} {first}"
    if last != first:
        text += f" {'─' * max(length - len(text) - len(str(last)) - 2, 1)} {last}"
    return line(" " * indent, (text, "dim"))
