"""A line of leaders, for a game's set piece: the present one on a plaque, and all of them as a chain."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from textual.content import Content

from rules.model.state import Id
from screens.board.look import View
from screens.draw.styled import DOUBLE, ROUND, box, centred, cut, fit, line, right

_SHORTEST = 9  # cells in a link
_NAME = 32  # the most of a name that a link makes room for
_STRIDE = 16  # the most cells for each story or session, so that a short history is a short chain
_DASHED = "╭╮╰╯╌╎"


class Link(NamedTuple):
    """One leader's time."""

    who: Id
    length: int | None  # unknown for a time before the record
    label: str  # that length, in words
    end: tuple[str, str] | None = None  # the sign for how it ended, and the sign's style


def heading(title: str, width: int) -> Content:
    side = "─" * ((width - len(title) - 2) // 2)
    return fit(line((side, "frame"), (f" {title} ", "dim"), (side + "─", "frame")).truncate(width), width)


def plaque(view: View[Any], who: Id, office: str, width: int, stately: bool, known_as: str = "") -> list[Content]:
    """Two rows, or seven in a frame if it is stately."""
    name = view.words.name(who)
    called = " ".join(name.upper()) if name.isascii() and len(name) <= 16 else name
    title = line(("◆  ", "accent"), (cut(called, 44), "heading", f"!dossier {who}"), ("  ◆", "accent"))
    person = f"played by {view.words.name(view.state.figure(who).person)}"
    if not stately:
        return [centred(title, width), centred((f"{office}, {person}", "dim"), width)]
    texts = [
        line(),
        title,
        line((office, "quote")),
        line((" · ".join(filter(None, (known_as, person))), "dim")),
        line(),
    ]
    inner = min(max(56, *(text.cell_length + 8 for text in texts)), width - 4)
    return [centred(row, width) for row in box("", [centred(text, inner) for text in texts], inner + 4, 7, DOUBLE)]


def link_widths(lengths: list[int], width: int, least: Sequence[int] = ()) -> list[int]:
    """In proportion to the lengths, except that none is shorter than its `least`. They fill the width."""
    if not any(lengths):
        lengths = [1] * len(lengths)
    widths = list(least) or [_SHORTEST] * len(lengths)
    for _ in range(width - sum(widths)):
        widths[max(range(len(widths)), key=lambda at: lengths[at] / widths[at])] += 1
    return widths


def chain(view: View[Any], links: Sequence[Link], width: int, stately: bool) -> list[Content]:
    """The latest that fit."""
    shown = links[-max(width // (_SHORTEST + 6), 1) :]
    least = [max(view.name(link.who, _NAME).cell_length + 6, len(link.label), _SHORTEST) for link in shown]
    while len(shown) > 1 and sum(least) + len(shown) - 1 + len(_more(len(links) - len(shown))) > width:
        shown, least = shown[1:], least[1:]
    earlier = len(links) - len(shown)
    lead, lengths = len(_more(earlier)), [link.length or 0 for link in shown]
    room = width - lead - (len(shown) - 1) if len(links) > 1 else width // 2
    wanted = sum(max(each, _STRIDE * max(length, 1)) for each, length in zip(least, lengths, strict=True))
    sizes = link_widths(lengths, min(room, wanted), least)
    height = 5 if stately else 3
    rows = [line(" " * lead)] * (height + 1)
    if earlier:
        rows[height // 2] = right(("╍╍━━", "dim"), lead)
        rows[height] = line((_more(earlier), "dim"))
    for at, (link, size) in enumerate(zip(shown, sizes, strict=True), earlier):
        drawn = _link(view, link, size, height, joined=at > 0)
        rows = [line(row, part) for row, part in zip(rows, drawn, strict=True)]
    return [centred(row, width) for row in rows]


def _more(earlier: int) -> str:
    return f"{earlier} more " if earlier else ""


def _link(view: View[Any], link: Link, width: int, height: int, joined: bool) -> list[Content]:
    """A link with its length under it. One that has ended is pinned to the next, under the mark of how it ended."""
    frame = _DASHED if link.length is None else ROUND
    style = "dim" if link.end else "heading"
    name = view.name(link.who, width - 4, "strong" if link.end else "heading")
    start = ("┿━", style) if joined else (frame[5] + " ", style)
    end = ("━┿", style) if link.end else (" " + frame[5], style)
    side = [line((frame[5] + " " * (width - 2) + frame[5], style))] * ((height - 3) // 2)
    rows = [
        line((frame[0] + frame[4] * (width - 2) + frame[1], style)),
        *side,
        line(start, centred(name, width - 4), end),
        *side,
        line((frame[2] + frame[4] * (width - 2) + frame[3], style)),
        centred((link.label, "dim"), width),
    ]
    if not link.end:
        return rows
    pin = {height // 2 - 1: link.end, height // 2: ("━", "dim")}
    return [line(row, pin.get(y, " ")) for y, row in enumerate(rows)]
