"""Prep notes, in the editor."""

from textual.binding import Binding

from campaign.disk._drafts import Draft
from campaign.pages import overview
from rules.base.refusal import Refusal
from rules.parse._fence import fenced
from screens.base._long_lines import replaced_text
from screens.dialogs._editor._writing import WritingDialog


class PrepDialog(WritingDialog):
    """Leaving saves, like everything else. Undo takes it back."""

    BINDINGS = [Binding("escape", "save", "Save and close"), Binding("ctrl+s", "save")]

    def __init__(self) -> None:
        campaign = self.app.campaign
        # Notes for the session under way are not carried into the next one's.
        reader, session = campaign.reader(gm=True), campaign.state._next_session
        written = replaced_text(campaign, reader, "prep")
        super().__init__(f"Prep for session {session}", written, self._record, draft="prep", secret=True)
        self.notes = overview.prep(reader, session)

    def _record(self, text: str) -> None:
        if not text and self.notes and self.notes.number < 0:
            raise Refusal("A house rule wrote these notes, so they can't be struck. Write others in their place.")
        if self._is_changed():
            self.app.record(fenced("prep", text) if text or not self.notes else f"strike {self.notes.number}")

    def _draft(self) -> Draft:
        return Draft(self._key, self.editor.text, "prep")
