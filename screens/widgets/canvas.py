"""A widget that shows lines of text, and repaints only those that changed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from screens import ink

if TYPE_CHECKING:
    from screens.shell import Shell


class Acted(Message):
    """A piece of text with an action was clicked."""

    def __init__(self, action: str) -> None:
        super().__init__()
        self.verb, _, self.rest = action.partition(" ")


def strip_of(widget: Widget, text: Text, width: int) -> Strip:
    plain = Text(text.plain, end="", spans=[span for span in text.spans if not str(span.style).startswith("!")])
    base = widget.rich_style
    return Strip(plain.render(cast("Shell", widget.app).pen)).apply_style(base).adjust_cell_length(width, base)


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self.draw = draw
        self.lines: Sequence[Text] = ()

    @property
    def text(self) -> str:
        return "\n".join(row.plain.rstrip() for row in self.lines)

    def redraw(self) -> None:
        width, height = self.size
        if width:
            before, self.lines = self.lines, self.draw(width, height)
            rows = range(max(len(before), len(self.lines)))
            if changed := [Region(0, y, width, 1) for y in rows if before[y : y + 1] != self.lines[y : y + 1]]:
                self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        return strip_of(self, self.lines[y] if y < len(self.lines) else Text(), self.size.width)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and at.y < len(self.lines) and (action := ink.action_at(self.lines[at.y], at.x)):
            self.post_message(Acted(action))
