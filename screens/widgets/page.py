"""A page of the document model, on screen."""

from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip

from campaign.document.blocks import Chart, Page
from screens.draw import page_text, styled
from screens.widgets._pictured import Pictured
from screens.widgets.canvas import strip_of
from screens.widgets.rows import margin

MEASURE = 100  # longer lines are hard to read


class PageView(Pictured, can_focus=True):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.pages: tuple[Page, ...] = ()
        self._set_at = 0

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    def show(self, *pages: Page) -> None:
        if [page.title for page in pages] != [page.title for page in self.pages]:
            self.scroll_home(animate=False, immediate=True)
        self.pages, self._set_at = pages, 0
        self._set()

    def scroll_page(self, way: int) -> None:
        self.scroll_relative(y=way * (self.size.height - 2), animate=False)

    def on_resize(self) -> None:
        self._set()

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        row = self.lines[at] if at < len(self.lines) else Content()
        return strip_of(self, row, self.scrollable_content_region.width)

    def _set(self) -> None:
        room = self.content_region.width - 2
        if room > 0 and room != self._set_at:
            charted = any(isinstance(block, Chart) for page in self.pages for block in page.blocks)
            self._set_at, width = room, room if charted else min(room, MEASURE)
            side = "" if self.screen.is_modal else " " * min(margin(room, width), 50)
            lines = [row for page in self.pages for row in (*page_text.page(page, width), Content())]
            self.lines = [styled.line(side, row) for row in lines] if side else lines
            self.virtual_size = Size(0, len(self.lines))
            self._lay_pictures()
            self.refresh()
