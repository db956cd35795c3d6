"""Finding the log's rows, and the pictures, in the bytes of a file that SQLite refuses.

A row is found by the shape of its record (https://sqlite.org/fileformat2.html), so it needs neither the schema nor
its page's header, and its own checksum says whether it is whole.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from campaign.store import log
from campaign.store._pictures import Stored
from campaign.store.log import Row

# A record's header: its length, NULL for the row id, then the types of kind, at, typed, facts, patch and digest.
_RECORD = re.compile(
    rb"[\x08-\x17]\x00[\x15\x1d](?:[\x80-\xff]{0,4}[\x00-\x7f]){4}\x2d(?=line|undo|redo|revision)", re.DOTALL
)
# The same for a picture: the types of digest, format, width, height and data.
_PICTURE = re.compile(rb"[\x06-\x0a]\x3d\x13([\x01\x02\x09]{2})([\x80-\xff]{0,4}[\x00-\x7f])([0-9a-f]{24})(jpg|png)")
_ONE = 9  # the type of the number 1, which takes no bytes
_USUAL_PAGE = 4096
_SMALLEST_ROW = 60


def find_rows(data: bytes) -> Iterator[Row]:
    page = _page_size(data)
    for found in _RECORD.finditer(data):
        with suppress(IndexError, UnicodeDecodeError):
            if log.intact(row := _row(data, found.start(), page)):
                yield row


def _find_pictures(data: bytes) -> dict[str, Stored]:
    pictures, page = {}, _page_size(data)
    for found in _PICTURE.finditer(data):
        sizes, at = [], found.end()
        for kind in found[1]:
            length = 0 if kind == _ONE else kind
            sizes.append(int.from_bytes(data[at : at + length]) or 1)
            at += length
        head, length = at - found.start(), (_varint(found[2], 0)[0] - 12) // 2
        content = _payload(data, found.start(), head + length, page)[head : head + length]
        if (picture := Stored(found[3].decode(), found[4].decode(), sizes[0], sizes[1], content)).is_whole:
            pictures[picture.digest] = picture
    return pictures


def least_rows(data: bytes) -> int:
    """How many rows the log had at least, by its root page, which outlives the end of a cut-off file."""
    page = _page_size(data)
    root = data[page : 2 * page]
    with suppress(IndexError):
        if root[0] == 5:  # an interior page, whose last key comes before its last child's rows
            pointer = 12 + 2 * (int.from_bytes(root[3:5]) - 1)
            key, _ = _varint(root, int.from_bytes(root[pointer : pointer + 2]) + 4)
            if key * _SMALLEST_ROW < int.from_bytes(data[28:32]) * page:
                return key + 1
    return 0


def _page_size(data: bytes) -> int:
    size = int.from_bytes(data[16:18])
    return size if data.startswith(b"SQLite") and size >= 512 and size.bit_count() == 1 else _USUAL_PAGE


def _row(data: bytes, start: int, page: int) -> Row:
    first = start - 1  # the row id ends just before the record
    while start - first < 9 and data[first - 1] & 0x80:
        first -= 1
    lengths, at = [], start + 2
    for _ in Row._fields[1:]:
        kind, at = _varint(data, at)
        lengths.append(max(kind - 13, 0) // 2)
    payload, fields = _payload(data, start, at - start + sum(lengths), page)[at - start :], []
    for length in lengths:
        fields.append(payload[:length].decode())
        payload = payload[length:]
    return Row(_varint(data, first)[0], *fields)


def _payload(data: bytes, start: int, size: int, page: int) -> bytes:
    """A long record goes on in a chain of overflow pages."""
    if size <= page - 35:
        return data[start : start + size]
    least = (page - 12) * 32 // 255 - 23
    local = least + (size - least) % (page - 4)
    local = local if local <= page - 35 else least
    parts, link = [data[start : start + local]], start + local
    for _ in range(-(-min(size - local, len(data)) // (page - 4))):
        link = (int.from_bytes(data[link : link + 4]) - 1) * page
        if not 0 < link < len(data):
            break
        parts.append(data[link + 4 : link + page])
    return b"".join(parts)


def _varint(data: bytes, at: int) -> tuple[int, int]:
    value = 0
    while data[at] & 0x80:
        value, at = value << 7 | data[at] & 0x7F, at + 1
    return value << 7 | data[at], at + 1
