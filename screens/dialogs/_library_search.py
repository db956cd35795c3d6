"""Search every campaign as you type."""

import asyncio
from collections.abc import Iterable, Sequence
from contextlib import suppress

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget
from textual.worker import Worker, WorkerCancelled

from campaign.errors import Trouble
from campaign.manage.library import Card
from campaign.pages._library import Hit, hits
from campaign.read._search import search_terms
from screens.base.dialog import LIST_KEYS, Dialog
from screens.dialogs._highlight import highlighted
from screens.draw import styled
from screens.widgets.field import Field
from screens.widgets.rows import Rows

_WHERE = 10  # the width of the column that says which session a hit is from


class LibrarySearchDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [Binding("enter", "jump", "Go there"), *LIST_KEYS]
    heading = "Search every campaign"

    def __init__(self, cards: Sequence[Card]) -> None:
        super().__init__()
        self.cards = cards
        self.field = Field(placeholder="A name, or any words or parts of words. Secrets are left out.")
        self.rows: Rows[Hit] = Rows(self._row, one_click=True)
        self.rows.can_focus = False
        self.searched = self.found = ""  # the words being looked for, and those that the rows hold
        self._searching: Worker[None] | None = None

    def body(self) -> Iterable[Widget]:
        return self.field, self.rows

    def on_input_changed(self) -> None:
        if self.field.value != self.searched:
            self.searched = self.field.value
            self._searching = self.run_worker(self._search, exclusive=True)

    async def action_move(self, step: int) -> None:
        await self._caught_up()
        self.rows.action_move(step)

    async def action_jump(self) -> None:
        await self._caught_up()
        self.on_chosen()

    def on_chosen(self) -> None:
        if hit := self.rows.current:
            self.then(lambda: self._open(hit))

    async def _caught_up(self) -> None:
        """A key that follows the words acts on their hits, and not on earlier ones."""
        self.on_input_changed()
        if self._searching:
            with suppress(WorkerCancelled):  # by a click that closed the dialog
                await self._searching.wait()

    async def _search(self) -> None:
        words, items, unread = self.searched, list[Hit | str](), list[str]()
        for card in self.cards if search_terms(words) else ():
            try:
                found = await asyncio.to_thread(hits, card.path, words)
            except Trouble:
                unread.append(f"✗ {card.name} can't be read, so it is left out")
                continue
            if found:
                items += ["", f"{card.name} (archived)" if card.archived else card.name, *found]
                self._list(words, list(items))
        if search_terms(words) and not items:
            items = ["", "Nothing holds all of those words, secrets aside"]
        self._list(words, [*items, "", *unread] if unread else items)

    def _list(self, words: str, items: list[Hit | str]) -> None:
        self.found = words
        self.rows.fill(items, 0)

    def _open(self, hit: Hit) -> None:
        app = self.app
        if app.open(hit.path):
            app.to_table()
            if hit.who:
                app.show("dossier", who=hit.who)
            elif hit.entry:
                app.show("entry", number=hit.entry)
            else:
                app.show("search", words=self.found)

    def _row(self, hit: Hit, width: int) -> Content:
        if hit.who:
            name = highlighted(hit.text, self.found, "strong", width - _WHERE)
            return styled.line(styled.fit(("dossier", "dim"), _WHERE), name, (f"  {hit.note}", "dim"))
        if hit.entry:
            return styled.line(styled.fit((hit.note, "dim"), _WHERE), highlighted(hit.text, self.found, "", width - 14))
        return styled.line(" " * _WHERE, ("More in this campaign…", "accent"))
