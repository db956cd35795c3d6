"""A rewritten recap's line, with the numbers that its entries will have when a script is played."""

from collections.abc import Mapping

from campaign.pages import _outdated
from campaign.read import _rewrites
from campaign.read.reader import PlayersView
from campaign.store.entries import Entries
from campaign.store.log import Facts
from rules.common import _rewriting
from rules.common._rewriting import Change, Key
from rules.model.events import Event
from rules.parse import _fence

_OUTDATED = "outdated"  # no entries have this stamp


def held_back(entries: Entries) -> dict[int, set[Change]]:
    """By entry. A script has no corrections, so it must say which paragraphs they left waiting for the GM."""
    reader = PlayersView(entries, entries.state_at())
    sessions = _rewrites.sessions(reader)
    return {
        sessions[session].facts.number: {each.change for each in layout.gated if each.held}
        for session, layout in _outdated.layouts(reader).items()
    }


def line(facts: Facts[Event], numbers: Mapping[int, int], held: Mapping[int, set[Change]]) -> str:
    def key(old: Key) -> Key:
        """A paragraph whose entry is gone keeps its place, and takes no other's name."""
        if not old.entry or old.entry in numbers:
            return old._replace(entry=numbers.get(old.entry, 0))
        earlier = max((number for number in numbers if number < old.entry), default=0)
        return Key("section", numbers.get(earlier, 0), 1000 + old.nth)

    def renumbered(change: Change) -> Change:
        return change._replace(
            of=tuple(map(key, change.of)),
            after=change.after and key(change.after),
            about=tuple(numbers.get(number, 0) for number in change.about),
            stamp=_OUTDATED if change in held.get(facts.number, ()) else change.stamp,
        )

    changes = map(renumbered, _rewriting.read(facts.text))
    return _fence.written(facts.line.partition("\n")[0], _rewriting.written(changes))
