"""Opening a campaign's file and loading its state. An older file is brought up to date, after a backup."""

from contextlib import closing, suppress
from pathlib import Path

from campaign.errors import Trouble, _refuse_old_sqlite, damaged, explained
from campaign.safety import backups
from campaign.store import _sqlite, database, migrations, search_index, snapshots
from campaign.write.recorder import KEPT, Recorder


def for_writing(path: Path, *, upgrade: bool = True) -> Recorder:
    """An older file that can be read as it is stays so, if it is only to be shown or can't be written now."""
    _refuse_old_sqlite()
    db = database.open_checked(path)
    with database.closed_on_error(db):
        with explained(path):
            if not migrations._reads_as_it_is(db):
                migrate(db, path)
            elif upgrade and migrations.due(db) and is_writable(path):
                with suppress(Trouble), explained(path):  # the first line tries again, and gives the reason
                    migrate(db, path)
            recorder = _loaded(db, path, KEPT)
        with suppress(Trouble), explained(path):  # an index in older words still serves, if it can't be written now
            if upgrade and not search_index.is_current(db) and is_writable(path):
                with database.transaction(db):
                    recorder.entries.reword()
    return recorder


def for_reading(path: Path) -> Recorder:
    """Never changes the file: one too old to read as it is, is brought up to date in a scratch copy."""
    db = database.open_checked(path)
    with database.closed_on_error(db), explained(path):
        if not migrations._reads_as_it_is(db):
            with closing(db):
                db = database.scratch_copy(db)
            migrate(db, path, backup=False)
        _sqlite.make_read_only(db)
        return _loaded(db, path, snapshots.EVERY)  # only a writer needs more rows in memory


def migrate(db: _sqlite.Connection, path: Path, *, backup: bool = True) -> None:
    if backup and (found := database.version(db)) != database.FORMAT and found in migrations.STEPS:
        backups.take(path, backups.BEFORE_MIGRATION)
    migrations.upgrade(db, path)


def is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o222)


def _loaded(db: _sqlite.Connection, path: Path, kept: int) -> Recorder:
    recorder = Recorder(db, database.game_of(db, path))
    recorder.load(kept)
    if not recorder.state.name or not recorder.head:
        raise damaged(path)
    return recorder
