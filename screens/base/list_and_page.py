"""A list on the left, and the page of its current row on the right."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from campaign.document.blocks import Page, Para
from screens.base.screen import BaseScreen
from screens.widgets.page import PageView
from screens.widgets.rows import Rows

T = TypeVar("T")


class ListAndPage(BaseScreen, Generic[T]):
    BINDINGS = [
        Binding("pagedown", "scroll_page(1)", "Scroll", priority=True),
        Binding("pageup", "scroll_page(-1)", priority=True),
        Binding("space", "scroll_page(1)"),
        Binding("right", "focus_page"),
        Binding("left", "focus_list"),
    ]
    AUTO_FOCUS = "Rows"
    empty = "There is nothing here yet."

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[T] = Rows(self.row)
        self.view = PageView()
        self._paged: object = self  # the row whose page is showing

    def items(self) -> Sequence[T | str]:
        raise NotImplementedError

    def row(self, item: T, width: int) -> Content:
        raise NotImplementedError

    def page(self, item: T) -> Page:
        raise NotImplementedError

    def above(self) -> Iterable[Widget]:
        return ()

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Vertical(*self.above(), self.rows, classes="index"), self.view, classes="split")

    def fill(self, to: T | None = None) -> None:
        items, wanted = self.items(), self.rows.current if to is None else to
        self.rows.fill(items, items.index(wanted) if wanted in items else None)
        self._paged = self
        self.on_moved()

    def on_moved(self) -> None:
        current = self.rows.current
        if current != self._paged and not self.campaign_closed:
            self._paged = current
            if current is None:
                self.view.show(Page("", "", [Para(self.empty, "aside")]))
            else:
                self._show_page(current)
            self.repaint()

    def _show_page(self, item: T) -> None:
        self.view.show(self.page(item))

    def action_scroll_page(self, way: int) -> None:
        self.view.scroll_page(way)

    def action_focus_page(self) -> None:
        self.view.focus()

    def action_focus_list(self) -> None:
        self.rows.focus()
