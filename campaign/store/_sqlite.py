"""What the rest of `campaign` needs of SQLite, so that only the store imports it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from campaign.disk import files
from campaign.store import database, log, search_index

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


def is_sound(db: Connection) -> bool:
    """Whether SQLite finds nothing wrong, and the log is as it was written."""
    try:
        return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)] and not log.first_break(log.rows(db))
    except DAMAGE:
        return False
