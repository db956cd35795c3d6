"""Bringing an older file up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from campaign.errors import damaged
from campaign.store import _pictures, database
from campaign.store.entries import Entries

# STEPS[n] turns format n into format n + 1.
STEPS: dict[int, Callable[[sqlite3.Connection], object]] = {1: lambda db: db.execute(_pictures.TABLE)}
_ONLY_ADD = {1}  # steps that add nothing but what the older log can't name


def due(db: sqlite3.Connection) -> bool:
    return database.version(db) != database.FORMAT or database.meta(db, "caches") not in database.CACHES_READ


def _reads_as_it_is(db: sqlite3.Connection) -> bool:
    """Whether the file needs no step and no rebuilding in order to be read."""
    steps = range(database.version(db), database.FORMAT)
    return _ONLY_ADD.issuperset(steps) and database.meta(db, "caches") in database.CACHES_READ


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Every step in one transaction, so that a kill leaves the old file whole. The caller takes the backup."""
    if not due(db):
        return
    if (found := database.version(db)) != database.FORMAT and found not in STEPS:
        raise damaged(path, "has a format that no version of Tablebook wrote")
    with database.transaction(db):
        if due(db):  # another window may have done it meanwhile
            stale = not _reads_as_it_is(db)
            for step in range(database.version(db), database.FORMAT):
                STEPS[step](db)
            db.execute(f"PRAGMA user_version = {database.FORMAT}")
            if stale:
                Entries(db, database.game_of(db, path)).rebuild()
