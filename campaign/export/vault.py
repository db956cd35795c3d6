"""Putting notes into a vault where the user writes too.

A manifest holds the hash of each note as we wrote it. Only a file that still has that hash is replaced or removed.
"""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import msgspec

from campaign.disk import files, folders
from campaign.errors import Exists, explained
from campaign.formats.obsidian import folded
from campaign.progress import Progress
from rules.base.text import listing

MANIFEST = ".tablebook.json"


class Manifest(msgspec.Struct):
    gm: bool = False
    notes: dict[str, list[str]] = {}  # two hashes only while an export is under way


def write(notes: Mapping[str, str], folder: Path, *, gm: bool, replace: bool, progress: Progress) -> list[str]:
    with explained(folder):
        if not replace and folder.is_dir() and any(folder.iterdir()):
            raise Exists(f"{folder} already holds files. --force exports into it, and keeps your own notes and edits.")
        old = _manifest(folder)
        ours = {name for name, hashes in old.notes.items() if _hash_of(folder / name) in hashes}
        edited = [name for name in old.notes if name not in ours and (folder / name).exists()]
        known = set(map(folded, ours))
        places = {name: _place(folder, name, text, known) for name, text in notes.items()}
        new = Manifest(gm, {places[name]: [_hash(text.encode())] for name, text in notes.items()})
        with folders.staged(folder) as stage:
            for done, (name, text) in enumerate(notes.items()):
                progress(done, len(notes))
                (stage / name).parent.mkdir(exist_ok=True)
                (stage / places[name]).write_bytes(text.encode())
            progress(len(notes), len(notes))
            # Until the end both versions count as ours, so that a kill leaves no page that looks like the user's.
            both = {name: old.notes.get(name, []) + new.notes.get(name, []) for name in (*old.notes, *new.notes)}
            (stage / MANIFEST).write_bytes(msgspec.json.encode(Manifest(gm or old.gm, both)))
        for name in ours - set(new.notes):
            _remove(folder / name, new.notes[twin] if (twin := _twin(name, new)) else [], folder)
        files.write_whole(folder / MANIFEST, msgspec.json.encode(new), replace=True)
    warnings = []
    if kept := [name for name, place in places.items() if name != place]:
        warnings.append(f"You wrote in {listing(kept)}. That is kept, with the new version beside it as “(update)”.")
    if edited and old.gm and not gm:
        warnings.append(
            f"Check {listing(edited)} for secrets before sharing: you edited the GM's version, so it stays."
        )
    return warnings


def _place(folder: Path, name: str, text: str, ours: set[str]) -> str:
    """The note's own path, or one beside it if the user has written there."""
    stem = name.removesuffix(".md")
    places = chain([name, f"{stem} (update).md"], (f"{stem} (update {n}).md" for n in count(2)))
    return next(
        place
        for place in places
        if folded(place) in ours
        or not ((folder / place).exists() or (folder / place).is_symlink())
        or _hash_of(folder / place) == _hash(text.encode())
    )


def _twin(name: str, new: Manifest) -> str:
    return next((each for each in new.notes if folded(each) == folded(name)), "")


def _remove(path: Path, unless: list[str], folder: Path) -> None:
    """Where a disk ignores case, an old note's path may by now be that of a new one."""
    if _hash_of(path) not in unless:
        path.unlink(missing_ok=True)
    if path.parent != folder:
        with suppress(OSError):  # it still holds something
            path.parent.rmdir()


def _manifest(folder: Path) -> Manifest:
    """Without one that can be read, every file counts as the user's."""
    try:
        found = msgspec.json.decode((folder / MANIFEST).read_bytes(), type=Manifest)
    except (OSError, msgspec.MsgspecError, UnicodeError):
        return Manifest()
    inside = (name for name in found.notes if not (Path(name).anchor or ".." in Path(name).parts or "\0" in name))
    return Manifest(found.gm, {name: found.notes[name] for name in inside})


def _hash_of(path: Path) -> str:
    return _hash(path.read_bytes()) if path.is_file() and not path.is_symlink() else "none"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
