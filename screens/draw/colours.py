"""Colours. Nothing depends on them alone: whatever is coloured is also marked by a sign, a word or a weight."""

from typing import NamedTuple

from textual.style import Style
from textual.theme import Theme


class Colours(NamedTuple):
    paper: str
    panel: str
    text: str
    dim: str
    frame: str
    accent: str


class Palette(NamedTuple):
    name: str
    dark: Colours
    light: Colours


LIBRARY = Palette(
    "library",
    Colours("#15171c", "#22252d", "#dfdcd3", "#94979f", "#4a4f5c", "#8fb8de"),
    Colours("#faf8f3", "#eae6db", "#25272c", "#63666e", "#b4b0a4", "#24578a"),
)
_HUES = {
    "red": ("#f08a7e", "#b02a1c"),
    "green": ("#93c98b", "#256b2a"),
    "blue": ("#86b4f0", "#1f55a8"),
    "yellow": ("#e8c468", "#805c00"),
    "purple": ("#c5a3ee", "#6d3aa8"),
    "orange": ("#f0a862", "#a34d00"),
    "pink": ("#f2a3c7", "#a82a6a"),
    "grey": ("#b8b8b8", "#606060"),
    "white": ("#f2f2f2", "#55585e"),
    "black": ("#a0a0a8", "#000000"),
}


def theme(palette: Palette, dark: bool) -> Theme:
    colours = palette.dark if dark else palette.light
    return Theme(
        f"{palette.name}-{'dark' if dark else 'light'}",
        primary=colours.accent,
        accent=colours.accent,
        foreground=colours.text,
        background=colours.paper,
        surface=colours.panel,
        panel=colours.panel,
        dark=dark,
        variables={"scrollbar": colours.frame, "scrollbar-background": colours.paper, "border-blurred": colours.frame}
        | {_variable(name): style for name, style in _styles(palette, dark).items()},
    )


def style_named(name: str | Style) -> Style:
    """A span's style in the running app's theme. A click's action has no look."""
    if isinstance(name, Style):
        return name
    return Style.null() if name.startswith("!") else Style.parse(f"${_variable(name)}")


def _variable(name: str) -> str:
    return f"style-{name.replace('.', '-')}"


def _styles(palette: Palette, dark: bool) -> dict[str, str]:
    colours = palette.dark if dark else palette.light
    hues = {name: pair[not dark] for name, pair in _HUES.items()}
    styles = {
        "dim": colours.dim,
        "frame": colours.frame,
        "accent": colours.accent,
        "heading": f"bold {colours.accent}",
        "strong": "bold",
        "aside": f"italic {colours.dim}",
        "quote": "italic",
        "emphasis": "italic",
        "struck": "strike",
        "code": f"on {colours.panel}",
        "address": "underline",
        "typed": "bold italic",
        "link": colours.accent,
        "good": hues["green"],
        "bad": hues["red"],
        "warn": hues["yellow"],
        "secret": f"italic {hues['purple']}",
        "spent": f"strike {colours.dim}",
        "changed": f"bold reverse {colours.accent}",
        "cursor": f"bold reverse {colours.accent} on {colours.paper}",
        "resting": f"bold on {colours.panel}",
        "chip": f"on {colours.panel}",
        "hit": f"bold underline {hues['yellow']}",
    }
    return styles | {f"hue.{name}": hue for name, hue in hues.items()}
