"""Files: safe names, writes that are whole or absent, and text as people really save it."""

import codecs
import os
import secrets
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from campaign.errors import Exists, Trouble, explained
from rules.text import clean

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def safe_name(name: str, *, distinct: bool = False) -> str:
    """A visible file name that Windows, macOS and Linux all take. One that had to change gets a tag of its own."""
    from pathvalidate import sanitize_filename

    name = unicodedata.normalize("NFC", name)
    # Obsidian reads # ^ [ ] in a name as parts of a link.
    plain = clean(name).translate(dict.fromkeys(map(ord, "#^[]%"), " ")).replace("/", "-").replace("\\", "-")
    safe = " ".join(str(sanitize_filename(plain, platform="universal", max_len=120)).split()).strip(". -~")
    try:
        os.fsencode(safe)
    except UnicodeEncodeError:  # a locale that can't spell it
        safe = unicodedata.normalize("NFKD", safe).encode("ascii", "ignore").decode().strip(". ")
    if safe == name and safe and not distinct:
        return safe
    return f"{safe or 'unnamed'} ({tag(name)})"


def tag(text: str) -> str:
    return f"{zlib.crc32(text.encode('utf-8', 'surrogatepass')):08x}"[:6]


@contextmanager
def staged(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """A temporary path to write to, which takes the real name only once it is whole and on the disk."""
    temporary = path.parent / f".{secrets.token_hex(6)}.partial"
    try:
        with explained(path):
            if path.is_dir():
                raise Trouble(f"{path} is a folder. Give the name of a file.")
            if not path.parent.is_dir():
                raise Trouble(f"There is no folder {path.parent}. Make it first, or pick another place.")
            _refuse_existing(path, replace)
            yield temporary
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
            _refuse_existing(path, replace)
            temporary.replace(path)
            _sync_folder(path.parent)
    finally:
        for leftover in (temporary, temporary.with_name(temporary.name + "-journal")):
            with suppress(OSError):
                leftover.unlink()


def write_whole(path: Path, content: str | bytes, *, replace: bool = False) -> None:
    with staged(path, replace=replace) as temporary:
        temporary.write_bytes(content.encode() if isinstance(content, str) else content)


def read_limited(path: Path, limit: int) -> bytes:
    with explained(path):
        refuse_oversize(path.name, path.stat().st_size, limit)
        with path.open("rb") as file:
            return file.read(limit + 1)


def refuse_oversize(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise Trouble(
            f"{name} is over the limit of {limit // 1_000_000} MB. Split it, or check that it is the right file."
        )


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a mark, or else Windows-1252."""
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "")
    if not encoding and b"\0" in data[:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    for each in [encoding] if encoding else ["utf-8", "cp1252"]:
        with suppress(UnicodeDecodeError):
            if "\0" not in (text := data.decode(each).rstrip("\0\x1a")):
                return text
    raise Trouble(f"{name} isn't a text file that can be read. Save it as plain text, in UTF-8.")


def _refuse_existing(path: Path, replace: bool) -> None:
    if path.exists() and not replace:
        raise Exists(f"{path} already exists. Pick another name, or replace it with --force.")


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows can't open a folder, and doesn't need to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
