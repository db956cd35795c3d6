"""Keeping an open campaign in step with its file, which other windows and sync tools may change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.errors import Trouble, Unreadable, damaged, explained, read_only
from campaign.safety import _opening, sync_conflict
from campaign.store import _sqlite, database
from campaign.write.recorder import Recorder


class FileWatcher:
    def __init__(self, path: Path, recorder: Recorder, notify: Callable[[str], object]) -> None:
        self.path, self._recorder, self._notify = path, recorder, notify
        self.stamp: tuple[int, ...] | None = None  # of the file as it was last seen; None if it isn't watched
        self._saved_as: Path | None = None
        self._wrote = False
        self.saves_copy = True
        self._stand_in: _sqlite.Connection | None = None  # what readers use while the file can't be read
        self._wants_file = False  # while a read must fail if the file does
        _sqlite.on_failed_read(recorder.db, self._after_failed_read)

    def is_disturbed(self) -> bool:
        """Whether the file has changed since it was last seen. It takes no lock."""
        return self.stamp is not None and sync_conflict.stamp(self.path) != self.stamp

    def refresh(self) -> bool:
        if self.stamp is None:
            return False
        with self._on_the_file():
            stamp = sync_conflict.stamp(self.path)
            with suppress(Unreadable), explained(self.path):
                if stamp == self.stamp and not self._stand_in and self._recorder.is_current():
                    return False
            try:
                fresh = self._reopened()
            except Unreadable as error:
                raise self._lost(error) from error
            with database.closed_on_error(fresh.db), explained(self.path):
                if self.saves_copy and not self._recorder.is_held_by(fresh.db):
                    self._notify(
                        f"Something else has replaced {self.path.name}, and this window now shows that version. "
                        f"The one you were playing is saved as {self._save_copy()}."
                    )
        self._recorder.adopt(fresh)
        self._drop_stand_in()
        _sqlite.on_failed_read(fresh.db, self._after_failed_read)
        self.stamp, self._saved_as = stamp, None
        return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on top of all that other windows have written."""
        recorder = self._recorder
        with self._on_the_file(), explained(self.path):
            if not _opening.is_writable(self.path):
                raise read_only(self.path)
            _opening.migrate(recorder.db, self.path)
            with recorder.transaction():
                if not recorder.is_current():  # another writer came between the refresh and the lock
                    if not recorder.is_held_by(recorder.db):
                        raise Trouble(f"{self.path.name} was replaced just now. Nothing was recorded; try again.")
                    recorder.load()
                yield
        self._wrote = True
        if self.stamp and (stamp := sync_conflict.stamp(self.path))[:1] == self.stamp[:1]:  # the same file
            self.stamp = stamp

    def close(self) -> None:
        if self._wrote and self.path.exists():  # the last chance to notice that the file was replaced
            known = self._saved_as
            try:
                self.refresh()
            except Trouble as trouble:
                if self._saved_as != known:
                    self._notify(trouble.message)
        self._wrote = False
        self._drop_stand_in()

    def _reopened(self) -> Recorder:
        fresh = _opening.for_writing(self.path, upgrade=self.saves_copy)
        with database.closed_on_error(fresh.db), explained(self.path):
            # A change that adds no row is not another window's line, and may be damage.
            if fresh.digest == self._recorder.digest and _sqlite.first_fault(fresh.db):
                raise damaged(self.path)
        return fresh

    def _lost(self, error: Unreadable) -> Trouble:
        """Saves what the window holds, keeps it readable, and gives the refusal."""
        try:
            where = f" What this window holds is saved as {self._save_copy()}." if self.saves_copy else ""
        finally:
            if self.path.exists():  # a file that is only moved or deleted can still be read
                with explained(self.path):
                    self._use_stand_in()
        return Trouble(error.message + where)

    def _after_failed_read(self) -> _sqlite.Connection | None:
        if self._wants_file or not self.is_disturbed():
            return None
        with self._on_the_file():
            return self._use_stand_in()

    def _use_stand_in(self) -> _sqlite.Connection:
        if not self._stand_in:
            held = self._recorder
            db = sync_conflict._stand_in_for(self.path, held.entries, list(held.tail), held.state, self._saved_as)
            self._stand_in = held.entries.db = db
        return self._stand_in

    def _drop_stand_in(self) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in = None

    @contextmanager
    def _on_the_file(self) -> Iterator[None]:
        self._wants_file = True
        try:
            yield
        finally:
            self._wants_file = False

    def _save_copy(self) -> Path:
        if not self._saved_as:
            self._saved_as = sync_conflict.save_copy(self.path, self._recorder.entries, list(self._recorder.tail))
        return self._saved_as
