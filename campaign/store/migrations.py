"""Bringing an older file up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from campaign.errors import damaged
from campaign.store import database
from campaign.store.entries import Entries

# STEPS[n] turns format n into format n + 1. Format 1 is the first, so there are none.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {}


def due(db: sqlite3.Connection) -> bool:
    return database.version(db) != database.FORMAT or database.meta(db, "caches") not in database.CACHES_READ


def upgrade(db: sqlite3.Connection, path: Path) -> None:
    """Every step in one transaction, so that a kill leaves the old file whole. The caller takes the backup."""
    if not due(db):
        return
    if (found := database.version(db)) != database.FORMAT and found not in STEPS:
        raise damaged(path, "has a format that no version of Tablebook wrote")
    with database.transaction(db):
        if due(db):  # another window may have done it meanwhile
            for step in range(database.version(db), database.FORMAT):
                STEPS[step](db)
            db.execute(f"PRAGMA user_version = {database.FORMAT}")
            Entries(db, database.game_of(db, path)).rebuild()
