"""Several pasted lines: read as the entry line reads them, previewed, then recorded together."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.widget import Widget

from campaign.campaign import LineRefused, Receipt
from campaign.document.blocks import Details, Page, Para
from campaign.imports.scripts import numbered_lines
from campaign.read.secrecy import HOUSEKEEPING
from rules.base.refusal import Refusal
from screens.base.dialog import Dialog
from screens.widgets.editor import Editor
from screens.widgets.page import PageView

MOST = 2000


class PasteDialog(Dialog):
    DEFAULT_CLASSES = "large"
    AUTO_FOCUS = "PageView"
    BINDINGS = [
        Binding("enter,ctrl+s", "record", "Record all"),
        Binding("tab", "app.focus_next", "Mend the lines"),
        Binding("ctrl+e", "as_text", "Keep as one text", priority=True),
    ]

    def __init__(self, text: str) -> None:
        super().__init__()
        self.editor, self.view = Editor(compact=True), PageView()
        self.editor.cursor_blink = False
        self.pasted = text

    @property
    def lines(self) -> list[str]:
        return [line for _, line in numbered_lines(self.editor.text)]

    def body(self) -> Iterable[Widget]:
        return self.editor, self.problem_line(), self.view

    def on_mount(self) -> None:
        self.editor.insert("\n".join(line for _, line in numbered_lines(self.pasted)))
        self.editor.move_cursor((0, 0))
        self.on_text_area_changed()

    def on_text_area_changed(self) -> None:
        campaign, lines = self.app.campaign, self.lines
        self.heading, self.problem = f"{len(lines)} pasted lines", ""
        receipts, warning, at = list[Receipt](), "", 0
        try:
            if len(lines) > MOST:
                raise Refusal(f"That is more than {MOST:,} lines. Record a file of them with `tablebook play`.")
            receipts, warning = campaign._rehearse(lines, loose=True)
        except Refusal as refusal:
            at = refusal.index if isinstance(refusal, LineRefused) else 0
            self.problem = (
                f"Line {at + 1}, {lines[at].splitlines()[0][:30] if lines else ''}: {campaign.game.explain(refusal)}"
            )
            self.app.attempt(lambda: receipts.extend(campaign.record_all(lines[:at], rehearse=True, loose=True)))
        numbered = len(receipts) == (at if self.problem else len(lines))  # one line may make several entries
        told = Details([(str(n) if numbered else "→", self._told(receipt)) for n, receipt in enumerate(receipts, 1)])
        self.view.show(Page("", "", [Para(warning, "lead"), told] if warning else [told]))
        self.repaint()

    def _told(self, receipt: Receipt) -> str:
        """A line that gives only a part of a secret name doesn't show the rest."""
        if self.app.secrets:
            return str(receipt)
        if receipt.secret:
            return "A secret, for the GM only."
        events, words = receipt.facts.events, self.app.reader()
        named = (who for event in events if event.private for who in event.figures())
        hidden = any(who <= len(words.state.figures) and not words.knows(who) for who in named)
        return HOUSEKEEPING if hidden else receipt._folded()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "record" or not self.problem

    def action_as_text(self) -> None:
        from screens.dialogs._editor._write_line import carry_on

        self.then(lambda: carry_on(self.app, self.pasted))

    def action_record(self) -> None:
        if self.lines and not self.problem:
            self.finish(lambda: self.app.record(*self.lines, loose=True))
