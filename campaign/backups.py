"""Backups: taken through SQLite's backup API, verified, and kept in generations."""

import re
import sqlite3
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from campaign import database, files, log
from campaign.errors import Trouble, Unreadable, damaged, explained
from campaign.home import SUFFIX, archive, home

_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d{6}\.\d{6}) (.+) ([0-9a-f]{8})")
_TIME = "%Y-%m-%d %H%M%S.%f"
BY_HAND = "by hand"
# How many to keep of each: the latest, then the last of each week, month and year that has any.
GENERATIONS: tuple[tuple[int, Callable[[datetime], Hashable]], ...] = (
    (8, lambda taken: taken),
    (4, lambda taken: taken.isocalendar()[:2]),
    (6, lambda taken: (taken.year, taken.month)),
    (100, lambda taken: taken.year),
)


class Backup(NamedTuple):
    path: Path
    taken: datetime
    reason: str
    lineage: str  # the same for every copy of one campaign


def folder(path: Path) -> Path:
    """Found from the campaign's path alone, since a damaged file can't be asked."""
    from campaign.shelf import Shelf

    chosen, place = Shelf().preferences.backup_folder, path.resolve().parent
    name = path.stem if place in (home().resolve(), archive().resolve()) else f"{path.stem} ({files.tag(str(place))})"
    return (Path(chosen).expanduser() if chosen else home() / "backups") / name


def listed(path: Path) -> list[Backup]:
    """The latest first. Those taken before another folder was chosen are still found."""
    places = {(place := folder(path)), home() / "backups" / place.name}
    found = []
    for file in (file for place in places for file in place.glob(f"*{SUFFIX}")):
        if parts := _NAME.fullmatch(file.stem):
            with suppress(ValueError):
                found.append(Backup(file, datetime.strptime(parts[1], _TIME), parts[2], parts[3]))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def take(path: Path, reason: str = BY_HAND, *, thin: bool = True) -> Backup:
    """Older backups are thinned only once this one is known to be good."""
    place, now = folder(path), datetime.now()
    with explained(place), closing(database.open_checked(path)) as source:
        place.mkdir(parents=True, exist_ok=True)
        with explained(path):
            first = log.get(source, 1)
        lineage = first.digest[:8] if first and log.intact(first) else "0" * 8
        backup = Backup(place / f"{now:{_TIME}} {reason} {lineage}{SUFFIX}", now, reason, lineage)
        copy(source, backup.path, path)
    if thin:
        _thin([each for each in listed(path) if each.lineage == lineage and each.reason != BY_HAND])
    return backup


def take_quietly(path: Path, reason: str) -> str:
    """An automatic backup never holds up play. Returns what went wrong, if anything did."""
    try:
        take(path, reason)
    except Trouble as trouble:
        return f"No backup was taken. {trouble.message}"
    return ""


def copy(source: sqlite3.Connection, to: Path, origin: Path) -> None:
    with files.staged(to) as temporary, closing(database.connect(temporary, new=True)) as db:
        source.backup(db)
        if not is_sound(db):
            raise damaged(origin)


def is_sound(db: sqlite3.Connection) -> bool:
    try:
        return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)] and not log.first_break(log.rows(db))
    except sqlite3.DatabaseError:
        return False


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in a campaign's place. Returns where what it replaced is kept."""
    with explained(path), closing(database.open_checked(backup)) as source:
        if not is_sound(source):
            raise Trouble(f"The backup {backup.name} is damaged, so nothing was restored. Pick another.")
        try:
            kept = take(path, "before restore", thin=False).path
        except Unreadable:
            return _restore_over_wreck(path, backup)
        with closing(database.connect(path)) as db:
            source.backup(db)  # one transaction, in place, so other windows may keep the file open
        return kept


def _restore_over_wreck(path: Path, backup: Path) -> Path | None:
    kept = None
    if path.exists():
        kept = folder(path) / f"{datetime.now():{_TIME}} damaged{SUFFIX}"
        kept.parent.mkdir(parents=True, exist_ok=True)
        files.write_whole(kept, path.read_bytes())
    path.with_name(path.name + "-journal").unlink(missing_ok=True)  # it would be rolled into the restored file
    files.write_whole(path, backup.read_bytes(), replace=True)
    return kept


def _thin(backups: list[Backup]) -> None:
    kept: set[Backup] = set()
    for count, period in GENERATIONS:
        last_of_each = {period(backup.taken): backup for backup in reversed(backups)}
        kept.update(list(last_of_each.values())[-count:])
    for backup in set(backups) - kept:
        with suppress(OSError):
            backup.path.unlink()
