"""Verifying a campaign file, and that all that is derived from its log agrees with it."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from campaign.errors import Trouble, Unreadable, _refuse_old_sqlite, damaged, explained
from campaign.safety._opening import migrate
from campaign.store import _pictures, _sqlite, database, log
from campaign.store.entries import Entries
from rules.base.text import counted

_REBUILD = "`tablebook check --rebuild` makes it again."
_MEND = "`tablebook check --salvage` saves what can be read, and `tablebook restore` offers the backups."


def check(path: Path) -> list[str]:
    """What is wrong, each with its way out. It works on a scratch copy, so play can go on meanwhile."""
    _refuse_old_sqlite()
    try:
        with closing(database.open_checked(path)) as source, explained(path):
            db = database.scratch_copy(source)
        with closing(db), explained(path):
            return list(_problems(db, path))
    except Unreadable as error:
        return [error.message]


def rebuild(path: Path) -> None:
    """Makes the timeline, the tags, the search index and the snapshots again, in one transaction."""
    with closing(database.open_checked(path)) as db, explained(path):
        if log.first_break(log.rows(db)):
            raise Trouble(f"The log of {path.name} is itself damaged, so nothing can be rebuilt from it. {_MEND}")
        migrate(db, path)
        with database.transaction(db):
            Entries(db, database.game_of(db, path)).rebuild()
            if not _sqlite.is_sound(db):
                raise damaged(path)


def _problems(db: _sqlite.Connection, path: Path) -> Iterator[str]:
    from campaign.store import _whole_file

    if fault := _whole_file.integrity_fault(db):
        yield f"SQLite finds the file damaged ({fault}). {_MEND}"
    if broken := log.first_break(log.rows(db)):
        yield f"Entry {broken} of the log is missing, or not as it was written. {_MEND}"
    if fault or broken:
        return
    if count := _pictures.faults(db):
        yield f"The file has lost or damaged {counted(count, 'picture')}. {_MEND}"
    migrate(db, path, backup=False)
    for what in _whole_file.disagreements(Entries(db, database.game_of(db, path))):
        yield f"{what} disagrees with the log. {_REBUILD}"
