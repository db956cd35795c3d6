"""Writing emphasis, code and labelled links as Markdown, so that they read back as they were."""

import re
from collections.abc import Callable, Sequence

from campaign.formats.inline import Run
from rules.base.spans import Style

_MARKS = {"address": "", "struck": "~~", "strong": "**", "emphasis": "*"}


def nested(runs: Sequence[Run], write: Callable[[Run], str], address: Callable[[str], str], done: str = "") -> str:
    """The style that reaches furthest goes outside. `done` names those that stand around all of the runs already."""
    pieces, marked, at = [""], False, 0
    while at < len(runs):
        style = runs[at].style
        reach = {name: _reach(runs, at, name) for name in _MARKS if getattr(style, name) and name not in done}
        name = max(reach, key=reach.__getitem__, default="")
        if name:
            inside = nested(runs[at : reach[name]], write, address, f"{done} {name}")
            piece = _around(inside, _MARKS[name]) if _MARKS[name] else f"[{inside}]({address(style.address)})"
        else:
            piece = write(runs[at])
        if piece.startswith("["):
            pieces[-1] = re.sub("!$", r"\\!", pieces[-1])  # or it would be an image
        # A mark between a letter and punctuation doesn't count, so there the letter is written as its code.
        if _MARKS.get(name) and pieces[-1][-1:].isalnum() and re.match(r"[*~]+[^\w\s*~]|\*+~|~+\*", piece):
            pieces[-1] = f"{pieces[-1][:-1]}&#{ord(pieces[-1][-1])};"
        if marked and piece[:1].isalnum() and re.match(r"[*~]+[^\w\s*~]|\*+~|~+\*", pieces[-1][::-1]):
            piece = f"&#{ord(piece[0])};{piece[1:]}"
        pieces.append(piece)
        marked, at = bool(_MARKS.get(name)), reach.get(name, at + 1)
    return "".join(pieces)


def code(text: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    pad = " " if text.strip("`") != text or (text.strip() and text[0] == text[-1] == " ") else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def _reach(runs: Sequence[Run], start: int, name: str) -> int:
    field = Style._fields.index(name)
    return next((at for at in range(start, len(runs)) if runs[at].style[field] != runs[start].style[field]), len(runs))


def _around(text: str, mark: str) -> str:
    """A mark must touch a word, so spaces stay outside."""
    words = text.strip()
    return text.replace(words, f"{mark}{words}{mark}", 1) if words else text
