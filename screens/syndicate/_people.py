"""The left column of a wide Table: each man, who plays him, what he holds, and his promises."""

from textual.content import Content

from rules.model.state import Seat
from rules.syndicate import players
from rules.syndicate.state import CARDS, PILE, Boss, Player, Syndicate
from screens.board.look import View
from screens.draw.styled import clipped, cut, fit, line, spread, wrap
from screens.syndicate import _counts, _deals
from screens.syndicate.board import _boss_fields, _is_up

_FULL, _SHORT, _CARDS, _PACKED = range(4)


def people(view: View[Syndicate]) -> list[Content]:
    """With as much about each as there are rows for."""
    if not view.state.boss:
        return [line(("Nobody is seated yet.", "aside"))]
    seats = sorted(view.state.seats, key=lambda seat: seat.person != view.state.boss_person)
    for detail in (_FULL, _SHORT, _CARDS, _PACKED):
        gap = [] if detail == _PACKED else [line()]
        rows = [row for seat in seats for row in (*gap, *_person(view, seat, detail))][len(gap) :]
        if len(rows) <= view.height:
            return rows
    return [*rows[: view.height - 1], line(("  The Roster has the rest.", "dim"))]


def _person(view: View[Syndicate], seat: Seat, detail: int) -> list[Content]:
    state, width, person = view.state, view.width, view.words.name(seat.person)
    if not (man := state.holder(seat.character)):
        return [line("  ", (f"{cut(person, width - 21)} needs a new player", "warn"))]
    up, boss = _is_up(state, seat), isinstance(man, Boss)
    played = line((f" {cut(person, width // 3)}{', away' if seat.away else ''}", "dim"))
    title = (", the boss" if boss else "", "dim")
    style = "dim" if seat.away else "heading" if up else "strong"
    name = view.name(man.who, width - played.cell_length - len(title[0]) - 2, style)
    rows = []
    if detail <= _SHORT:
        sheet = players.sheet_of(state, man.who)
        taste = "taste unknown" if sheet.taste == "unknown" else f"likes {sheet.taste}"
        about = f"{sheet.specialty or 'no specialty'} · {taste}"
        rows.append(line((cut(about, width - 2), "aside")))
    rows += _holdings(view, man, width - 2, packed=detail >= _CARDS)
    deals = [deal for deal in reversed(state.promises) if man.who in deal.parties] if detail <= _SHORT else []
    for deal in deals[:3]:
        said = wrap(line(_deals.label(deal), _deals.terms(view, deal, man.who)), width - 2)
        rows += clipped(said, 2 if detail == _FULL else 1, width - 2)
    if len(deals) > 3:
        rows.append(line((f"+{len(deals) - 3} more", "dim", "!do app.go('overview')")))
    head = spread(line(("▸ " if up else "  ", "heading"), name, title), played, width)
    return [head, *(line("  ", row) for row in rows)]


def _holdings(view: View[Syndicate], man: Player | Boss, width: int, *, packed: bool) -> list[Content]:
    """Two to a row. When `packed`, only what he holds, and as many to a row as fit."""
    if isinstance(man, Boss):
        fields = _boss_fields(view, man)
    else:
        every = (*CARDS, *PILE, "presence", "tails")
        fields = [f for f in every if (f in CARDS and not packed) or _counts.matters(view, man, f)]
    if packed:
        rows: list[Content] = []
        for cell in (line((f"{f.capitalize()} ", "dim"), _counts.held(view, man, f, 3)) for f in fields):
            fits = rows and rows[-1].cell_length + cell.cell_length + 2 <= width
            rows = [*rows[:-1], line(rows[-1], "  ", cell)] if fits else [*rows, cell]
        return rows or [line(("No cards", "dim"))]
    half = width // 2
    cells = [
        fit(line(fit((f.capitalize(), "dim"), 9), _counts.held(view, man, f, max(half - 13, 2))), half) for f in fields
    ]
    return [line(*cells[at : at + 2]) for at in range(0, len(cells), 2)]
