"""A one-line input that control characters can't get into."""

from typing import Any

from rich.cells import cell_len
from textual.events import Key
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.widgets import Input

from rules.base.text import clean

_NARROWEST = 20  # cells that any field shows


class Field(Input):
    virtual_size = Reactive(Size(0, 0))  # Input's own lays the whole screen out again for each key

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(clean(value), clean(placeholder and f" {placeholder}"), compact=True, select_on_focus=False)
        self.cursor_blink = False

    def on_resize(self) -> None:
        """A long value that it starts with would otherwise leave the cursor out of sight."""
        self.scroll_to_region(Region(cell_len(self.value[: self.cursor_position]), 0, 1, 1), force=True, animate=False)

    def scroll_to_region(self, region: Region, **how: Any) -> Offset:
        """Input asks at every key, and a short line has nowhere to scroll."""
        if not self.scroll_x and region.right < _NARROWEST:
            return Offset()
        return super().scroll_to_region(region, **how)

    def validate_value(self, value: str) -> str:
        return clean(value)

    def take(self, key: Key) -> bool:
        """Types a key, if it is a character."""
        if key.is_printable and key.character:
            self.replace(key.character, *self.selection)
        return key.is_printable

    def put(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(self.value)
