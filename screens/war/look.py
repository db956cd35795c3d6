"""The war game's colours, board, alarm and legend."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from textual.content import Content

from rules.model.events import Reminded
from rules.model.moments import Moment
from rules.war.events.fates import Answered, AnswersWithdrawn
from rules.war.events.scenes import ConflictEnded, Declared, Went
from rules.war.events.table import DialFilled
from rules.war.moves import clock
from rules.war.state import War
from screens.board.look import Alarm, Look, View
from screens.draw.colours import Colours, Palette
from screens.draw.styled import line
from screens.war import _asks, _columns, _counts, _entries
from screens.war._war_sheet import war_sheet
from screens.war.playmat import _focus, caption, playmat


def alarm(state: War, now: datetime) -> Alarm:
    at = clock.rings_at(state)
    if not at or not state.in_session:
        return Alarm()
    left = int((at - now).total_seconds())
    if left <= 0:
        due = "the endgame is next" if state.conflict else "time for the endgame"
        return Alarm(f"The alarm rings: {due}", True) if state.play and not state.endgame else Alarm()
    return Alarm(f"alarm in {left // 3600}:{left // 60 % 60:02}:{left % 60:02}")


def draws(moment: Moment) -> bool:
    went = moment.first(Went)
    rolled = went and went.go.ally and not moment.first(ConflictEnded) and not moment.text
    return bool(moment.first(Answered) or rolled)


def _inset(view: View[War], draw: Callable[[View[War]], list[Content]]) -> list[Content]:
    """Draws within the Table's margins."""
    return [line("  ", row) for row in draw(replace(view, width=view.width - 3))]


LOOK = Look(
    Palette(
        "war",
        Colours("#161913", "#252a1f", "#e0dfcc", "#9a9e88", "#535a43", "#c3c98a"),
        Colours("#f6f4e6", "#e4e2cb", "#23261c", "#61654f", "#adae8f", "#47591f"),
    ),
    lambda view: _inset(view, playmat),
    lambda view: _inset(view, caption),
    alarm,
    draws,
    (
        ("▸ ✓", "He is next; he has had his Go this Moment, or has shown his hand."),
        ("●● ▴", "His chips of a Strain. ▴ marks the highest stack."),
        ("+1", "What the last line changed. Click a count to see why."),
        ("can spend", "He has the chips for a card or a Memory, at his cheapest open Cost Box."),
        ("★ ☆ M1", "His Mettle, ready and spent, and a Memory that he can still use."),
        ("◆ ◇", "Conflict Tokens: each side's at its own end, and those in the middle."),
        ("11 v 9", "The Red Dice in the squad's box, and in the Foe's."),
        ("Banked", "The extra cards that the Foe will hold in the endgame."),
        ("1*", "A wild die. The dice of the best match come first, in heavy frames."),
        ("☠", "One of his dice was the Death Die."),
        ("† ⌂", "He died; he went home."),
    ),
    (Reminded, AnswersWithdrawn, Declared, ConflictEnded, DialFilled),
    people=_columns.people,
    matter=_columns.matter,
    focus=_focus,
    result=lambda view, moment: _inset(view, lambda inner: _entries.result(inner, moment)),
    row=_entries.row,
    summary=_entries.summary,
    ask=_asks.ask,
    set_piece=war_sheet,
    drawn_endings=(" a new Trooper.", " is away.", " are away."),
    up=_counts.up,
    told_apart=(Answered,),
)
