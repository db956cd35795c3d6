"""The pictures that notes show: finding each, and whether it can be read."""

import hashlib
import posixpath
from functools import cache

from campaign.imports._notes import files
from campaign.imports._notes.links import Index
from campaign.imports._notes.reading import Source
from campaign.imports._notes.text import vocabulary
from campaign.write import _pictures
from rules.base.refusal import Refusal


class Pictures:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.unreadable: dict[str, str] = {}
        self._index = Index((path, path) for path in source.pictures)
        self.digest = cache(self._digest)

    def find(self, address: str, origin: str) -> str:
        """Its path, or nothing if it is missing, can't be read or lies outside."""
        if posixpath.normpath(posixpath.join(posixpath.dirname(origin), address)).startswith("../"):
            return ""
        path = self._index.find(address, origin) or ""
        if not path and self.source.single and (file := files.beside(self.source.path, address)):
            self.source.pictures[path := address] = file
        return path if path and self.digest(path) else ""

    def is_secret(self, path: str) -> bool:
        *folders, name = path.rpartition(".")[0].split("/")
        return any(map(vocabulary.is_the_gms_folder, folders)) or vocabulary.is_for_the_gm(name, title=True)

    def prepared(self, path: str) -> _pictures.Stored | None:
        try:
            return _pictures.prepare(self.source.pictures[path].read(), "It")
        except (Refusal, OSError) as error:
            self._note(path, error)
            return None

    def _digest(self, path: str) -> str:
        file = self.source.pictures[path]
        try:
            _pictures._refuse_heavy("It", file.size)
            _pictures._opened(data := file.read(), "It")
        except files.Damaged:
            raise
        except (Refusal, OSError) as error:
            self._note(path, error)
            return ""
        return hashlib.sha256(data).hexdigest()

    def _note(self, path: str, error: Refusal | OSError) -> None:
        why = error.message.partition(". ")[0] if isinstance(error, Refusal) else f"It can't be read: {error.strerror}"
        self.unreadable[path] = "i" + why[1:]
