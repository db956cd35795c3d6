"""Files that were dropped on a terminal, which types or pastes their paths."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path

from campaign.disk.paths import _expanded

_STARTS = re.compile(r"""(?:& )?['"]?(?:/|~|file:|[A-Za-z]:[\\/]|\\\\)""")
_LONGEST = 100_000


def paths(text: str) -> list[Path]:
    """Bare, quoted, escaped with backslashes, or as file: addresses. Nothing, unless every one is there."""
    if not _STARTS.match(text := text.strip()) or len(text) > _LONGEST:
        return []
    text = text.removeprefix("& ")  # as editors drop a path into PowerShell
    readings = [text.splitlines()]
    with suppress(ValueError):  # an open quotation mark
        readings.append(
            [word.strip("'\"") for word in shlex.split(text, posix=False)] if os.name == "nt" else shlex.split(text)
        )
    for words in readings:
        found = [_path(word) for word in words]
        if all(path.is_absolute() and os.path.exists(path) for path in found):  # noqa: PTH110  # it never raises
            return found
    return []


def _path(word: str) -> Path:
    if word.startswith("file:"):
        from urllib.request import url2pathname

        word = url2pathname(re.sub("^file:(?://(?:localhost)?(?=/))?", "", word))
    return _expanded(word)
