"""A sheet to draw the samples' pictures on, measured in hundredths of its width."""

import io
from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont, ImageOps

Point = tuple[float, float]
_FINER = 2  # it is drawn larger and then scaled down, which smooths its edges


def points(text: str) -> list[Point]:
    """From `x,y x,y …`. A point that is given twice stays a corner when the line is smoothed."""
    return [(float(x), float(y)) for x, y in (pair.split(",") for pair in text.split())]


def smooth(line: Sequence[Point]) -> list[Point]:
    """Cuts each corner, three times over."""
    for _ in range(3):
        cuts = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(line) for t in (0.25, 0.75)]
        line = [line[0], *cuts, line[-1]]
    return list(line)


class Sheet:
    def __init__(self, width: int, height: int, start: str, end: str, *, glow: bool = True) -> None:
        """Its ground shades from the middle outwards or, without `glow`, from the top down."""
        shade = Image.radial_gradient("L") if glow else Image.linear_gradient("L")
        self.image = ImageOps.colorize(shade, start, end).resize(
            (width * _FINER, height * _FINER), Image.Resampling.BILINEAR
        )
        self.pen, self.unit = ImageDraw.Draw(self.image, "RGBA"), width * _FINER / 100
        self.bottom = 100 * height / width

    def fill(self, outline: Sequence[Point], colour: str) -> None:
        self.pen.polygon(self._placed(outline), colour)

    def shape(self, outline: str, colour: str) -> None:
        self.fill(smooth(points(outline)), colour)

    def line(self, course: Sequence[Point], colour: str, width: float = 0.2) -> None:
        self.pen.line(self._placed(course), colour, round(width * self.unit), "curve")

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.pen.rectangle(self._placed([(x, y), (x + width, y + height)]), colour)

    def disc(self, x: float, y: float, radius: float, colour: str) -> None:
        self.pen.ellipse(self._placed([(x - radius, y - radius), (x + radius, y + radius)]), colour)

    def label(self, x: float, y: float, words: str, colour: str, size: float = 2, halo: str = "") -> None:
        font, edge = ImageFont.load_default(size * self.unit), round(0.35 * self.unit) if halo else 0
        at = self._placed([(x, y)])[0]
        self.pen.text(at, words, colour, font, "mm", stroke_width=edge, stroke_fill=halo or None)

    def frame(self, colour: str, margin: float) -> None:
        for inset, width in ((margin, 0.4), (margin + 1, 0.15)):
            corners = self._placed([(inset, inset), (100 - inset, self.bottom - inset)])
            self.pen.rectangle(corners, outline=colour, width=round(width * self.unit))

    def file(self) -> bytes:
        self.image.reduce(_FINER).save(file := io.BytesIO(), "JPEG", quality=95)
        return file.getvalue()

    def _placed(self, course: Sequence[Point]) -> list[Point]:
        return [(x * self.unit, y * self.unit) for x, y in course]
