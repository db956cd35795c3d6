"""The library: the first screen. It draws at once, and reads the campaigns afterwards."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget

from rules import games
from rules.base.refusal import Choice, Refusal
from rules.games import GAMES
from screens.base.screen import BaseScreen, once_drawn
from screens.draw import styled
from screens.views._campaign_cards import CardRows, Continued, account, card_height, card_rows, filing
from screens.widgets.rows import Rows, margin

if TYPE_CHECKING:
    from campaign.manage.library import Card
    from campaign.pages._library import Glance

MEASURE = 120
_WIDE = 140  # from here on, the chosen campaign has a pane beside the list
_WELCOME = 72  # the width of an empty library's list
_FIRST_STEP = ". A sample is a good place to start."
_ABOUT = {
    "new": "Name it, seat the table, and play. Dice and cards stay on the table: you type what came up.",
    "import": "Bring the campaign so far from Obsidian, Notion, Google Docs or Word. You see the plan first.",
    "practice": "A few guided minutes with real dice. The app says what to type, and why.",
    "sample": "A made-up campaign of several sessions, opened as your own copy to read, search and play on.",
}


class Start(NamedTuple):
    how: str
    game: str


class LibraryScreen(BaseScreen):
    heading = "Library"
    DEFAULT_CSS = """
    LibraryScreen #masthead { height: 3; }
    LibraryScreen.empty #masthead { height: 24%; min-height: 5; }
    LibraryScreen #about { height: 4; }
    LibraryScreen.empty #about { height: 3; }
    LibraryScreen.wide > Container { layout: horizontal; }
    LibraryScreen.wide CardRows { width: 1fr; }
    LibraryScreen.wide #about { width: 38%; max-width: 80; height: 100%; }
    """
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("n", "new", "New"),
        Binding("i", "import_notes", "Import"),
        Binding("slash", "search", "Search"),
        Binding("r", "rename", "Rename"),
        Binding("d", "duplicate", "Duplicate"),
        Binding("a", "archive", "Archive"),
        Binding("b", "backups", "Backups"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Card | Start] = CardRows(self._row)
        self.rows.measure = MEASURE
        self.cards: list[Card] | None = None
        self._glances: dict[Path, Glance | str] = {}  # or why one can't be read
        self._reading = Lock()  # held while the worker has a file open, since Windows won't move such a file

    def body(self) -> Iterable[Widget]:
        return self.canvas(self._banner, "masthead"), Container(self.rows, self.canvas(self._about, "about"))

    def on_mount(self) -> None:
        self.app.after_frame(self.reload)

    def on_resize(self) -> None:
        self.set_class(bool(self.cards) and self.app.size.width >= _WIDE, "wide")

    def reload(self, to: Path | None = None) -> None:
        from campaign.manage import library

        recent = self.app.shelf.recent()
        known = library.cards()
        known += [library.card(p) for p in recent if p not in {c.path.absolute() for c in known} and p.is_file()]
        order = {path: at for at, path in enumerate(recent)}
        self.cards = sorted(known, key=lambda card: order.get(card.path.absolute(), len(order)))
        has_room = bool(self.cards) or self.app.size.height > 24  # the welcome fills 24 rows, and the keys offer it too
        groups: dict[str, list[Card] | list[Start]] = {
            "Your campaigns": [card for card in self.cards if not card.archived],
            "Look through a sample": [Start("sample", game) for game in GAMES],
            "Learn by playing": [Start("practice", game) for game in GAMES],
            "Start a campaign": [Start("new", game) for game in GAMES] + [Start("import", "")] * has_room,
            "Archived": [card for card in self.cards if card.archived],
        }
        items: list[Card | Start | str] = []
        for name, group in groups.items():
            if group and items and items[-1] != "":
                items.append("")
            items += [name] if group else []
            for item in group:
                rest = [] if isinstance(item, Start) else [*Continued.rows(card_height(item)), ""]
                items += [item, *rest]
        self.set_class(not self.cards, "empty")
        self.on_resize()
        self.rows.measure = MEASURE if self.cards else _WELCOME
        self.rows.fill(items, next((at for at, item in enumerate(items) if to and getattr(item, "path", "") == to), 0))
        self.repaint()
        if self.cards:
            self.run_worker(self._read_glances, exclusive=True)  # type: ignore[arg-type]

    async def _read_glances(self) -> None:
        for card in self.cards or ():
            if not card.problem:
                self._glances[card.path] = await asyncio.to_thread(self._glance, card.path)
                self.rows.refresh()
                self.repaint()

    def _glance(self, path: Path) -> "Glance | str":
        from campaign.pages._library import glance

        try:
            with self._reading:
                return glance(path)
        except Refusal as refusal:
            return refusal.message

    def _move(self, job: Callable[[], Path]) -> None:
        with self._reading:
            to = job()
        self.reload(to)

    @property
    def card(self) -> "Card | None":
        return None if isinstance(self.rows.current, Start) else self.rows.current

    def keys(self) -> list[tuple[str, str, str]]:
        return [] if self.cards is None else super().keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "search":
            return bool(self.cards)
        return bool(self.card) or action not in ("rename", "duplicate", "archive", "backups")

    def intercept(self, action: str) -> bool:
        if action == "search" and self.cards:
            self.action_search()
            return True
        return action == "library"

    def on_moved(self) -> None:
        self.repaint()

    def on_chosen(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        chosen = self.rows.current
        if not self.is_active or self.busy or chosen is None:
            return
        if not isinstance(chosen, Start):
            self.action_backups() if chosen.problem else self.app.open(chosen.path)
        elif chosen.how == "new":
            self._name_new(chosen.game)
        elif chosen.how == "import":
            self.action_import_notes()
        else:
            self.busy = "Laying the table"
            self.repaint()
            once_drawn(self, partial(self._begin, chosen))

    def _begin(self, start: Start) -> None:
        from campaign.imports._samples import sample
        from campaign.manage import library

        practice = list(games.load(start.game).guide.practice)
        lines, pictures = sample(start.game) if start.how == "sample" else (practice, [])
        self.busy = ""
        self.app.attempt(lambda: self.app.open(library.from_lines(lines, pictures)))
        self.repaint()

    def action_new(self) -> None:
        from screens.base.dialog import PickDialog

        choices = [Choice(game, title) for game, title in GAMES.items()]
        self.app.push_screen(PickDialog("Which game?", choices, lambda choice: self._name_new(choice.word)))

    def action_import_notes(self) -> None:
        from screens.views import _importing

        _importing.offer(self.app)

    def action_search(self) -> None:
        from screens.dialogs._library_search import LibrarySearchDialog

        if self.cards and self.is_active:
            self.app.push_screen(LibrarySearchDialog(self.cards))

    def action_rename(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self._ask("Rename", card.name, lambda name: self._move(partial(library.rename, card.path, name)))

    def action_duplicate(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self._ask("Duplicate", library.free_name(card.name), lambda n: self.reload(library.duplicate(card.path, n)))

    def action_archive(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self.app.attempt(lambda: self._move(partial(library.toggle_archived, card.path)))

    def action_backups(self) -> None:
        if self.card:
            self.app.show("backups", path=self.card.path)

    def _name_new(self, game: str) -> None:
        from campaign.manage import library

        self._ask(f"A new {game} campaign", "", lambda name: self.app.open(library.new(game, name)))

    def _ask(self, heading: str, value: str, apply: Callable[[str], object]) -> None:
        from screens.base.dialog import AskDialog

        self.app.push_screen(AskDialog(heading, "What is the campaign called?", apply, value, doing="Saving"))

    def _banner(self, width: int, height: int) -> list[Content]:
        rows = [styled.line(("T A B L E B O O K", "heading"))]
        if self.cards == []:
            rows += [
                Content(),
                styled.line("Welcome. You play at the table, and Tablebook keeps the books."),
                styled.line("Pick with ", ("↑ ↓", "heading"), " and press ", ("Enter", "heading"), _FIRST_STEP),
            ]
        above = height - len(rows) - (2 if self.cards == [] and height > 6 else 1)
        return [Content()] * above + [styled.centred(row, width) for row in rows]

    def _row(self, item: "Card | Start", width: int) -> Content:
        if item == Start("import", ""):
            return styled.spread(styled.line("Import old notes…"), styled.line(("A vault or a document", "dim")), width)
        if isinstance(item, Start):
            label = {"new": "New {} campaign…", "practice": "Guided {} game", "sample": "Sample {} campaign"}[item.how]
            return styled.spread(styled.line(label.format(item.game)), styled.line((GAMES[item.game], "dim")), width)
        return Content("\n").join(card_rows(item, self._glances.get(item.path), width))

    def _about(self, width: int, height: int) -> list[Content]:
        if self.has_class("wide"):
            rows = styled.clipped(self._said(width - 5, in_full=True), height - 1, width - 5)
            rows += [Content()] * (height - 1 - len(rows))
            return [styled.line((" │ ", "frame"), row) for row in rows]
        side, width = " " * (margin(width, self.rows.measure) + 1), min(width, self.rows.measure) - 2
        rows = [styled.rule("", width), *self._said(width, in_full=False)] if self.rows.current else []
        return [styled.line(side, row) for row in styled.clipped(rows, height, width)]

    def _said(self, width: int, *, in_full: bool) -> list[Content]:
        """About the chosen item."""
        item = self.rows.current
        if item is None:
            return []
        if isinstance(item, Start):
            return styled.wrap(games._ABOUT.get((item.game, item.how)) or _ABOUT[item.how], width)
        glance = item.problem or self._glances.get(item.path)
        if isinstance(glance, str):
            return styled.wrap(styled.message(glance, "bad"), width)
        return account(item, glance, width) if glance and in_full else styled.wrap((filing(item), "dim"), width)
