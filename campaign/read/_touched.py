"""What the latest rows of the log can have changed, so that the rest needn't be worked out again after each."""

import re

from campaign.store import log
from campaign.store.entries import Entries, amendment
from campaign.store.log import Facts, Row
from rules.model.events import Event
from rules.model.state import Id

_MOST = 20  # rows


def only_adds(entries: Entries, then: list[Row], now: list[Row]) -> bool:
    """Whether each row since is a line that leaves the earlier entries alone. `then` and `now` hold the last row."""
    rows = _between(entries, then, now)
    return rows is not None and all(
        row.kind == log.LINE and not _reaches_back(entries.decode(row.facts)) for row in rows
    )


def since(entries: Entries, then: list[Row], now: list[Row]) -> set[Id] | None:
    """The figures that those rows tag or link, and perhaps a few more. None if earlier entries may have changed."""
    if (rows := _between(entries, then, now)) is None:
        return None
    found: set[Id] = set()
    for row in rows:
        facts = entries.decode(row.facts)
        if row.kind in (log.UNDO, log.REDO):
            facts = entries.decode(entries.row(facts.target).facts)
        if row.kind == log.REVISION or _reaches_back(facts):
            return None
        tags = " ".join(tag for event in facts.events for tag in event.tags())
        found.update(facts.links, map(int, re.findall(r"[0-9]+", tags)))
    return found


def _between(entries: Entries, then: list[Row], now: list[Row]) -> list[Row] | None:
    """None if they are many, or the log no longer holds the row that was last."""
    if not (then and now and 0 <= (count := now[0].seq - then[0].seq) < _MOST):
        return None
    rows = log.last(entries.db, count + 1)
    return rows[1:] if rows[:1] == then else None


def _reaches_back(facts: Facts[Event]) -> bool:
    return bool(facts.swaps or amendment(facts))
