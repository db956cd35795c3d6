"""A rewritten passage that is out of date, beside what the log tells now."""

from collections.abc import Callable, Iterable, Sequence

from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget

from campaign.document.blocks import Block, Page, Para
from screens.base.dialog import Dialog
from screens.draw import styled
from screens.widgets.canvas import Canvas
from screens.widgets.page import PageView


class BothVersionsDialog(Dialog):
    heading = "Which do the players get?"
    DEFAULT_CLASSES = "large"
    DEFAULT_CSS = "BothVersionsDialog Horizontal { height: 1fr; } BothVersionsDialog PageView { width: 1fr; }"
    BINDINGS = [
        Binding("k", "choose('keep')", "Keep mine"),
        Binding("e", "choose('edit')", "Edit mine"),
        Binding("g", "choose('generated')", "Use the generated"),
        Binding("escape", "close", "Later"),
        *(Binding(key, f"scroll({rows})") for key, rows in (("up", -1), ("down", 1), ("pageup", -9), ("pagedown", 9))),
    ]

    def __init__(
        self, why: str, own: Sequence[Block], generated: Sequence[Block], choose: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._why, self._choose = f"{why} Until you choose, they get the generated words.", choose
        nothing = [Para("Nothing stands here now.", "aside")]
        self._pages = Page("Yours", "", list(own)), Page("Generated now", "", list(generated or nothing))
        self._views = PageView(), PageView()

    def body(self) -> Iterable[Widget]:
        for view, page in zip(self._views, self._pages, strict=True):
            view.can_focus, view.pages = False, (page,)
        why = Canvas(lambda width, _: styled.wrap((self._why, "warn"), width), "why")
        why.styles.height = 3
        return why, Horizontal(*self._views)

    def action_scroll(self, rows: int) -> None:
        for view in self._views:
            view.scroll_relative(y=rows, animate=False)

    def action_choose(self, way: str) -> None:
        self.then(lambda: self._choose(way))
