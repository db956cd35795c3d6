"""The Recap screen's page, where each paragraph can be rewritten, removed or moved."""

import re
from collections.abc import Callable, Iterable
from functools import partial

from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from campaign.export._recap_draft import RecapDraft
from campaign.export._recap_source import plain_source
from campaign.pages import _outdated, recap
from campaign.pages._rewriting._layout import Paragraph
from campaign.read import _rewrites
from rules.base.refusal import Choice
from rules.base.text import counted
from rules.model import _session_keys
from screens.base.dialog import PickDialog
from screens.base.list_and_page import ListAndPage
from screens.dialogs._both_versions import BothVersionsDialog
from screens.dialogs._editor._writing import WritingDialog
from screens.draw import styled
from screens.widgets._paragraphs import ParagraphView, Stop

_OWN, _HELD = ("✎", "accent"), ("!", "warn")
_PAGE_KEYS = (
    ("n", "New", "add"),
    ("x", "Remove", "remove"),
    ("u", "Up", "shift(-1)"),
    ("d", "Down", "shift(1)"),
    ("o", "Put back", "put_back"),
    ("w", "Whole", "whole"),
)


class RewritingScreen(ListAndPage[int]):
    """Its rows are sessions. Only the players' version of one session has a cursor."""

    BINDINGS = [
        Binding("enter,e", "rewrite"),
        Binding("v", "compare"),
        *(Binding(key, action) for key, _, action in _PAGE_KEYS),
        Binding("delete", "remove"),
        Binding("shift+up", "shift(-1)"),
        Binding("shift+down", "shift(1)"),
    ]
    view: ParagraphView

    def __init__(self) -> None:
        super().__init__()
        self.view = ParagraphView()
        self._draft: RecapDraft | None = None
        self._rewritten: set[int] = set()
        self._outdated: list[int] = []
        self._drawn: object = None  # the session whose paragraphs are showing
        self._banner = self.canvas(self._warning, "outdated")

    def body(self) -> Iterable[Widget]:
        return self._banner, *super().body()

    def fill(self, to: int | None = None) -> None:
        reader = self.app.campaign.reader()
        self._rewritten, self._outdated = set(_rewrites.sessions(reader)), list(_outdated.layouts(reader))
        self._banner.styles.height = int(bool(self._outdated))
        super().fill(to)

    def mark(self, session: int) -> styled.Part:
        return _HELD if session in self._outdated else _OWN if session in self._rewritten else " "

    def _show_page(self, item: int) -> None:
        """A range is shown as it is until the page is entered, and the GM's version always."""
        self._draft = draft = RecapDraft(self.app.campaign, item or recap._ZERO)
        if self.app.secrets or (draft.is_in_a_range and not self.view.has_focus):
            self.view.show(self.page(item))
        else:
            self.view.show_stops([self._stop(draft, each) for each in draft.paragraphs], afresh=item != self._drawn)
            self._drawn = item

    def keys(self) -> list[tuple[str, str, str]]:
        keys = super().keys()
        if not self._draft or self.app.secrets:
            return keys
        if not self.view.has_focus:
            return [("e", "Rewrite", "rewrite"), *keys]
        held = self._current and self._current.held
        return [("enter", "Compare" if held else "Edit", "rewrite"), *_PAGE_KEYS, *keys[-2:]]

    def on_descendant_focus(self) -> None:
        if self._draft and self._draft.is_in_a_range and self.rows.current is not None and not self.campaign_closed:
            self._show_page(self.rows.current)
        self.repaint()

    def on_pointed(self) -> None:
        self.repaint()

    def on_opened(self) -> None:
        self.action_rewrite()

    def action_rewrite(self) -> None:
        if not (chosen := self._chosen()):
            return
        draft, paragraph = chosen
        if paragraph.held:
            self._compare(draft, paragraph)
        elif not paragraph.block:
            self._record(draft.put_back(paragraph))
        else:
            title = f"Rewrite the {paragraph.part if paragraph.is_head else 'paragraph'}"
            self._write(draft, title, draft.source([paragraph]), partial(draft.rewrite, paragraph))

    def action_add(self) -> None:
        if chosen := self._chosen():
            draft, paragraph = chosen
            self._write(draft, "A new paragraph, after this one", "", partial(draft.add, paragraph), step=1)

    def action_remove(self) -> None:
        if (chosen := self._chosen()) and chosen[1].block:
            self.app.attempt(lambda: self._record(chosen[0].remove(chosen[1])))

    def action_shift(self, way: int) -> None:
        if chosen := self._chosen():
            self.app.attempt(lambda: self._shift(*chosen, way))

    def action_put_back(self) -> None:
        if not (chosen := self._chosen()):
            return
        draft, paragraph = chosen
        ways: dict[Choice, Paragraph | None] = {}
        if paragraph.change:
            count = len(draft.passage(paragraph))
            ways[Choice("This paragraph", f"the passage of {counted(count, 'paragraph')}" * (count > 1))] = paragraph
        if draft.session in self._rewritten:
            ways[Choice("The whole recap", "Undo brings your words back")] = None
        if not ways:
            self.app.tell("This recap is all in the generated words.")
            return
        title = "Go back to the generated words for"
        self.app.push_screen(PickDialog(title, list(ways), lambda way: self._record(draft.put_back(ways[way]))))

    def action_whole(self) -> None:
        if draft := self._players_draft():
            self._write(
                draft,
                f"Rewrite the recap of session {_session_keys.label(draft.session)}",
                draft.source(),
                draft.replace_all,
            )

    def action_compare(self) -> None:
        if not self._outdated:
            return
        if self.rows.current not in self._outdated:
            self.fill(self._outdated[0])
        if (draft := self._draft) and (waiting := draft.layout.held()):
            if self.view.stops:
                self.view.focus()
                self.view.point_at(draft.paragraphs.index(waiting[0][0]))
            self._compare(draft, waiting[0][0])

    @property
    def _current(self) -> Paragraph | None:
        return self._draft.paragraphs[self.view.cursor] if self._draft and self.view.stops else None

    def _players_draft(self) -> RecapDraft | None:
        if self._draft and self.app.secrets:
            self.app.tell("What you rewrite goes to the players, so it starts from their version. Press g to see it.")
            return None
        return self._draft

    def _chosen(self) -> tuple[RecapDraft, Paragraph] | None:
        """The first key only enters the page, where the cursor shows what the next will act on."""
        if not (draft := self._players_draft()):
            return None
        if not self.view.has_focus:
            self.view.focus()
            return None
        return (draft, self._current) if self._current else None

    def _shift(self, draft: RecapDraft, paragraph: Paragraph, way: int) -> None:
        if line := draft.move(paragraph, way):
            rank = [each for each in draft.paragraphs if each.block].index(paragraph) + way
            self._record(line)
            shown = [at for at, stop in enumerate(self.view.stops) if stop.block]
            self.view.point_at(shown[min(rank, len(shown) - 1)])

    def _compare(self, draft: RecapDraft, paragraph: Paragraph) -> None:
        passage = draft.passage(paragraph)

        def choose(way: str) -> None:
            if way == "edit":
                self._write(
                    draft, "Bring your version up to date", draft.source(passage), partial(draft.keep, paragraph)
                )
            else:
                self._record(draft.keep(paragraph) if way == "keep" else draft.put_back(paragraph))

        own = [block for each in passage for block in draft.blocks_of(each)]
        self.app.push_screen(BothVersionsDialog(paragraph.held, own, draft.generated_for(paragraph), choose))

    def _write(self, draft: RecapDraft, title: str, text: str, line: Callable[[str], str], step: int = 0) -> None:
        def keep(source: str) -> None:
            if self._record(line(source)):
                self.view.point_at(self.view.cursor + step)

        key = f"recap {draft.session} {title} {_rewrites.checksum(text or self.view.cursor)}"
        self.app.push_screen(WritingDialog(title, text, keep, draft=key, preview=draft.layout.blocks))

    def _record(self, line: str) -> bool:
        return bool(line and self.app.record(line))

    def _stop(self, draft: RecapDraft, paragraph: Paragraph) -> Stop:
        if paragraph.held:
            return Stop(None, _HELD, f"Your version is held back. {paragraph.held}")
        if not paragraph.block:
            words = " ".join(re.findall(r"\w[^\s*\\]*", plain_source(draft.generated_for(paragraph)))[:6])
            return Stop(None, ("−", "dim"), f"Removed: {words} …")
        if not paragraph.change:
            return Stop(paragraph.block)
        return Stop(paragraph.block, _OWN if paragraph.change.text else ("↕", "accent"))

    def _warning(self, width: int, height: int) -> list[Content]:
        said = " ! Rewriting that is out of date is held back from the players."
        key = styled.line(("v ", "heading", "!do compare"), ("Compare", "!do compare"), " ")
        return [styled.spread(styled.line((said, "warn")), key, width)]
