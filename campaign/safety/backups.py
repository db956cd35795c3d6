"""Backups: taken through SQLite's backup API, verified, and kept in generations."""

import re
import shutil
import sqlite3
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from campaign.disk import files
from campaign.disk.paths import SUFFIX, archive, home
from campaign.errors import Newer, Trouble, Unreadable, damaged, decoding, explained
from campaign.store import database, log
from campaign.store.database import Pause

_NAME = re.compile(r"(\d{4}-\d\d-\d\d \d{6}\.\d{6}) (.+) ([0-9a-f]{8})")
_TIME = "%Y-%m-%d %H%M%S.%f"
BY_HAND, BEFORE_RESTORE, BEFORE_MIGRATION = "by hand", "before restore", "before migration"
_NEVER_THINNED = (BY_HAND, BEFORE_RESTORE, BEFORE_MIGRATION)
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
    from campaign.disk.preferences import Shelf

    chosen, place = Shelf().preferences.backup_folder, path.resolve().parent
    name = path.stem if place in (home().resolve(), archive().resolve()) else f"{path.stem} ({files.tag(str(place))})"
    return (Path(chosen).expanduser() if chosen else home() / "backups") / name


def folders(path: Path) -> list[Path]:
    """The chosen folder, and the usual one if that differs."""
    return list(dict.fromkeys([place := folder(path), home() / "backups" / place.name]))


def listed(path: Path) -> list[Backup]:
    """The latest first. Those taken before another folder was chosen are still found."""
    found = []
    with explained(path):
        copies = [file for place in folders(path) for file in place.glob(f"*{SUFFIX}")]
    for file in copies:
        if parts := _NAME.fullmatch(file.stem):
            with suppress(ValueError):
                found.append(Backup(file, datetime.strptime(parts[1], _TIME), parts[2], parts[3]))
    return sorted(found, key=lambda backup: backup.taken, reverse=True)


def take(
    path: Path, reason: str = BY_HAND, *, thin: bool = True, into: Path | None = None, pause: Pause | None = None
) -> Backup:
    """Older backups are thinned only once this one is known to be good."""
    with closing(database.open_checked(path)) as source:
        backup = _take(source, path, reason, into or folder(path), pause)
    if thin:
        same = [each for each in listed(path) if each.lineage == backup.lineage and each.reason not in _NEVER_THINNED]
        for old in set(same) - generations(same) - {backup}:  # the clock may have gone back
            with suppress(OSError):
                old.path.unlink()
    return backup


def take_quietly(path: Path, reason: str, pause: Pause | None = None) -> str:
    """An automatic backup never holds up play. Returns what went wrong, if anything did."""
    try:
        take(path, reason, pause=pause)
    except Trouble as trouble:
        return f"No backup was taken. {trouble.message}"
    return ""


def copy(source: sqlite3.Connection, to: Path, origin: Path, pause: Pause | None = None) -> None:
    with files.staged(to) as temporary, closing(database.connect(temporary, new=True)) as db:
        database.copy_pages(source, db, pause and _syncing(temporary, pause))
        if not is_sound(db, pause):
            raise damaged(origin)


def is_sound(db: sqlite3.Connection, pause: Pause | None = None) -> bool:
    def rows() -> Iterator[log.Row]:
        for row in log.rows(db):
            if pause and not row.seq % 20:
                pause()
            yield row

    try:
        return db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)] and not log.first_break(rows())
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in a campaign's place. Returns where what it replaced is kept."""
    from campaign.campaign import Campaign

    with explained(path), closing(database.open_checked(backup)) as source:
        if path.exists() and path.samefile(backup):
            raise Trouble(f"{backup.name} is the campaign itself. `tablebook restore` lists its backups.")
        if not is_sound(source):
            raise Trouble(f"The backup {backup.name} is damaged, so nothing was restored. Pick another.")
        Campaign.peek(backup).close()
        try:
            return _restore_in_place(path, source)
        except Unreadable as error:
            return _restore_over_wreck(path, source, "newer" if isinstance(error, Newer) else "damaged")


def generations(backups: list[Backup]) -> set[Backup]:
    """Those that are worth keeping."""
    kept: set[Backup] = set()
    for most, period in GENERATIONS:
        last_of_each = {period(backup.taken): backup for backup in sorted(backups, key=lambda each: each.taken)}
        kept.update(list(last_of_each.values())[-most:])
    return kept


def _take(source: sqlite3.Connection, path: Path, reason: str, place: Path, pause: Pause | None = None) -> Backup:
    with decoding(path):
        first = log.get(source, 1)
    if not first or not log.intact(first):
        raise damaged(path)
    with explained(place):
        place.mkdir(parents=True, exist_ok=True)
    now, lineage = datetime.now(), first.digest[:8]
    backup = Backup(place / f"{now:{_TIME}} {reason} {lineage}{SUFFIX}", now, reason, lineage)
    copy(source, backup.path, path, pause)
    return backup


def _syncing(file: Path, pause: Pause) -> Pause:
    """Syncs a copy as it grows, since a line's commit would wait for one long sync at the end."""
    steps = count(1)

    def sync_and_pause() -> None:
        if not next(steps) % 16:
            files.sync(file)
        pause()

    return sync_and_pause


def _restore_in_place(path: Path, source: sqlite3.Connection) -> Path:
    """One transaction on the file itself, so other windows may keep it open."""
    with explained(path), closing(database.open_checked(path)) as db:
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # no line may slip in between keeping and replacing
        with database.transaction(db, "EXCLUSIVE"):
            pass
        kept = _take(db, path, BEFORE_RESTORE, folder(path))
        database.copy_pages(source, db)
    return kept.path


def _restore_over_wreck(path: Path, source: sqlite3.Connection, why: str) -> Path | None:
    kept = None
    if path.exists():
        kept = folder(path) / f"{datetime.now():{_TIME}} {why}{SUFFIX}"
        kept.parent.mkdir(parents=True, exist_ok=True)
        with files.staged(kept) as temporary:
            shutil.copyfile(path, temporary)
    path.parent.mkdir(parents=True, exist_ok=True)
    with files.staged(path, replace=True) as temporary, closing(database.connect(temporary, new=True)) as db:
        database.copy_pages(source, db)
    return kept
