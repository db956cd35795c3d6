"""Rows of text that scroll, drawn to whatever width there is."""

from collections.abc import Callable

from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from screens.widgets._pictured import Pictured
from screens.widgets.canvas import strip_of


class Pane(Pictured, can_focus=True):
    ALLOW_SELECT = False
    DEFAULT_CSS = "Pane { overflow-x: hidden; overflow-y: auto; scrollbar-size-vertical: 1; background: transparent; }"

    def __init__(self, draw: Callable[[int], list[Content]]) -> None:
        super().__init__()
        self.draw = draw

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    @property
    def overflows(self) -> bool:
        return len(self.lines) > self.content_region.height

    def redraw(self) -> None:
        if width := self.content_region.width:
            self.lines = self.draw(width - 2)
            self.virtual_size = Size(0, len(self.lines))
            self._lay_pictures()
            self.refresh()

    def turn_page(self) -> None:
        """From the end, it goes back to the start."""
        onward = self.scroll_offset.y + self.content_region.height - 1
        self.scroll_to(y=0 if self.scroll_offset.y >= self.max_scroll_y else onward, animate=False)

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        row = self.lines[at] if at < len(self.lines) else Content()
        return strip_of(self, row, self.scrollable_content_region.width)

    def on_resize(self) -> None:
        self.redraw()
