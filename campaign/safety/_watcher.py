"""Keeping an open campaign in step with its file, which other windows and sync tools may change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.errors import Trouble, Unreadable, explained, read_only
from campaign.safety import _opening, sync_conflict
from campaign.store import database
from campaign.write.recorder import Recorder


class FileWatcher:
    def __init__(self, path: Path, recorder: Recorder, notify: Callable[[str], object]) -> None:
        self.path, self._recorder, self._notify = path, recorder, notify
        self.stamp: tuple[int, ...] | None = None  # of the file as it was last seen; None if it isn't watched
        self._saved_as: Path | None = None
        self._wrote = False

    def refresh(self) -> bool:
        if self.stamp is None:
            return False
        stamp = sync_conflict.stamp(self.path)
        with suppress(Unreadable), explained(self.path):
            if stamp == self.stamp and self._recorder.is_current():
                return False
        try:
            fresh = _opening.for_writing(self.path)
        except Unreadable as error:
            raise Trouble(f"{error.message} What this window holds is saved as {self._save_copy()}.") from error
        with database.closed_on_error(fresh.db), explained(self.path):
            if not self._recorder.is_held_by(fresh.db):
                self._notify(
                    f"Something else has replaced {self.path.name}, and this window now shows that version. "
                    f"The one you were playing is saved as {self._save_copy()}."
                )
        self._recorder.adopt(fresh)
        self.stamp, self._saved_as = stamp, None
        return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on top of all that other windows have written."""
        recorder = self._recorder
        with explained(self.path):
            if not _opening.is_writable(self.path):
                raise read_only(self.path)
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
            with suppress(Trouble):
                self.refresh()
        self._wrote = False

    def _save_copy(self) -> Path:
        if not self._saved_as:
            self._saved_as = sync_conflict.save_copy(self.path, self._recorder.entries, list(self._recorder.tail))
        return self._saved_as
