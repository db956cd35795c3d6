"""The war's counts and names, as every part of the board shows them."""

from typing import Any

from textual.content import Content

from rules.base.spans import one_line
from rules.base.text import counted, signed
from rules.model.state import Id
from rules.parse import names
from rules.war.moves import buying, clock
from rules.war.state import Foe, Squad, Trooper, War
from screens.board.look import View
from screens.draw import _pieces as pieces
from screens.draw.styled import line

FATE_SIGNS = {"died": ("†", "bad"), "home": ("⌂", "good")}


def text(view: View[War], ref: int) -> str:
    return str(one_line(view.words.text(ref)))


def short_name(view: View[War], who: Id) -> str:
    """His first name, if typing that would mean him."""
    name = view.words.name(who)
    first = name.partition(" ")[0]
    return first if [each.who for each in names.matches(first, names.characters(view.state))] == [who] else name


def foe_is_away(state: War) -> bool:
    return any(seat.away for seat in state.seats if seat.person == state.foe.person)


def _awaited(state: War) -> list[Id]:
    """Those who are still to go or to show a hand, in order."""
    waiting = [each.who for each in state.to_go] if state.conflict else list(state.hands_owed)
    return [state.go.who, *waiting] if state.go and state.waiting else waiting


def up(state: War) -> str:
    return next(("foe" if who == state.foe.person else str(who) for who in _awaited(state)), "")


def turn_mark(state: War, who: Id) -> Content:
    """Whether he is next, has had his turn, or has left."""
    if sign := FATE_SIGNS.get(state.service(who).fate if who != state.foe.person else ""):
        return line(sign, " ")
    waiting = _awaited(state)
    if not waiting or state.is_away(who) or (state.conflict and who == state.foe.person):
        return line("  ")
    return line(("▸ ", "heading") if waiting[0] == who else "  " if who in waiting else ("✓ ", "dim"))


def change(view: View[War], holder: Any, field: str) -> Content:
    """How far the last line moved a count, such as +1."""
    count = f"{view.holder(holder).key}.{field}"
    by = view._moved_by(count) if count in view.changed else 0
    return line(" ", (signed(by), "changed")) if by else line()


def explained(view: View[War], holder: Any, field: str, shown: Content) -> Content:
    """A count that says why when clicked, with its mark if it has just moved."""
    return line(shown, change(view, holder, field)).stylize(f"!why {view.holder(holder).key} {field}")


def number(view: View[War], holder: Any, field: str) -> Content:
    value = view.holder(holder).get(field)
    return explained(view, holder, field, line((str(value), "strong" if value else "dim")))


def stack(view: View[War], trooper: Trooper, strain: str, most: int) -> Content:
    chips = pieces.pips(trooper.get(strain), most, f"hue.{view.state.colour(trooper.who)}")
    leads = (
        not view.state.answers and view.state.leads(trooper, strain) and f"{trooper.who}.{strain}" not in view.changed
    )
    return explained(view, trooper, strain, line(chips, ("▴" if leads else "", "dim")))


def boxes(view: View[War], trooper: Trooper) -> Content:
    return view.count(trooper, "boxes", " ".join(map(str, trooper.boxes)) or "none", "dim")


def can_buy(view: View[War], trooper: Trooper) -> Content:
    """His cheapest open Cost Box, while he has the chips for it."""
    state = view.state
    if not (state.play and state._follows("boxes") and buying.can_buy(state, trooper)):
        return line()
    return line((f"can spend {counted(min(trooper.boxes), 'chip')}", "dim", f"!why {trooper.who} boxes"))


def mettle(view: View[War], trooper: Trooper) -> Content:
    """A star for each use that he has left, and a hollow one for each that is spent."""
    left, spent = trooper.mettle_left, trooper.mettle - trooper.mettle_left
    stars = "★" * left + "☆" * spent if trooper.mettle <= 3 else f"★{left}/{trooper.mettle}"
    return explained(view, trooper, "mettle", line((stars, "warn") if stars else ("·", "dim")))


def red(view: View[War], side: Squad | Foe) -> Content:
    """Red Dice move in most Gos, so their mark is a quiet one."""
    moved = f"{side.of}.red" in view.changed
    return line((str(side.red), "heading" if moved else "", f"!why {side.of} red"))


def tokens(view: View[War]) -> Content:
    """The score. Between its two numbers, each side's tokens stand at its own end."""
    state = view.state
    ours, theirs = (view.count(side, "tokens", str(side.tokens), "strong") for side in (state.squad, state.foe))
    row = ("◆" * state.squad.tokens, "good"), ("◇" * state.middle, "dim"), ("◆" * state.foe.tokens, "bad")
    return line(("Tokens  ", "dim"), "Squad ", ours, " ", *row, " ", theirs, " Foe")


def clock_pips(view: View[War], most: int) -> Content:
    filled, segments = view.state.clock.filled, clock.segments(view.state)
    shown = line(("●" * filled, "bad"), ("○" * (segments - filled), "dim"))
    return explained(view, view.state.clock, "filled", shown if segments <= most else line(f"{filled}/{segments}"))


def whose_rules(state: War) -> Content:
    ours = "by the table's rules" if state._off else "by our house rules"
    return line((ours if state.house else "by the book", "aside", "!do app.go('rules')"))
