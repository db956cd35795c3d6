"""Where the systems differ over files: getting them onto the disk, and those that another program holds open."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.errors import Trouble

_HELD_OPEN = (32, 33)  # Windows' sharing and lock violations
_DENIED = 5  # which Windows also gives for replacing an open file


def flush(descriptor: int) -> None:
    if sys.platform == "darwin":  # its fsync leaves the data in the drive's cache
        import fcntl

        with suppress(OSError):  # a network disk may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def flush_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and doesn't need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            flush(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def refusing_if_open(path: Path) -> Iterator[None]:
    """Windows won't move or replace a file that a program has open."""
    try:
        yield
    except PermissionError as error:
        code = getattr(error, "winerror", None)
        if code not in (*_HELD_OPEN, _DENIED):
            raise
        cause = "is open in another window or program" + (", or is read-only" if code == _DENIED else "")
        raise Trouble(f"{path.name} {cause}, so nothing was changed. Close it there, and try again.") from error
