"""The pictures' bytes. They have a table of their own, so that opening a campaign and playing never read them.

A picture is filed under the digest of its bytes, and the log names it by that. One that is known to be lost keeps
a row with no bytes.
"""

import hashlib
import re
import sqlite3
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from campaign.store.log import Row
from rules.common._pictures import DIGITS

TABLE = (
    "CREATE TABLE picture (digest TEXT PRIMARY KEY, format TEXT NOT NULL, "
    "width INTEGER NOT NULL, height INTEGER NOT NULL, data BLOB NOT NULL)"
)
RECENT = 20  # pictures held in memory, to be saved if a sync tool overwrites the file
_NAMED = re.compile(rf'"is":"Attached","picture":"([0-9a-f]{{{DIGITS}}})"')  # a text's own quotes are escaped


class Stored(NamedTuple):
    digest: str
    format: str = ""  # jpg or png
    width: int = 0
    height: int = 0
    data: bytes = b""

    @property
    def is_whole(self) -> bool:
        return isinstance(self.data, bytes) and digest_of(self.data) == self.digest


Source = Callable[[str], Stored | None]


class Pictures:
    def __init__(self, db: Callable[[], sqlite3.Connection]) -> None:
        """The connection is asked for each time, since a campaign's file may be replaced and opened again."""
        self._db = db
        self.recent: deque[Stored] = deque(maxlen=RECENT)

    def add(self, picture: Stored) -> None:
        """Bytes take the place of a lost or damaged copy. Word of a loss takes the place of nothing."""
        if picture.data:
            self.recent.append(picture)
        how = "REPLACE" if picture.data else "IGNORE"
        self._db().execute(f"INSERT OR {how} INTO picture VALUES (?, ?, ?, ?, ?)", picture)

    def label(self, digest: str) -> Stored | None:
        """All but its bytes, which are not read."""
        query = "SELECT digest, format, width, height FROM picture WHERE digest = ?"
        return next((Stored(*row) for row in self._db().execute(query, (digest,)).fetchall()), None)

    def get(self, digest: str) -> Stored:
        found = _row(self._db(), digest)
        if not found or not _is_sound(found):
            raise sqlite3.DatabaseError(f"picture {digest} is missing or damaged")
        return found

    def gather(self, digests: Iterable[str], sources: Iterable[Source]) -> int:
        """Takes each picture from the first source that has it whole. Gives how many none has."""
        wanted, sources = sorted(digests), iter(sources)
        while wanted and (source := next(sources, None)):
            missing = []
            for digest in wanted:
                if (found := source(digest)) and found.is_whole:
                    self.add(found)
                else:
                    missing.append(digest)
            wanted = missing
        for digest in wanted:
            self.add(Stored(digest))
        return len(wanted)


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:DIGITS]


def named_in(rows: Iterable[Row]) -> set[str]:
    """Undone rows count, since they may be redone."""
    return {digest for row in rows for digest in _NAMED.findall(row.facts)}


def named_by_log(db: sqlite3.Connection) -> set[str]:
    return named_in(map(Row._make, db.execute("SELECT * FROM entry WHERE instr(facts, 'Attached')").fetchall()))


def source_of(db: sqlite3.Connection) -> Source:
    """Whatever can still be read from a file that may be damaged, or older than pictures."""

    def read(digest: str) -> Stored | None:
        with suppress(sqlite3.DatabaseError, UnicodeDecodeError):
            return _row(db, digest)
        return None

    return read


def faults(db: sqlite3.Connection) -> int:
    """How many of the pictures that the log names are missing, or not as they were written."""
    return sum(not (found and _is_sound(found)) for found in map(source_of(db), named_by_log(db)))


def _is_sound(picture: Stored) -> bool:
    return picture.is_whole or picture == Stored(picture.digest)


def _row(db: sqlite3.Connection, digest: str) -> Stored | None:
    return next(map(Stored._make, db.execute("SELECT * FROM picture WHERE digest = ?", (digest,)).fetchall()), None)
