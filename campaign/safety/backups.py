"""Backups: taken through SQLite's backup API, verified, and kept in generations."""

import re
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from campaign.disk import files
from campaign.disk.paths import SUFFIX, _expanded, archive, home
from campaign.errors import Trouble, damaged, explained
from campaign.safety import _moved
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
    return (_expanded(chosen) if chosen else home() / "backups") / name


def folders(path: Path) -> list[Path]:
    """The chosen folder, and the usual one if that differs."""
    return list(dict.fromkeys([place := folder(path), home() / "backups" / place.name]))


def listed(path: Path) -> list[Backup]:
    """The latest first. Those taken before the file was moved, or another folder was chosen, are still found."""
    with explained(path):
        own = _within(folders(path))
        return _latest_first([*own, *_left_behind(path, own)])


def _latest_first(backups: list[Backup]) -> list[Backup]:
    return sorted(backups, key=lambda backup: backup.taken, reverse=True)


def _within(places: list[Path]) -> list[Backup]:
    found = []
    for file in (file for place in places for file in place.glob(f"*{SUFFIX}")):
        if parts := _NAME.fullmatch(file.stem):
            with suppress(ValueError):
                found.append(Backup(file, datetime.strptime(parts[1], _TIME), parts[2], parts[3]))
    return _latest_first(found)


def _other_series(path: Path) -> list[list[Backup]]:
    """The backups in every other folder, in one list for each folder and lineage. The latest come first."""
    own, places = folders(path), []
    for each in own:
        with suppress(OSError):
            places += [place for place in each.parent.iterdir() if not (each.exists() and place.samefile(each))]
    series: dict[tuple[str, str], list[Backup]] = {}
    for place in places:
        with suppress(OSError):  # a chosen folder may hold anything
            for backup in _within([place]):
                series.setdefault((place.name, backup.lineage), []).append(backup)
    return sorted(map(_latest_first, series.values()), key=lambda each: each[0].taken, reverse=True)


def _left_behind(path: Path, own: list[Backup]) -> list[Backup]:
    """Backups under the file's earlier names. They are never moved or thinned, since a copy may share them."""
    if not (others := _other_series(path)):
        return []
    lineage = _moved.lineage_of(path)
    data = b"" if lineage else _moved.damaged_bytes(path)
    lineages = {lineage} if lineage else {each.lineage for each in own[:1]}
    lineages = lineages or {each[0].lineage for each in others if each[0].lineage.encode() in data}
    found: list[Backup] = []
    for series in others:
        latest, name = series[0], series[0].path.parent.name
        same_file = _moved.is_same_file(name, path)
        related = latest.lineage in lineages if lineages else same_file
        if not related or _moved.is_in_use(name, latest.lineage, path):
            continue
        # Damage or a restore takes away the rows that would tell.
        if _moved.is_cut_off(data) or (same_file and (not lineage or latest.reason == BEFORE_RESTORE)):
            found += series
            continue
        known = [*own, *found]
        later = [path, *(each.path for at, each in enumerate(known) if not at or each.reason == BEFORE_RESTORE)]
        shared = (at for at, each in enumerate(series) if _moved.leads_to(each.path, later, data))
        found += series[next(shared, len(series)) :]
    return found


def take(
    path: Path, reason: str = BY_HAND, *, thin: bool = True, into: Path | None = None, pause: Pause | None = None
) -> Backup:
    """Older backups are thinned only once this one is known to be good."""
    with closing(database.open_checked(path)) as source:
        backup = take_from(source, path, reason, into or folder(path), pause)
    if thin:
        with explained(path):
            own = _within(folders(path))
        same = [each for each in own if each.lineage == backup.lineage and each.reason not in _NEVER_THINNED]
        for old in set(same) - generations(same) - {backup}:  # the clock may have gone back
            if _moved.leads_to(old.path, [backup.path]):  # otherwise it may be of a copy that once had this name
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
    _moved.note_owner(place.name, path)
    return backup
