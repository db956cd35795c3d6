"""Telling which backups a campaign left behind when its file was renamed or moved.

Copies of a campaign start with the same rows, so a backup is known by its last row, and by whose folder it is in.
"""

from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from campaign.disk import files
from campaign.disk.paths import SUFFIX, archive, home
from campaign.errors import Trouble, Unreadable, explained
from campaign.store import database, log
from campaign.store.log import Row


class Owner(NamedTuple):
    """The file that a folder of backups was last taken from."""

    path: str = ""
    inode: int = 0  # survives a rename, and damage in place


def note_owner(folder: str, path: Path) -> None:
    """Only a hint, so a backup doesn't fail for want of it."""
    with suppress(OSError, Trouble, UnicodeError):
        if (now := Owner(str(path.resolve()), path.stat().st_ino)) != owner(folder):
            _note(folder).parent.mkdir(parents=True, exist_ok=True)
            files.write_whole(_note(folder), msgspec.json.encode(now), replace=True)


def owner(folder: str) -> Owner:
    with suppress(OSError, ValueError, msgspec.MsgspecError):
        return msgspec.json.decode(_note(folder).read_bytes(), type=Owner)
    return Owner()


def is_same_file(folder: str, path: Path) -> bool:
    with suppress(OSError):
        return 0 != owner(folder).inode == path.stat().st_ino
    return False


def is_in_use(folder: str, lineage: str, asker: Path) -> bool:
    """Whether the campaign that this folder is named after is still in its place."""
    places = [home() / f"{folder}{SUFFIX}", archive() / f"{folder}{SUFFIX}", Path(owner(folder).path)]
    if folder.endswith(tag := f" ({files.tag(str(asker.resolve().parent))})"):
        places.append(asker.with_name(folder.removesuffix(tag) + SUFFIX))
    for place in places:
        with suppress(OSError):
            if place.is_file() and not place.samefile(asker) and lineage_of(place) in (lineage, ""):
                return True
    return False


def lineage_of(path: Path) -> str:
    """Nothing, if the file can't be read."""
    first = _row(path, 1)
    return first.digest[:8] if first and log.intact(first) else ""


def leads_to(backup: Path, later: Iterable[Path], damaged: bytes = b"") -> bool:
    """Whether one of the later files, or the bytes of a damaged one, holds a backup's whole log."""
    last = _row(backup)
    if not last or not log.intact(last):
        return False
    return last.digest.encode() in damaged or any(_row(each, last.seq) == last for each in later)


def damaged_bytes(path: Path) -> bytes:
    """Nothing for a file that is only busy: closing it outside SQLite would drop this process's locks."""
    try:
        with closing(database.open_checked(path)) as db, explained(path):
            first = log.get(db, 1)
        if first and log.intact(first):
            return b""
    except Unreadable:
        pass
    except Trouble:
        return b""
    with suppress(OSError):
        return path.read_bytes() if path.is_file() else b""
    return b""


def is_cut_off(data: bytes) -> bool:
    """Whether it is shorter than its header says."""
    return data.startswith(b"SQLite") and len(data) < int.from_bytes(data[16:18]) * int.from_bytes(data[28:32])


def _note(folder: str) -> Path:
    return home() / "backup owners" / f"{folder}.json"


def _row(path: Path, seq: int = 0) -> Row | None:
    """The last, unless one is named."""
    with suppress(Trouble, UnicodeDecodeError), closing(database.open_checked(path)) as db, explained(path):
        return log.get(db, seq) if seq else next(iter(log.last(db, 1)), None)
    return None
