"""Opening a campaign file, and writing to it in transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.errors import Trouble, Unreadable, damaged, explained

APPLICATION = 0x54424C42  # "TBLB"
FORMAT = 1  # of the log. Raising it takes a migration, and a frozen file in the tests.
CACHES = "1"  # of what is derived from the log, wording included. Raising it rebuilds them on opening.
PATIENCE = 20  # seconds to wait for another writer


def connect(path: Path, *, new: bool = False) -> sqlite3.Connection:
    """A rollback journal keeps a campaign at rest in one file, which is safe to copy."""
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if new else 'rw'}"
    db = sqlite3.connect(uri, uri=True, timeout=PATIENCE, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        db.close()
        raise
    return db


def open_checked(path: Path) -> sqlite3.Connection:
    """Connects to a campaign, or says what the file is instead."""
    with explained(path):
        if not path.is_file():
            raise Unreadable(f"There is no campaign at {path}. `tablebook list` shows the library.")
        if not path.stat().st_size:
            raise damaged(path, "is empty")
        db = None
        try:
            db = connect(path)
            _identify(db, path)
        except BaseException as error:
            if db:
                db.close()
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
                raise damaged(path, _diagnose(path)) from error
            raise
        return db


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def meta(db: sqlite3.Connection, key: str) -> str:
    return str(next(iter(db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchall()), ("",))[0])


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    """All or nothing. DEFERRED gives several reads one view of the file."""
    if db.in_transaction:
        yield
        return
    db.execute(f"BEGIN {mode}")
    try:
        yield
        db.execute("COMMIT")
    except BaseException:
        with suppress(sqlite3.Error):
            db.execute("ROLLBACK")
        raise


def _identify(db: sqlite3.Connection, path: Path) -> None:
    with transaction(db, "DEFERRED"):
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise damaged(path, "is another program's database, not a Tablebook campaign")
        if (found := version(db)) > FORMAT:
            raise Trouble(
                f"{path.name} is from a newer version of Tablebook (format {found}; this one reads up to {FORMAT}), "
                "and has been left untouched. Upgrade Tablebook, or see its backups with `tablebook restore`."
            )
        pages, size = (db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size"))
        if path.stat().st_size < pages * size:
            raise damaged(path, "is cut off")


def _diagnose(path: Path) -> str:
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(b"SQLite format 3\0"[: len(header)]):
        return "isn't a Tablebook campaign"
    expected = int.from_bytes(header[16:18]) * int.from_bytes(header[28:32])
    return "is cut off" if len(header) < 100 or path.stat().st_size < expected else "is damaged"
