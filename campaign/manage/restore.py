"""Choosing among a campaign's backups, also when its file is damaged or gone."""

import re
from pathlib import Path

from campaign.disk import files
from campaign.disk.paths import SUFFIX, home
from campaign.errors import Trouble
from campaign.manage import library
from campaign.safety import backups
from campaign.safety.backups import Backup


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
        return next((each.path for each in listed if each.path.name == which), Path(which).expanduser())
    raise Trouble(f"{which} isn't a backup. Give its number in the list, `latest`, or the path of a {SUFFIX} file.")
