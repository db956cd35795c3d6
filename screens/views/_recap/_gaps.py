"""Asks for the few words that a recap lacks, in a strip under a page that stays readable."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from campaign.document.blocks import Page, Para
from campaign.pages import recap
from campaign.pages._gaps import gaps
from campaign.prose._gaps import Gap
from rules.base.refusal import Refusal
from screens.base.dialog import problem_rows
from screens.draw import styled
from screens.views.pages import PackingScreen, PageScreen
from screens.widgets.field import Field

MOST = 5  # questions at one go
_BAR = (" ┃ ", "accent")


class _Asking(PageScreen):
    DEFAULT_CSS = """
    #gaps { height: 5; border-top: solid $border-blurred; }
    #gaps #asked { height: 1; }
    #gaps Field { width: 1fr; }
    """
    BINDINGS = [
        Binding("enter", "enter"),
        Binding("tab", "skip"),
        Binding("up,pageup", "turn_page(-1)"),
        Binding("down,pagedown", "turn_page(1)"),
    ]

    def __init__(self, session: int = 0) -> None:
        super().__init__()
        self.session, self.problem = session, ""
        self.offered: list[Gap] = []
        self.skipped: set[Gap] = set()
        self.gap: Gap | None = None
        self.field = Field(placeholder="Type it, or press Enter to skip")
        asked, below = self.canvas(self._asked, "asked"), self.canvas(self._below, "problem")
        self.strip = Vertical(asked, Horizontal(Static("┃ ❯"), self.field, id="entry"), below, id="gaps")

    def body(self) -> Iterable[Widget]:
        return self.view, self.strip

    def fill(self) -> None:
        """The gaps are read afresh, so that an undo brings its question back."""
        campaign = self.app.campaign
        self.session = self.session or campaign.state.session
        found = gaps(campaign.reader(gm=True), self.session)
        if not self.filled:
            self.offered = found[:MOST]
        self.gap = next((each for each in self.offered if each in found and each not in self.skipped), None)
        self.strip.display = self.gap is not None
        self.set_focus(self.field if self.gap else self.view)
        super().fill()

    def keys(self) -> list[tuple[str, str, str]]:
        if not self.gap:
            usual = super().keys()
            return [("enter", "Recap", "enter"), *(each for each in usual if each[0] != "enter")]
        asking = [("enter", "Record", "enter"), ("tab", "Skip", "skip"), ("escape", "Skip all", "back")]
        return [*asking, *map(self.app_key, ("undo", "recap", "prep", "menu"))]

    def action_enter(self) -> None:
        answer = self.field.value.strip()
        if not self.gap:
            self.app.action_go("recap")
        elif not answer:
            self.action_skip()
        elif answer.lower() in ("undo", "redo"):  # typed from habit, and never meant as an answer
            self._record(answer)
        else:
            self._record(self.gap.line + answer)

    def action_skip(self) -> None:
        if self.gap:
            self.skipped.add(self.gap)
            self._clear()

    def action_turn_page(self, way: int) -> None:
        self.view.scroll_page(way)

    def _record(self, line: str) -> None:
        try:
            self.app.record(line)
        except Refusal as refusal:
            self.problem = refusal.message
            self.repaint()
        else:
            self._clear()

    def _clear(self) -> None:
        self.problem = ""
        self.field.put("")
        self.update()

    def _asked(self, width: int, height: int) -> list[Content]:
        return [styled.fit(styled.line(_BAR, (self.gap.question, "strong")), width)] if self.gap else []

    def _below(self, width: int, height: int) -> list[Content]:
        if self.problem or not self.gap:
            return [styled.line(_BAR, row) for row in problem_rows(self.problem, width - 4)]
        count = f"Question {self.offered.index(self.gap) + 1} of {len(self.offered)}"
        return [styled.line(_BAR, (f"   {count}, for a better recap. The players will read it.", "dim"))]


class SessionOverScreen(_Asking, PackingScreen):
    @property
    def _is_unfinished(self) -> bool:
        """Other screens then open over it, so that leaving them comes back to its questions."""
        return bool(self.gap)


class GapsScreen(_Asking):
    """The recap stands above, and changes with each answer."""

    heading = "Gaps in the recap"

    def pages(self) -> list[Page]:
        if self.session not in self.app.campaign.state.session_numbers:
            return [Page("", blocks=[Para("A recap is ready as soon as the first session opens.", "aside")])]
        page = recap.session_page(self.app.reader(links=True), self.session)
        if not self.offered:
            page.blocks.insert(0, Para("This recap has no gaps to fill.", "aside"))
        return [page]
