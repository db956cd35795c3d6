"""The library: the first screen. It draws at once, and reads the campaigns afterwards."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from rules import games
from rules.base.refusal import Choice
from rules.base.text import counted
from rules.games import GAMES
from screens.base.screen import BaseScreen, once_drawn
from screens.draw import styled
from screens.widgets.rows import Rows, margin

if TYPE_CHECKING:
    from campaign.manage.library import Card

MEASURE = 120
_ABOUT = {
    "new": "Name it, seat the table, and play. Dice and cards stay on the table: you type what came up.",
    "practice": "A few guided minutes with real dice. The app says what to type, and why.",
    "sample": "A made-up campaign of several sessions, opened as your own copy to read, search and play on.",
}


class Start(NamedTuple):
    how: str
    game: str


class LibraryScreen(BaseScreen):
    heading = "Library"
    BINDINGS = [
        Binding("enter", "open", "Open"),
        Binding("n", "new", "New"),
        Binding("slash", "search", "Search it"),
        Binding("r", "rename", "Rename"),
        Binding("d", "duplicate", "Duplicate"),
        Binding("a", "archive", "Archive"),
        Binding("b", "backups", "Backups"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "back"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: Rows[Card | Start] = Rows(self._row)
        self.rows.measure = MEASURE
        self.cards: list[Card] | None = None

    def body(self) -> Iterable[Widget]:
        return self.canvas(self._banner, "banner"), self.rows, self.canvas(self._about, "detail")

    def on_mount(self) -> None:
        self.app.after_frame(self.reload)

    def reload(self, to: Path | None = None) -> None:
        from campaign.manage import library

        recent = self.app.shelf.recent()
        known = library.cards()
        known += [library.card(p) for p in recent if p not in {c.path.absolute() for c in known} and p.is_file()]
        order = {path: at for at, path in enumerate(recent)}
        self.cards = sorted(known, key=lambda card: order.get(card.path.absolute(), len(order)))
        groups: dict[str, list[Card] | list[Start]] = {
            "Your campaigns": [card for card in self.cards if not card.archived],
            "Look through a sample": [Start("sample", game) for game in GAMES],
            "Learn by playing": [Start("practice", game) for game in GAMES],
            "Start a campaign": [Start("new", game) for game in GAMES],
            "Archived": [card for card in self.cards if card.archived],
        }
        needed = sum(len(group) + 2 for group in groups.values() if group) - 1
        gap = [""] if needed <= self.rows.size.height else []  # between groups, where there is room
        items: list[Card | Start | str] = [i for name, group in groups.items() if group for i in (*gap, name, *group)]
        del items[: len(gap)]
        self.rows.fill(items, next((at for at, item in enumerate(items) if to and getattr(item, "path", "") == to), 0))
        self.repaint()

    @property
    def card(self) -> "Card | None":
        return None if isinstance(self.rows.current, Start) else self.rows.current

    def keys(self) -> list[tuple[str, str, str]]:
        return [] if self.cards is None else super().keys()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.card) or action not in ("search", "rename", "duplicate", "archive", "backups")

    def intercept(self, action: str) -> bool:
        if action == "search" and self.card:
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
        else:
            self.busy = "Laying the table"
            self.repaint()
            once_drawn(self, partial(self._begin, chosen))

    def _begin(self, start: Start) -> None:
        import sample_campaigns
        from campaign.imports import scripts
        from campaign.manage import library

        sample = [line for _, line in scripts.numbered_lines(sample_campaigns.script(start.game))]
        lines = sample if start.how == "sample" else list(games.load(start.game).guide.practice)
        self.busy = ""
        self.app.attempt(lambda: self.app.open(library.from_lines(lines)))
        self.repaint()

    def action_new(self) -> None:
        from screens.base.dialog import PickDialog

        choices = [Choice(game, title) for game, title in GAMES.items()]
        self.app.push_screen(PickDialog("Which game?", choices, lambda choice: self._name_new(choice.word)))

    def action_search(self) -> None:
        if self.card and self.app.open(self.card.path):
            self.app.action_go("search")

    def action_rename(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self._ask("Rename", card.name, lambda name: self.reload(library.rename(card.path, name)))

    def action_duplicate(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self._ask("Duplicate", library.free_name(card.name), lambda n: self.reload(library.duplicate(card.path, n)))

    def action_archive(self) -> None:
        from campaign.manage import library

        if card := self.card:
            self.app.attempt(lambda: self.reload(library.toggle_archived(card.path)))

    def action_backups(self) -> None:
        if self.card:
            self.app.show("backups", path=self.card.path)

    def _name_new(self, game: str) -> None:
        from campaign.manage import library

        self._ask(f"A new campaign of {GAMES[game]}", "", lambda name: self.app.open(library.new(game, name)))

    def _ask(self, heading: str, value: str, apply: Callable[[str], object]) -> None:
        from screens.base.dialog import AskDialog

        self.app.push_screen(AskDialog(heading, "What is the campaign called?", apply, value, doing="Saving"))

    def _banner(self, width: int, height: int) -> list[Content]:
        new = self.cards == []
        words = "Welcome. Look through a sample, or learn by playing." if new else "The books for a long campaign."
        title = styled.centred(("T A B L E B O O K", "heading"), width)
        return [Content(), title, styled.centred((words, "aside"), width)]

    def _row(self, item: "Card | Start", width: int) -> Content:
        from rules.parse.dates import short_date

        name = min(width * 36 // 100, 48)
        if isinstance(item, Start):
            label = {"new": "New {} campaign…", "practice": "Guided {} game", "sample": "Sample {} campaign"}[item.how]
            return styled.line(styled.fit(label.format(item.game), name + 1), (GAMES[item.game], "dim"))
        title = styled.line(styled.fit((item.name, "strong"), name), " ")
        if item.problem:
            return styled.line(title, ("✗ can't be opened", "bad"))
        last = short_date(item.last) if item.last else "not begun"
        return styled.line(title, styled.fit((item.game, "dim"), 10), styled.fit((last, "dim"), 13), item.standing)

    def _about(self, width: int, height: int) -> list[Content]:
        item = self.rows.current
        if item is None:
            return []
        if isinstance(item, Start):
            said = [styled.line(_ABOUT[item.how])]
        elif item.problem:
            said = [styled.message(item.problem, "bad")]
        else:
            sessions = counted(item.sessions, "session")
            said = [styled.line((item.name, "strong"), f": {GAMES[item.game]}, {sessions}; {item.standing}.")]
            said.append(styled.line(("Kept as ", "dim"), (item.path.name, "dim")))
        side, width = " " * margin(width, MEASURE), min(width, MEASURE)
        rows = [styled.rule("", width), *(row for text in said for row in styled.wrap(text, width - 2, " "))]
        return [styled.line(side, row) for row in styled.clipped(rows, height, width)]
