"""Bringing an older file up to date."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from campaign import backups, database
from campaign.errors import damaged

# STEPS[n] turns format n into format n + 1. Format 1 is the first, so there are none.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {}


def migrate(db: sqlite3.Connection, path: Path) -> None:
    """Every step in one transaction, after a backup, so that a kill leaves the old file whole."""
    if database.version(db) == database.FORMAT:
        return
    if database.version(db) not in STEPS:
        raise damaged(path, "has a format that no version of Tablebook wrote")
    backups.take(path, "before migration")
    with database.transaction(db):
        for found in range(database.version(db), database.FORMAT):  # another window may have done it meanwhile
            STEPS[found](db)
        db.execute(f"PRAGMA user_version = {database.FORMAT}")
