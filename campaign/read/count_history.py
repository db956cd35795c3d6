"""How a count came to be what it is."""

from typing import NamedTuple

from campaign.read.reader import Reader
from rules.model.events import Counted
from rules.model.moments import Moment

REACH = 200  # entries looked back through


class Reason(NamedTuple):
    moment: Moment
    change: str
    cause: str
    rule: str
    now: str


def reasons(reader: Reader, holder: str, field: str, *, until: int = 0) -> list[Reason]:
    """The entries that made a count, oldest first, from when it last stood at zero. `until` is a place in the past."""
    count = f"{holder}.{field}"
    moments = reader.tagged(count, limit=0 if until else REACH)
    found: list[Reason] = []
    for moment in [moment for moment in moments if not until or moment.place <= until][-REACH:]:
        for event in (event for event in moment.events if count in event.tags()):
            if not isinstance(event, Counted):
                found.append(Reason(moment, "", event.say(reader), event.cites(), ""))
                continue
            if event.now == event.by:
                found.clear()
            reason = f"{event.cause}: {moment.text}" if moment.text and not event.rule else event.cause
            found.append(Reason(moment, event.change(), reason, event.rule, str(event.now)))
    return found
