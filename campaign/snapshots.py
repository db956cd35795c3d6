"""The state at any place in the timeline: a snapshot or a state already known, and the patches in between."""

import gc
import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from campaign import log
from rules.patch import Patch, Path, condensed, evolve

if TYPE_CHECKING:
    from campaign.timeline import Timeline

EVERY = 100  # entries, at most, between the latest snapshot and the end
END = 1 << 62
# A state grows with the years, so older snapshots lie further apart, and cost about this many bytes an entry.
BYTES_AN_ENTRY = 150
_BYTES_A_PATCH = 1000  # of a snapshot, which take as long to thaw as one patch does to apply
_PATCHES = "SELECT place, patch FROM timeline JOIN entry USING (seq) WHERE place > ? AND place <= ? ORDER BY place"
# Most of a long run of changes is written over, so values stay undecoded until they are known to be needed.
_skim = msgspec.json.Decoder(list[tuple[Path, msgspec.Raw, msgspec.Raw]]).decode


class Snapshots:
    def __init__(self, timeline: "Timeline") -> None:
        self.timeline = timeline
        self.spacing = EVERY  # between those that are worth keeping
        self._log = ""  # the digest of the log for which these hold
        self._known: dict[int, Any] = {}

    def know(self, digest: str, state: Any) -> None:
        """Notes the state at the end of a log, so that recent ones can be reached backwards from it."""
        self._known = (self._known if digest == self._log else {}) | {END: state}
        self._log = digest

    def at(self, place: int) -> Any:
        """The state just after the entry at this place."""
        head, digest = next(iter(self._rows("SELECT seq, digest FROM entry ORDER BY seq DESC LIMIT 1")), (0, ""))
        if digest != self._log:
            self._log, self._known = digest, {}

        def distance(other: int) -> int:
            return abs(min(other // log.SPACING, head) - min(place // log.SPACING, head))

        start, size = self._nearest(place)
        near = min(self._known, key=distance, default=None)
        if near is None or distance(near) > distance(start) + size // _BYTES_A_PATCH:
            state = self._stored(start)
        else:
            start, state = near, self._known[near]
        changes = [change for _, raw in self._rows(_PATCHES, *sorted((start, place))) for change in _skim(raw)]
        if place < start:
            changes = [(path, new, old) for path, old, new in reversed(changes)]
        state = evolve(state, [(path, None, msgspec.json.decode(new)) for path, _, new in condensed(changes)])
        self._known = {at: each for at, each in self._known.items() if at == END} | {place: state}
        return state

    def patches(self, after: int = 0, until: int = END) -> Iterator[tuple[int, Patch]]:
        while batch := self._rows(f"{_PATCHES} LIMIT 500", after, until):
            yield from ((place, log.decode_patch(patch)) for place, patch in batch)
            after = batch[-1][0]

    def since_last(self) -> int:
        return int(self._rows("SELECT count(*) FROM timeline WHERE place > ?", self._nearest(END)[0])[0][0])

    def keep(self, place: int, state: Any) -> None:
        """Takes a snapshot at the end, in place of the one before if that is too close to its own neighbour."""
        frozen = zlib.compress(msgspec.json.encode(state), 1)
        self.spacing = max(EVERY, len(frozen) // BYTES_AN_ENTRY)
        last, size = self._nearest(place)
        if (last - self._nearest(last - 1)[0]) // log.SPACING < size // BYTES_AN_ENTRY:
            self.timeline.db.execute("DELETE FROM snapshot WHERE place = ?", (last,))
        self.timeline.db.execute("REPLACE INTO snapshot VALUES (?, ?)", (place, frozen))

    def drop_from(self, place: int) -> None:
        self.timeline.db.execute("DELETE FROM snapshot WHERE place >= ?", (place,))

    def fill(self) -> Any:
        """Takes the snapshots that are due since the last one, and gives the state now."""
        start = place = self._nearest(END)[0]
        state, since = self._stored(start), 0
        for place, patch in self.patches(start):
            state, since = evolve(state, patch), since + 1
            if since >= self.spacing:
                self.keep(place, state)
                since = 0
        if since >= EVERY:
            self.keep(place, state)
        return state

    def thaw(self, frozen: bytes) -> Any:
        collecting = gc.isenabled()
        gc.disable()  # a state has no cycles, and looking for them would take a third of the time
        try:
            return msgspec.json.decode(zlib.decompress(frozen), type=self.timeline.game.state)
        finally:
            if collecting:
                gc.enable()

    def _nearest(self, place: int) -> tuple[int, int]:
        """The place and the size of the last snapshot up to here."""
        query = "SELECT place, length(state) FROM snapshot WHERE place <= ? ORDER BY place DESC LIMIT 1"
        return next(((at, size) for at, size in self._rows(query, place)), (0, 0))

    def _stored(self, place: int) -> Any:
        found = self._rows("SELECT state FROM snapshot WHERE place = ?", place)
        return self.thaw(found[0][0]) if place else self.timeline.game.state()

    def _rows(self, query: str, *values: int) -> list[Any]:
        return self.timeline.db.execute(query, values).fetchall()
