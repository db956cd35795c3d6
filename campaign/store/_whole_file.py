"""Queries over a whole file, for checks, salvage and the JSON export. It loads SQLModel, so import it late."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import ClauseElement
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError
from sqlmodel import col, func, select

from campaign.store import database, schema
from campaign.store._sqlite import DAMAGE, first_fault
from campaign.store.entries import END, Entries
from campaign.store.log import Row
from campaign.store.schema import Entry, Snapshot, StandingEntry, Tag


def _sql(query: ClauseElement) -> str:
    """For a connection that is already open, whose transaction a SQLModel session would end."""
    return str(query.compile(dialect=sqlite.dialect()))


_SEARCH = "The search index"
_DERIVED = {
    "The timeline": _sql(select(StandingEntry).order_by(col(StandingEntry.place))),
    "The index of tags": _sql(select(Tag).order_by(col(Tag.name), col(Tag.place))),
    _SEARCH: "SELECT rowid, text FROM search ORDER BY rowid",
}


def rows_between(path: Path, first: int, last: int) -> list[Row]:
    query = select(Entry).where(col(Entry.seq).between(first, last)).order_by(col(Entry.seq))
    try:
        with schema.reading(path) as session:
            return [Row(e.seq, e.kind, e.at, e.typed, e.facts, e.patch, e.digest) for e in session.exec(query)]
    except DBAPIError as error:
        raise error.orig or error from None


def length_of_log(db: sqlite3.Connection) -> int:
    """The number of rows, or 0 if some are missing."""
    count, last = db.execute(_sql(select(func.count(), func.max(Entry.seq)))).fetchone()
    return int(count) if count == last else 0


def integrity_fault(db: sqlite3.Connection) -> str:
    """The first fault that SQLite finds. One in the search index is left to `disagreements`."""
    return first_fault(db, "integrity_check")


def disagreements(entries: Entries) -> Iterator[str]:
    """Names what differs from the log. It derives the tables again in place, so give it a scratch copy."""
    db = entries.db
    db.execute("PRAGMA cache_size = -32000")  # in KB; the indexes are written all over
    with suppress(*DAMAGE), database.transaction(db):
        entries.reword()
    stored = {what: _checksum(db, query) for what, query in _DERIVED.items()}
    try:
        db.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    except sqlite3.DatabaseError:
        stored[_SEARCH] = None
    # Only from here: SQLite 3.44 fails if one transaction writes to an FTS5 table, alters a table, and drops the first.
    with database.transaction(db):
        with _set_aside(db, "snapshot"), _set_aside(db, "part", needed=database.meta(db, "caches") == database.CACHES):
            entries.reindex(searchable=False)
        yield from (what for what, query in _DERIVED.items() if stored[what] != _checksum(db, query))
        if not _snapshots_agree(entries):
            yield "A snapshot"


def _checksum(db: sqlite3.Connection, query: str) -> int | None:
    with suppress(*DAMAGE):
        cursor, total = db.execute(query), 0
        while batch := cursor.fetchmany(1000):
            total = zlib.crc32(repr(batch).encode(), total)
        return total
    return None


@contextmanager
def _set_aside(db: sqlite3.Connection, table: str, *, needed: bool = True) -> Iterator[None]:
    """Keeps a table as it is stored, or missing, while the caches are emptied."""
    with suppress(sqlite3.OperationalError):
        db.execute(f"ALTER TABLE {table} RENAME TO stored_{table}")
    yield
    if needed:
        db.execute(f"DROP TABLE {table}")
        with suppress(sqlite3.OperationalError):
            db.execute(f"ALTER TABLE stored_{table} RENAME TO {table}")


def _snapshots_agree(entries: Entries) -> bool:
    db, state, start = entries.db, entries.game.state(), 0
    try:
        db.execute("SELECT id FROM part LIMIT 0")
        places = db.execute(_sql(select(Snapshot.place).order_by(col(Snapshot.place)))).fetchall()
    except sqlite3.OperationalError:
        return False
    at_place = "SELECT state FROM snapshot JOIN timeline USING (place) WHERE place = ?"
    for (place,) in places:
        due, state = entries.snapshots.carried(state, start, place), None
        with suppress(*DAMAGE):
            for (stored,) in db.execute(at_place, (place,)).fetchall():
                state = entries.snapshots.decode(stored)  # going on from this copy, the next shares its parts
        if state != due:
            return False
        start = place
    entries.snapshots.carried(state, start, END)
    return True
