"""Released helpers for drawing, whose work Textual now does."""

from collections.abc import Sequence

from rich.console import Console
from rich.theme import Theme
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.widget import Widget

from screens.draw import colours


def pen(palette: colours.Palette, dark: bool) -> Console:
    return Console(theme=Theme(colours._styles(palette, dark), inherit=False))


def filtered(widget: Widget, strips: list[Strip]) -> list[Strip]:
    for each in widget.get_line_filters() if widget.app.no_color else ():
        strips = [strip.apply_filter(each, Color.from_rich_color(widget.rich_style.bgcolor)) for strip in strips]
    return strips


def prepare(self: Widget, lines: Sequence[Content]) -> None:
    """Lines need no preparing."""
