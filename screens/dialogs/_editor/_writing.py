"""The editor: Markdown beside a live preview, with a draft that is on the disk as it is typed."""

from collections.abc import Callable, Iterable
from functools import cached_property

from textual.app import SuspendNotSupported
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.timer import Timer
from textual.widget import Widget

from campaign.disk._drafts import Draft
from campaign.document._markdown import blocks_of
from campaign.document.blocks import Block, Details, Page, Para
from campaign.pages import dossiers
from rules.base.refusal import Refusal
from rules.base.spans import named
from rules.base.text import counted
from rules.parse import _fence, _links
from screens.base import _external_editor
from screens.base._long_lines import drafts_of
from screens.base.dialog import Dialog, confirm, problem_rows
from screens.draw import styled
from screens.widgets._markdown_editor import MarkdownEditor
from screens.widgets.canvas import Canvas
from screens.widgets.page import PageView

_PAUSE = 0.15  # seconds from a key to the draft and the preview
_AROUND = 4000  # characters on each side of the cursor that the preview sets, so that typing never waits for it
_MARKS = (
    ("*word*", "emphasis"),
    ("**word**", "strong"),
    ("[[Name]]", "a link to anyone"),
    ("# Title", "a heading"),
    ("- item", "a list"),
    ("1. item", "a numbered list"),
    ("- [ ] item", "a box to tick"),
    ("> words", "a quotation"),
    ("| a | b |", "a table, with |-|-| under its first row"),
)
_HELP: list[Block] = [Para("Write as you like. A blank line starts a new paragraph.", "aside"), Details(_MARKS)]


def _as_linked(inside: str) -> str:
    link = _links.read(inside)
    return named(0, link.shown or link.name)


