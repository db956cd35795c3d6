"""The row of things to pick."""

from textual.content import Content

from screens.draw import styled
from screens.table.draft import Draft


def draw(draft: Draft, picked: int | None, width: int, height: int) -> list[Content]:
    """The page of chips that holds the picked one."""
    asks = "" if draft.offers == "steps" else styled.cut(draft.asks.replace("`", ""), 34)
    lead = styled.line(("  ↓" if draft.chips else "   ", "heading"), (f" {asks}:" if asks else "", "aside"))
    pages: list[list[Content]] = [[lead]]
    starts, shown = [0], 0
    for at, chip in enumerate(draft.chips):
        mark, style = ("▸", "cursor") if at == picked else (" ", "dim" if picked is None else "")
        dot = "·" if at + 1 < len(draft.chips) else ""
        text = styled.line((f"{mark}{_shortened(chip.label)} ", style, f"!chip {at}"), (dot, "frame"))
        last_row = len(pages[-1]) == height  # which keeps room for the › that turns the page
        if pages[-1][-1].cell_length + text.cell_length > (width - 3 if last_row else width):
            if last_row:
                pages[-1][-1] = styled.line(pages[-1][-1], (" › ", "heading", f"!turn {at}"))
                pages.append([styled.line((" ‹ ", "heading", f"!turn {starts[-1]}"))])
                starts.append(at)
            else:
                pages[-1].append(styled.line(" "))
        pages[-1][-1] = styled.line(pages[-1][-1], text)
        shown = len(pages) - 1 if at == picked else shown
    return pages[shown]


def _shortened(label: str) -> str:
    """Cuts a long name first, since the words after it say what the chip does."""
    name, owns, what = label.rpartition("'s ")
    return styled.cut(name, max(27 - len(what), 12)) + owns + styled.cut(what, 15) if owns else styled.cut(label, 30)
