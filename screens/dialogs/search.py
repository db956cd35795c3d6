"""Search as you type."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import islice

from textual.binding import Binding
from textual.widget import Widget

from campaign.pages import dossiers
from campaign.read import secrecy
from campaign.store import search_index
from rules.base.refusal import nearest
from rules.base.text import fold, key
from rules.model.moments import Moment
from screens.base.dialog import STEERING, Dialog
from screens.draw import styled
from screens.draw.text import Text
from screens.widgets.field import Field
from screens.widgets.rows import Rows, headed

PAGE = 40  # hits read at a time; more follow as the cursor nears the last
NAMES = 4


class SearchDialog(Dialog):
    DEFAULT_CLASSES = "large"
    BINDINGS = [
        Binding("enter", "jump", "Go there"),
        Binding("tab", "app.go('secrets')", "Search secrets too"),
        *STEERING,
    ]

    def __init__(self, words: str = "") -> None:
        super().__init__()
        self.heading = f"Search {self.app.campaign.state.name}"
        self.field = Field(words, "A name, or any words or parts of words")
        self.rows: Rows[int | Moment] = Rows(self._row, one_click=True)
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
        elif hit:
            self.then(lambda: self.app.show("dossier", who=hit))

    def secrets_changed(self) -> None:
        self._search(0)

    def action_steer(self, step: int) -> None:
        self.rows.action_move(step)

    def action_jump(self) -> None:
        self.on_input_changed()
        self.on_chosen()

    def _search(self, cursor: int | None) -> None:
        self.gm, self.words = self.app.campaign.reader(gm=True), self.app.reader()
        state, terms = self.gm.state, search_index.terms(self.searched)
        named = set.intersection(*(set(search_index.named(state, term)) for term in terms)) if terms else set()
        likeliest = sorted(
            {state.final(who) for who in named},
            key=lambda who: (key(state.called(who)) != key(self.searched), not state.seat_of(who), -who),
        )
        names = [who for who in likeliest[: NAMES * 3] if self.words.knows(who)][:NAMES]
        self.found = self.searched
        hits = self._hits(self.found, self.limit)
        self.more = len(hits) == self.limit
        aside = "" if self.app.secrets else ", secrets aside"
        nothing = f"Nothing holds all of those words{aside}"
        groups: dict[str, Sequence[int | Moment]] = {"Dossiers": names, f"Entries, latest first{aside}": hits}
        if terms and not names and not hits:
            near = self._word_like(terms[-1])
            self.found = " ".join([*terms[:-1], near])
            groups = {
                f"{nothing}. Did you mean": self._spelt_like(terms[-1]),
                f"Nothing holds “{terms[-1]}”. These hold “{near}”": self._hits(self.found, PAGE) if near else [],
            }
        self.rows.fill(headed(groups) or [nothing] * bool(terms), cursor)

    def _hits(self, words: str, limit: int) -> list[Moment]:
        """Even a folded secret would show the players that it holds these words."""
        shown = (hit for hit in self.gm.hits(words) if self.app.secrets or not secrecy.is_folded(hit, self.gm.state))
        return list(islice(shown, limit))

    def _word_like(self, term: str) -> str:
        """One slip leaves half of a word whole, so the word meant is among the entries that hold either half."""
        halves = (term[: len(term) // 2], term[len(term) // 2 :]) if len(term) > 4 else ()
        texts = (fold(hit.text) for half in halves for hit in self._hits(half, PAGE))
        return next(iter(get_close_matches(term, set(re.findall(r"\w+", " ".join(texts))), n=1, cutoff=0.75)), "")

    def _spelt_like(self, term: str) -> list[int]:
        if len(term) < 3:
            return []
        state = self.gm.state
        by_word = {word: who for who in state.everyone(*dossiers.PARTS) for word in state.called(who).split()}
        close = by_word.get(nearest(term, by_word))
        return [close] if close and self.words.knows(close) else []

    def _row(self, hit: int | Moment, width: int) -> Text:
        if not isinstance(hit, Moment):
            return styled.line(
                self._lit(self.words.name(hit), "strong", width), (f"  {dossiers.status(self.words, hit)}", "dim")
            )
        where = styled.session(hit.session, self.gm.state.session)
        told = secrecy.told(self.gm, hit, secrets=self.app.secrets)
        mark = "(secret) " * (hit.secret and self.app.secrets)
        return styled.line(
            where, (mark, "warn"), self._lit(told.story or told.counts, "secret" if hit.secret else "", width - 20)
        )

    def _lit(self, text: str, style: str, width: int) -> Text:
        """With its matches marked, and starting late enough that the first is in view."""
        spans = search_index.highlights(text, self.found)
        lit = styled.line((text, style))
        for start, end in spans:
            lit = lit.styled("hit", start, end)
        first = min(spans, default=(0, 0))
        start = text.rfind(" ", 0, max(min(first[0] - width // 4, len(text) - width + 8), 0)) + 1
        return styled.line("… ", lit.part(start)) if first[1] > width and start else lit
