"""What stands beside the game's own parts: the warnings, the open threads and the prep."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from textual.content import Content

from campaign.prose.chronicle import chronicle_of
from screens.board.look import Look, View
from screens.draw import styled

_NUMBER = re.compile(r"\(([A-Z]\d+)\)")  # how a thread names a promise or a Rumour


def threads_and_prep(
    view: View[Any], look: Look, prep: Callable[[int, int], list[Content]], in_view: Sequence[Content]
) -> list[Content]:
    """To go under a column, without what the rows `in_view` tell. Each section has a blank row and a title."""
    width = view.width
    notes = prep(width, max((view.height - 2) * 2 // 3, 1)) if view.height >= 3 else []
    room = view.height - (len(notes) + 2 if notes else 0) - 2
    sections = {"Open threads": _threads(view, look, in_view, room) if room > 0 else [], "Prep": notes}
    return [
        row for title, body in sections.items() if body for row in (Content(), styled.rule(title, width, "dim"), *body)
    ]


def warnings(cautions: Sequence[str], width: int, height: int) -> list[Content]:
    """A row for each, while rows last. Help has them all."""
    rows = []
    for at, caution in enumerate(cautions[:height], 1):
        more = f"  +{len(cautions) - at} in Help" if at == height < len(cautions) else ""
        said = styled.prose(f"{caution}.", "dim").truncate(width - len(more) - 2, ellipsis=True)
        rows.append(styled.line(("! ", "warn"), said, (more, "dim")).stylize("!do app.go('help')"))
    return rows


def _threads(view: View[Any], look: Look, in_view: Sequence[Content], room: int) -> list[Content]:
    """As many as fit whole, each cut to three rows."""
    width, rows = view.width, list[Content]()
    threads = chronicle_of(view.game).threads(view.state, view.words)
    if view.state.in_session and view.game.where(view.state)[0]:
        threads = threads[1:]  # the first is the chapter in play, which the rest of the screen shows
    labels = {row.plain.lstrip().partition(" ")[0] for row in in_view}
    for text in threads:
        drawn = text.startswith(look.drawn_threads) or text.endswith(look.drawn_endings)
        if drawn or ((number := _NUMBER.search(text)) and number[1] in labels):
            continue
        item = styled.clipped(styled.wrap(styled.prose(styled.cut(text, 4 * width)), width, ("· ", "dim")), 3, width)
        if len(rows) + len(item) > room:
            break
        rows += item
    return rows
