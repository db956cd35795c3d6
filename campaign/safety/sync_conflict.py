"""Saving an open campaign when a sync tool puts another file in its place."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any

from campaign.disk import files
from campaign.disk.paths import SUFFIX, home
from campaign.errors import Trouble, explained
from campaign.safety import backups
from campaign.store import _pictures, _sqlite, _stand_in, database, log
from campaign.store.entries import Entries
from campaign.store.log import Row


def stamp(path: Path) -> tuple[int, ...]:
    """Changes whenever the file does."""
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def save_copy(path: Path, entries: Entries, tail: list[Row]) -> Path:
    """A new file beside the old: the rows in memory, after the earlier ones from wherever they still are."""
    if kept := _kept_by_restore(path, tail[-1]):
        return kept
    place = path.parent if path.parent.is_dir() else home()
    with explained(place):
        place.mkdir(parents=True, exist_ok=True)
    to = place / f"{path.stem} (this window, {datetime.now():%Y-%m-%d %H%M%S %f}){SUFFIX}"
    for source in _sources(path, entries.db):
        with suppress(*_sqlite.DAMAGE):
            if not log.first_break(chain(_before(source, tail), tail)):
                with _sqlite.new_file(to, entries.game.key) as (_, db):
                    for row in chain(_before(source, tail), tail):
                        log.append(db, row)
                    Entries(db, entries.game).rebuild()
                    _add_pictures(db, path, entries)
                return to
    # Nothing holds the earlier rows, so the latest lines are kept as they were typed.
    to = to.with_suffix(".txt")
    files.write_whole(to, "".join(f"{row.typed}\n" for row in tail if row.kind != log.REVISION))
    return to


def _add_pictures(db: _sqlite.Connection, path: Path, entries: Entries) -> _sqlite.Connection:
    """Those that the log in `db` names, from the window's memory or from wherever they still are."""
    recent = {picture.digest: picture for picture in entries._pictures.recent}
    sources = chain[_pictures.Source]([recent.get], map(_pictures.source_of, _sources(path, entries.db)))
    _pictures.Pictures(lambda: db).gather(_pictures.named_by_log(db), sources)
    return db


def _stand_in_for(path: Path, entries: Entries, tail: list[Row], state: Any, saved: Path | None) -> _sqlite.Connection:
    """What a window holds, in a private database. No file is left behind."""
    if saved:
        with suppress(Trouble, *_sqlite.DAMAGE), closing(database.open_checked(saved)) as db:
            if log.last(db, 1) == tail[-1:]:
                return database.scratch_copy(db)
    for source in _sources(path, entries.db):
        with suppress(*_sqlite.DAMAGE):
            if not log.first_break(chain(_before(source, tail), tail)):
                return _add_pictures(
                    _stand_in.of_whole_log(entries.game, chain(_before(source, tail), tail)), path, entries
                )
    return _add_pictures(_stand_in.of_latest_rows(entries.game, tail, state), path, entries)


def _kept_by_restore(path: Path, last: Row) -> Path | None:
    for backup in [each for each in backups.listed(path) if each.reason == backups.BEFORE_RESTORE][:1]:
        with suppress(Trouble, _sqlite.StoreError), closing(database.open_checked(backup.path)) as db:
            if log.get(db, last.seq) == last:
                return backup.path
    return None


def _before(source: _sqlite.Connection, tail: list[Row]) -> Iterator[Row]:
    return islice(log.rows(source), tail[0].seq - 1)


def _sources(path: Path, held: _sqlite.Connection) -> Iterator[_sqlite.Connection]:
    yield held
    for file in (path, *(backup.path for backup in backups.listed(path))):
        try:
            db = database.open_checked(file)
        except Trouble:
            continue
        with closing(db):
            yield db
