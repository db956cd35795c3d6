"""Files: safe names, writes that are whole or absent, and text as people really save it."""

import os
import time
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.disk import _system
from campaign.disk._system import flush_folder as _sync_folder
from campaign.disk.paths import SUFFIX
from campaign.errors import Exists, Trouble, explained
from rules.base.text import clean

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
STALE = 3600  # seconds after which a half-written file can't still be in use


def safe_name(name: str, *, distinct: bool = False) -> str:
    """A visible file name that Windows, macOS and Linux all take. One that had to change gets a tag of its own."""
    from pathvalidate import sanitize_filename

    name = unicodedata.normalize("NFC", name)
    # Obsidian reads # ^ [ ] in a name as parts of a link.
    plain = clean(name).translate(dict.fromkeys(map(ord, "#^[]%"), " ")).replace("/", "-").replace("\\", "-")
    try:
        os.fsencode(plain)
    except UnicodeEncodeError:  # a locale that can't spell it
        plain = unicodedata.normalize("NFKD", plain).encode("ascii", "ignore").decode()
    # Trimming can uncover a reserved name, as in ".con", so it comes both before and after.
    plain = " ".join(plain.split()).strip(". -~")
    valid = sanitize_filename(plain, platform="universal", max_len=120, fs_encoding="utf-8")
    safe = " ".join(str(valid).split()).strip(". -~")
    if safe == name and safe and not distinct:
        return safe
    return f"{safe or 'unnamed'} ({tag(name)})"


def tag(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'surrogatepass')):08x}"[:6]


@contextmanager
def staged(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A temporary path to write to, which takes the real name only once it is whole and on the disk."""
    with explained(path):
        if path.is_dir():
            raise Trouble(f"{path} is a folder. Give the name of a file.")
        if path.exists() and not path.is_file():
            raise Trouble(f"{path} isn't an ordinary file. Give the name of one.")
        real = Path(os.path.realpath(path))  # a link stays a link
        if not real.parent.is_dir():
            raise Trouble(f"There is no folder {path.parent}. Make it first, or pick another place.")
        _refuse_existing(path, replace)
        _sweep(real.parent)
        temporary = real.parent / f".tablebook-{os.urandom(6).hex()}.partial"
        try:
            yield temporary
            sync(temporary)
            _refuse_existing(path, replace)
            if real.suffix == SUFFIX:
                journal(real).unlink(missing_ok=True)  # another file's journal would be rolled into this one
            _publish(temporary, real, replace)
            _sync_folder(real.parent)
        finally:
            for leftover in (temporary, journal(temporary)):
                with suppress(OSError):
                    leftover.unlink()


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        _system.flush(file.fileno())


def journal(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


def write_whole(path: Path, content: str | bytes, *, replace: bool = False) -> None:
    with staged(path, replace=replace) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def read_limited(path: Path, limit: int) -> bytes:
    with explained(path):
        refuse_oversize(path.name, path.stat().st_size, limit)
        with path.open("rb") as file:
            data = file.read() if path.is_file() else file.read(limit + 1)  # a pipe has no size
    refuse_oversize(path.name, len(data), limit)
    return data


def refuse_oversize(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise Trouble(
            f"{name} is over the limit of {limit // 1_000_000} MB. Split it, or check that it is the right file."
        )


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a mark, or else Windows-1252."""
    from charset_normalizer import from_bytes

    # Valid UTF-8 counts however messy it looks, since a script may hold any symbols.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1000, preemptive_behaviour=False)
    fitting = [name for each in readings for name in each.could_be_from_charset if name == "utf_8" or each.chaos < 1]
    # The library's own ranking misreads some short scripts, so the commonest encoding that fits comes first.
    for encoding in sorted(fitting, key=lambda each: (each != "utf_8", each != "cp1252")):
        if "\0" not in (text := data.decode(encoding).removeprefix("\ufeff").rstrip("\0\x1a")):
            return text
    raise Trouble(f"{name} isn't a text file that can be read. Save it as plain text, in UTF-8.")


def _publish(temporary: Path, path: Path, replace: bool) -> None:
    if not replace:
        with suppress(OSError):  # a link can't overwrite, but not every disk has links
            return os.link(temporary, path)
        _refuse_existing(path, replace)
    for pause in (0.01, 0.05, 0.25):
        with suppress(PermissionError):  # on Windows, while a reader or a virus scanner has the file open
            return os.replace(temporary, path)  # noqa: PTH105
        time.sleep(pause)
    with _system.refusing_if_open(path):
        temporary.replace(path)


def _sweep(folder: Path) -> None:
    """Clears away what killed processes left half written."""
    with suppress(OSError):
        for leftover in folder.glob(".tablebook-????????????.partial*"):
            if time.time() - leftover.stat().st_mtime > STALE:
                leftover.unlink()


def _refuse_existing(path: Path, replace: bool) -> None:
    if path.exists() and not replace:
        raise Exists(f"{path} already exists. Pick another name, or replace it with --force.")
