"""A private database for a window to read from while its campaign's file can't be read."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from campaign.store import database, log
from campaign.store._sqlite import DAMAGE
from campaign.store.entries import END, Entries
from campaign.store.log import Row
from rules.engine.game import Game


def of_whole_log(game: Game[Any], rows: Iterable[Row]) -> sqlite3.Connection:
    db = _holding(game, rows)
    with database.closed_on_error(db), database.transaction(db):
        Entries(db, game).rebuild()
    return db


def of_latest_rows(game: Game[Any], rows: list[Row], state: Any) -> sqlite3.Connection:
    """For when the earlier rows are lost. It holds the entries that can be made out without them."""
    entries = Entries(db := _holding(game, rows), game)
    with database.transaction(db):
        for row in rows:
            with suppress(*DAMAGE):
                entries._apply(row)
        with suppress(*DAMAGE):
            start = (rows[0].seq - 1) * log.SPACING
            entries.snapshots.keep(start, entries.snapshots.carried(state, END, start))
    return db


def _holding(game: Game[Any], rows: Iterable[Row]) -> sqlite3.Connection:
    from campaign.store import schema

    db = sqlite3.connect("", isolation_level=None)
    with database.closed_on_error(db), database.transaction(db):
        schema.create(db, game.key)
        for row in rows:
            log.append(db, row)
    return db
