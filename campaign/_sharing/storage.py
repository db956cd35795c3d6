"""The records' folder in the library. Any process or thread may read it at any time, and one at a time changes it."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec

from campaign._sharing.records import PictureFile, Records
from campaign.disk import files, paths
from campaign.errors import Trouble, explained

_PATIENCE = 5  # seconds to wait for another writer
_DECIDED, _FORGOTTEN, _SHUT_OUT = 60, 2000, 60  # how many of each are kept
_OWNER = "campaign.txt"


class Storage:
    def __init__(self, folder: Path, campaign: Path) -> None:
        """Nothing is made until the first change."""
        self.folder, self.campaign = folder, campaign
        self._file = folder / "records.json"
        self._last = (b"", Records())

    @classmethod
    def of(cls, campaign: Path, identity: str, identify: Callable[[Path], str]) -> "Storage":
        """A campaign keeps its identity when it is renamed or moved. So does a duplicate, which gets its own folder."""
        campaign, top = Path(os.path.realpath(campaign)), paths.home() / "phones"
        owners = {}
        for note in sorted(top.glob(f"{identity}-*/{_OWNER}")):
            with suppress(OSError):
                owners[note.parent] = Path(os.fsdecode(note.read_bytes()))
        if own := next((folder for folder, owner in owners.items() if owner == campaign), None):
            return cls(own, campaign)
        if left := next((folder for folder, owner in owners.items() if identify(owner) != identity), None):
            with suppress(Trouble):  # it is found in the same way next time
                files.write_whole(left / _OWNER, os.fsencode(campaign), replace=True)
            return cls(left, campaign)
        folder = top / f"{identity}-{files.tag(str(campaign))}"  # the same for two windows that open it at once
        return cls(folder.with_name(f"{folder.name}-{secrets.token_hex(3)}") if folder in owners else folder, campaign)

    def read(self) -> Records:
        """The same object until they change, and not to be altered. Lost or damaged records read as empty."""
        last = self._last
        try:
            content = self._file.read_bytes()
        except FileNotFoundError:
            content = b""
        except OSError:  # on Windows, at the moment that it is replaced
            return last[1]
        if content != last[0]:
            last = self._last = (content, _decoded(content) or Records())
        return last[1]

    @contextmanager
    def changing(self) -> Iterator[Records]:
        """The latest records, to alter. They are on the disk when the block ends well."""
        with self._locked():
            with explained(self._file):
                content = self._file.read_bytes() if self._file.exists() else b""
                records = _decoded(content)
                if content and not records:
                    self._file.replace(self._file.with_name(f"damaged {secrets.token_hex(3)}.json"))
            records = records or Records()
            yield records
            _thin(records)
            if msgspec.json.encode(records) != content:
                self.save(records)
            self._remove_unused_pictures(records)

    @property
    def was_damaged(self) -> bool:
        return any(self.folder.glob("damaged *.json"))

    def save(self, records: Records) -> None:
        """Only inside `changing`, for what must be on the disk before its next step."""
        self._write(self._file, msgspec.json.encode(records))

    def add_picture(self, picture: PictureFile, data: bytes) -> None:
        """Only inside `changing`. It is kept while the records name it."""
        self._write(self.folder / picture.name, data)

    def picture(self, picture: PictureFile) -> bytes:
        with explained(self.folder / picture.name):
            return (self.folder / picture.name).read_bytes()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = FileLock(self.folder / "lock", timeout=_PATIENCE, mode=0o600)
        with explained(self.folder):
            self.folder.parent.mkdir(parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            try:
                lock.acquire(poll_interval=0.01)
            except Timeout:
                raise Trouble("Another window is busy with the phones, so nothing was changed. Try again.") from None
        try:
            if not (self.folder / _OWNER).exists():
                self._write(self.folder / _OWNER, os.fsencode(self.campaign))
            yield
        finally:
            lock.release()

    def _write(self, path: Path, content: bytes) -> None:
        with files.staged(path, replace=True) as temporary:
            temporary.touch(mode=0o600)
            temporary.write_bytes(content)

    def _remove_unused_pictures(self, records: Records) -> None:
        with suppress(OSError):
            for path in self.folder.iterdir():
                if path.suffix in (".jpg", ".png") and path.name not in records.pictures:
                    path.unlink()


def _decoded(content: bytes) -> Records | None:
    with suppress(ValueError, msgspec.DecodeError):
        return msgspec.json.decode(content, type=Records)
    return None


def _thin(records: Records) -> None:
    """So that the file stays small however long the campaign runs."""
    old = [each for each in records.submissions if each.status != "waiting"][:-_DECIDED]
    records.submissions = [each for each in records.submissions if each not in old]
    records.forgotten = [*records.forgotten, *((each.id, each.status) for each in old)][-_FORGOTTEN:]
    gone = [each for each in records.phones if each.status in ("refused", "withdrawn")][:-_SHUT_OUT]
    records.phones = [each for each in records.phones if each not in gone]
