"""The entry line."""

from collections.abc import Callable

from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip

from screens.draw import styled
from screens.widgets.canvas import filtered, strip_of
from screens.widgets.field import Field


class Pasted(Message):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.text = text


class EntryLine(Field):
    OWN_KEYS = ("enter",)  # no binding comes before these, so none is looked for

    def __init__(self, steer: Callable[[str], bool], before_a_digit: Callable[[], None] = lambda: None) -> None:
        super().__init__(placeholder="Type a line, or press ↓ to pick one")
        self.steer, self.before_a_digit = steer, before_a_digit
        self._empty: tuple[object, list[Strip]] = None, []

    def render_lines(self, crop: Region) -> list[Strip]:
        """Every Enter leaves it empty, which looks the same each time."""
        if self.value:
            return self._with_caret(crop)
        if self._empty[0] != (given := (crop, self.outer_size, self.has_focus, self.app.theme)):
            self._empty = given, self._with_caret(crop)
        return self._empty[1]

    def _with_caret(self, crop: Region) -> list[Strip]:
        """The caret stands in the padding."""
        caret = filtered(self, [strip_of(self, styled.line((" ❯", "heading")), 2)])
        rows = super().render_lines(self.outer_size.region)
        return [Strip.join([*caret, row.crop(2)]).crop(crop.x, crop.right) for row in rows]

    def notify_style_update(self) -> None:
        self._empty = None, []
        super().notify_style_update()

    def take(self, key: events.Key) -> bool:
        if key.key.isdigit():
            self.before_a_digit()
        return super().take(key) or self.steer(key.key)

    def _on_paste(self, event: events.Paste) -> None:
        if len(event.text.strip().splitlines()) > 1:
            self.post_message(Pasted(event.text))
        else:
            self.replace(event.text.strip("\r\n"), *self.selection)
        event.stop()
        event.prevent_default()
