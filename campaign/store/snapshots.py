"""The state at any place in the timeline: a snapshot or a state already known, and the patches in between."""

import sqlite3
from collections.abc import Iterator
from typing import Any, Protocol

import msgspec

from campaign.store import _stored, log, snapshot_codec
from rules.engine.game import Game
from rules.model.patch import Patch, Path

EVERY = 100  # entries between snapshots
END = 1 << 62
BYTES_AN_ENTRY = 1000  # of a snapshot, which take as long to decode as an entry's patch does to apply
_PATCHES = "SELECT place, patch FROM timeline JOIN entry USING (seq) WHERE place > ? AND place <= ? ORDER BY place"
# Most of a long run of changes is written over, so values stay undecoded until they are known to be needed.
_skim = _stored.guarded(msgspec.json.Decoder(list[tuple[Path, msgspec.Raw, msgspec.Raw]]).decode)


class _Source(Protocol):
    db: sqlite3.Connection
    game: Game[Any]


class Snapshots:
    def __init__(self, timeline: _Source, kind: Any = None) -> None:
        self._source = timeline
        self._codec = snapshot_codec.SnapshotCodec(kind or timeline.game.state)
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
            state = self._snapshot_at(start)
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
        patch = [(path, None, _stored.decode_json(new)) for path, _, new in _stored.condensed(changes)]
        return _stored.evolve(state, patch)

    def patches(self, after: int = 0, until: int = END) -> Iterator[tuple[int, Patch]]:
        while batch := self._rows(f"{_PATCHES} LIMIT 500", after, until):
            yield from ((place, _stored.decode_patch(patch)) for place, patch in batch)
            after = batch[-1][0]

    def since_last(self) -> int:
        return int(self._rows("SELECT count(*) FROM timeline WHERE place > ?", self._nearest(END)[0])[0][0])

    def keep(self, place: int, state: Any) -> None:
        """Takes a snapshot, after the last one."""
        db = self._source.db
        db.execute("REPLACE INTO snapshot VALUES (?, ?)", (place, self._codec.encode(db, place, state)))

    def drop_from(self, place: int) -> None:
        if self._source.db.execute("DELETE FROM snapshot WHERE place >= ?", (place,)).rowcount:
            snapshot_codec.drop_from(self._source.db, place)

    def fill(self) -> Any:
        """Takes the snapshots that are due since the last one, and gives the state now."""
        start = self._nearest(END)[0]
        state = self._snapshot_at(start)
        query = f"SELECT place FROM timeline WHERE place > ? ORDER BY place LIMIT 1 OFFSET {EVERY - 1}"
        while due := self._rows(query, start):
            state, start = self.carried(state, start, due[0][0]), due[0][0]
            self.keep(start, state)
        return self.carried(state, start, END)

    def decode(self, stored: bytes, *, latest: bool = True) -> Any:
        return self._codec.decode(self._source.db, stored, latest=latest)

    def _nearest(self, place: int) -> tuple[int, int]:
        """The place and the size of the last snapshot up to here."""
        query = "SELECT place, ifnull(length(state), 0) FROM snapshot WHERE place <= ? ORDER BY place DESC LIMIT 1"
        return next(((at, size) for at, size in self._rows(query, place)), (0, 0))

    def _snapshot_at(self, place: int) -> Any:
        if not place:
            return self._codec.kind()
        found = self._rows("SELECT state FROM snapshot WHERE place = ?", place)
        return self.decode(found[0][0] if found else b"", latest=place == self._nearest(END)[0])

    def _rows(self, query: str, *values: int) -> list[Any]:
        return self._source.db.execute(query, values).fetchall()
