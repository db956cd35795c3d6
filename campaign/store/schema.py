"""A campaign file's tables. `entry` is the log, and `picture` holds the pictures that it names. The rest are caches.

SQLModel takes longer to import than the app takes to start, so only what needs these classes loads them: creating,
rebuilding or checking a file, and reading a whole log out. A line of play uses plain SQL on the same tables.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Index, NullPool, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable
from sqlmodel import Field, Session, SQLModel, create_engine

from campaign.store import _pictures, database, search_index, snapshot_codec


class Entry(SQLModel, table=True):
    """One row for each line, undo, redo and recomputed line. Rows are only ever added."""

    seq: int = Field(primary_key=True)
    kind: str
    at: str
    typed: str
    facts: str
    patch: str
    digest: str


class StandingEntry(SQLModel, table=True):
    """The entries that stand, in the order of play."""

    __tablename__ = "timeline"
    __table_args__ = (Index("timeline_target", "target", sqlite_where=text("target > 0")),)

    place: int = Field(primary_key=True)
    number: int = Field(unique=True)
    seq: int
    session: int = Field(index=True)
    chapter: int = Field(index=True)
    target: int
    amended: str | None


class Tag(SQLModel, table=True):
    __table_args__ = {"sqlite_with_rowid": False}

    name: str = Field(primary_key=True)
    place: int = Field(primary_key=True)


class Snapshot(SQLModel, table=True):
    place: int = Field(primary_key=True)
    state: bytes


class Meta(SQLModel, table=True):
    key: str = Field(primary_key=True)
    value: str


CACHES = ("timeline", "tag", "snapshot")
_SEARCH = "CREATE VIRTUAL TABLE search USING fts5(text, tokenize = 'trigram case_sensitive 1', columnsize = 0)"


def create(db: sqlite3.Connection, game: str) -> None:
    db.execute(f"PRAGMA application_id = {database.APPLICATION}")
    db.execute(f"PRAGMA user_version = {database.FORMAT}")
    _create(db, "entry", "meta")
    db.execute(_pictures.TABLE)
    db.execute("INSERT INTO meta VALUES ('game', ?)", (game,))
    for change in ("UPDATE", "DELETE"):
        db.execute(
            f"CREATE TRIGGER entry_no_{change.lower()} BEFORE {change} ON entry "
            "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
        )
    empty_caches(db)


def empty_caches(db: sqlite3.Connection, *, searchable: bool = True) -> None:
    """Texts that are only to be compared need no index."""
    for name in (*CACHES, "part", "search"):
        db.execute(f"DROP TABLE IF EXISTS {name}")
    _create(db, *CACHES)
    db.execute(snapshot_codec.TABLE)
    db.execute(_SEARCH if searchable else "CREATE TABLE search (text)")
    if searchable:
        search_index.prepare(db)
    db.execute("REPLACE INTO meta VALUES ('caches', ?)", (database.CACHES,))


@contextmanager
def reading(path: Path) -> Iterator[Session]:
    """A session for queries on the classes above."""
    engine = create_engine("sqlite://", creator=lambda: database.connect(path), poolclass=NullPool)
    with Session(engine) as session:
        yield session


def _create(db: sqlite3.Connection, *names: str) -> None:
    for table in (SQLModel.metadata.tables[name] for name in names):
        db.execute(str(CreateTable(table).compile(dialect=sqlite.dialect())))
        for index in sorted(table.indexes, key=lambda each: str(each.name)):
            db.execute(str(CreateIndex(index).compile(dialect=sqlite.dialect())))
