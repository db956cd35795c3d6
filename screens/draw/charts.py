"""Charts, timelines and dials, in characters."""

from math import atan2, ceil, cos, hypot, sin, tau

from textual.content import Content

from campaign.document.blocks import Chart, Dial, Series, Timeline
from screens.draw import _plot, styled
from screens.draw.styled import fit, line, prose, wrap

_RADIUS = 11
_FEW = 3  # more lines than this hide each other, so each series gets a row
_LOW = 4  # the least top of a scale
_MARKERS, _HUES = "●▲■", ("hue.yellow", "hue.blue", "hue.purple")
_TONES = {"good": "hue.green", "bad": "hue.red", "aside": "dim"}
_HEIGHTS = "▁▂▃▄▅▆▇█"
_CELL = 14  # the widest that a value and its bar get


def chart(shown: Chart, width: int) -> list[Content]:
    """A title, a line for each series, and a legend that gives each one's last value."""
    if len(shown.series) > _FEW:
        return wrap(prose(shown.title, "strong"), width) + _rows(shown, width)
    apart = _dwarfing(shown)
    traces = [
        _plot.Trace(
            series.values,
            "○" if series.tone == "aside" else marker,
            _TONES.get(series.tone, hue),
            right=series is apart,
        )
        for series, marker, hue in zip(shown.series, _MARKERS, _HUES, strict=False)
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


def _rows(shown: Chart, width: int) -> list[Content]:
    """A row for each series, in the order that they began. Each value is a number with a bar, as far as they fit."""
    every = [value for series in shown.series for value in series.values if value is not None]
    label = min(max(len(shown.unit), *(prose(series.label).cell_length for series in shown.series)), width // 3)
    digits, room = max((len(str(value)) for value in every), default=1), width - label - 2
    numbered = room // len(shown.series[0].values) > digits
    room -= 0 if numbered else digits + 1  # for the last value
    points = min(len(shown.series[0].values), room)
    cell, first = min(room // points, _CELL), shown.last - points + 1
    longest = min(cell - digits - 2, shown.top)

    def drawn(value: int | None) -> Content:
        if value is None:
            return line(" " * cell)
        if not numbered:
            return line(((_HEIGHTS[ceil(value * 8 / shown.top) - 1] if value > 0 else "·") * cell, "accent"))
        bar = "■" * ceil(value * longest / shown.top) if longest > 1 else ""
        return fit(
            line(
                (f"{value:>{digits}}".replace("-", "−"), "strong" if value else "dim"), (f" {bar}".rstrip(), "accent")
            ),
            cell,
        )

    step = ceil((len(str(shown.last)) + 1) / cell)
    ticks = "".join(f"{at:>{digits}}".ljust(step * cell) for at in range(first, shown.last + 2 - step, step))
    rows = [line(fit((shown.unit, "dim"), label), "  ", (ticks.rstrip(), "dim"))]
    for series in sorted(
        shown.series, key=lambda each: [value is None for value in each.values].index(False) if _last(each) else 0
    ):
        last = "" if numbered else f" {_last(series)}"
        rows.append(line(fit(prose(series.label), label), "  ", *map(drawn, series.values[-points:]), (last, "strong")))
    return rows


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
    if tallest.tone == "aside":  # it is there to be compared with, which takes one scale
        return None
    return tallest if rest and peak(tallest) > 3 * peak(rest[-1]) else None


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
