"""Backups: taken through SQLite's backup API, verified, and kept in generations."""

import re
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from campaign.disk import files
from campaign.disk.paths import SUFFIX, archive, home
from campaign.errors import Trouble, damaged, explained
from campaign.store import _sqlite, database, log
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
        backup = take_from(source, path, reason, into or folder(path), pause)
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


def copy(source: _sqlite.Connection, to: Path, origin: Path, pause: Pause | None = None) -> None:
    with files.staged(to) as temporary, closing(database.connect(temporary, new=True)) as db:
        database.copy_pages(source, db, pause, step=256)  # or a line would wait for the whole copy
        if not _sqlite.is_sound(db):
            raise damaged(origin)


def generations(backups: list[Backup]) -> set[Backup]:
    """Those that are worth keeping."""
    kept: set[Backup] = set()
    for most, period in GENERATIONS:
        last_of_each = {period(backup.taken): backup for backup in sorted(backups, key=lambda each: each.taken)}
        kept.update(list(last_of_each.values())[-most:])
    return kept


def take_from(source: _sqlite.Connection, path: Path, reason: str, place: Path, pause: Pause | None = None) -> Backup:
    """A backup through a connection that is already open."""
    with explained(path):
        first = log.get(source, 1)
    if not first or not log.intact(first):
        raise damaged(path)
    with explained(place):
        place.mkdir(parents=True, exist_ok=True)
    now, lineage = datetime.now(), first.digest[:8]
    backup = Backup(place / f"{now:{_TIME}} {reason} {lineage}{SUFFIX}", now, reason, lineage)
    copy(source, backup.path, path, pause)
    return backup
