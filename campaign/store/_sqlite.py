"""What the rest of `campaign` needs of SQLite, so that only the store imports it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from campaign.disk import files
from campaign.store import _pictures, database, log, search_index

Connection = sqlite3.Connection
StoreError = sqlite3.DatabaseError  # `errors.explained` puts it into words
DAMAGE = (StoreError, UnicodeDecodeError)  # the second where SQLite's own message quotes damaged bytes


@contextmanager
def new_file(path: Path, game: str) -> Iterator[tuple[Path, Connection]]:
    """An empty campaign under a temporary name, in one transaction. It is renamed only if the block ends well."""
    from campaign.store import schema

    with (
        files.staged(path) as temporary,
        closing(database.connect(temporary, new=True)) as db,
        database.transaction(db),
    ):
        schema.create(db, game)
        yield temporary, db
        search_index.merge(db)


def make_read_only(db: Connection) -> None:
    db.execute("PRAGMA query_only = ON")


def lock_until_closed(db: Connection) -> None:
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    with database.transaction(db, "EXCLUSIVE"):
        pass


def on_failed_read(db: Connection, stand_in: Callable[[], Connection | None]) -> None:
    if isinstance(db, database._Connection):
        db.stand_in = stand_in


def first_fault(db: Connection, check: str = "quick_check") -> str:
    """What SQLite finds wrong, leaving out the search index, which can be made again.

    From 3.44 these checks look into FTS5. Its wording varies, it may raise, and 3.44 faults a sound index.
    """
    try:
        found = db.execute(f"PRAGMA {check}").fetchall()
    except sqlite3.DatabaseError:
        tables = db.execute("SELECT quote(name) FROM sqlite_master WHERE type = 'table' AND rootpage").fetchall()
        found = [row for (name,) in tables for row in db.execute(f"PRAGMA {check}({name})").fetchall()]
    faults = (line for (text,) in found for line in str(text).splitlines())
    return next((each for each in faults if each != "ok" and each[:3] != "***" and "fts5" not in each.lower()), "")


def is_sound(db: Connection) -> bool:
    """Whether SQLite finds nothing wrong outside the search index, and the log and its pictures are as written."""
    try:
        return not (first_fault(db) or log.first_break(log.rows(db)) or _pictures.faults(db))
    except DAMAGE:
        return False
