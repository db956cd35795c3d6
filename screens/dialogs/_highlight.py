"""A search's hit, as a row."""

from textual.content import Content

from campaign.read._search import highlights
from screens.draw import styled


def highlighted(text: str, words: str, style: str, width: int) -> Content:
    """With its matches marked, and starting late enough that the first is in view."""
    spans = highlights(text, words)
    lit = styled.line((text, style))
    for start, end in spans:
        lit = lit.stylize("hit", start, end)
    first = min(spans, default=(0, 0))
    start = text.rfind(" ", 0, max(min(first[0] - width // 4, len(text) - width + 8), 0)) + 1
    return styled.line("… ", lit[start:]) if first[1] > width and start else lit
