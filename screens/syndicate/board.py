"""The syndicate's board: everyone's cards, the angles left, and the promises and lies."""

from textual.content import Content

from rules.model.state import Seat
from rules.syndicate.state import CARDS, PILE, Boss, Syndicate
from screens.board.look import View
from screens.draw.styled import beside, cut, fit, line
from screens.syndicate import _counts, _deals, story

_PASSING = (*PILE, "presence", "tails")  # columns that show only while someone has any
_TALL = 20
_BOSS = 18  # the width of his column


def board(view: View[Syndicate]) -> list[Content]:
    state, boss = view.state, view.state.boss
    if not boss:
        return [line("  ", ("Nobody is seated yet.", "aside"))]
    seats = [seat for seat in state.seats if seat.person != state.boss_person]
    standing = [] if view.side_by_side else [line("  ", row) for row in story._standing(view, view.width - 2)]
    side, room = _boss_column(view, boss), view.height - len(standing) - bool(state.promises)
    columns = _columns(view)
    left = view.width - _BOSS - 1 - sum(columns.values())  # for the names, with the boss beside them
    least = max((view.name(seat.character, 11).cell_length + 3 for seat in seats), default=0)
    wanted = max([16, *(_called(view, seat, 30).cell_length + 2 for seat in seats if seat.character)])
    if left >= least and len(side) <= min(room, len(seats) + 2) and len(seats) < room:
        players = _players(view, seats, min(wanted, left), columns)
        rows = beside(players, min(view.width - _BOSS, max(players[0].cell_length + 2, 64)), side)
    else:
        head, *players = _players(view, seats, max(min(wanted, left + _BOSS + 1), 9), columns)
        rows = [_boss_row(view, boss), head, *_around_active_row(players, max(room - 2, 2))]
    spare = view.height - len(rows) - len(standing)
    deals = _deals.in_brief(view, view.width - 3, min(spare, 1 if view.height < _TALL else 3))
    below = [*standing, *(line("  ", row) for row in deals)]
    gap = [line()] if below and view.height >= _TALL and spare > len(deals) else []
    return [row.rstrip().truncate(view.width, ellipsis=True) for row in (*rows, *gap, *below)][: view.height]


def caption(view: View[Syndicate]) -> list[Content]:
    """The angles left or the rope, and the latest promises."""
    width = view.width - 2
    return [line(" ", row) for row in (*story._standing(view, width), *_deals.in_brief(view, width, 2))]


def _is_up(state: Syndicate, seat: Seat) -> bool:
    return seat.character == state.story.principal if state.story else seat.person == state.turn


def _up(state: Syndicate) -> str:
    return next((str(seat.character) for seat in state.seats if _is_up(state, seat) and not state.over), "")


def _called(view: View[Syndicate], seat: Seat, width: int) -> Content:
    """His name, and who plays him if that fits."""
    up = _is_up(view.state, seat)
    name = view.name(
        seat.character, width - (8 if seat.away else 3), "dim" if seat.away else "heading" if up else "strong"
    )
    person = line((f" {'away' if seat.away else view.words.name(seat.person)}", "dim"))
    fits = name.cell_length + person.cell_length <= width - 3
    return line(("▸ " if up else "  ", "heading"), name, person if fits else "")


def _columns(view: View[Syndicate]) -> dict[str, int]:
    """The counts to show, each with its width."""
    seated = view.state.seated
    fields = [*CARDS, *(field for field in _PASSING if any(_counts.matters(view, man, field) for man in seated))]
    return {field: max(9 if view.width >= 100 else 8 if field in CARDS else 7, len(field) + 2) for field in fields}


def _players(view: View[Syndicate], seats: list[Seat], name: int, columns: dict[str, int]) -> list[Content]:
    """The labels, then a row for each seat."""
    rows = [line(" " * name, ("".join(field.capitalize().ljust(size) for field, size in columns.items()), "dim"))]
    for seat in seats:
        if player := view.state.player(seat.character):
            cells = (fit(_counts.held(view, player, field, size - 4), size) for field, size in columns.items())
            rows.append(line(fit(_called(view, seat, name), name), *cells))
        else:
            rows.append(line("  ", (f"{cut(view.words.name(seat.person), 16)} needs a new player", "warn")))
    return rows


def _boss_fields(view: View[Syndicate], boss: Boss) -> list[str]:
    return ["wine", *(field for field in ("promises", "lies", *PILE) if _counts.matters(view, boss, field))]


def _boss_name(view: View[Syndicate], boss: Boss, width: int) -> Content:
    away = view.state.is_away(boss.who)
    name = view.name(boss.who, width - 5 if away else width, "dim" if away else "strong")
    person = line((f" {'away' if away else view.words.name(view.state.boss_person)}", "dim"))
    return line(name, person if name.cell_length + person.cell_length <= width else "")


def _boss_column(view: View[Syndicate], boss: Boss) -> list[Content]:
    cards = (line(fit((f.capitalize(), "dim"), 9), _counts.held(view, boss, f, 6)) for f in _boss_fields(view, boss))
    return [line(fit(("Boss", "dim"), 9), _boss_name(view, boss, _BOSS - 9)), *cards]


def _boss_row(view: View[Syndicate], boss: Boss) -> Content:
    fields = _boss_fields(view, boss)
    most = 7 if len(fields) < 4 else 2
    cards = line(*(line((f"  {f.capitalize()} ", "dim"), _counts.held(view, boss, f, most)) for f in fields))
    return line(("  Boss ", "dim"), _boss_name(view, boss, max(min(view.width - cards.cell_length - 7, 28), 6)), cards)


def _around_active_row(rows: list[Content], room: int) -> list[Content]:
    if len(rows) <= room:
        return rows
    at = next((n for n, row in enumerate(rows) if row.plain.startswith("▸")), 0)
    start = min(max(at - (room > 2), 0), len(rows) - room + 1)
    return [*rows[start : start + room - 1], line((f"  and {len(rows) - room + 1} more, in the Roster", "dim"))]
