"""A list whose items may take several rows each."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import TypeVar

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.strip import Strip

from screens.draw import styled
from screens.widgets.canvas import strip_of
from screens.widgets.rows import Rows

T = TypeVar("T")
_EDGES = 4  # the cursor's bar, a gap on each side, and the scroll bar


class TallRows(Rows[T]):
    """An item that `is_short` takes one row, and is drawn only when it is in view."""

    def __init__(self, draw: Callable[[T, int], list[Content]], is_short: Callable[[T], bool]) -> None:
        super().__init__(lambda item, width: draw(item, width)[0])
        self._draw_whole, self._is_short = draw, is_short
        self._drawn: dict[int, list[Content]] = {}
        self._starts = [0]  # each item's first row, and then the number of rows
        self._set_at = 0

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for at in range(len(self.items)) for row in self._rows_of(at))

    def fill(self, items: Sequence[T | str], cursor: int | None = None) -> None:
        self.items = items
        self._set()
        self._go(self.cursor if cursor is None else cursor, 1)
        self.call_after_refresh(self._follow)

    def make_room_below(self) -> None:
        """Scrolls on until the cursor is in the top fifth, so that what follows it is in view."""
        top = self._starts[self.cursor] - self.size.height // 5
        self.scroll_to(y=max(top, self.scroll_offset.y), animate=False)

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # Textual sends no Resize when a new layout and a scroll fall in one frame
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        y, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        at = bisect_right(self._starts, y) - 1
        if at >= len(self.items) or not self._set_at:
            return strip_of(self, Content(), width)
        row = self._rows_of(at)[y - self._starts[at]]
        if at != self.cursor or not row.plain:
            return strip_of(self, styled.line("  ", row), width)
        marked = styled.line(("▌ ", "accent" if self.has_focus else "dim"), row)
        return strip_of(self, styled.fit(marked, width).stylize_before("chip"), width)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        offset = event.get_content_offset(self)
        at = bisect_right(self._starts, offset.y + self.scroll_offset.y) - 1 if offset else len(self.items)
        if at < len(self.items):
            again = at == self.cursor
            self._go(at, 1)
            if again:
                self.action_choose()

    def on_resize(self) -> None:
        if self.size.width != self._set_at:
            self._set()
            self.call_after_refresh(self._follow)

    def _set(self) -> None:
        self._drawn, self._set_at = {}, self.size.width
        heights = (
            1 if isinstance(item, str) or self._is_short(item) or not self._set_at else len(self._rows_of(at))
            for at, item in enumerate(self.items)
        )
        self._starts = [0, *accumulate(heights)]
        self.virtual_size = Size(0, self._starts[-1])

    def _rows_of(self, at: int) -> list[Content]:
        if at not in self._drawn:
            item, width = self.items[at], max(self._set_at - _EDGES, 20)
            rows = [styled.line(item)] if isinstance(item, str) else self._draw_whole(item, width)
            self._drawn[at] = rows or [Content(" ")]
        return self._drawn[at]

    def _follow(self) -> None:
        if self.cursor < len(self.items):
            top, end = max(self._starts[self.cursor] - 1, 0), self._starts[self.cursor + 1] + 1
            self.scroll_to_region(Region(0, top, 1, end - top), animate=False, force=True, immediate=True)
