"""The one place where an error in Python comes to mean a damaged file."""

import sqlite3
import zlib
from collections.abc import Callable
from typing import ParamSpec, TypeVar

import msgspec

from campaign.store import log
from rules.model import patch

P = ParamSpec("P")
T = TypeVar("T")


def guarded(read: Callable[P, T]) -> Callable[P, T]:
    """For a decoder of stored bytes, or for applying a stored patch. Around anything more, it would hide our bugs."""

    def checked(*args: P.args, **options: P.kwargs) -> T:
        try:
            return read(*args, **options)
        except (msgspec.MsgspecError, zlib.error, LookupError, TypeError, AttributeError, ValueError) as error:
            raise sqlite3.DatabaseError(f"stored data is damaged: {error}") from error

    return checked


decode_json = guarded(msgspec.json.decode)
decode_patch = guarded(log.decode_patch)
decompress = guarded(zlib.decompress)
condensed, evolve, revert = guarded(patch.condensed), guarded(patch.evolve), guarded(patch.revert)
