"""The entry line."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import var
from textual.strip import Strip

from screens.widgets.field import Field


class Pasted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class EntryLine(Field):
    # Its size on the screen never follows its text, so an edit needn't lay the screen out again.
    virtual_size = var(Size(0, 0), init=False)
    DEFAULT_CSS = "EntryLine { overflow: hidden hidden; }"

    def __init__(self, steer: Callable[[str], bool], before_a_digit: Callable[[], None] = lambda: None) -> None:
        """`steer` is offered each key that types nothing, and says whether it used it."""
        super().__init__(placeholder="Type what happened, or press ↓ to pick")
        self.take_key, self.before_a_digit = steer, before_a_digit
        self._take_character: Callable[[str], bool] = lambda character: False  # likewise, for those that do
        self._edited: Callable[[], None] = lambda: None
        self._empty: dict[tuple[Region, bool], list[Strip]] = {}  # as last painted, by its size and focus

    def render_lines(self, crop: Region) -> list[Strip]:
        """Each Enter brings the same placeholder back."""
        if self.value:
            return super().render_lines(crop)
        if (key := (crop, self.has_focus)) not in self._empty:
            self._empty = {key: super().render_lines(crop)}
        return self._empty[key]

    def notify_style_update(self) -> None:
        self._empty = {}
        super().notify_style_update()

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
