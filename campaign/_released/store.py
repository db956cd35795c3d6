"""Released names of the store, the recorder and `Campaign`."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import attrgetter
from pathlib import Path
from typing import Any

import msgspec

from campaign._released.readers import Ahead
from campaign.campaign import Campaign
from campaign.errors import damaged, explained
from campaign.safety import sync_conflict
from campaign.store import _sqlite, _stored, log, search_index
from campaign.store.entries import Standing, Wording, amendment
from campaign.store.snapshot_codec import SnapshotCodec
from campaign.store.snapshots import _PATCHES, END, Snapshots
from campaign.write.recorder import KEPT, Receipt
from rules.engine.decide import Outcome
from rules.model.patch import Patch

GARBLED = (msgspec.MsgspecError, zlib.error, LookupError, TypeError, AttributeError, ValueError)
REWORDED = ("meddles", "course", "best", "session")
STEP = 64
BYTES_AN_ENTRY = 1000
Pause = Callable[[], None]
pause = None
db = property(attrgetter("recorder.db"))
timeline = property(attrgetter("entries"))
source = property(attrgetter("_source"))


@contextmanager
def decoding(path: Path) -> Iterator[None]:
    try:
        with explained(path):
            yield
    except GARBLED as error:
        raise damaged(path) from error


def is_sound(db: sqlite3.Connection, pause: Pause | None = None) -> bool:
    return _sqlite.is_sound(db)


def outdated(db: sqlite3.Connection) -> list[int]:
    return [] if search_index.is_current(db) else [number for (number,) in db.execute("SELECT rowid FROM search")]


def save(campaign: Campaign, tail: list[log.Row]) -> Path:
    return sync_conflict.save_copy(campaign.path, campaign.entries, tail)


def patches(self: Snapshots, after: int = 0, until: int = END) -> Iterator[tuple[int, Patch]]:
    while batch := self._rows(f"{_PATCHES} LIMIT 500", after, until):
        yield from ((place, _stored.decode_patch(patch)) for place, patch in batch)
        after = batch[-1][0]


def thaw(self: Snapshots, frozen: bytes, *, latest: bool = True) -> Any:
    return self.decode(frozen, latest=latest)


def thaw_with(self: SnapshotCodec, db: sqlite3.Connection, frozen: bytes, *, latest: bool = True) -> Any:
    return self.decode(db, frozen, latest=latest)


def load(self: Campaign, kept: int = KEPT) -> None:
    self.recorder.load(kept)


def write(self: Campaign, typed: str, *, backed_up: bool = True) -> Receipt:
    return self.recorder.write(typed, backed_up=backed_up)


def settle(self: Campaign, every: int = 100) -> None:
    self.recorder.snapshot_if_due(every)


def reader_after(self: Campaign, outcome: Outcome, *, gm: bool = False) -> Any:
    facts = log.facts_of(self.game, self.state, outcome, self.head + 1)
    if outcome.order or amendment(facts):
        return None
    coming = Standing(facts.number * log.SPACING, facts.number, facts, Wording(facts.text, facts.links, facts.secret))
    return Ahead(self.entries, outcome.state, coming, gm=gm)


def know(self: object, digest: str, state: Any) -> None:
    """Every state is reached from a snapshot, so there is nothing to note."""
