"""Saving an open campaign when a sync tool puts another file in its place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

from campaign import backups, database, log
from campaign.errors import Trouble
from campaign.home import SUFFIX, home
from campaign.log import Row

if TYPE_CHECKING:
    from campaign.campaign import Campaign

KEPT = 1000  # rows held in memory, about five evenings, since a file overwritten in place leaves no other copy


def stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def save(campaign: "Campaign", tail: list[Row]) -> Path:
    """A new file beside the old: the rows in memory, after the earlier ones from wherever they still are."""
    path = campaign.path
    place = path.parent if path.parent.is_dir() else home()
    place.mkdir(parents=True, exist_ok=True)
    to = place / f"{path.stem} (this window, {datetime.now():%Y-%m-%d %H%M%S %f}){SUFFIX}"
    for source in _sources(campaign):
        with suppress(sqlite3.Error):
            if not log.first_break(chain(_before(source, tail), tail)):
                with campaign.building(to, campaign.game.key) as saved, database.transaction(saved.db):
                    for row in chain(_before(source, tail), tail):
                        log.append(saved.db, row)
                    saved.timeline.rebuild()
                return to
    # Nothing holds the earlier rows, so the latest lines are kept as they were typed.
    to = to.with_suffix(".txt")
    to.write_text("".join(f"{row.typed}\n" for row in tail if row.kind != log.REVISION), encoding="utf-8")
    return to


def _before(source: sqlite3.Connection, tail: list[Row]) -> Iterator[Row]:
    return islice(log.rows(source), tail[0].seq - 1)


def _sources(campaign: "Campaign") -> Iterator[sqlite3.Connection]:
    yield campaign.db
    for path in (campaign.path, *(backup.path for backup in backups.listed(campaign.path))):
        try:
            db = database.open_checked(path)
        except Trouble:
            continue
        with closing(db):
            yield db
