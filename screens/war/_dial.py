"""The Blood Clock's face, at any size."""

from functools import lru_cache
from math import atan2, cos, hypot, sin, tau

from textual.content import Content

from rules.war.moves import clock
from rules.war.state import War
from screens.board.look import View
from screens.draw.styled import Part, centred, line

_BRAILLE = 0x2800
_BITS = {(0, 0): 1, (0, 1): 2, (0, 2): 4, (1, 0): 8, (1, 1): 16, (1, 2): 32, (0, 3): 64, (1, 3): 128}


def dial(view: View[War], rows: int, width: int) -> list[Content]:
    """A face so many rows high, over its count. A filled segment is solid, with the initials of who filled it."""
    state, segments = view.state, clock.segments(view.state)
    marks = tuple(_initials(view.words.name(who)) if who else "" for who in state.clock.names[:segments])
    filled = view.count(state.clock, "filled", f"{state.clock.filled} of {segments}", "strong")
    under = line(("Blood Clock ", "dim"), filled)
    return [centred(row, width) for row in (*_face(rows, segments, state.clock.filled, marks), under)]


def _initials(name: str) -> str:
    letters = "".join(word[0] for word in name.split()[:2])
    return letters if line(letters).cell_length == len(letters) else ""


@lru_cache(maxsize=8)  # a wide Table draws it after every line
def _face(rows: int, segments: int, filled: int, marks: tuple[str, ...]) -> list[Content]:
    """A character holds two dots by four, which makes the dots square."""
    radius = 2 * rows
    cells: list[list[Part]] = [[" "] * radius for _ in range(rows)]
    for y in range(rows):
        for x in range(radius):
            dots = {
                bit: _dot(2 * x + across + 0.5 - radius, 4 * y + down + 0.5 - radius, radius, segments, filled)
                for (across, down), bit in _BITS.items()
            }
            style = "bad" if "bad" in dots.values() else "dim"
            if bits := sum(bit for bit, dot in dots.items() if dot == style):
                cells[y][x] = (chr(_BRAILLE + bits), style)
    for at, mark in enumerate(marks if 2 <= segments <= rows else ()):
        angle = (at + 0.5) * tau / segments
        x, y = round(rows * (1 + 0.6 * sin(angle))) - 1, int(rows / 2 * (1 - 0.6 * cos(angle)))
        cells[y][x : x + len(mark)] = [(letter, "strong") for letter in mark]
    return [line(*row) for row in cells]


def _dot(x: float, y: float, radius: int, segments: int, filled: int) -> str:
    distance, turn = hypot(x, y), atan2(x, -y) / tau % 1 * segments
    from_spoke = distance * sin(min(min(turn % 1, -turn % 1) * tau / segments, tau / 4)) if segments > 1 else radius
    if distance > radius:
        return ""
    if int(turn) < filled:
        return "bad" if from_spoke > 0.55 else ""
    return "dim" if distance > radius - 1.1 or from_spoke <= 0.55 else ""
