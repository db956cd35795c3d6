"""The Blood Clock's face, at any size."""

from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from textual.content import Content
from textual.style import Style

from rules.war.moves import clock
from rules.war.state import War
from screens.board.look import View
from screens.draw.styled import centred, line

_HOLE = 0.5  # of the radius
_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"  # a bit for each quarter of a character, in reading order


def dial(view: View[War], rows: int, width: int) -> list[Content]:
    """A face so many rows high, over its count. A filled segment is solid, with the initials of who filled it."""
    state, segments = view.state, clock.segments(view.state)
    marks = tuple(_initials(view.words.name(who)) if who else "" for who in state.clock.names[:segments])
    filled = view.count(state.clock, "filled", f"{state.clock.filled} of {segments}", "strong")
    under = line(("Blood Clock ", "dim"), filled), line(("our house rule", "aside", "!do app.go('rules')"))
    return [centred(row, width) for row in (*_face(rows, segments, state.clock.filled, marks), *under)]


def _initials(name: str) -> str:
    letters = "".join(word[0] for word in name.split()[:2])
    return letters if line(letters).cell_length == len(letters) else ""


@lru_cache(maxsize=8)  # a wide Table draws it after every line
def _face(rows: int, segments: int, filled: int, marks: tuple[str, ...]) -> list[Content]:
    """Lengths are in columns, and a row is two columns high."""
    cells = [[_cell(x, y, rows, segments, filled) for x in range(-rows, rows)] for y in range(-rows, rows, 2)]
    for at in range(segments if segments < rows else 0):
        angle, reach = (at + 0.5) * tau / segments, (1 + _HOLE) / 2 if at < filled else _HOLE
        label = "".join(marks[at : at + 1]) or str(at + 1)
        x, y = round(rows * (1 + reach * sin(angle)) - len(label) / 2), int(rows / 2 * (1 - reach * cos(angle)))
        for across, letter in enumerate(label, x):
            solid = line((letter, "bad", "strong")).stylize(Style(reverse=True))
            cells[y][across] = solid if at < filled else line((letter, "dim"))
    return [line(*row) for row in cells]


def _cell(x: int, y: int, radius: int, segments: int, filled: int) -> Content:
    dots = [_dot(x + across, y + down, radius, segments, filled) for down in (0.5, 1.5) for across in (0.25, 0.75)]
    style = "bad" if "bad" in dots else "frame"
    return line((_QUARTERS[sum(1 << at for at, dot in enumerate(dots) if dot == style)], style))


def _dot(x: float, y: float, radius: int, segments: int, filled: int) -> str:
    """An empty segment is only its rim."""
    distance, turn = hypot(x, y), atan2(x, -y) / tau % 1 * segments
    from_gap = distance * sin(min(min(turn % 1, -turn % 1) * tau / segments, tau / 4)) if segments > 1 else radius
    if distance > radius or from_gap <= (0.7 if segments <= 2 * radius else 0):
        return ""
    if int(turn) < filled:
        return "bad" if distance > radius * _HOLE else ""
    return "frame" if distance > radius - 1.2 else ""
