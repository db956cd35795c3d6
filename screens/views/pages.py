"""Screens that are one page to read."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from textual.binding import Binding
from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from campaign.document.blocks import Page, Para
from campaign.pages import charts, overview
from campaign.prose.chronicle import chronicle_of
from screens.base.actions import key_name
from screens.base.screen import BaseScreen
from screens.board import look
from screens.widgets.page import PageView

CHARTED = 60  # stories or Missions; more would not fit a terminal


class PageScreen(BaseScreen):
    def __init__(self) -> None:
        super().__init__()
        self.view = PageView()

    def pages(self) -> list[Page]:
        raise NotImplementedError

    def body(self) -> Iterable[Widget]:
        yield self.view

    def fill(self) -> None:
        pages = self.pages()  # which may set the heading
        self.view.show(*(replace(page, title="") if page.title == self.heading else page for page in pages))


class GamePageScreen(PageScreen):
    """One of the game's own pages, by its place among them."""

    place = 0

    def pages(self) -> list[Page]:
        game = self.app.campaign.game
        name, self.heading = list(game.pages.items())[self.place]
        return chronicle_of(game).pages(self.app.reader(links=True), name)


class _SetPieceView(PageView):
    """Shows what `draw` makes of the whole width and height, and the pages where it makes nothing."""

    DEFAULT_CSS = "RollScreen _SetPieceView { padding: 1 0 0 1; }"

    def __init__(self, draw: Callable[[int, int], list[Content]]) -> None:
        super().__init__()
        self.draw = draw

    def _set(self) -> None:
        width, height = self.content_region.size
        if width > 2 and (lines := self.draw(width - 2, height)):
            self.lines, self.virtual_size, self._set_at = lines, Size(0, len(lines)), 0
            self.refresh()
        else:
            super()._set()


class RollScreen(GamePageScreen):
    """The game's set piece, with its pages in full one key away."""

    BINDINGS = [
        Binding("f", "in_full", "In full"),
        Binding("n,tab", "next", "Other page first"),
        Binding("p", "print", "Print"),
    ]
    shown = 0
    _in_full = False

    def __init__(self) -> None:
        super().__init__()
        self.view = _SetPieceView(self._set_piece)

    def _set_piece(self, width: int, height: int) -> list[Content]:
        if self._in_full or self.campaign_closed:
            return []
        reader = self.app.reader()
        view = look.View(reader.game, reader.state, reader, width, height)
        return look.load(reader.game.key).set_piece(view, reader)

    def pages(self) -> list[Page]:
        pages = super().pages()
        return [*pages[self.shown :], *pages[: self.shown]]

    def fill(self) -> None:
        self.heading = next(iter(self.app.campaign.game.pages.values()))
        self._in_full = not self._set_piece(*self.app.size)
        self.view.show(*(self.pages() if self._in_full else ()))

    def keys(self) -> list[tuple[str, str, str]]:
        back, keys = {"in_full": "At a glance"} if self._in_full else {}, super().keys()
        return [(key, back.get(action, label), action) for key, label, action in keys]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or len(self.view.pages) > 1

    def action_in_full(self) -> None:
        self._in_full, self.shown = not self._in_full, 0
        self.update()

    def action_next(self) -> None:
        self.shown = (self.shown + 1) % len(self.view.pages)
        self.update()

    def action_print(self) -> None:
        self.app.show("export", what="sheet" if self.shown else "roll")


class StoriesScreen(GamePageScreen):
    place = 1


class PicturesScreen(PageScreen):
    heading = "Charts"

    def pages(self) -> list[Page]:
        return [charts.page(self.app.reader(links=True), recent=CHARTED)]


class OddsScreen(PageScreen):
    heading = "Odds"

    def pages(self) -> list[Page]:
        reader = self.app.reader()
        blocks = chronicle_of(reader.game).odds(reader.state, reader)
        none = Para("Odds appear once there is a roll to make.", "aside")
        return [Page("The odds", "Exact, as things stand", blocks or [none])]


class LeftOffScreen(PageScreen):
    heading = "Between sessions"
    BINDINGS = [
        Binding("enter", "begin", "Next session"),
        Binding("escape", "back", "Table"),
        Binding("h", "app.go('history')", "History"),
        Binding("r", "app.go('roster')", "Roster"),
        Binding("c", "app.go('recap')", "Recap"),
        Binding("s", "app.go('share')", "Share"),
        Binding("p", "app.go('prep')", "Prep"),
    ]

    def pages(self) -> list[Page]:
        campaign, page = self.app.campaign, overview.left_off(self.app.reader(links=True))
        self.heading = "The session is open" if campaign.state.in_session else "Between sessions"
        if not self.app.secrets and overview.prep(campaign.reader(gm=True), overview.next_session(campaign.state)):
            key = key_name(self.app.key_for("secrets"))
            page.blocks.insert(0, Para(f"You have prep. {key} unfolds it here.", "aside"))
        return [page]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "begin" or not (self.campaign_closed or self.app.campaign.state.in_session)

    def action_begin(self) -> None:
        from screens.base.dialog import AskDialog

        def begin(title: str) -> None:
            self.app.record(f"session: {title}" if title else "session")
            self.app.to_table()

        number = self.app.campaign.state._next_session
        self.app.push_screen(AskDialog(f"Session {number}", "Give it a title, or just press Enter.", begin))


class PackingScreen(PageScreen):
    heading = "The session is over"
    BINDINGS = [Binding("enter", "app.go('recap')", "Recap"), Binding("p", "app.go('prep')", "Prep")]

    def pages(self) -> list[Page]:
        return [overview.packing_up(self.app.reader(links=True))]
