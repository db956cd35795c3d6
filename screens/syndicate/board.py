"""The syndicate's board: everyone's cards, the story, and the promises and lies."""

from rich.cells import cell_len
from textual.content import Content

from rules.base.text import percent
from rules.syndicate import chances, players
from rules.syndicate.state import Boss, Player, Syndicate
from screens.board.look import View
from screens.draw import styled
from screens.draw.styled import beside, box, cut, fit, line, right, spread
from screens.syndicate.story import story_panel

NARROW = {"bulge": "Bulge", "rap": "Rap", "berries": "Berry", "sticks": "Pile", "presence": "Pres", "tails": "Tail"}
TIGHT = NARROW | {"bulge": "Blg", "berries": "Ber"}
WIDE = {field: field.capitalize() for field in ("bulge", "rap", "berries", "sticks", "stones", "presence", "tails")}


def board(view: View[Syndicate]) -> list[Content]:
    side = min(max(view.width * 36 // 100, 33), 56)
    deals = _deals(view)
    outfit = _outfit(view, view.width - side - 4, view.height - (3 if deals else 2))
    title, story, foot = story_panel(view, side - 4)
    height = min(max(len(outfit), len(story)) + 2, view.height)
    left = box(_boss_title(view), outfit, view.width - side, height, styled.DOUBLE)
    rows = beside(left, view.width - side, box(title, story, side, height, styled.DOUBLE, foot))
    room = min(max(view.height - height - 2, 1), 6)
    if len(deals) > room:
        more = line((f" +{len(deals) - room} more ", "dim", "!do app.go('overview')"))
        deals = [*deals[: room - 1], spread(deals[room - 1], more, view.width)]
    return rows + deals


def caption(view: View[Syndicate]) -> list[Content]:
    title, rows, _ = story_panel(view, view.width - 2)
    return [line(" ", row) for row in (title, *rows[-7:][:2])] + _deals(view)[:3]


def _boss_title(view: View[Syndicate]) -> Content:
    boss = view.state.boss
    if not boss:
        return line(("No boss yet", "dim"))
    away = ", away" if view.state.is_away(boss.who) else ""
    person = cut(view.words.name(view.state.boss_person), 12)
    return line(("Boss ", "dim"), view.name(boss.who, 18, "heading"), (f" ({person}{away})", "dim"))


def _outfit(view: View[Syndicate], width: int, height: int) -> list[Content]:
    state, boss = view.state, view.state.boss
    if not boss:
        return [line(("Nobody is seated yet.", "aside"))]
    seated = (seat for seat in state.seats if state.player(seat.character))
    called_by = (f"{view.words.name(seat.character)}/{view.words.name(seat.person)}" for seat in seated)
    roomy = max(map(cell_len, called_by), default=0) < width - sum(len(label) + 1 for label in NARROW.values())
    columns = WIDE if width >= 68 else NARROW if roomy else TIGHT
    fields = ("wine", "promises", "lies", *(("sticks", "stones") if columns is WIDE else ()))
    cards = {field: view.count(boss, field, str(view.holder(boss).get(field))) for field in fields}
    held = line(*(line((f"{field} ", "dim"), count, "  ") for field, count in cards.items()))
    if columns is not WIDE:
        held = line(held, ("pile ", "dim"), _pile(view, boss)) if boss.sticks + boss.stones else held
    sizes = [len(label) + (2 if columns is WIDE else 1) for label in columns.values()]
    name = min(width - sum(sizes), 26)
    spare = width - name - sum(sizes)
    head = line(" " * name, *(right((label, "dim"), size) for label, size in zip(columns.values(), sizes, strict=True)))
    rows, active = [], state.story.principal if state.story else 0
    for seat in (seat for seat in state.seats if seat.person != state.boss_person):
        player = state.player(seat.character)
        up = player.who == active if player and active else not active and seat.person == state.turn
        mark = line(("▸" if up else " ", "heading"))
        if not player:
            rows.append(line(mark, (f"{cut(view.words.name(seat.person), width - 21)} needs a new player", "warn")))
            continue
        called = view.name(player.who, name - 1, "dim" if seat.away else "heading" if up else "strong")
        person = "away" if seat.away else view.words.name(seat.person)
        piled = "" if columns is WIDE else "sticks"
        cells = (_pile(view, player) if field == piled else view.count(player, field) for field in columns)
        counts = (right(line(cell, " "), size) for cell, size in zip(cells, sizes, strict=True))
        after = f" ({person})" if name > 20 else f"/{person}"
        label = line(mark, called, (after if name - called.cell_length > 3 else "", "dim"))
        rows.append(line(fit(label, name), *counts, (_aside(view, player) if spare > 24 else "", "dim")))
    return [held, head, *_around_active_row(rows, height - 2)]


def _pile(view: View[Syndicate], holder: Player | Boss) -> Content:
    """Sticks, then any stones."""
    if not holder.stones:
        return view.count(holder, "sticks")
    return line(view.count(holder, "sticks", str(holder.sticks)), ("+", "dim"), view.count(holder, "stones"))


def _aside(view: View[Syndicate], player: Player) -> str:
    sheet, risk = players.sheet_of(view.state, player.who), chances.fingered(view.state, player) if view.odds else 0
    about = f"   {sheet.taste}, {sheet.specialty or 'no specialty'}"
    return f"{about} · {percent(risk)} fingered" if risk else about


def _around_active_row(rows: list[Content], room: int) -> list[Content]:
    if len(rows) <= room:
        return rows
    at = next((n for n, row in enumerate(rows) if row.plain.startswith("▸")), 0)
    start = min(max(at - 1, 0), len(rows) - room + 1)
    return [*rows[start : start + room - 1], line((f" and {len(rows) - room + 1} more, in the Roster", "dim"))]


def _deals(view: View[Syndicate]) -> list[Content]:
    rows = []
    for deal in reversed(view.state.promises):
        kind = (f" P{deal.number} lie ", "bad") if deal.broken else (f" P{deal.number} ", "accent")
        parties = " & ".join(cut(view.words.name(who), 14) for who in deal.parties)
        text = cut(view.words.text(deal.text), view.width - len(parties + kind[0]) - 2)
        rows.append(line(kind, (f"{parties}: ", "dim"), text))
    return rows
