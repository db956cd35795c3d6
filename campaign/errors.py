"""Trouble with files, in words that a GM can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rules.base.refusal import Refusal

_NEWER_PYTHON = (
    "Nothing was changed. Install Tablebook again with a Python from python.org, or with one that uv "
    "provides (`uv tool install --managed-python`)."
)


class Trouble(Refusal):
    """Something outside the game went wrong, and nothing was changed."""


class Unreadable(Trouble):
    """A campaign file that can't be opened. Its backups may help."""


class Newer(Unreadable):
    """A campaign file that a later version wrote."""


class Exists(Trouble):
    """A file is in the way."""


def damaged(path: Path, how: str = "is damaged") -> Unreadable:
    return Unreadable(
        f"{path.name} {how}, and has been left untouched. `tablebook restore` offers its backups, and "
        "`tablebook check --salvage` saves what can still be read."
    )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns what the system says about a file into what to do about it."""
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.InterfaceError):  # a fault of ours, not of the file
        raise
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorname", "")
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            raise Trouble(f"Another program is busy with {path.name}. Nothing was recorded; try again.") from error
        if code == "SQLITE_FULL":
            raise _full(path) from error
        if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
            raise read_only(path) from error
        if code.startswith("SQLITE_IOERR"):
            raise Trouble(
                f"The disk failed or is full, at {path.name}. Nothing was saved; check it, and try again."
            ) from error
        if code == "SQLITE_ERROR":
            _refuse_old_sqlite()
        if str(error) == "no such module: fts5":
            raise Trouble(f"This Python's SQLite has no full-text search (FTS5). {_NEWER_PYTHON}") from error
        raise damaged(path) from error
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise _full(path) from error
        raise Trouble(
            f"{path} can't be used: {error.strerror or error}. Check the path and its permissions."
        ) from error


def _refuse_old_sqlite() -> None:
    if sqlite3.sqlite_version_info < (3, 34):  # the first with the trigram tokenizer
        raise Trouble(
            f"This Python's SQLite, {sqlite3.sqlite_version}, is too old: Tablebook needs 3.34 or later. "
            f"{_NEWER_PYTHON}"
        )


def read_only(path: Path) -> Trouble:
    return Trouble(f"{path.name} or its folder is read-only. Nothing was saved; make it writable, and try again.")


def _full(path: Path) -> Trouble:
    return Trouble(f"The disk is full, so {path.name} was not changed. Free some space, and try again.")
