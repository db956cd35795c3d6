"""Opening a campaign file, and writing to it in transactions."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from campaign.errors import Newer, Unreadable, damaged, explained
from rules import games

if TYPE_CHECKING:
    from rules.engine.game import Game

APPLICATION = 0x54424C42  # "TBLB"
FORMAT = 2  # of the log. Raising it takes a migration, and a frozen file in the tests.
CACHES = "2"  # of what is derived from the log, wording included
CACHES_READ = ("1", CACHES)  # any other is rebuilt on opening. In 1, every snapshot is whole.
PATIENCE = 20  # seconds to wait for another writer
Pause = Callable[[], object]


class _Connection(sqlite3.Connection):
    """Another program may spoil the file between any two reads. A read that fails is put to the stand-in, if any."""

    stand_in: Callable[[], sqlite3.Connection | None] | None = None

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        try:
            return super().execute(sql, parameters)
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            busy = getattr(error, "sqlite_errorname", "").startswith(("SQLITE_BUSY", "SQLITE_LOCKED"))
            if not busy and sql.startswith("SELECT") and self.stand_in and (other := self.stand_in()):
                return other.execute(sql, parameters)
            raise


def connect(path: Path, *, new: bool = False) -> sqlite3.Connection:
    """A rollback journal keeps a campaign at rest in one file, which is safe to copy.

    A new file is a staged one, which is synced once, when it is whole. For any other, EXTRA also syncs the
    journal's removal, without which a power cut could roll back a line that was acknowledged.
    """
    db = sqlite3.connect(
        uri(path.absolute(), new), uri=True, timeout=PATIENCE, isolation_level=None, factory=_Connection
    )
    with closed_on_error(db):
        db.execute(f"PRAGMA synchronous = {'OFF' if new else 'EXTRA'}")
        db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    return db


def uri(path: PurePath, new: bool = False) -> str:
    """SQLite takes no host in a URI, so a Windows network share goes in the path."""
    address = path.as_uri().removeprefix("file:")
    return f"file:{address if address.startswith('///') else '//' + address}?mode={'rwc' if new else 'rw'}"


def open_checked(path: Path) -> sqlite3.Connection:
    """Connects to a campaign, or says what the file is instead."""
    with explained(path):
        if not path.is_file():
            raise Unreadable(f"There is no campaign at {path}. `tablebook list` shows the library.")
        if not path.stat().st_size:
            raise damaged(path, "is empty")
        try:
            db = connect(path)
            with closed_on_error(db):
                _identify(db, path)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorname", "")
            if code in ("SQLITE_NOTADB", "SQLITE_CORRUPT") or isinstance(error, UnicodeDecodeError):
                raise damaged(path, _diagnose(path)) from error
            raise
        return db


def game_of(db: sqlite3.Connection, path: Path) -> "Game[Any]":
    if not (game := meta(db, "game")).isidentifier():
        raise damaged(path)
    if game not in games.GAMES:
        raise Newer(f"{path.name} is a campaign of a game that this version doesn't know. Upgrade Tablebook.")
    return games.load(game)


def scratch_copy(db: sqlite3.Connection) -> sqlite3.Connection:
    """A private copy, which SQLite deletes when it is closed or the process dies."""
    copy = sqlite3.connect("", isolation_level=None)
    with closed_on_error(copy):
        copy_pages(db, copy)
    return copy


def copy_pages(
    source: sqlite3.Connection, to: sqlite3.Connection, pause: Pause | None = None, *, step: int = -1
) -> None:
    """SQLite's backup API. `pause` is called after each step.

    With a `step`, the source is locked for only that many pages at a time, and a write to it starts the copy again.
    """

    def stepped(status: int, remaining: int, total: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            busy = sqlite3.OperationalError("database is locked")
            busy.sqlite_errorname = "SQLITE_BUSY"
            raise busy  # left alone, Python would wait for ever
        if pause:
            pause()

    source.backup(to, pages=step, progress=stepped)


@contextmanager
def closed_on_error(db: sqlite3.Connection) -> Iterator[None]:
    try:
        yield
    except BaseException:
        db.close()
        raise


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
        if not db.execute("PRAGMA page_count").fetchone()[0] or path.stat().st_size < 100:
            raise damaged(path, _diagnose(path))
        if db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION:
            raise damaged(path, "is another program's database, not a Tablebook campaign")
        if (found := version(db)) > FORMAT:
            raise Newer(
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
