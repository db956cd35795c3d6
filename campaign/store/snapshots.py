"""The state at any place in the timeline: a snapshot or a state already known, and the patches in between."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import msgspec

from campaign.store import log, snapshot_codec
from rules.model.patch import Patch, Path, condensed, evolve

if TYPE_CHECKING:
    from campaign.store.entries import Entries

EVERY = 100  # entries between snapshots
END = 1 << 62
BYTES_AN_ENTRY = 1000  # of a snapshot, which take as long to thaw as an entry's patch does to apply
_PATCHES = "SELECT place, patch FROM timeline JOIN entry USING (seq) WHERE place > ? AND place <= ? ORDER BY place"
# Most of a long run of changes is written over, so values stay undecoded until they are known to be needed.
_skim = msgspec.json.Decoder(list[tuple[Path, msgspec.Raw, msgspec.Raw]]).decode


class Snapshots:
    def __init__(self, timeline: "Entries", kind: Any = None) -> None:
        self.timeline = timeline
        self._freezer = snapshot_codec.SnapshotCodec(kind or timeline.game.state)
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
        if near is None or distance(near) > distance(start) + size // BYTES_AN_ENTRY:
            state = self._stored(start)
        else:
            start, state = near, self._known[near]
        state = self.carried(state, start, place)
        self._known = {at: each for at, each in self._known.items() if at == END} | {place: state}
        return state

    def carried(self, state: Any, start: int, place: int) -> Any:
        """The state at one place, taken forwards or backwards to another."""
        changes = [change for _, raw in self._rows(_PATCHES, *sorted((start, place))) for change in _skim(raw)]
        if place < start:
            changes = [(path, new, old) for path, old, new in reversed(changes)]
        return evolve(state, [(path, None, msgspec.json.decode(new)) for path, _, new in condensed(changes)])

    def patches(self, after: int = 0, until: int = END) -> Iterator[tuple[int, Patch]]:
        while batch := self._rows(f"{_PATCHES} LIMIT 500", after, until):
            yield from ((place, log.decode_patch(patch)) for place, patch in batch)
            after = batch[-1][0]

    def since_last(self) -> int:
        return int(self._rows("SELECT count(*) FROM timeline WHERE place > ?", self._nearest(END)[0])[0][0])

    def keep(self, place: int, state: Any) -> None:
        """Takes a snapshot, after the last one."""
        db = self.timeline.db
        db.execute("REPLACE INTO snapshot VALUES (?, ?)", (place, self._freezer.freeze(db, place, state)))

    def drop_from(self, place: int) -> None:
        if self.timeline.db.execute("DELETE FROM snapshot WHERE place >= ?", (place,)).rowcount:
            snapshot_codec.drop_from(self.timeline.db, place)

    def fill(self) -> Any:
        """Takes the snapshots that are due since the last one, and gives the state now."""
        start = self._nearest(END)[0]
        state = self._stored(start)
        query = f"SELECT place FROM timeline WHERE place > ? ORDER BY place LIMIT 1 OFFSET {EVERY - 1}"
        while due := self._rows(query, start):
            state, start = self.carried(state, start, due[0][0]), due[0][0]
            self.keep(start, state)
        return self.carried(state, start, END)

    def thaw(self, frozen: bytes, *, latest: bool = True) -> Any:
        return self._freezer.thaw(self.timeline.db, frozen, latest=latest)

    def _nearest(self, place: int) -> tuple[int, int]:
        """The place and the size of the last snapshot up to here."""
        query = "SELECT place, length(state) FROM snapshot WHERE place <= ? ORDER BY place DESC LIMIT 1"
        return next(((at, size) for at, size in self._rows(query, place)), (0, 0))

    def _stored(self, place: int) -> Any:
        found = self._rows("SELECT state FROM snapshot WHERE place = ?", place)
        return self.thaw(found[0][0], latest=place == self._nearest(END)[0]) if place else self._freezer.kind()

    def _rows(self, query: str, *values: int) -> list[Any]:
        return self.timeline.db.execute(query, values).fetchall()
