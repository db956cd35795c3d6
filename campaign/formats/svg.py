"""Charts, timelines and the dial as SVG, for the web page and the PDF alike.

A few counts share one graph, told apart by their dashes, and more get a row each. Nothing hangs on colour.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count, groupby
from math import cos, sin, tau

from wcwidth import width

from campaign.document.blocks import Chart, Dial, Series, Span, Timeline
from campaign.formats._chart_text import stretch
from campaign.formats.inline import plain
from rules.base.text import capital

WIDTH = 440
_ROWS = 12  # in one picture
_LABEL, _GAP, _AXIS = 16, 11, 34  # heights
_LETTERS = 66  # across the picture
_PLOT, _MARGIN = 110, 30  # a graph's height, and the room for its counts
_PENS = (
    'class="penned" stroke="{accent}" stroke-width="2.6"',
    'stroke="currentColor" stroke-width="1.5" stroke-dasharray="6 4"',
    'stroke="currentColor" stroke-width="2" stroke-dasharray="0.1 4.5"',
    'stroke="currentColor" stroke-width="1.2" stroke-opacity=".55"',
)


def draw(picture: Chart | Timeline | Dial, accent: str, *, most_rows: int = _ROWS) -> list[str]:
    if isinstance(picture, Dial):
        return [_dial(picture, accent)]
    if isinstance(picture, Chart) and len(picture.series) <= len(_PENS):
        return [_graph(picture, accent)]
    scale = _Scale(picture.first, picture.last)
    if isinstance(picture, Chart):
        height = 26
        rows = [_series(each, scale, height, picture.top, accent) for each in picture.series]
    else:
        height = 8
        rows = [_span(each, scale, height, picture.unit, accent) for each in picture.spans]
    step = _LABEL + height + _GAP
    return [_stacked(rows[at : at + most_rows], step, scale, picture) for at in range(0, len(rows), most_rows)]


class _Scale:
    """Where each story or Mission lies across the picture."""

    def __init__(self, first: int, last: int, margin: int = 0) -> None:
        self.first, self.last, self.margin = first, last, margin
        self.slot = (WIDTH - margin) / max(last - first + 1, 1)

    def left(self, chapter: int) -> float:
        return self.margin + (chapter - self.first) * self.slot

    def middle(self, chapter: int) -> float:
        return self.left(chapter) + self.slot / 2

    def ticks(self) -> list[int]:
        step = _round_step((12 + 8 * len(str(self.last))) / self.slot)
        return [each for each in range(self.first, self.last + 1) if each % step == 0]


def _stacked(rows: Sequence[str], step: int, scale: _Scale, picture: Chart | Timeline) -> str:
    foot = len(rows) * step
    shapes = [f'<g transform="translate(0 {at * step})">{row}</g>' for at, row in enumerate(rows)]
    return _svg(WIDTH, foot + _AXIS, picture.title, shapes + _axis(scale, foot, picture.unit))


def _axis(scale: _Scale, foot: int, unit: str) -> list[str]:
    ticks = [(min(max(scale.middle(tick), 14), WIDTH - 14), foot + 10, str(tick)) for tick in scale.ticks()]
    title = ((WIDTH + scale.margin) / 2, foot + 27, capital(unit))
    return [_text(x, y, text, "middle", faint=True) for x, y, text in [*ticks, title]]


def _round_step(least: float) -> int:
    steps: Iterator[int] = (each * 10**power for power in count() for each in (1, 2, 5))
    return next(step for step in steps if step >= least)


def _graph(chart: Chart, accent: str) -> str:
    scale = _Scale(chart.first, chart.last, _MARGIN)
    pens = [f'fill="none" stroke-linecap="round" stroke-linejoin="round" {pen.format(accent=accent)}' for pen in _PENS]
    shapes, x, y = [], _MARGIN, 12
    for series, pen in zip(chart.series, pens, strict=False):
        label = _cut(plain(series.label), _LETTERS - 12)
        room = 46 + round(6.4 * width(label))
        x, y = (_MARGIN, y + _LABEL) if x > _MARGIN and x + room > WIDTH else (x, y)
        shapes += [f'<path {pen} d="M{x} {y - 4}h24"/>', _text(x + 30, y, label)]
        x += room
    low = min([0, *(value or 0 for series in chart.series for value in series.values)])
    step = _round_step((chart.top - low) / 5)
    low, top = low // step * step, -(-chart.top // step) * step
    floor, per_count = y + 16 + _PLOT, _PLOT / (top - low)
    for value in range(low, top + 1, step):
        level = round(floor - (value - low) * per_count, 1)
        shapes.append(f'<path stroke="currentColor" stroke-opacity=".14" d="M{_MARGIN} {level}H{WIDTH}"/>')
        shapes.append(_text(_MARGIN - 6, level + 4, str(value).replace("-", "−"), "end", faint=True))
    for at, (series, pen) in enumerate(zip(chart.series, pens, strict=False)):
        nudge = (0, -2.4, 2.4, -4.4)[at]  # equal counts would hide each other
        points = [
            None if value is None else (scale.middle(chapter), floor - (value - low) * per_count + nudge)
            for chapter, value in enumerate(series.values, chart.first)
        ]
        if path := _through(points):
            shapes.append(f'<path {pen} d="{path}"/>')
    return _svg(WIDTH, floor + 8 + _AXIS, chart.title, shapes + _axis(scale, floor + 8, chart.unit))


def _through(points: Sequence[tuple[float, float] | None]) -> str:
    """A line that breaks where a count is unknown. A point by itself is a short stroke."""
    path = ""
    for _, run in groupby(points, lambda point: point is None):
        known = list(filter(None, run))
        if len(known) == 1:
            path += f"M{known[0][0] - 7:.1f} {known[0][1]:.1f}h14"
        elif known:
            path += "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in known)
    return path


def _series(series: Series, scale: _Scale, height: int, top: int, accent: str) -> str:
    known = [value for value in series.values if value is not None]
    low, floor = min([0, *known]), _LABEL + height
    per_count = height / (top - low)
    zero = floor + low * per_count
    gap = max(scale.slot * 0.2, scale.slot - 28) if scale.slot >= 5 else 0
    # Bars too thin to tell apart are drawn as one for as long as the count holds.
    runs = (
        [(value, 1) for value in series.values] if gap else [(v, len(list(run))) for v, run in groupby(series.values)]
    )
    path, x = "", 0.0
    for value, length in runs:
        wide = length * scale.slot
        if value is not None:
            path += (
                f"M{x + gap / 2:.1f} {zero:.1f}h{wide - gap:.1f}v{-(value * per_count or 1.2):.1f}h{gap - wide:.1f}z"
            )
        x += wide
    note = "" if not known else f"{known[-1]}" if known[-1] == max(known) else f"{known[-1]}, at most {max(known)}"
    return _labels(series.label, note.replace("-", "−")) + _bar(0, _LABEL, WIDTH, height) + _inked(path, accent)


def _span(span: Span, scale: _Scale, height: int, unit: str, accent: str) -> str:
    wide = max((span.last - span.first + 1) * scale.slot, 2)
    path = f"M{min(scale.left(span.first), WIDTH - wide):.1f} {_LABEL}h{wide:.1f}v{height}h{-wide:.1f}z"
    note = span.note or stretch(unit, span.first, span.last)
    return _labels(span.label, note) + _bar(0, _LABEL, WIDTH, height) + _inked(path, accent)


def _dial(dial: Dial, accent: str) -> str:
    total, filled = len(dial.segments), sum(name is not None for name in dial.segments)
    shapes = ['<circle cx="100" cy="100" r="97" fill="none" stroke="currentColor" stroke-opacity=".5"/>']
    for at, name in enumerate(dial.segments):
        start, end = (at + 0.03) / total, (at + 0.97) / total
        sweep = int(end - start > 0.5)
        path = f"M{_at(start, 91)}A91 91 0 {sweep} 1 {_at(end, 91)}L{_at(end, 46)}A46 46 0 {sweep} 0 {_at(start, 46)}z"
        shapes.append(f'<path d="{path}" fill-opacity=".1"/>' if name is None else _inked(path, accent))
        if total <= 24:
            x, y = _at((at + 0.5) / total, 69).split()
            look = 'fill-opacity=".65"' if name is None else 'class="reversed" fill="#fff" font-weight="bold"'
            shapes.append(f'<text x="{x}" y="{y}" dy="4.5" text-anchor="middle" {look}>{at + 1}</text>')
    shapes.append(f'<text x="100" y="106" font-size="19" text-anchor="middle">{filled} of {total}</text>')
    return _svg(200, 200, f"{filled} of {total} segments are filled", shapes)


def _at(turn: float, radius: int) -> str:
    return f"{100 + radius * sin(turn * tau):.1f} {100 - radius * cos(turn * tau):.1f}"


def _labels(label: str, note: str) -> str:
    note = _cut(plain(note), max(_LETTERS - width(plain(label)), _LETTERS // 2))
    return _text(0, 12, _cut(plain(label), _LETTERS - width(note))) + _text(WIDTH, 12, note, "end", faint=True)


def _cut(text: str, room: int) -> str:
    return next(each for each in _shorter(text, room) if width(each) <= room)


def _shorter(text: str, room: int) -> Iterator[str]:
    yield text
    yield from (text[:end] + "…" for end in range(room - 1, -1, -1))


def _text(x: float, y: float, text: str, anchor: str = "start", *, faint: bool = False) -> str:
    look = ' fill-opacity=".7" font-size="12"' if faint else ""
    look += f' text-anchor="{anchor}"' if anchor != "start" else ""
    return f'<text x="{x:.1f}" y="{y:.1f}"{look}>{escape(text)}</text>'


def _bar(x: int, y: int, wide: int, high: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill-opacity=".06"/>'


def _inked(path: str, accent: str) -> str:
    return f'<path class="inked" fill="{accent}" d="{path}"/>' if path else ""


def _svg(wide: int, high: int, title: str, shapes: Sequence[str]) -> str:
    return (
        f'<svg viewBox="0 0 {wide} {high}" role="img" aria-label="{escape(plain(title))}" fill="currentColor" '
        f'font-family="Libertinus Serif" font-size="13">{"".join(shapes)}</svg>'
    )
