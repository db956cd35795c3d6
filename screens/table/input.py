"""The entry line."""

from collections.abc import Callable

from textual import events
from textual.message import Message

from screens.widgets.field import Field


class Pasted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class EntryLine(Field):
    def __init__(self, steer: Callable[[str], bool], before_a_digit: Callable[[], None] = lambda: None) -> None:
        """`steer` is offered each key that types nothing, and says whether it used it."""
        super().__init__(placeholder="Type what happened, or press ↓ to pick")
        self.take_key, self.before_a_digit = steer, before_a_digit
        self._take_character: Callable[[str], bool] = lambda character: False  # likewise, for those that do
        self._edited: Callable[[], None] = lambda: None

    async def on_key(self, event: events.Key) -> None:
        if event.is_printable and self._take_character(event.character or ""):
            event.stop().prevent_default()
            return
        if event.key.isdigit():
            self.before_a_digit()
        if not event.is_printable and self.take_key(event.key):
            event.stop().prevent_default()

    def replace(self, text: str, start: int, end: int) -> None:
        """Every edit comes through here. `Changed` comes too late for the preview to share a frame with the echo."""
        super().replace(text, start, end)
        self._edited()

    def on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:
            self.post_message(Pasted(event.text))
        else:
            self.replace(event.text.strip("\r\n"), *self.selection)
        event.stop().prevent_default()
