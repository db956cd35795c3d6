"""A page with a cursor that moves over its paragraphs, and a mark beside those that have one."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip

from campaign.document.blocks import Block, Heading, Page
from screens.draw import page_text, styled
from screens.widgets.canvas import strip_of
from screens.widgets.page import MEASURE, PageView
from screens.widgets.rows import margin

_GUTTER = 3  # the cursor, a mark and a space


class Stop(NamedTuple):
    """What the cursor can rest on: a block or, where there is none, a remark."""

    block: Block | None
    mark: tuple[str, str] = (" ", "")  # a sign and its style
    remark: str = ""


class Pointed(Message):
    """The cursor is on another paragraph."""


class Opened(Message):
    """A click on the cursor's paragraph."""


class ParagraphView(PageView):
    """While it has no stops, it is an ordinary page."""

    DEFAULT_CSS = "ParagraphView.-marked { padding-left: 0; }"
    BINDINGS = [
        Binding(key, f"point({step})") for key, step in (("up", -1), ("down", 1), ("home", -9999), ("end", 9999))
    ]

    def __init__(self) -> None:
        super().__init__()
        self.stops: Sequence[Stop] = ()
        self.cursor = 0
        self._starts: list[int] = []  # each stop's first row
        self._ends: list[int] = []
        self._side = 0
        self._was_focused = False

    def show(self, *pages: Page) -> None:
        self.stops = ()
        self.remove_class("-marked")
        super().show(*pages)

    def show_stops(self, stops: Sequence[Stop], *, afresh: bool) -> None:
        self.stops, self.pages, self._set_at = stops, (), 0
        self.cursor = 0 if afresh else min(self.cursor, len(stops) - 1)
        self.add_class("-marked")
        if afresh:
            self.scroll_home(animate=False, immediate=True)
        self._set()

    def point_at(self, at: int) -> None:
        self.cursor = max(min(at, len(self.stops) - 1), 0)
        if self._starts:
            start, height = self._starts[self.cursor], self.scrollable_content_region.height
            rows = Region(0, max(start - 1, 0), 1, min(self._ends[self.cursor] - start + 2, height))
            self.scroll_to_region(rows, animate=False, force=True, immediate=True)
        self.refresh()
        self.post_message(Pointed())

    def action_point(self, step: int) -> None:
        if self.stops:
            self.point_at(self.cursor + step)
        else:
            self.scroll_relative(y=step, animate=False)

    def scroll_page(self, way: int) -> None:
        """The cursor comes along, so that a key never acts on a paragraph that is out of sight."""
        top = self.scroll_offset.y + way * (self.size.height - 2)
        super().scroll_page(way)
        if self.stops:
            self.cursor = self._stop_at(min(top + 1, len(self.lines)))
            self.refresh()
            self.post_message(Pointed())

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        pointing = self.stops and self.has_focus and self._starts
        if not (pointing and self._starts[self.cursor] <= at < self._ends[self.cursor]):
            return super().render_line(y)
        row = styled.line(" " * self._side, ("▌", "accent"), self.lines[at][self._side + 1 :])
        return strip_of(self, row, self.scrollable_content_region.width)

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self._was_focused = False
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        column, row = event.screen_offset - self.content_region.offset + self.scroll_offset
        if self.stops and 0 <= row < len(self.lines) and not styled.action_at(self.lines[row], column):
            again, self._was_focused = self._was_focused and self._stop_at(row) == self.cursor, True
            self.cursor = self._stop_at(row)
            self.refresh()
            self.post_message(Opened() if again else Pointed())

    def _stop_at(self, row: int) -> int:
        return max(bisect_right(self._starts, row) - 1, 0)

    def _set(self) -> None:
        room = self.content_region.width - 1 - _GUTTER
        if not self.stops:
            super()._set()
        elif room > 0 and room != self._set_at:
            self._set_at, width = room, min(room, MEASURE)
            self._side = min(margin(room, width), 50)
            self.lines, self._starts, self._ends = [], [], []
            for stop in self.stops:
                self._starts.append(len(self.lines))
                rows = page_text.block(stop.block, width) if stop.block else _remark(stop, width)
                self.lines += styled.beside([styled.right(stop.mark, self._side + 2)], self._side + _GUTTER, rows)
                self._ends.append(len(self.lines))
                self.lines += [] if isinstance(stop.block, Heading) else [Content()]
            self.virtual_size = Size(0, len(self.lines))
            self._lay_pictures()
            self.refresh()


def _remark(stop: Stop, width: int) -> list[Content]:
    return styled.clipped(styled.wrap((stop.remark, stop.mark[1]), width), 3, width)
