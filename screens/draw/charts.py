"""Charts, timelines and dials, in characters."""

from itertools import cycle
from math import atan2, cos, hypot, sin, tau

from textual.content import Content

from campaign.document.blocks import Chart, Dial, Series, Timeline
from screens.draw import _plot, styled
from screens.draw.styled import fit, line, prose, wrap

_RADIUS = 11
_FEW = 3  # with more series than this, they all share one scale
_LOW = 4  # the least top of a scale
_MARKERS = "●▲■◆×○+□"
_HUES = ("hue.yellow", "hue.red", "hue.blue", "hue.green", "hue.purple", "hue.orange", "hue.pink", "hue.grey")


def chart(shown: Chart, width: int) -> list[Content]:
    """A title, a line for each series, and a legend that gives each one's last value."""
    apart = _dwarfing(shown)
    traces = [
        _plot.Trace(series.values, marker, hue, right=series is apart)
        for series, marker, hue in zip(shown.series, cycle(_MARKERS), cycle(_HUES))
    ]
    rows = wrap(prose(shown.title, "strong"), width)
    rows += _plot.lines(traces, shown.first, shown.unit, width)
    legend = [line()]
    for series, trace in zip(shown.series, traces, strict=True):
        scale = " (right scale)" if trace.right else ""
        label = prose(series.label).truncate(max(width - len(scale) - 12, 4), ellipsis=True)
        entry = line("  ", (trace.marker, trace.hue), " ", label, (f" {_last(series)}", "strong"), (scale, "dim"), " ")
        if legend[-1].plain and legend[-1].cell_length + entry.cell_length > width:
            legend.append(line())
        legend[-1] = line(legend[-1], entry)
    return rows + legend


def timeline(shown: Timeline, width: int) -> list[Content]:
    label = min(max(prose(span.label).cell_length for span in shown.spans), width // 3)
    note = min(max(prose(span.note).cell_length for span in shown.spans), width // 3)
    bars = _plot.bars([(span.first, span.last) for span in shown.spans], shown.unit, width - label - note - 2)
    rows = wrap(prose(shown.title, "strong"), width)
    for span, bar in zip(shown.spans, bars, strict=False):
        rows.append(line(fit(prose(span.label), label), " ", bar, " ", fit(prose(span.note, "dim"), note)))
    return rows + [line(" " * (label + 1), axis) for axis in bars[len(shown.spans) :]]


def _dwarfing(shown: Chart) -> Series | None:
    """The one of a few series that would flatten the rest, and so needs a scale of its own."""

    def peak(series: Series) -> int:
        return max([_LOW, *filter(None, series.values)])

    *rest, tallest = sorted(shown.series, key=peak)
    return tallest if 0 < len(rest) < _FEW and peak(tallest) > 3 * peak(rest[-1]) else None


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


def _last(series: Series) -> str:
    return next((str(value) for value in reversed(series.values) if value is not None), "")