class WritingDialog(Dialog):
    """`keep` gets the Markdown, and may refuse it. Until then it is a draft, under the key `draft`."""

    DEFAULT_CLASSES = "large"
    AUTO_FOCUS = "MarkdownEditor"
    BINDINGS = [
        Binding("ctrl+s", "save", "Save"),
        Binding("escape", "close", "Later"),
        Binding("ctrl+g", "discard", "Discard"),
        Binding("ctrl+o", "external", "Own editor"),
        Binding("ctrl+p", "preview", "Preview"),
        Binding("f1", "help", "Help"),
    ]

    def __init__(
        self,
        title: str,
        text: str,
        keep: Callable[[str], object],
        *,
        draft: str,
        secret: bool = False,
        preview: Callable[[str], list[Block]] | None = None,
    ) -> None:
        super().__init__()
        self.heading, self._keep = title + (", for the GM only" if secret else ""), keep
        self._preview = preview or (lambda source: blocks_of(source, _as_linked))
        self._drafts, self._key, self._was = drafts_of(self.app.campaign), draft, _fence.markdown(text)
        self._kept = self._drafts.get(draft)
        self._notice = "Your draft is back." if self._kept else ""
        self._warning = ""
        self._timer: Timer | None = None
        self._is_done = self._shows_help = False
        self.editor = MarkdownEditor(self._kept.text if self._kept else text.rstrip(), lambda: self._names)
        self.view = PageView()
        self.view.can_focus = False

    @cached_property
    def _names(self) -> list[str]:
        """Through the app's reader, so that no secret name is offered while the secrets are folded."""
        reader = self.app.reader()
        return [name for name in map(reader.name, reversed(dossiers.known(reader))) if not {"[", "]"} & set(name)]

    def secrets_changed(self) -> None:
        vars(self).pop("_names", None)
        self.repaint()

    def body(self) -> Iterable[Widget]:
        return Horizontal(self.editor, self.view, id="panes"), Canvas(self._status, "problem")

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)
        self.call_after_refresh(self._catch_up)

    def on_unmount(self) -> None:
        self._keep_draft()

    def on_text_area_changed(self) -> None:
        self._notice, self._shows_help = "", False
        self.on_text_area_selection_changed()

    def on_text_area_selection_changed(self) -> None:
        self._timer = self._timer or self.set_timer(_PAUSE, self._catch_up)
        self.repaint()

    def on_markdown_editor_offered(self) -> None:
        self.repaint()

    def action_save(self) -> None:
        def save() -> None:
            self._keep_draft()
            _fence.check_length(text := _fence.markdown(self.editor.text))
            self._keep(text)
            self._forget_draft()

        self.finish(save)

    def action_close(self) -> None:
        self._keep_draft()
        if self._kept and not self._is_done:
            self.app.tell(self._kept_for_later())
        super().action_close()

    def action_discard(self) -> None:
        def discard() -> None:
            self._forget_draft()
            self.action_close()

        if self._is_changed():
            self.app.push_screen(confirm("Discard this draft?", "Discard", "It can't be brought back.", discard))
        else:
            discard()

    def action_preview(self) -> None:
        self.view.display = not self.view.display

    def action_help(self) -> None:
        self._shows_help, self.view.display = not self._shows_help, True
        self._show()

    def action_external(self) -> None:
        self._keep_draft()
        text, self.problem = None, ""
        try:
            with self.app.suspend():
                try:  # Textual takes the terminal back only if nothing is raised
                    text = _external_editor.edit(self.editor.text)
                except Refusal as trouble:
                    self.problem = trouble.message
        except SuspendNotSupported:
            self.problem = "Another editor can't take over here. `tablebook write` opens it from the shell."
        if text is not None:
            self.editor.replace(text.rstrip(), (0, 0), self.editor.document.end)
            self._keep_draft()
        self.repaint()

    def _kept_for_later(self) -> str:
        return "The draft is kept. It comes back when you open this again."

    def _draft(self) -> Draft:
        return Draft(self._key, self.editor.text)

    def _check(self) -> str:
        """A warning of what saving would do. It raises what saving would."""
        _fence.check_length(self.editor.text)
        return ""

    def _is_changed(self) -> bool:
        return _fence.markdown(self.editor.text) != self._was

    def _keep_draft(self) -> None:
        draft = self._draft() if self._is_changed() else None
        if self._is_done or draft == self._kept:
            return
        try:
            self._drafts.keep(draft) if draft else self._drafts.discard(self._key)
            self._kept = draft
        except Refusal as trouble:
            self.problem = f"The draft isn't safe on the disk. {trouble.message}"

    def _forget_draft(self) -> None:
        self._is_done = True
        self._drafts.discard(self._key)

    def _catch_up(self) -> None:
        self._timer, self.problem = None, ""
        if self._is_done or not self.app.is_open:
            return
        try:
            self._warning = self._check()
        except Refusal as refusal:
            self.problem = refusal.message
        self._keep_draft()
        self._show()
        self.repaint()

    def _show(self) -> None:
        text = self.editor.text
        if self._shows_help or not text.strip():
            self.view.show(Page("", "", _HELP))
            return
        cursor = len(self.editor.get_text_range((0, 0), self.editor.cursor_location))
        early, late = max(cursor - _AROUND, 0), cursor + _AROUND
        start = max(text.rfind("\n\n", max(early - _AROUND, 0), early), early - _AROUND, 0)
        shown = text[start:late]
        self.view.show(Page("", "", self._preview(shown)))
        row = len(self.view.lines) * (cursor - start) // len(shown)
        self.view.scroll_to(y=max(row - self.view.size.height * 2 // 3, 0), animate=False)

    def _status(self, width: int, height: int) -> list[Content]:
        if names := self.editor.offered():
            at = self.editor.marked % len(names)
            more = (styled.line("  ", name) for name in names[at + 1 : at + 9])
            offers = styled.line(("Tab ", "heading"), (f"▸{names[at]}", "cursor"), *more)
            return [styled.fit(offers, width), styled.line(("↓ marks the next name" if len(names) > 1 else "", "dim"))]
        if self.problem:
            return problem_rows(self.problem, width)
        said = styled.line((self._warning or self._notice, "warn"))
        size = styled.line((counted(len(self.editor.text.split()), "word"), "dim"))
        return [styled.spread(said, size, width)]
