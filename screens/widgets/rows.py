"""A list that draws only the rows in view, so its length costs nothing."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from screens.draw import styled
from screens.widgets.canvas import strip_of

T = TypeVar("T")


def headed(groups: Mapping[str, Sequence[T]]) -> list[T | str]:
    """Each group that has anything in it, under its name if it has one."""
    items: list[T | str] = []
    for name, group in groups.items():
        items += [name, *group] if name and group else group
    return items


def margin(width: int, measure: int) -> int:
    """The room on either side of a centred column."""
    return max(width - measure, 0) // 2


class Moved(Message):
    """The cursor is on another row."""


class Chosen(Message):
    """Enter, or a click, on the cursor's row."""

    def __init__(self, rows: object) -> None:
        super().__init__()
        self.rows = rows


class Rows(ScrollView, Generic[T], can_focus=True, inherit_bindings=False):
    """Items that are plain strings are headings, which the cursor passes over."""

    ALLOW_SELECT = False
    measure = 0  # if set, rows are no wider than this, and stand in the middle
    BINDINGS = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("pageup", "move(-12)", show=False),
        Binding("pagedown", "move(12)", show=False),
        Binding("home", "move(-9999999)", show=False),
        Binding("end", "move(9999999)", show=False),
        Binding("enter", "choose", show=False),
    ]

    def __init__(self, draw: Callable[[T, int], Content], *, one_click: bool = False) -> None:
        super().__init__()
        self.draw, self.one_click = draw, one_click
        self.items: Sequence[T | str] = ()
        self.cursor = 0

    @property
    def current(self) -> T | None:
        item = self.items[self.cursor] if self.cursor < len(self.items) else None
        return None if isinstance(item, str) else item

    @property
    def text(self) -> str:
        return "\n".join(self._row(at, 200).plain.rstrip() for at in range(len(self.items)))

    def fill(self, items: Sequence[T | str], cursor: int | None = None) -> None:
        self.items = items
        self.virtual_size = Size(0, len(items))
        self._go(self.cursor if cursor is None else cursor, 1)
        self.call_after_refresh(self._follow)

    def action_move(self, step: int) -> None:
        self._go(self.cursor + step, 1 if step > 0 else -1)

    def action_choose(self) -> None:
        if self.current is not None:
            self.post_message(Chosen(self))

    def render_line(self, y: int) -> Strip:
        at, width = y + self.scroll_offset.y, self.scrollable_content_region.width
        side = margin(self.size.width, self.measure) if self.measure else 0
        row = self._row(at, min(width - side, self.measure or width)) if at < len(self.items) else Content()
        return strip_of(self, styled.line(" " * side, row), width)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        at = offset.y + self.scroll_offset.y if offset else len(self.items)
        if at < len(self.items) and not isinstance(self.items[at], str):
            again = at == self.cursor
            self._go(at, 1)
            if again or self.one_click:
                self.action_choose()

    def on_resize(self) -> None:
        self._follow()

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def _row(self, at: int, width: int) -> Content:
        item = self.items[at]
        if isinstance(item, str):
            return styled.line(" ", styled.rule(item, width - 2, "dim")) if item else Content()
        row = styled.fit(styled.line(" ", self.draw(item, width - 2)), width)
        if at == self.cursor:
            return row.stylize("cursor" if self.has_focus or not self.can_focus else "resting")
        return row

    def _go(self, at: int, way: int) -> None:
        count = len(self.items)
        at = max(min(at, count - 1), 0)
        onward = (range(at, count), range(at, -1, -1))[::way] if count else ()
        self.cursor = next((n for rows in onward for n in rows if not isinstance(self.items[n], str)), 0)
        self._follow()
        self.refresh()
        self.post_message(Moved())

    def _follow(self) -> None:
        self.scroll_to_region(Region(0, max(self.cursor - 2, 0), 1, 5), animate=False, force=True, immediate=True)
