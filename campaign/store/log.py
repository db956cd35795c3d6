"""The append-only log, and what its rows hold."""

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar, Union

import msgspec

from rules.engine.decide import Outcome
from rules.engine.game import Game
from rules.model.events import Event
from rules.model.patch import Patch
from rules.model.state import Id, State

E = TypeVar("E", bound=Event)

LINE, UNDO, REDO, REVISION = "line", "undo", "redo", "revision"
SPACING = 1 << 32  # between the places of neighbouring rows, so that lines can be inserted
_DIGEST = re.compile("[0-9a-f]{16}").fullmatch


class Row(NamedTuple):
    seq: int
    kind: str
    at: str  # local time, with its offset
    typed: str
    facts: str
    patch: str
    digest: str


class Facts(msgspec.Struct, Generic[E], frozen=True, omit_defaults=True):
    """What a row records, apart from its patch."""

    number: int = 0  # what people call the entry by. It stays the same when the entry is recomputed.
    line: str = ""  # written in full
    events: tuple[E, ...] = ()
    text: str = ""
    links: tuple[Id, ...] = ()  # who each [[link]] in the text means
    secret: bool = False
    overruled: bool = False
    session: int = 0
    chapter: int = 0
    scene: int = 0
    begun: int = 0
    late: bool = False
    target: int = 0  # for an undo or a redo, the row that it acts on
    swaps: tuple[tuple[int, int, int], ...] = ()  # for a correction: a place, its old row and its new; 0 is none


def facts_of(game: Game[Any], before: State, outcome: Outcome, number: int) -> Facts[Event]:
    after = outcome.state
    (chapter, scene), (was, earlier) = game.where(after), game.where(before)
    if not chapter or (chapter == was and not scene):  # a line belongs to what it ends
        chapter, scene = was, earlier
    late = outcome.filed not in (None, after.session)
    return Facts(
        number, outcome.line, tuple(outcome.events), outcome.text, tuple(outcome.links), outcome.secret,
        outcome.overruled, outcome.filed or after.session, 0 if late else chapter, 0 if late else scene,
        game.chapters(after), late,
    )  # fmt: skip


@cache
def facts_decoder(game: Game[Any]) -> "msgspec.json.Decoder[Facts[Event]]":
    generic: Any = Facts
    return msgspec.json.Decoder(generic[Union[tuple(game.events)]])  # noqa: UP007


decode_patch = msgspec.json.Decoder(Patch).decode
_encoder = msgspec.json.Encoder(order="sorted")  # so that a row has one spelling, whatever order its keys come in


def encode(value: object) -> str:
    return _encoder.encode(value).decode()


def sealed(previous: Row | None, kind: str, at: str, typed: str, facts: str, patch: str) -> Row:
    """The next row. Its digest is a checksum of the row, then one of the whole log up to it."""
    seq = previous.seq + 1 if previous else 1
    content = f"{seq}\n{kind}\n{at}\n{typed}\n{facts}\n{patch}".encode()
    chain = zlib.crc32(content, int(previous.digest[8:], 16) if previous else 0)
    return Row(seq, kind, at, typed, facts, patch, f"{zlib.crc32(content):08x}{chain:08x}")


def intact(row: Row) -> bool:
    content = "\n".join(map(str, row[:6])).encode()
    return isinstance(row.digest, str) and bool(_DIGEST(row.digest)) and int(row.digest[:8], 16) == zlib.crc32(content)


def follows(previous: Row | None, row: Row) -> bool:
    return row == sealed(previous, *row[1:6])


def first_break(rows: Iterable[Row]) -> int:
    """The first row that is missing or not as it was written, or 0."""
    previous = None
    for row in rows:
        if not follows(previous, row):
            return previous.seq + 1 if previous else 1
        previous = row
    return 0 if previous else 1


def append(db: sqlite3.Connection, row: Row) -> None:
    db.execute("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def get(db: sqlite3.Connection, seq: int) -> Row | None:
    return next(map(Row._make, db.execute("SELECT * FROM entry WHERE seq = ?", (seq,)).fetchall()), None)


def last(db: sqlite3.Connection, count: int) -> list[Row]:
    return [Row(*row) for row in db.execute("SELECT * FROM entry ORDER BY seq DESC LIMIT ?", (count,))][::-1]


def rows(db: sqlite3.Connection, after: int = 0) -> Iterator[Row]:
    """In batches, so that no lock is held between them and the caller may write."""
    while batch := db.execute("SELECT * FROM entry WHERE seq > ? ORDER BY seq LIMIT 500", (after,)).fetchall():
        yield from map(Row._make, batch)
        after = batch[-1][0]
