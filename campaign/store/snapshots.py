"""The state at any place in the timeline: the snapshot before it, and the patches in between."""

import sqlite3
from typing import Any, Protocol

from campaign.store import _stored, snapshot_codec
from rules.engine.game import Game

EVERY = 100  # entries between snapshots
END = 1 << 62
_PATCHES = "SELECT place, patch FROM timeline JOIN entry USING (seq) WHERE place > ? AND place <= ? ORDER BY place"


class _Timeline(Protocol):
    db: sqlite3.Connection  # it may be swapped while the campaign is open
    game: Game[Any]


class Snapshots:
    def __init__(self, timeline: _Timeline, kind: Any = None) -> None:
        self._source = timeline
        self._codec = snapshot_codec.SnapshotCodec(kind or timeline.game.state)

    def at(self, place: int) -> Any:
        """The state just after the entry at this place."""
        start = self._nearest(place)
        return self.carried(self._snapshot_at(start), start, place)

    def carried(self, state: Any, start: int, place: int) -> Any:
        """The state at one place, taken forwards or backwards to another."""
        rows = self._rows(_PATCHES, *sorted((start, place)))
        changes = [change for _, raw in rows for change in _stored.decode_patch(raw)]
        if place < start:
            changes = [(path, new, old) for path, old, new in reversed(changes)]
        return _stored.evolve(state, _stored.condensed(changes))

    def since_last(self) -> int:
        return int(self._rows("SELECT count(*) FROM timeline WHERE place > ?", self._nearest(END))[0][0])

    def keep(self, place: int, state: Any) -> None:
        """Takes a snapshot, after the last one."""
        db = self._source.db
        db.execute("REPLACE INTO snapshot VALUES (?, ?)", (place, self._codec.encode(db, place, state)))

    def drop_from(self, place: int) -> None:
        if self._source.db.execute("DELETE FROM snapshot WHERE place >= ?", (place,)).rowcount:
            snapshot_codec.drop_from(self._source.db, place)

    def fill(self) -> Any:
        """Takes the snapshots that are due since the last one, and gives the state now."""
        start = self._nearest(END)
        state = self._snapshot_at(start)
        query = f"SELECT place FROM timeline WHERE place > ? ORDER BY place LIMIT 1 OFFSET {EVERY - 1}"
        while due := self._rows(query, start):
            state, start = self.carried(state, start, due[0][0]), due[0][0]
            self.keep(start, state)
        return self.carried(state, start, END)

    def decode(self, stored: bytes, *, latest: bool = True) -> Any:
        return self._codec.decode(self._source.db, stored, latest=latest)

    def _nearest(self, place: int) -> int:
        """The place of the last snapshot up to here, or 0."""
        return int(self._rows("SELECT max(place) FROM snapshot WHERE place <= ?", place)[0][0] or 0)

    def _snapshot_at(self, place: int) -> Any:
        if not place:
            return self._codec.kind()
        found = self._rows("SELECT state FROM snapshot WHERE place = ?", place)
        return self.decode(found[0][0] if found else b"", latest=place == self._nearest(END))

    def _rows(self, query: str, *values: int) -> list[Any]:
        return self._source.db.execute(query, values).fetchall()
