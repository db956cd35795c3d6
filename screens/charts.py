"""Charts, timelines and dials, in characters."""

from math import atan2, hypot, pi, sin

from rich.text import Text

from rules.pages import Chart, Dial, Timeline
from screens import ink

_BARS = "▁▂▃▄▅▆▇█"
_HUES = ("hue.yellow", "hue.red", "hue.blue", "hue.green", "hue.purple", "hue.orange")


def chart(shown: Chart, width: int) -> list[Text]:
    """Columns side by side where they fit, and otherwise a row for each series."""
    fits = (len(shown.series) + 1) * len(shown.series[0].values) <= width - 6
    return _columns(shown, width) if fits and len(shown.series) <= len(_HUES) else _strips(shown, width)


def _columns(shown: Chart, width: int) -> list[Text]:
    count, height = len(shown.series[0].values), min(shown.top, 4)
    thick = max(min(((width - 6) // count - 1) // len(shown.series), 3), 1)
    key = (
        ink.line("  ", ("█ ", hue), ink.prose(each.label).plain) for each, hue in zip(shown.series, _HUES, strict=False)
    )
    rows = ink.wrap(ink.line(ink.prose(shown.title, "strong"), " ", *key), width)
    for level in reversed(range(height)):
        row = ink.line((f"{shown.top if level == height - 1 else '':>4}│", "dim"))
        for at in range(count):
            for series, hue in zip(shown.series, _HUES, strict=False):
                value = series.values[at] or 0
                eighths = min(max(round(value * 8 * height / shown.top), value > 0) - 8 * level, 8)
                row.append((_BARS[eighths - 1] if eighths > 0 else " ") * thick, hue)
            row.append(" ")
        rows.append(row)
    return [*rows, _axis(shown.unit, shown.first, shown.last, 5, count * (len(shown.series) * thick + 1))]


def _strips(shown: Chart, width: int) -> list[Text]:
    label = min(max(ink.prose(each.label).cell_len for each in shown.series) + 1, width // 3)
    room, count = max(width - label - 5, 1), len(shown.series[0].values)
    kept = min(count, room)
    step = min(room // max(kept, 1), 4)
    rows = ink.wrap(ink.line(ink.prose(shown.title, "strong"), (f"  0 to {shown.top}", "dim")), width)
    for at, series in enumerate(shown.series):
        values = series.values[count - kept :]
        bars = "".join(_bar(value, shown.top) * max(step - 1, 1) + " " * (step > 1) for value in values)
        last = next((str(value) for value in reversed(values) if value is not None), "")
        rows.append(ink.line(ink.fit(ink.prose(series.label), label), (bars, _HUES[at % len(_HUES)]), " ", last))
    return [*rows, _axis(shown.unit, shown.last - kept + 1, shown.last, label, kept * step)]


def timeline(shown: Timeline, width: int) -> list[Text]:
    label = min(max(ink.prose(span.label).cell_len for span in shown.spans) + 1, width // 3)
    note = min(max(ink.prose(span.note).cell_len for span in shown.spans) + 1, width // 3)
    room, length = max(width - label - note, 1), shown.last - shown.first + 1
    rows = ink.wrap(ink.prose(shown.title, "strong"), width)
    for span in shown.spans:
        start = min((span.first - shown.first) * room // length, room - 1)
        end = max((span.last - shown.first + 1) * room // length, start + 1)
        bar = ink.line(("·" * start, "frame"), ("■" * (end - start), "accent"), ("·" * (room - end), "frame"))
        rows.append(
            ink.line(ink.fit(ink.prose(span.label), label), bar, " ", ink.fit(ink.prose(span.note, "dim"), note - 1))
        )
    return [*rows, _axis(shown.unit, shown.first, shown.last, label, room)]


def dial(shown: Dial, width: int) -> list[Text]:
    """A clock face whose segments are numbered, with each one's name beside it."""
    count, radius = len(shown.segments), 6

    def cell(x: float, y: float) -> ink.Part:
        turn = atan2(x, -y) / (2 * pi) % 1 * count
        distance = hypot(x, y)
        spoke = count > 1 and distance * abs(sin(min(turn % 1, -turn % 1) * 2 * pi / count)) < 0.3
        if distance > radius - 0.4 or distance < 1 or (spoke and min(turn % 1, -turn % 1) < count / 4):
            return " "
        return ("░", "frame") if shown.segments[int(turn) % count] is None else ("█", "bad")

    face = [[cell(x / 2, y) for x in range(-2 * radius, 2 * radius + 1)] for y in range(1 - radius, radius)]
    for at in range(count if count < 10 else 0):
        angle = (at + 0.5) * 2 * pi / count
        row, column = radius - 1 - round(3.5 * sin(angle + pi / 2)), 2 * radius + round(7 * sin(angle))
        face[row][column - 1 : column + 2] = [" ", (str(at + 1), "strong"), " "]
    legend = [
        ink.line((f"{at:>2} ", "dim"), ("○", "frame") if name is None else ink.line(("● ", "bad"), ink.prose(name)))
        for at, name in enumerate(shown.segments, 1)
    ]
    legend = [ink.line()] * ((len(face) - count) // 2) + [ink.fit(row, width - 4 * radius - 4) for row in legend]
    return ink.beside([ink.line(*row) for row in face], 4 * radius + 4, legend)


def _bar(value: int | None, top: int) -> str:
    return " " if value is None else "_" if value <= 0 else _BARS[max(round(value * 8 / top), 1) - 1]


def _axis(unit: str, first: int, last: int, indent: int, length: int) -> Text:
    start, end = f"{unit} {first}", f" {last}" * (last != first)
    return ink.line(
        " " * indent, (start + (" " + "─" * max(length - len(start + end) - 1, 1)) * bool(end) + end, "dim")
    )
