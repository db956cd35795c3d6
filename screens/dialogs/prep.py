"""Prep notes, in a multi-line editor."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.widget import Widget

from campaign.pages import overview
from rules.base import spans
from screens.base.dialog import Dialog
from screens.widgets.editor import Editor


class PrepDialog(Dialog):
    """Leaving saves, like everything else. Undo takes it back."""

    DEFAULT_CLASSES = "large"
    BINDINGS = [Binding("escape", "save", "Save and close", priority=True), Binding("ctrl+s", "save")]

    def __init__(self) -> None:
        super().__init__()
        campaign = self.app.campaign
        self.heading = f"Prep for session {campaign.state.session + 1}, for the GM only"
        # Notes for the session under way are not carried into the next one's.
        reader = campaign.reader(gm=True)
        self.notes = overview.prep(reader, campaign.state.session + 1)
        written = reader.source_text(self.notes.number) if self.notes else ""
        self.was = spans.lines(written or "")
        self.editor = Editor("\n".join(self.was), compact=True)
        self.editor.cursor_blink = False

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)

    def body(self) -> Iterable[Widget]:
        return self.editor, self.problem_line()

    def action_save(self) -> None:
        text = spans.from_lines(self.editor.text.strip().splitlines())
        line = f"prep: {text}" if text or not self.notes else f"strike {self.notes.number}"
        self.finish(lambda: text != spans.from_lines(self.was) and self.app.record(line))
