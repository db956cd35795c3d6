"""Prep notes, in a multi-line editor."""

from collections.abc import Iterable

from textual.binding import Binding
from textual.widget import Widget

from campaign.pages import overview
from rules.base.text import PARAGRAPH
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
        notes = overview.prep(campaign.reader(gm=True), campaign.state.session + 1)
        self.standing = campaign.timeline.numbered(notes.number) if notes else None
        self.was = self.standing.wording.text if self.standing else ""
        self.editor = Editor("\n".join(part.strip() for part in self.was.split(PARAGRAPH)), compact=True)
        self.editor.cursor_blink = False

    def on_mount(self) -> None:
        self.editor.move_cursor(self.editor.document.end)

    def body(self) -> Iterable[Widget]:
        return self.editor, self.problem_line()

    def action_save(self) -> None:
        text = _joined(self.editor.text.strip().splitlines())
        line = f"prep: {text}" if text or not self.standing else f"strike {self.standing.facts.number}"
        self.finish(lambda: text != _joined(self.was.split(PARAGRAPH)) and self.app.record(line))


def _joined(paragraphs: Iterable[str]) -> str:
    return f" {PARAGRAPH} ".join(map(str.strip, paragraphs))
