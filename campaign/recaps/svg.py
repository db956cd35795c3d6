"""Charts, timelines and the dial as SVG, for the web page and the PDF alike.

Every name has a row of its own under its label, so nothing hangs on colour and a phone has room for it.
"""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import count, groupby
from math import cos, sin, tau

from campaign.recaps.text import width
from campaign.recaps.writing import plain, stretch
from rules.pages import Chart, Dial, Series, Span, Timeline
from rules.text import capital

WIDTH = 440
_ROWS = 14  # in one picture, so that it fits on a page
_LABEL, _GAP, _AXIS = 17, 7, 34  # heights
_LETTERS = 66  # across the picture


def draw(picture: Chart | Timeline | Dial, accent: str) -> list[str]:
    if isinstance(picture, Dial):
        return [_dial(picture, accent)]
    scale = _Scale(picture.first, picture.last)
    if isinstance(picture, Chart):
        height = 56 if len(picture.series) <= 2 else 26
        rows = [_series(each, scale, height, picture.top, accent) for each in picture.series]
    else:
        height = 8
        rows = [_span(each, scale, height, picture.unit, accent) for each in picture.spans]
    step = _LABEL + height + _GAP
    return [_stacked(rows[at : at + _ROWS], step, scale, picture) for at in range(0, len(rows), _ROWS)]


class _Scale:
    """Where each story or Mission lies across the picture."""

    def __init__(self, first: int, last: int) -> None:
        self.first, self.last = first, last
        self.slot = WIDTH / max(last - first + 1, 1)

    def left(self, chapter: int) -> float:
        return (chapter - self.first) * self.slot

    def ticks(self) -> list[int]:
        steps = (each * 10**power for power in count() for each in (1, 2, 5))
        step = next(step for step in steps if step * self.slot >= 12 + 8 * len(str(self.last)))
        return [each for each in range(self.first, self.last + 1) if each % step == 0]


def _stacked(rows: Sequence[str], step: int, scale: _Scale, picture: Chart | Timeline) -> str:
    foot = len(rows) * step
    shapes = [f'<g transform="translate(0 {at * step})">{row}</g>' for at, row in enumerate(rows)]
    for tick in scale.ticks():
        x = scale.left(tick) + scale.slot / 2
        shapes.append(_text(min(max(x, 14), WIDTH - 14), foot + 10, str(tick), "middle", faint=True))
    shapes.append(_text(WIDTH / 2, foot + 28, capital(picture.unit), "middle", faint=True))
    return _svg(WIDTH, foot + _AXIS, picture.title, shapes)


def _series(series: Series, scale: _Scale, height: int, top: int, accent: str) -> str:
    known = [value for value in series.values if value is not None]
    low, floor = min([0, *known]), _LABEL + height
    per_count = height / (top - low)
    zero = floor + low * per_count
    gap = min(scale.slot * 0.14, 5) if scale.slot >= 5 else 0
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
    look = ' fill-opacity=".7" font-size="12"' * faint + f' text-anchor="{anchor}"' * (anchor != "start")
    return f'<text x="{x:.1f}" y="{y}"{look}>{escape(text)}</text>'


def _bar(x: int, y: int, wide: int, high: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{wide}" height="{high}" fill-opacity=".06"/>'


def _inked(path: str, accent: str) -> str:
    return f'<path class="inked" fill="{accent}" d="{path}"/>' if path else ""


def _svg(wide: int, high: int, title: str, shapes: Sequence[str]) -> str:
    return (
        f'<svg viewBox="0 0 {wide} {high}" role="img" aria-label="{escape(plain(title))}" fill="currentColor" '
        f'font-family="Libertinus Serif" font-size="13">{"".join(shapes)}</svg>'
    )
