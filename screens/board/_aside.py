"""The column beside the record: the matter at hand, the warnings, the open threads and the prep."""

from collections.abc import Callable, Sequence
from typing import Any

from textual.content import Content

from campaign.prose.chronicle import chronicle_of
from screens.board.look import Look, View
from screens.draw import styled

_HELP = "!do app.go('help')"


def column(
    view: View[Any], look: Look, cautions: Sequence[str], prep: Callable[[int, int], list[Content]]
) -> list[Content]:
    width, height = view.width, view.height
    rows = look.matter(view)[:height]

    def add(title: str, body: list[Content], room: int) -> None:
        head = [Content()] if rows else []
        if body and room >= len(head) + 2:
            rows.extend([*head, styled.rule(title, width, "dim"), *styled.clipped(body, room - len(head) - 1, width)])

    add("Watch for", _items(cautions, ("! ", "warn"), width, height), height - len(rows))
    notes = prep(width, (height - len(rows)) // 2)
    room = height - len(rows) - (len(notes) + 2 if notes else 0)
    if room >= 3:
        threads = chronicle_of(view.game).threads(view.state, view.words)
        if view.state.in_session and view.game.where(view.state)[0]:
            threads = threads[1:]  # the first is the chapter in play, which is all around it
        add("Open threads", _items(threads, ("· ", "dim"), width, room), room)
    add("Prep", notes, height - len(rows))
    return rows


def warning_row(cautions: Sequence[str], width: int) -> Content:
    """The first warning. Help has them all."""
    more = f"  +{len(cautions) - 1} in Help" if len(cautions) > 1 else ""
    first = styled.cut(f"{cautions[0]}.", width - len(more) - 5)
    return styled.line(("  ! ", "warn"), styled.prose(first, "dim"), (more, "dim")).stylize(_HELP)


def _items(texts: Sequence[str], mark: styled.Part, width: int, room: int) -> list[Content]:
    rows: list[Content] = []
    for text in texts:
        if len(rows) > room:
            break
        rows += styled.clipped(styled.wrap(styled.prose(styled.cut(text, 4 * width)), width, mark), 3, width)
    return rows
