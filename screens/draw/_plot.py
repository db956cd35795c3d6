"""Plots by plotext, as styled lines. It is given numbers only, so nobody's text passes through its escape codes."""

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from math import ceil
from typing import Any, NamedTuple

from rich.style import Style
from rich.text import Text
from textual.content import Content, Span

from screens.draw.styled import centred

_STEPS, _ROWS = 4, 2  # the steps of a scale, and the rows that each takes
_NARROWEST = 12


class Trace(NamedTuple):
    values: Sequence[int | None]
    marker: str
    hue: str
    right: bool = False  # read against a scale on the right


def lines(traces: Sequence[Trace], first: int, unit: str, width: int) -> list[Content]:
    """Each trace's values from `first` on, with a gap wherever one is None."""
    points, width = len(traces[0].values), max(width, _NARROWEST)
    figure = _figure(width, _STEPS * _ROWS + 3)
    room = width
    for right in {trace.right for trace in traces}:
        ticks = _scale([value for trace in traces if trace.right == right for value in trace.values if value])
        side = "right" if right else "left"
        figure.axes(True, axis="y", side=side)
        figure.ruler("y", side).lim(ticks[0], ticks[-1]).ticks(ticks, [str(n).replace("-", "−") for n in ticks])
        room -= max(len(str(tick)) for tick in ticks) + 1
    _mark_chapters(figure, first, first + points - 1, room)
    # Where there is room, each trace stands a cell aside from the last, so that equal values don't hide each other.
    cell = points / room if room // points > len(traces) else 0
    for joined in (True, False):
        for at, trace in enumerate(traces):
            aside = (at - len(traces) // 2) * cell
            for run in _runs(trace.values, first):
                marker = _marker("·" if joined else trace.marker, at)
                places, values = [place + aside for place, _ in run], [value for _, value in run]
                signal = figure.signal(places, values, marker=marker, yside="right" if trace.right else "left")
                figure.draw(signal.lines(joined))
    return [*_styled(figure, [trace.hue for trace in traces]), centred((unit, "dim"), width)]


def bars(spans: Sequence[tuple[int, int]], unit: str, width: int) -> list[Content]:
    """A row for each span, from its first chapter to its last, and then the axis."""
    width = max(width, _NARROWEST)
    figure = _figure(width, len(spans) + 2)
    figure.axes(True, axis="y", side="left")
    figure.ruler("y").lim(0, len(spans)).alignment(lim="edge").ticks([])
    _mark_chapters(figure, min(first for first, _ in spans), max(last for _, last in spans), width - 1)
    for at, (first, last) in enumerate(spans):
        row = len(spans) - at - 0.5
        figure.draw(figure.signal([first - 0.45, last + 0.45], [row, row], marker=_marker("■", 0)).lines())
    return [*_styled(figure, ["accent"]), centred((unit, "dim"), width)]


def _figure(width: int, height: int) -> Any:
    import plotext  # slow to import, and most evenings draw no chart

    plotext.terminal.limit(False, False)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, height).theme("colorless")
    return figure.axes(False).axes(True, axis="x", side="lower")


def _marker(symbol: str, hue: int) -> Any:
    """Its red holds the number of its hue, which `_styled` turns into a style of the theme."""
    import plotext

    return plotext.marker(symbol, plotext.pixel(foreground=(hue, 0, 0)))


def _styled(figure: Any, hues: Sequence[str]) -> list[Content]:
    rows = []
    for row in map(Text.from_ansi, figure.build().string().splitlines()):
        spans = [Span(0, len(row), "dim")]
        for start, end, style in row.spans:
            if isinstance(style, Style) and style.color and style.color.triplet:
                spans.append(Span(start, end, hues[style.color.triplet.red]))
        rows.append(Content(row.plain, spans))
    return rows


def _mark_chapters(figure: Any, first: int, last: int, room: int) -> None:
    step = _round_step((last - first + 1) * (len(str(last)) + 3) / room)
    ticks = list(range(ceil(first / step) * step, last + 1, step)) or [last]
    figure.ruler("x").lim(first - 0.5, last + 0.5).alignment(lim="edge").ticks(ticks, list(map(str, ticks)))


def _scale(values: Sequence[int]) -> list[int]:
    """Evenly spaced whole numbers that take in zero and every value."""
    low, high = min([0, *values]), max([0, *values])
    step = next(n for n in count(max((high - low) // _STEPS, 1)) if (low // n + _STEPS) * n >= high and _is_round(n))
    return [(low // step + at) * step for at in range(_STEPS + 1)]


def _is_round(step: int) -> bool:
    """Even from 2 on, so that the row between two ticks is a whole number too."""
    return step == 1 or step % (2 if step < 10 else 10 if step < 100 else 5 * 10 ** (len(str(step)) - 2)) == 0


def _round_step(least: float) -> int:
    return next(step for power in count() for each in (1, 2, 5) if (step := each * int(10**power)) >= least)


def _runs(values: Sequence[int | None], first: int) -> Iterator[list[tuple[int, int | None]]]:
    return (list(run) for gap, run in groupby(enumerate(values, first), lambda each: each[1] is None) if not gap)
