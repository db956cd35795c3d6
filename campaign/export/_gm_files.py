"""Finding the GM's exports, by their content, in a folder that is meant for the players."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from campaign.formats._front_matter import PLAYERS, fields_of
from campaign.formats.inline import SECRET
from rules.base.text import listing

_TEXT = (".md", ".txt", ".html", ".htm", ".csv", ".json", ".js")
_NAMED = 20  # files in one warning
_MARKS = re.compile(
    rf"""
    \[!warning\]\ {re.escape(SECRET)} | \*\*{re.escape(SECRET)}:\*\*
    | GM(?:'|&\#39;)s\s+version(?:,\s+with|\.\s+It\s+holds)\s+secrets
    | overruled"?[,;\t]"?secret"?[,;\t]                      # the log as CSV, also once a spreadsheet has saved it
    | \#\ The\ whole\ campaign,\ secrets\ included           # a script
    | \A\{{\s*"format":\ \d+,\s*"game":                      # the JSON copy
    """,
    re.VERBOSE,
)


def warnings(folder: Path, *, deep: bool, ours: Collection[str] = (), edited: Collection[str] = ()) -> list[str]:
    """`ours` were just written for the players. `edited` were the GM's notes, whatever they hold now."""
    names = (path.relative_to(folder).as_posix() for path in _files(folder, deep))
    found = sorted({*edited, *(name for name in names if name not in ours and _may_be_the_gms(folder / name))})
    if not found:
        return []
    shown = listing(found[:_NAMED] + ([f"{len(found) - _NAMED} more"] if len(found) > _NAMED else []))
    warning = (
        f"Don't share this folder yet. Check {shown} for secrets: the GM's version may still be there. "
        "Move that out of the folder, or export into a new one."
    )
    if any(name.endswith(".md") for name in found):
        warning += f" To keep a note, take out its secrets and set its `audience` property to {PLAYERS}."
    return [warning]


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""


def _may_be_the_gms(path: Path) -> bool:
    if path.suffix.lower() not in _TEXT:
        return path.suffix.lower() == ".pdf" and " - GM" in path.stem
    try:
        text = text_of(path)
    except OSError:  # what can't be read can't be cleared
        return True
    fields = fields_of(text)
    # A note of ours that doesn't say who it is for may be either's.
    return bool(_MARKS.search(text) or (fields and fields.get("audience") != PLAYERS))


def _files(folder: Path, deep: bool) -> Iterator[Path]:
    """Hidden and linked folders count, since Obsidian's trash is one and sharing may follow the other."""
    seen = set()
    for place, inner, names in os.walk(folder, followlinks=True):
        real = os.path.realpath(place)
        if real in seen or not deep:
            inner.clear()
        if real not in seen:
            yield from (Path(place, name) for name in names)
        seen.add(real)
