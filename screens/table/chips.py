"""The row of things to pick."""

from textual.content import Content

from screens.draw import styled
from screens.table.draft import Draft


def draw(draft: Draft, picked: int | None, width: int, height: int) -> list[Content]:
    """The page of chips that holds the picked one."""
    asks = "" if draft.offers == "steps" else styled.cut(draft.asks.replace("`", ""), 34)
    lead = styled.line(("  ↓" if draft.chips else "   ", "heading"), (f" {asks}:" if asks else "", "aside"))
    rows, used, start = [[lead]], lead.cell_length, 0
    for at, chip in enumerate(draft.chips):
        mark, style = ("▸", "cursor") if at == picked else (" ", "dim" if picked is None else "")
        dot = "·" if at + 1 < len(draft.chips) else ""
        text = styled.line((f"{mark}{_shortened(chip.label)} ", style, f"!chip {at}"), (dot, "frame"))
        last_row = len(rows) == height  # which keeps room for the › that turns the page
        if used + text.cell_length > (width - 3 if last_row else width):
            if not last_row:
                rows.append([styled.line(" ")])
            elif picked is None or picked < at or picked >= len(draft.chips):
                rows[-1].append(styled.line((" › ", "heading", f"!turn {at}")))
                break
            else:
                rows, start = [[styled.line((" ‹ ", "heading", f"!turn {start}"))]], at
            used = rows[-1][0].cell_length
        rows[-1].append(text)
        used += text.cell_length
    return [styled.line(*row) for row in rows]


def _shortened(label: str) -> str:
    """Cuts a long name first, since the words after it say what the chip does."""
    name, owns, what = label.rpartition("'s ")
    return styled.cut(name, max(27 - len(what), 12)) + owns + styled.cut(what, 15) if owns else styled.cut(label, 30)
