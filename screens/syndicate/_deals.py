"""Open promises, and lies."""

from textual.content import Content

from rules.base.spans import one_line
from rules.syndicate.state import Promise, Syndicate
from screens.board.look import View
from screens.draw.styled import cut, fit, line, spread


def label(deal: Promise) -> Content:
    return line((f"P{deal.number} lie ", "bad") if deal.broken else (f"P{deal.number} ", "accent"))


def terms(view: View[Syndicate], deal: Promise, seen_by: int = 0) -> Content:
    """Its parties and its text. Under one party's name, only the other is named."""
    parties = " & ".join(cut(view.words.name(who), 14) for who in deal.parties if who != seen_by)
    text = one_line(view.words.text(deal.text))
    return line((f"{'with ' if seen_by else ''}{parties}{': ' if text else ''}", "dim"), text)


def in_brief(view: View[Syndicate], width: int, room: int) -> list[Content]:
    """A row for each, the latest first."""
    deals = view.state.promises[::-1]
    rows = [fit(line(label(deal), terms(view, deal)), width).rstrip() for deal in deals[: max(room, 0)]]
    if rows and len(deals) > room:
        rows[-1] = spread(rows[-1], line((f"  +{len(deals) - room} more", "dim", "!do app.go('overview')")), width)
    return rows
