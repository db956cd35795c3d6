"""Texts that are begun and not yet recorded. They lie in the library, apart from the campaign and all its exports."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec

from campaign.disk import files, paths
from campaign.errors import explained


class Draft(msgspec.Struct, frozen=True):
    key: str  # what it is a draft of
    text: str
    words: str = ""  # of the line that would record it


class Drafts:
    def __init__(self, campaign: str) -> None:
        """`campaign` tells one campaign from another, whatever its file is called."""
        self.folder = paths.home() / "drafts" / campaign

    def all(self) -> list[Draft]:
        """The latest first."""
        with suppress(OSError):
            found = sorted(self.folder.glob("*.json"), key=lambda path: -path.stat().st_mtime)
            return list(filter(None, map(_read, found)))
        return []

    def get(self, key: str) -> Draft | None:
        return _read(self._path(key))

    def keep(self, draft: Draft) -> None:
        with explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        files.write_whole(self._path(draft.key), msgspec.json.encode(draft), replace=True)

    def discard(self, key: str) -> None:
        with suppress(OSError):
            self._path(key).unlink()
            self.folder.rmdir()  # only if that was the last

    def _path(self, key: str) -> Path:
        return self.folder / f"{sha256(key.encode()).hexdigest()[:16]}.json"


def _read(path: Path) -> Draft | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=Draft)
    return None
