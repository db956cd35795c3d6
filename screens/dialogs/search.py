"""Search as you type."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice
from typing import TypeAlias

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.pages import _hits, dossiers
from campaign.pages._library import best_names
from campaign.read._rewritten_words import Passage, passages
from campaign.read._search import search_terms
from rules.base.refusal import nearest
from rules.base.text import fold
from rules.model.moments import Moment
from screens.base.dialog import LIST_KEYS, Dialog
from screens.dialogs._highlight import highlighted
from screens.draw import styled
from screens.widgets.field import Field
from screens.widgets.rows import Rows, headed

PAGE = 40  # hits read at a time; more follow as the cursor nears the last
NAMES = 4
_Hit: TypeAlias = int | Moment | Passage


class SearchDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [
        Binding("enter", "jump", "Go there"),
        Binding("tab", "app.go('secrets')", "Search secrets too"),
        *LIST_KEYS,
    ]

    def __init__(self, words: str = "") -> None:
        super().__init__()
        self.heading = f"Search {self.app.campaign.state.name}"
        self.field = Field(words, "A name, or any words or parts of words")
        self.rows: Rows[_Hit] = Rows(self._row, one_click=True)
        self.rows.can_focus = False
        self.searched, self.limit, self.more = "", PAGE, False
        self.found = ""  # the words that the hits hold: those searched for, unless one looks mistyped

    def body(self) -> Iterable[Widget]:
        return self.field, self.rows

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        if self.field.value != self.searched and self.app.is_open:
            self.searched, self.limit = self.field.value, PAGE
            self._search(0)

    def on_moved(self) -> None:
        if self.more and self.rows.cursor > len(self.rows.items) - 5:
            self.limit *= 2
            self._search(None)

    def on_chosen(self) -> None:
        hit = self.rows.current
        if isinstance(hit, Moment):
            self.then(lambda: self.app.show("entry", number=hit.number))
        elif isinstance(hit, Passage):
            self.then(lambda: self.app.show("recap", session=hit.session))
        elif hit:
            self.then(lambda: self.app.show("dossier", who=hit))

    def secrets_changed(self) -> None:
        self._search(0)

    def action_move(self, step: int) -> None:
        self.rows.action_move(step)

    def action_jump(self) -> None:
        self.on_input_changed()
        self.on_chosen()

    def _search(self, cursor: int | None) -> None:
        self.words = self.app.reader()
        terms, names = search_terms(self.searched), best_names(self.words, self.searched)[:NAMES]
        self.found = self.searched
        hits = self.words.search(self.found, self.limit)
        self.more = len(hits) == self.limit
        aside = "" if self.app.secrets else ", secrets aside"
        nothing = f"Nothing holds all of those words{aside}"
        groups: dict[str, Sequence[_Hit]] = {
            "Dossiers": names,
            f"Entries, latest first{aside}": hits,
            "Recaps that you rewrote": [] if self.more else list(islice(passages(self.words, self.found), PAGE)),
        }
        if terms and not any(groups.values()):
            near = self._word_like(terms[-1])
            self.found = " ".join([*terms[:-1], near])
            groups = {f"{nothing}. Did you mean": self._spelt_like(terms[-1])}
            if near:
                groups[f"Nothing holds “{terms[-1]}”. These hold “{near}”"] = self.words.search(self.found, PAGE)
        self.rows.fill(headed(groups) or ([nothing] if terms else []), cursor)

    def _word_like(self, term: str) -> str:
        """One slip leaves half of a word whole, so the word meant is among the entries that hold either half."""
        halves = (term[: len(term) // 2], term[len(term) // 2 :]) if len(term) > 4 else ()
        texts = (fold(hit.text) for half in halves for hit in self.words.search(half, PAGE))
        return next(iter(get_close_matches(term, set(re.findall(r"\w+", " ".join(texts))), n=1, cutoff=0.75)), "")

    def _spelt_like(self, term: str) -> list[int]:
        if len(term) < 3:
            return []
        state = self.words.state
        by_word = {word: who for who in state.everyone(*dossiers.PARTS) for word in state.called(who).split()}
        close = by_word.get(nearest(term, by_word))
        return [close] if close else []

    def _row(self, hit: _Hit, width: int) -> Content:
        if isinstance(hit, Passage):
            where = styled.session(hit.session, self.words.state.session)
            return styled.line(where, highlighted(hit.text, self.found, "", width - 20))
        if not isinstance(hit, Moment):
            name = highlighted(_hits.name(self.words, hit, self.found), self.found, "strong", width)
            return styled.line(name, (f"  {dossiers.status(self.words, hit)}", "dim"))
        where = styled.session(hit.session, self.words.state.session)
        told = _hits.entry(self.words, hit, self.found)
        text = highlighted(told, self.found, "secret" if hit.secret else "", width - 20)
        return styled.line(where, ("(secret) " if hit.secret else "", "warn"), text)
