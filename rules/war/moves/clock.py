"""The Blood Clock, in both our readings: the dial and the alarm."""

import re
from datetime import datetime, timedelta

from rules.base.refusal import Choice, Refusal, Want, quoted
from rules.engine.moves import Moves
from rules.model.state import Id
from rules.war._switches import FILLS
from rules.war.events.table import AlarmSet, DialFilled, DialSet
from rules.war.lookups import Turn, candidates, number
from rules.war.state import War

move = Moves("The Blood Clock")

_INSTANT = "%Y-%m-%dT%H%M%S%z"  # with no colon, which would start a line's text
_OFFERS = ("30m", "60m", "90m", "120m", "150m", "180m", "off")


def segments(state: War) -> int:
    return number(state, "clock-segments")


def is_full(state: War) -> bool:
    return state.clock.filled >= segments(state)


def _fills(state: War) -> str:
    return state.options.get("fills-clock") or "deaths"


def _filler(state: War) -> str:
    """What the dial counts, for "one death from full"."""
    return FILLS[_fills(state)] or "segment"


def _tick(turn: Turn, cause: str, *fills: str, who: Id = 0) -> None:
    """Fills a segment, if the dial is set to any of `fills`."""
    if turn.state.house and _fills(turn.state) in fills:
        fill_to(turn, turn.state.clock.filled + 1, "K1", cause, who)


@move("clock N [NAME][: why]", "Sets the dial: `clock +1` fills a segment, for NAME, and `clock 0` starts anew.", "K1")
def clock(turn: Turn) -> None:
    state = turn.state
    wanted = turn.args.amount("the segments filled", state.clock.filled)
    unnamed = [who for who in state.gone[::-1][:24] if who not in state.clock.names]
    who = turn.args.maybe_name("one of the gone", candidates(state, unnamed)) if wanted > state.clock.filled else 0
    turn.maybe_text("the reason")
    turn.emit(DialSet(min(max(wanted, 0), segments(state)), segments(state)))
    fill_to(turn, wanted, "", "set by hand", who)


def fill_to(turn: Turn, wanted: int, rule: str, cause: str, who: Id = 0) -> None:
    """The dial goes no further than full."""
    state, dial = turn.state, turn.state.clock
    moved = turn.count(dial, "filled", min(wanted, segments(state)) - dial.filled, rule, cause)
    dial.names = (*dial.names, who, *[0] * dial.filled)[: dial.filled]
    if moved > 0 and is_full(state):
        turn.emit(DialFilled())


def empty_segment(turn: Turn, who: Id, cause: str) -> None:
    dial = turn.state.clock
    if who in dial.names:
        at = dial.names.index(who)
        dial.names = dial.names[:at] + dial.names[at + 1 :]
        turn.count(dial, "filled", -1, "K1", cause)


def rings_at(state: War) -> datetime | None:
    return datetime.fromisoformat(state.alarm) if state.alarm else None


@move(
    "alarm 22:30|150m|off",
    "Sets the alarm that calls for the endgame, by the clock or so long from now.",
    "K2",
    aside=True,
)
def alarm(turn: Turn) -> None:
    turn.args.need(Want("a time, a length or `off`", lambda: [Choice(word) for word in _OFFERS]))
    typed = turn.args.rest()
    at = None if "off".startswith(typed.lower()) else _instant(typed, turn.context.now)
    # Written as an instant, so that the line means the same whenever it is played again.
    turn.args.said.append(at.strftime(_INSTANT) if at else "off")
    turn.state.alarm = at.isoformat() if at else ""
    turn.emit(AlarmSet(turn.state.alarm))


def _instant(typed: str, now: datetime) -> datetime:
    plain, now = typed.lower().replace(" ", ""), now.replace(microsecond=0)
    if length := re.fullmatch(r"(?:([0-9]{1,2})h(?:ours?|rs?)?)?(?:([0-9]{1,4})(?:m|mins?|minutes?)?)?", plain):
        minutes = 60 * int(length[1] or 0) + int(length[2] or 0)
        if not 0 < minutes <= 24 * 60:
            raise Refusal("An alarm can be set from one minute to 24 hours ahead.")
        return now + timedelta(minutes=minutes)
    plain = plain.replace(".", "")
    for form in ("%H:%M", "%I:%M%p", "%I%p", _INSTANT):
        try:
            read = datetime.strptime(plain.upper(), form)
        except ValueError:
            continue
        at = now.replace(hour=read.hour, minute=read.minute, second=0)
        if form == "%H:%M" and 1 <= read.hour <= 12 and plain[0] != "0":  # 9:30 is whichever comes first
            return now + ((at - now) % timedelta(hours=12) or timedelta(hours=12))
        return read if read.tzinfo else at + timedelta(days=at <= now)
    raise Refusal(f"{quoted(typed)} isn't a time. Give one such as 22:30, a length such as 150m, or `off`.")
