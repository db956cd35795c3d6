"""A multi-line input that control characters can't get into."""

from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from rules.base.text import clean


class Editor(TextArea):
    def edit(self, edit: Edit) -> EditResult:
        edit.text = "\n".join(map(clean, edit.text.replace("\r\n", "\n").replace("\r", "\n").split("\n")))
        return super().edit(edit)
