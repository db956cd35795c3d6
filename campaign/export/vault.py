"""Putting a vault's notes, or a website's files, into a folder where the user writes too.

A manifest holds the hash of each note as we wrote it. Only a file that still has that hash is replaced or removed.
"""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import chain, count
from pathlib import Path
from typing import TypeAlias

import msgspec

from campaign.disk import files, folders
from campaign.errors import Exists, explained
from campaign.export import _gm_files
from campaign.export._overwrite import refuse_campaign
from campaign.formats._front_matter import PLAYERS, fields_of
from campaign.formats.obsidian import folded
from campaign.progress import Progress
from rules.base.refusal import Refusal
from rules.base.text import listing

MANIFEST = ".tablebook.json"
_Content: TypeAlias = str | Callable[[], bytes]  # a note's text, or how to fetch a picture


class Manifest(msgspec.Struct):
    gm: bool = False
    notes: dict[str, list[str]] = {}  # two hashes only while an export is under way
    lineage: str = ""  # which campaign wrote them, whatever its title or its file's name is by now
    edited_gm_notes: list[str] = []  # hashes of their paths, since a name may be the secret
    site: bool = False


def write(
    notes: Mapping[str, _Content],
    folder: Path,
    *,
    gm: bool,
    replace: bool,
    progress: Progress,
    lineage: str = "",
    site: bool = False,
) -> list[str]:
    with explained(folder):
        refuse_campaign(folder / MANIFEST)
        old = _manifest(folder)
        _refuse_another_kind(folder, old, site)
        _refuse_another_campaigns(folder, old, notes, lineage)
        # The GM's version over the players' still needs asking for, since that folder may be hosted.
        update = site and old.site and old.lineage == lineage and (old.gm or not gm)
        if not (replace or update) and folder.is_dir() and any(folder.iterdir()):
            raise Exists(f"{folder} already holds files. --force exports into it, and keeps your own notes and edits.")
        ours = {name for name, hashes in old.notes.items() if _hash_of(folder / name) in hashes}
        changed = [name for name in old.notes if name not in ours and (folder / name).is_file()]
        once_gms = {*_remembered(folder, old), *(old.notes if old.gm else ())} - ours
        edited = sorted(name for name in once_gms if (folder / name).exists() and not _cleared(folder / name))
        remember = [_hash(os.fsencode(folded(name))) for name in edited]
        known = set(map(folded, ours))
        hashes = {name: _hash(_bytes(content)) for name, content in notes.items()}
        places = {name: _place(folder, name, hashes[name], known) for name in notes}
        new = Manifest(gm, {places[name]: [hashes[name]] for name in notes}, lineage, remember, site)
        with folders.staged(folder) as stage:
            for done, (name, content) in enumerate(notes.items()):
                progress(done, len(notes))
                (stage / name).parent.mkdir(exist_ok=True)
                (stage / places[name]).write_bytes(_bytes(content))
            progress(len(notes), len(notes))
            # Until the end both versions count as ours, so that a kill leaves no page that looks like the user's.
            both = {name: old.notes.get(name, []) + new.notes.get(name, []) for name in (*old.notes, *new.notes)}
            (stage / MANIFEST).write_bytes(msgspec.json.encode(Manifest(gm or old.gm, both, lineage, remember, site)))
        twins = {folded(name): hashed for name, hashed in new.notes.items()}
        for name in ours - set(new.notes):
            _remove(folder / name, twins.get(folded(name), []), folder)
        files.write_whole(folder / MANIFEST, msgspec.json.encode(new), replace=True)
        warnings = [] if gm else _gm_files.warnings(folder, deep=True, ours=new.notes, edited=edited)
    if kept := [name for name, place in places.items() if name != place]:
        warnings.append(f"You wrote in {listing(kept)}. That is kept, with the new version beside it as “(update)”.")
    if site and not gm and (stale := sorted(set(changed) - set(new.notes) - set(edited))):
        warnings.append(f"Before you share the site, check {listing(stale)} for what was hidden since you edited it.")
    return warnings


def _refuse_another_kind(folder: Path, old: Manifest, site: bool) -> None:
    """Each would take the other's files for pages of its own that are gone."""
    if old.site != site and any((folder / name).exists() for name in old.notes):
        there, this = ("website", "vault") if old.site else ("vault", "website")
        raise Refusal(f"{folder} holds an exported {there}. Give the {this} a folder of its own.")


def _refuse_another_campaigns(folder: Path, old: Manifest, notes: Mapping[str, _Content], lineage: str) -> None:
    """Where no manifest says whose the notes are, the title in their properties does."""
    if old.lineage and lineage and old.lineage == lineage:
        return
    theirs = _titles(_gm_files.text_of(folder / name) for name in old.notes or notes)
    whose = f"another campaign, {listing(sorted(theirs))}" if theirs else "another campaign"
    message = (
        f"{folder} holds the {'website' if old.site else 'notes'} of {whose}. Give each campaign a folder of its own."
    )
    if old.lineage and lineage:
        if any((folder / name).exists() for name in old.notes):
            raise Refusal(message)
    elif theirs and not theirs & _titles(note for note in notes.values() if isinstance(note, str)):
        raise Refusal(f"{message} If that is this campaign's earlier title, go back to it for one export.")


def _titles(notes: Iterable[str]) -> set[str]:
    return {fields["campaign"] for fields in map(fields_of, notes) if "campaign" in fields}


def _remembered(folder: Path, old: Manifest) -> list[str]:
    names = (path.relative_to(folder).as_posix() for path in (*folder.glob("*"), *folder.glob("*/*")))
    return [name for name in names if _hash(os.fsencode(folded(name))) in old.edited_gm_notes]


def _cleared(note: Path) -> bool:
    return fields_of(_gm_files.text_of(note)).get("audience") == PLAYERS


def _place(folder: Path, name: str, hashed: str, ours: set[str]) -> str:
    """The note's own path, or one beside it if the user has written there."""
    stem, _, suffix = name.rpartition(".")
    places = chain([name, f"{stem} (update).{suffix}"], (f"{stem} (update {n}).{suffix}" for n in count(2)))
    return next(
        place
        for place in places
        if folded(place) in ours
        or not ((folder / place).exists() or (folder / place).is_symlink())
        or _hash_of(folder / place) == hashed
    )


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
    notes = {name: hashes for name, hashes in found.notes.items() if _is_inside(name)}
    return msgspec.structs.replace(found, notes=notes)


def _is_inside(name: str) -> bool:
    return not (Path(name).anchor or ".." in Path(name).parts or "\0" in name)


def _bytes(content: _Content) -> bytes:
    return content.encode() if isinstance(content, str) else content()


def _hash_of(path: Path) -> str:
    return _hash(path.read_bytes()) if path.is_file() and not path.is_symlink() else "none"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:32]
