"""Which figures the latest lines concern, so that the gate needn't ask again about thousands after each."""

import re

from campaign.store import log
from campaign.store.entries import Entries, amendment
from campaign.store.log import Row
from rules.model.state import Id

_MOST = 20  # rows


def since(entries: Entries, last: Row) -> set[Id] | None:
    """Those that later rows tag or link, and perhaps a few more. None if the rows may have changed earlier entries."""
    rows = log.last(entries.db, _MOST)
    if last not in rows:
        return None
    found: set[Id] = set()
    for row in rows[rows.index(last) + 1 :]:
        facts = entries.decode(row.facts)
        if row.kind in (log.UNDO, log.REDO):
            facts = entries.decode(entries.row(facts.target).facts)
        if row.kind == log.REVISION or facts.swaps or amendment(facts):
            return None
        tags = " ".join(tag for event in facts.events for tag in event.tags())
        found.update(facts.links, map(int, re.findall(r"[0-9]+", tags)))
    return found
