"""How a count came to be what it is."""

from typing import NamedTuple

from campaign.read.reader import Reader
from rules.model._trackers import BY_HAND, Tracked, number_of
from rules.model.events import Counted
from rules.model.moments import Moment
from rules.model.state import State

REACH = 200  # entries looked back through


class Reason(NamedTuple):
    moment: Moment
    change: str
    cause: str
    rule: str
    now: str


def reasons(reader: Reader, holder: str, field: str, *, until: int = 0) -> list[Reason]:
    """The entries that made a count, oldest first, from when it last stood at zero. `until` is a place in the past."""
    counts = {f"{each}.{field}" for each in _with_merged(reader.state, holder, field)}
    moments = reader.tagged(*counts, limit=0 if until else REACH)
    found: list[Reason] = []
    for moment in [moment for moment in moments if not until or moment.place <= until][-REACH:]:
        for event in (event for event in moment.events if not counts.isdisjoint(event.tags())):
            if not isinstance(event, Counted):
                found.append(Reason(moment, "", event.say(reader), event.cites(), ""))
                continue
            if event.now == event.by:
                found.clear()
            reason = f"{event.cause}: {moment.text}" if moment.text and not event.rule else event.cause
            if isinstance(event, Tracked) and moment.text and event.cause == BY_HAND:
                reason = moment.text
            found.append(Reason(moment, event.change(), reason, event.rule, str(event.now)))
    return found


def _with_merged(state: State, holder: str, field: str) -> list[str]:
    """A name that was merged into another brings its trackers' history along."""
    if not (holder.isdigit() and 0 < (number := number_of(field)) <= len(state.trackers)):
        return [holder]
    return [holder, *(str(who) for who, _ in state.trackers[number - 1].values if state.final(who) == int(holder))]
