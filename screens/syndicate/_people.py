"""The left column of a wide Table: each man, who plays him, what he holds, and his promises."""

from typing import NamedTuple

from textual.content import Content

from rules.base.spans import one_line
from rules.model.state import Id, Seat
from rules.syndicate import players
from rules.syndicate.state import CARDS, Boss, Promise, Syndicate
from screens.board.look import View
from screens.draw.styled import beside, clipped, cut, line, spread, wrap
from screens.syndicate import _counts, _deals
from screens.syndicate.board import _PASSING, _boss_fields, _is_up

_DEALS = 3  # the most under one man


class Detail(NamedTuple):
    deal_rows: int
    grid: bool = False  # every card in its place, and not only those that he holds
    about: bool = True
    gap: bool = True


_DETAILS = (
    Detail(2, grid=True),
    Detail(1, grid=True),
    Detail(1),
    Detail(0),
    Detail(0, about=False),
    Detail(0, about=False, gap=False),
)


class Person(NamedTuple):
    head: Content
    about: list[Content]
    counts: list[tuple[str, Content, bool]]  # a label, its pips, and whether he has any
    deals: list[Content]
    more: int = 0  # the deals that are left out

    def rows(self, detail: Detail, width: int) -> list[Content]:
        """Those under his name."""
        rows = [*(self.about if detail.about else ()), *(self._grid if detail.grid else self._packed)(width)]
        for deal in self.deals if detail.deal_rows else ():
            rows += clipped(wrap(deal.truncate(3 * width), width), detail.deal_rows, width)
        if detail.deal_rows and self.more:
            rows.append(line((f"+{self.more} more", "dim", "!do app.go('overview')")))
        return rows

    def least_height(self, detail: Detail, width: int) -> int:
        """Enough to rule a layout out without drawing it."""
        counts = (len(self.counts) + 1) // 2 if detail.grid else bool(self.counts)
        deals = sum(min(1 if deal.cell_length <= width else 2, detail.deal_rows) for deal in self.deals)
        deals += 1 if detail.deal_rows and self.more else 0
        return 1 + detail.gap + (len(self.about) if detail.about else 0) + counts + deals

    def _grid(self, width: int) -> list[Content]:
        cells = [line((label.ljust(9), "dim"), pips) for label, pips, _ in self.counts]
        return beside(cells[::2], width // 2, cells[1::2])

    def _packed(self, width: int) -> list[Content]:
        rows: list[Content] = []
        for cell in (line((f"{label} ", "dim"), pips) for label, pips, held in self.counts if held):
            fits = rows and rows[-1].cell_length + cell.cell_length + 2 <= width
            rows = [*rows[:-1], line(rows[-1], "  ", cell)] if fits else [*rows, cell]
        return rows or [line(("No cards", "dim"))] if self.counts else []


def people(view: View[Syndicate]) -> list[Content]:
    """With as much about each as there are rows for."""
    if not view.state.boss:
        return [line("  ", ("Nobody is seated yet.", "aside"))]
    seats = sorted(view.state.seats, key=lambda seat: seat.person != view.state.boss_person)
    men = [_person(view, seat) for seat in seats]
    for detail in _DETAILS:
        if detail.gap and sum(man.least_height(detail, view.width - 2) for man in men) > view.height + 1:
            continue
        gap = [line()] if detail.gap else []
        parts = ((*gap, man.head, *(line("  ", row) for row in man.rows(detail, view.width - 2))) for man in men)
        rows = [row.truncate(view.width, ellipsis=True) for part in parts for row in part][len(gap) :]
        if len(rows) <= view.height:
            return rows
    return [*rows[: view.height - 1], line(("  The Roster has the rest.", "dim"))]


def _listed_under(state: Syndicate, deal: Promise) -> Id:
    """The first of its parties who is still at the table."""
    return next(filter(state.holder, deal.parties), 0)


def _person(view: View[Syndicate], seat: Seat) -> Person:
    state, width, person = view.state, view.width, view.words.name(seat.person)
    if not (man := state.holder(seat.character)):
        return Person(line("  ", (f"{cut(person, width - 21)} needs a new player", "warn")), [], [], [])
    up, title = _is_up(state, seat), ", the boss" if isinstance(man, Boss) else ""
    played = line((f" {cut(person, width // 3)}{', away' if seat.away else ''}", "dim"))
    style = "dim" if seat.away else "heading" if up else "strong"
    name = view.name(man.who, width - played.cell_length - len(title) - 2, style)
    sheet = players.sheet_of(state, man.who)
    taste = "taste unknown" if sheet.taste == "unknown" else f"likes {sheet.taste}"
    passing = (field for field in _PASSING if _counts.matters(view, man, field))
    fields = _boss_fields(view, man) if isinstance(man, Boss) else [*CARDS, *passing]
    most = max(width // 2 - 15, 2)
    deals = [deal for deal in reversed(state.promises) if _listed_under(state, deal) == man.who]
    return Person(
        spread(line(("▸ " if up else "  ", "heading"), name, (title, "dim")), played, width),
        [line((f"{one_line(sheet.specialty) or 'no specialty'} · {taste}", "aside"))],
        [(f.capitalize(), _counts.held(view, man, f, most), _counts.matters(view, man, f)) for f in fields],
        [line(_deals.label(deal), _deals.terms(view, deal, man.who)) for deal in deals[:_DEALS]],
        max(len(deals) - _DEALS, 0),
    )
