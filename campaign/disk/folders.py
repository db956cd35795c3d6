"""Writing several files as one: all are made in a temporary folder, and only then moved into their folder."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from campaign.disk import _system
from campaign.errors import Trouble, explained

_STAGE = ".tablebook-{}.partial"


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty folder to fill. If the block ends well, its files go into `folder`, over any of the same name."""
    with explained(folder):
        if folder.exists() and not folder.is_dir():
            raise Trouble(f"{folder} is a file, and this export makes several. Give the name of a folder.")
        if not folder.parent.is_dir():
            raise Trouble(f"There is no folder {folder.parent}. Make it first, or pick another place.")
        for leftover in folder.glob(_STAGE.format("*")):  # from an export that was killed
            shutil.rmtree(leftover, ignore_errors=True)
        new = not folder.exists()
        stage = (folder.parent if new else folder) / _STAGE.format(secrets.token_hex(6))
        try:
            stage.mkdir()
            yield stage
            _sync(stage)
            if new:
                stage.rename(folder)
                _system.flush_folder(folder.parent)
            else:
                _move(stage, folder)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def _sync(stage: Path) -> None:
    for path in stage.rglob("*"):
        if path.is_file():
            with path.open("rb+") as file:
                os.fsync(file.fileno())
    _system.flush_folder(stage)  # on macOS, one flush of the drive's cache serves all the files


def _move(stage: Path, folder: Path) -> None:
    moves = [(path, folder / path.relative_to(stage)) for path in sorted(stage.rglob("*")) if path.is_file()]
    for _, target in moves:
        nearest = next(each for each in target.parents if each.exists())
        if target.is_dir() or not nearest.is_dir() or not os.access(nearest, os.W_OK):
            raise Trouble(
                f"{target} can't be written, so nothing was. Move what is in its way, or pick another folder."
            )
        if target.exists():
            with _system.refusing_if_open(target):
                target.rename(target)  # changes nothing, but fails where replacing it would
    for path, target in moves:
        target.parent.mkdir(exist_ok=True)
        path.replace(target)
    for parent in {target.parent for _, target in moves}:
        _system.flush_folder(parent)
