"""Counts as pips, with a mark on those that the last line moved."""

from textual.content import Content

from rules.base.text import signed
from rules.syndicate.state import Boss, Player, Story, Syndicate
from screens.board.look import View
from screens.draw import _pieces
from screens.draw.styled import line

_HUES = {"bulge": "accent", "wine": "accent", "berries": "good", "rap": "bad", "lies": "bad", "tails": "warn"}


def _moved(view: View[Syndicate], holder: Player | Boss | Story, field: str) -> str:
    """The count's key, if the last line moved it."""
    key = f"{'story' if isinstance(holder, Story) else holder.who}.{field}"
    return key if key in view.changed else ""


def mark(view: View[Syndicate], holder: Player | Boss | Story, field: str) -> Content:
    """By how much the last line moved a count."""
    by = view._moved_by(key) if (key := _moved(view, holder, field)) else 0
    return line(" ", (signed(by), "changed")) if by else line()


def why(view: View[Syndicate], holder: Player | Boss | Story, field: str, shown: Content) -> Content:
    return shown.stylize(f"!why {view.holder(holder).key} {field}")


def held(view: View[Syndicate], holder: Player | Boss, field: str, most: int = 4) -> Content:
    pips = _pieces.pips(holder.get(field), most, _HUES.get(field, ""))
    return why(view, holder, field, line(pips, mark(view, holder, field)))


def matters(view: View[Syndicate], holder: Player | Boss, field: str) -> bool:
    """Whether he holds any, or has just lost his last."""
    return bool(holder.get(field) or _moved(view, holder, field))
