"""Choosing one of a campaign's backups and restoring it, also when its file is damaged or gone."""

import re
import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.disk.paths import SUFFIX, _expanded, home
from campaign.errors import Newer, Trouble, Unreadable, explained
from campaign.manage import library
from campaign.safety import backups
from campaign.safety.backups import Backup
from campaign.store import _sqlite, database


def holds(backup: Backup | Path) -> library.Card:
    """What a backup holds. The file is never changed, not even to bring it up to date."""
    return library.card(backup.path if isinstance(backup, Backup) else backup)


def find(wanted: str) -> Path:
    """Like `library.find`, but a campaign that is gone is still known by its backups."""
    if not library.is_path(wanted) and not library.filed(wanted):
        for stem in (files.safe_name(wanted, distinct=True), files.safe_name(wanted)):
            twin = any(path.stem.casefold() == stem.casefold() for path in library.paths())
            if not twin and backups.listed(gone := home() / f"{stem}{SUFFIX}"):
                return gone
    return library.find(wanted)


def chosen(path: Path, which: str) -> Path:
    """A backup by its number in the list, by `latest`, or by its path."""
    listed = backups.listed(path)
    if which.casefold() == "latest" or re.fullmatch("[0-9]{1,9}", which):
        number = int(which) if which.isdigit() else 1
        if not 1 <= number <= len(listed):
            there = f"Give a number from 1 to {len(listed)}" if listed else "It has none. Give the path of a copy"
            raise Trouble(f"{path.stem} has no backup {number}. {there}.")
        return listed[number - 1].path
    if library.is_path(which):
        return next((each.path for each in listed if each.path.name == which), _expanded(which))
    raise Trouble(f"{which} isn't a backup. Give its number in the list, `latest`, or the path of a {SUFFIX} file.")


def restore(path: Path, backup: Path) -> Path | None:
    """Puts a backup in a campaign's place. Returns where what it replaced is kept."""
    with explained(path), closing(database.open_checked(backup)) as source:
        if path.exists() and path.samefile(backup):
            raise Trouble(f"{backup.name} is the campaign itself. `tablebook restore` lists its backups.")
        if not _sqlite.is_sound(source):
            raise Trouble(f"The backup {backup.name} is damaged, so nothing was restored. Pick another.")
        Campaign.peek(backup).close()
        try:
            return _restore_in_place(path, source)
        except Unreadable as error:
            return _restore_over_unreadable(path, source, "newer" if isinstance(error, Newer) else "damaged")


def _restore_in_place(path: Path, source: _sqlite.Connection) -> Path:
    """One transaction on the file itself, so other windows may keep it open."""
    with explained(path), closing(database.open_checked(path)) as db:
        _sqlite.lock_until_closed(db)  # no line may slip in between keeping and replacing
        kept = backups.take_from(db, path, backups.BEFORE_RESTORE, backups.folder(path))
        database.copy_pages(source, db)
    return kept.path


def _restore_over_unreadable(path: Path, source: _sqlite.Connection, why: str) -> Path | None:
    kept = None
    if path.exists():
        kept = backups.folder(path) / f"{datetime.now():%Y-%m-%d %H%M%S.%f} {why}{SUFFIX}"
        kept.parent.mkdir(parents=True, exist_ok=True)
        with files.staged(kept) as temporary:
            shutil.copyfile(path, temporary)
    path.parent.mkdir(parents=True, exist_ok=True)
    with files.staged(path, replace=True) as temporary, closing(database.connect(temporary, new=True)) as db:
        database.copy_pages(source, db)
    return kept
