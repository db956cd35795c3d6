"""A widget that shows lines of text, and repaints only those that changed."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby, starmap, zip_longest
from operator import itemgetter, ne
from typing import TYPE_CHECKING, cast

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from screens.draw import styled
from screens.draw.text import Text

if TYPE_CHECKING:
    from screens.base.app import BaseApp


class Acted(Message):
    """A piece of text with an action was clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.verb, _, self.rest = action.partition(" ")


def strip_of(widget: Widget, text: Text, width: int) -> Strip:
    return _strip(cast("BaseApp", widget.app).pen, widget.rich_style, text, width)


def filtered(widget: Widget, strips: list[Strip]) -> list[Strip]:
    """Strips that go round Textual's own rendering miss its filter for NO_COLOR."""
    for each in widget.get_line_filters() if widget.app.no_color else ():
        paper = Color.from_rich_color(widget.rich_style.bgcolor)
        strips = [strip.apply_filter(each, paper) for strip in strips]
    return strips


@lru_cache(maxsize=512)
def _strip(pen: Console, base: Style, text: Text, width: int) -> Strip:
    runs = groupby((*text.pieces, (" " * (width - text.cell_len), ())), itemgetter(1))
    segments = [Segment("".join([piece for piece, _ in run]), _style(pen, base, styles)) for styles, run in runs]
    return Strip(segments, max(text.cell_len, width)).crop(0, width)


@lru_cache(maxsize=2048)
def _style(pen: Console, base: Style, names: tuple[str, ...]) -> Style:
    return Style.combine([base, *(pen.get_style(name) for name in names if not name.startswith("!"))])


def _changes(before: Sequence[Text], after: Sequence[Text]) -> Iterator[tuple[int, int]]:
    """Each run of rows that differ: its first, and how many."""
    y = 0
    for differs, run in groupby(starmap(ne, zip_longest(before, after))):
        rows = len(list(run))
        if differs:
            yield y, rows
        y += rows


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self.draw = draw
        self.lines: Sequence[Text] = ()
        self._paper: Style | None = None

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    def redraw(self) -> None:
        width, height = self.outer_size
        if width:
            before, self.lines = self.lines, self.draw(width, height)
            if before != self.lines:
                self.refresh(*(Region(0, y, width, rows) for y, rows in _changes(before, self.lines)))

    def prepare(self, lines: Sequence[Text]) -> None:
        """Does the work of showing some lines, ahead of time."""
        for strip in self._strips(lines):
            strip.render(self.app.console)

    def render_lines(self, crop: Region) -> list[Strip]:
        """A canvas has no border or padding, so it can skip Textual's work on those for each line."""
        width, height = self.outer_size
        if not self.lines and width:  # the first frame comes before the first resize
            self.lines = self.draw(width, height)
        strips = self._strips([*self.lines, *[Text()] * crop.bottom][crop.y : crop.bottom])
        return strips if crop.width == width else [strip.crop(crop.x, crop.right) for strip in strips]

    def _strips(self, lines: Sequence[Text]) -> list[Strip]:
        pen, width = cast("BaseApp", self.app).pen, self.outer_size.width
        base = self._paper = self._paper or self.rich_style
        return filtered(self, [_strip(pen, base, line, width) for line in lines])

    def notify_style_update(self) -> None:
        self._paper = None
        super().notify_style_update()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y < len(self.lines) and (action := styled.action_at(self.lines[at.y], at.x)):
            self.post_message(Acted(action))
