"""A multi-line input for Markdown, which completes the name in a [[link]]."""

import re
from collections.abc import Callable, Sequence

from rich.text import Text
from textual.events import Key
from textual.message import Message
from textual.widgets.text_area import Edit, EditResult

from rules.base.refusal import Choice
from screens.widgets.choices import narrowed
from screens.widgets.editor import Editor

_OPEN_LINK = re.compile(r"\[\[([^\[\]|]*)$")
_HIGHLIGHTS = {
    r"^#{1,6} .*|\*\*[^*]+\*\*": "bold",
    r"(?<![*\\])\*[^*\s][^*]*\*(?!\*)": "italic",
    r"\[\[[^\[\]]+\]\]": "underline",
    r"^[ >]*(?:[-*+]|\d+[.)]|>)(?= )|^```.*": "dim",
}


class MarkdownEditor(Editor):
    holds_keys = True  # the app sends it no key while it is busy with the one before

    class Offered(Message):
        """The mark has moved to another name."""

    def __init__(self, text: str, names: Callable[[], Sequence[str]]) -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)
        self.cursor_blink, self.names, self.marked = False, names, 0

    def offered(self) -> list[str]:
        """The names that could finish the link at the cursor."""
        row, column = self.cursor_location
        begun = _OPEN_LINK.search(self.document[row][max(column - 200, 0) : column])
        if not begun or re.match(r"[^\[\]]+\]\]", self.document[row][column:]):
            return []
        return [each.word for each in narrowed([Choice(name) for name in self.names()], begun[1])]

    def edit(self, edit: Edit) -> EditResult:
        edit.text, self.marked = edit.text.expandtabs(4), 0  # a pasted list may be nested with tabs
        return super().edit(edit)

    def get_line(self, line_index: int) -> Text:
        line = super().get_line(line_index)
        for pattern, style in _HIGHLIGHTS.items():
            line.highlight_regex(pattern, style)
        return line

    async def on_key(self, event: Key) -> None:
        """Runs a key's binding now. If it bubbled up to the app, later letters could overtake it."""
        if event.key in ("tab", "enter", "up", "down") and (names := self.offered()):
            event.stop().prevent_default()
            if event.key in ("tab", "enter"):
                self._complete(names[self.marked % len(names)])
            else:
                self.marked = (self.marked + (1 if event.key == "down" else -1)) % len(names)
                self.post_message(self.Offered())
            return
        bound = None if event.is_printable else self.screen.active_bindings.get(event.key)
        if bound and await self.app.run_action(bound.binding.action, bound.node):
            event.stop().prevent_default()

    def _complete(self, name: str) -> None:
        row, column = self.cursor_location
        text = self.document[row]
        end = column + 2 * text.startswith("]]", column)
        done = self.replace(f"[[{name}]]", (row, text.rindex("[[", 0, column)), (row, end))
        self.move_cursor(done.end_location)
