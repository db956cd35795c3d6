"""The yardstick: a bare Textual app that echoes a line."""

from textual.app import App, ComposeResult
from textual.widgets import Input, Static


class Bare(App[None]):
    def compose(self) -> ComposeResult:
        yield Static("Ready", markup=False)
        yield Input()

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False
        self.animation_level = "none"  # or clearing a long line would be timed with its scroll

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.query_one(Static).update(event.value)
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
