"""The files of a folder, an archive or a single document. Nothing is unpacked to the disk, and nothing is changed."""

import io
import os
import re
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from campaign.errors import Trouble, explained
from rules.base.text import clean
from rules.games import GAMES

MOST_FILES = 50_000
MOST_BYTES = 500_000_000  # of an archive, unpacked
DEEPEST = 3  # archives inside each other
NOTES = (".md", ".markdown", ".mdx", ".txt", ".docx", ".html", ".htm")
SUFFIXES = (*NOTES, ".zip")

_HOUSEKEEPING = ("__MACOSX", "node_modules")
_NOT_FOLLOWED = "a symbolic link, which is not followed"
_NOTION_PART = re.compile(r"(.*[-_])?Export(Block)?-[0-9a-f-]{8,}.*|.*Part-\d+")


class File(NamedTuple):
    size: int
    read: Callable[[], bytes]


@dataclass
class Files:
    name: str
    folder: str = ""  # the one that holds them all, whose name may say what they are
    by_path: dict[str, File] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)  # a path, and why
    single: bool = False

    def add(self, path: str, file: File) -> None:
        path = clean(unicodedata.normalize("NFC", path))
        parts = path.split("/")
        if hidden := [at for at, part in enumerate(parts, 1) if _is_hidden(part)]:
            self.skipped["/".join(parts[: hidden[0]])] = "hidden, or a program's own"
            return
        while path in self.by_path:  # an archive may hold one path twice
            path = f"{path.removesuffix(suffix_of(path))} (again){suffix_of(path)}"
        self.by_path[path] = file


def suffix_of(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def are_notes(path: Path) -> bool:
    """Anything else is taken for a JSON export. So is an export or a script under a note's suffix."""
    with explained(path):
        if path.is_dir() or not (path.suffix or path.exists()):
            return True
        if path.suffix.lower() not in SUFFIXES:
            return False
        if not path.is_file():
            return True
        with path.open("rb") as file:
            start = file.read(200).replace(b"\0", b"")
    return not re.match(rb'[\s\x80-\xff]*(\{\s*"|game (%b):)' % "|".join(GAMES).encode(), start)


def gather(path: Path) -> Files:
    found = Files(clean(path.resolve().name if path.is_dir() else path.stem))
    with explained(path):
        if path.is_dir():
            found.folder = found.name
            _walk(path, found)
        elif not path.is_file():
            raise Trouble(f"There is no file or folder at {path}. Give a folder of notes, a .zip or a document.")
        elif path.suffix.lower() == ".zip":
            _unzip(path, found)
        else:
            found.single = True
            found.add(path.name.lstrip("."), File(path.stat().st_size, path.read_bytes))
    return found


def beside(document: Path, address: str) -> File | None:
    """A file that a single document shows, if it lies in or under that document's folder."""
    folder = document.resolve().parent
    try:
        path = (folder / address).resolve()
        return File(path.stat().st_size, path.read_bytes) if path.is_relative_to(folder) and path.is_file() else None
    except (OSError, ValueError, RuntimeError):
        return None


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _HOUSEKEEPING


def _walk(root: Path, found: Files) -> None:
    waiting = [root]
    while waiting:
        folder = waiting.pop()
        for path in sorted(folder.iterdir()):
            name, status = path.relative_to(root).as_posix(), path.lstat()
            if stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == 0xA0000003:  # or a junction
                found.skipped[clean(name)] = _NOT_FOLLOWED
            elif stat.S_ISREG(status.st_mode) or _is_hidden(path.name):
                found.add(name, File(status.st_size, path.read_bytes))
            elif stat.S_ISDIR(status.st_mode) and os.access(path, os.R_OK | os.X_OK):
                waiting.append(path)
            else:
                found.skipped[clean(name)] = "it can't be read"
        if len(found.by_path) > MOST_FILES:
            raise Trouble(f"{found.name} holds more than {MOST_FILES:,} files. Give the folder of one campaign.")


def _unzip(path: Path, found: Files) -> None:
    members = list(Archive(path.name).members(path))
    tops = {name.partition("/")[0] if "/" in name else "" for name, _ in members if not _is_hidden(name.split("/")[0])}
    found.folder = tops.pop() if len(tops) == 1 else ""
    for name, file in members:
        name = name.removeprefix(f"{found.folder}/")
        if file:
            found.add(name, file)
        else:
            found.skipped[clean(name)] = _NOT_FOLLOWED


class Archive:
    """One allowance for an archive and all that are inside it.

    No file is read past the size that its header gives, and one that holds more fails its checksum.
    """

    def __init__(self, name: str) -> None:
        self.name, self.files, self.size = name, 0, 0

    def members(self, source: Path | io.BytesIO, depth: int = 1) -> Iterator[tuple[str, File | None]]:
        """A symbolic link has no file."""
        if depth > DEEPEST:
            raise self._refused(f"has archives inside each other more than {DEEPEST} deep")
        try:
            archive = zipfile.ZipFile(source)
        except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
            raise self._damaged() from error
        for info in archive.infolist():
            self._count(info)
        for info in archive.infolist():
            path = PurePosixPath(info.filename.replace("\\", "/"))
            if info.is_dir():
                continue
            if stat.S_ISLNK(info.external_attr >> 16):
                yield str(path), None
            elif path.suffix.lower() == ".zip" and not any(map(_is_hidden, path.parts)):
                folder = path.parent if _NOTION_PART.fullmatch(path.stem) else path.with_suffix("")
                inner = self.members(io.BytesIO(self._read(archive, info)), depth + 1)
                yield from ((str(folder / name), file) for name, file in inner)
            else:
                yield str(path), File(info.file_size, partial(self._read, archive, info))

    def _count(self, info: zipfile.ZipInfo) -> None:
        self.files, self.size = self.files + 1, self.size + info.file_size
        path = PureWindowsPath(info.filename)
        if self.files > MOST_FILES:
            raise self._refused(f"holds more than the limit of {MOST_FILES:,} files")
        if self.size > MOST_BYTES:
            raise self._refused(f"unpacks to more than the limit of {MOST_BYTES // 1_000_000} MB")
        if path.root or ".." in path.parts:
            raise Trouble(
                f"{self.name} holds a path that leads outside it: {clean(info.filename)[:80]}. Nothing was imported. "
                "Make the archive again, from the folder of notes."
            )
        if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._refused("has a password, or is packed in an unusual way")

    def _read(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(info) as file:
                return file.read(info.file_size + 1)  # with no size, it would unpack all that is there
        except Exception as error:  # the archive, its inflater and the disk each have errors of their own
            raise self._damaged() from error

    def _refused(self, why: str) -> Trouble:
        return Trouble(f"{self.name} {why}. Nothing was imported. Unpack it yourself, and give the folder of notes.")

    def _damaged(self) -> Trouble:
        return Damaged(f"{self.name} is damaged or cut off. Nothing was imported. Export or download it again.")


class Damaged(Trouble):
    """An archive that can't be read."""
