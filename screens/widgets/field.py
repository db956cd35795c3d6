"""A one-line input that control characters can't get into."""

from rich.cells import cell_len
from textual.events import Key
from textual.geometry import Region
from textual.widgets import Input

from rules.base.text import clean

_LEFT_TO_THE_SCREEN = ("submit", "scroll_up", "scroll_down", "page_up", "page_down")


class Field(Input):
    """Enter, ↑, ↓ and the page keys run its screen's bindings."""

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(clean(value), clean(placeholder and f" {placeholder}"), compact=True, select_on_focus=False)
        self.cursor_blink = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in _LEFT_TO_THE_SCREEN

    async def on_key(self, event: Key) -> None:
        """Runs a key's binding now. If it bubbled up to the app, later letters could overtake Backspace or Enter."""
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if bound and await self.app.run_action(bound.binding.action, bound.node):
            event.stop()

    def on_resize(self) -> None:
        """A long value that it starts with would otherwise leave the cursor out of sight."""
        self.scroll_to_region(Region(cell_len(self.value[: self.cursor_position]), 0, 1, 1), force=True, animate=False)

    def validate_value(self, value: str) -> str:
        return clean(value)

    def put(self, value: str) -> None:
        self.value = value
        self.cursor_position = len(self.value)
