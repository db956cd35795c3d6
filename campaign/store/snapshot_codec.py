"""A state as bytes, and back.

Most of an old campaign's state is long lists that hardly change. They are stored in parts, which snapshots share, so
taking a snapshot or reaching a past one costs only what differs from the latest.
"""

import sqlite3
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import chain, repeat
from typing import Any, NamedTuple, get_origin, get_type_hints

import msgspec
from msgspec import structs

from campaign.store import _stored, database

PART = 64  # items
TABLE = "CREATE TABLE part (id INTEGER PRIMARY KEY, place INTEGER NOT NULL, items BLOB NOT NULL)"


class Part(NamedTuple):
    id: int  # a checksum of its content, so one that is held in memory can't go stale
    items: tuple[Any, ...]


class SnapshotCodec:
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self._latest: dict[str, list[Part]] = {}

    def encode(self, db: sqlite3.Connection, place: int, state: Any) -> bytes:
        """Stores the parts that are new, and gives the rest."""
        long = {field: items for field in _lists(self.kind) if len(items := getattr(state, field)) >= PART}
        if not long:
            return zlib.compress(msgspec.json.encode(state), 1)
        _add_part_table(db)
        self._latest = {field: list(self._split(field, items)) for field, items in long.items()}
        parts = {part.id: part for part in chain(*self._latest.values())}
        stored = db.execute(f"SELECT id FROM part WHERE id IN ({','.join(map(str, parts))})").fetchall()
        new = sorted(parts.keys() - chain(*stored))
        db.executemany(
            "INSERT INTO part VALUES (?, ?, ?)", [(id, place, msgspec.msgpack.encode(parts[id].items)) for id in new]
        )
        ids = {field: [part.id for part in each] for field, each in self._latest.items()}
        rest = structs.replace(state, **{field: items[len(ids[field]) * PART :] for field, items in long.items()})
        return zlib.compress(msgspec.json.encode((ids, rest)), 1)

    def decode(self, db: sqlite3.Connection, stored: bytes, *, latest: bool = True) -> Any:
        plain = _stored.decompress(stored)
        if not plain.startswith(b"["):
            return _stored.decode_json(plain, type=self.kind)
        ids, rest = _stored.guarded(_head(self.kind).decode)(plain)
        parts = {field: list(self._fetch(db, field, each)) for field, each in ids.items()}
        if latest:
            self._latest = parts
        whole = {field: tuple(chain(*(p.items for p in each), getattr(rest, field))) for field, each in parts.items()}
        return structs.replace(rest, **whole)

    def _known(self, field: str) -> Iterator[Part]:
        return chain(self._latest.get(field, ()), repeat(Part(-1, ())))

    def _split(self, field: str, items: tuple[Any, ...]) -> Iterator[Part]:
        for at, was in zip(range(PART, len(items) + 1, PART), self._known(field), strict=False):
            now = items[at - PART : at]
            yield Part(was.id if now == was.items else _id(msgspec.msgpack.encode(now)), now)

    def _fetch(self, db: sqlite3.Connection, field: str, ids: list[int]) -> Iterator[Part]:
        for id, known in zip(ids, self._known(field), strict=False):
            if id == known.id:
                yield known
                continue
            found = db.execute("SELECT items FROM part WHERE id = ?", (id,)).fetchall()
            if not found or not isinstance(found[0][0], bytes) or _id(found[0][0]) != id:
                raise sqlite3.DatabaseError("a part of a snapshot is missing or damaged")
            yield Part(id, _stored.guarded(_lists(self.kind)[field].decode)(found[0][0]))


def drop_from(db: sqlite3.Connection, place: int) -> None:
    """Drops the parts that were first stored by the snapshots from here on. No earlier snapshot uses them."""
    if database.meta(db, "caches") == database.CACHES:
        db.execute("DELETE FROM part WHERE place >= ?", (place,))


def _add_part_table(db: sqlite3.Connection) -> None:
    """For a file whose snapshots are all whole. A build that can't read parts will then rebuild its caches."""
    if database.meta(db, "caches") != database.CACHES:
        db.execute("DROP TABLE IF EXISTS part")  # such a build leaves it behind
        db.execute(TABLE)
        db.execute("REPLACE INTO meta VALUES ('caches', ?)", (database.CACHES,))


def _id(content: bytes) -> int:
    return (zlib.adler32(content) & 0x7FFFFFFF) << 32 | zlib.crc32(content)


@cache
def _lists(kind: Any) -> dict[str, "msgspec.msgpack.Decoder[Any]"]:
    hints = get_type_hints(kind)
    return {field: msgspec.msgpack.Decoder(hint) for field, hint in hints.items() if get_origin(hint) is tuple}


@cache
def _head(kind: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(tuple[dict[str, list[int]], kind])
