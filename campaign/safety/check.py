"""Verifying a campaign file, and that all that is derived from its log agrees with it."""

import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from campaign.errors import GARBLED, Trouble, Unreadable, damaged, decoding, explained
from campaign.safety import backups
from campaign.store import database, log, migrations
from campaign.store.entries import END, Entries

_DERIVED = {
    "The timeline": "SELECT * FROM timeline ORDER BY place",
    "The index of tags": "SELECT * FROM tag ORDER BY name, place",
    "The search index": "SELECT rowid, text FROM search ORDER BY rowid",
}
_REBUILD = "`tablebook check --rebuild` makes it again."
_MEND = "`tablebook check --salvage` saves what can be read, and `tablebook restore` offers the backups."
_UNREADABLE = (sqlite3.DatabaseError, *GARBLED)


def check(path: Path) -> list[str]:
    """What is wrong, each with its way out. It works on a scratch copy, so play can go on meanwhile."""
    try:
        with closing(database.open_checked(path)) as source, explained(path):
            db = database.scratch_copy(source)
        with closing(db), decoding(path):
            return list(_problems(db, path))
    except Unreadable as error:
        return [error.message]


def rebuild(path: Path) -> None:
    """Makes the timeline, the tags, the search index and the snapshots again, in one transaction."""
    with closing(database.open_checked(path)) as db, decoding(path):
        if log.first_break(log.rows(db)):
            raise Trouble(f"The log of {path.name} is itself damaged, so nothing can be rebuilt from it. {_MEND}")
        migrations.migrate(db, path)
        with database.transaction(db):
            Entries(db, database.game_of(db, path)).rebuild()
            if not backups.is_sound(db):
                raise damaged(path)


def _problems(db: sqlite3.Connection, path: Path) -> Iterator[str]:
    faults = [fault for (fault,) in db.execute("PRAGMA integrity_check(1)").fetchall() if fault != "ok"]
    search_only = bool(faults) and "FTS5" in faults[0]  # newer versions of SQLite look inside the search index
    if faults and not search_only:
        yield f"SQLite finds the file damaged ({faults[0].splitlines()[-1]}). {_MEND}"
    if broken := log.first_break(log.rows(db)):
        yield f"Entry {broken} of the log is missing, or not as it was written. {_MEND}"
    if broken or (faults and not search_only):
        return
    migrations.migrate(db, path, backup=False)
    with database.transaction(db):
        yield from _disagreements(Entries(db, database.game_of(db, path)))


def _disagreements(timeline: Entries) -> Iterator[str]:
    db = timeline.db
    db.execute("PRAGMA cache_size = -32000")  # in KB; the indexes are written all over
    with suppress(*_UNREADABLE):
        timeline.reword()
    stored = {what: _checksum(db, query) for what, query in _DERIVED.items()}
    try:
        db.execute("INSERT INTO search (search) VALUES ('integrity-check')")
    except sqlite3.DatabaseError:
        stored["The search index"] = None
    with _set_aside(db, "snapshot"), _set_aside(db, "part", needed=database.meta(db, "caches") == database.CACHES):
        timeline.reindex(searchable=False)
    for what, query in _DERIVED.items():
        if stored[what] != _checksum(db, query):
            yield f"{what} disagrees with the log. {_REBUILD}"
    if not _snapshots_agree(timeline):
        yield f"A snapshot disagrees with the log. {_REBUILD}"


def _checksum(db: sqlite3.Connection, query: str) -> int | None:
    with suppress(*_UNREADABLE):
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


def _snapshots_agree(timeline: Entries) -> bool:
    db, state, start = timeline.db, timeline.game.state(), 0
    try:
        db.execute("SELECT id FROM part LIMIT 0")
        places = [place for (place,) in db.execute("SELECT place FROM snapshot ORDER BY place")]
    except sqlite3.OperationalError:
        return False
    for place in places:
        due, state = timeline.snapshots.carried(state, start, place), None
        with suppress(*_UNREADABLE):
            (frozen,) = db.execute("SELECT state FROM snapshot JOIN timeline USING (place) WHERE place = ?", (place,))
            state = timeline.snapshots.thaw(*frozen)  # going on from this copy, the next shares its parts
        if state != due:
            return False
        start = place
    timeline.snapshots.carried(state, start, END)
    return True
