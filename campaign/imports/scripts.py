"""Playing a text file of lines."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from campaign.campaign import Campaign, LineRefused, Receipt, founds
from campaign.disk import files
from campaign.errors import Trouble, explained
from campaign.imports import _script_pictures
from campaign.manage import library
from rules import games
from rules.base import limits
from rules.base.refusal import Refusal, quoted
from rules.base.text import clean, key
from rules.parse import _fence
from rules.parse.tokens import _with_fence, split

_LINE = re.compile(r"\S.*")
_FENCE = re.compile(rf"\s*\n[ \t]*{_fence.OPENING.pattern}[ \t]*(?=\n)", re.IGNORECASE)


class Played(NamedTuple):
    path: Path
    receipts: list[Receipt]
    notices: list[str]


class _Lines:
    """A script's lines, read afresh each time, so that a huge file is refused without being split up first."""

    def __init__(self, text: str) -> None:
        self.text = text

    def __iter__(self) -> Iterator[str]:
        return (line for _, line in _numbered(self.text))


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """A script's lines with their numbers, less the blank ones and the comments."""
    return list(_numbered(text))


def _numbered(text: str) -> Iterator[tuple[int, str]]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u2028", "\n")
    number, counted, end = 1, 0, 0
    while found := _LINE.search(text, end):
        end = found.end()
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        if (line := clean(found[0]).strip()) and not line.startswith("#"):
            line, end = _with_its_text(line, text, end)
            yield number, line


def _with_its_text(line: str, script: str, end: int) -> tuple[str, int]:
    """A line with the fence that stands under it, if one does, and where they end. Its colon may stay."""
    if len(line) > limits.LINE or not (opening := _FENCE.match(script, end)):
        return line, end
    if closing := re.compile(rf"\n {{0,3}}{opening[1]}+[ \t]*$", re.MULTILINE).search(script, opening.end()):
        whole = _fence.fenced(line, script[opening.end() : closing.start()])
        if _with_fence(whole):
            return whole, closing.end()
    return line, end


def play(campaign: str, data: bytes, name: str = "The script", *, loose: bool = False) -> Played:
    """Records a script, all of it or none. A leading `game` line creates the campaign.

    With `loose`, its lines are read as the entry line reads them.
    """
    files.refuse_oversize(name, len(data), limits.SCRIPT_BYTES)
    lines, game = _Lines(files.decode(data, name)), None
    first = next(iter(lines), "").partition("\n")[0][: limits.LINE]
    if not first:
        return _play_nothing(campaign, name)
    pictures = _script_pictures.read(lines.text, name)
    try:
        if founds(first) if loose else [key(word.raw) for word in split(first).words[:1]] == ["game"]:
            game = games.load(founded) if (founded := founds(first)) else None
            path = library.vacant(campaign)
            return Played(path, Campaign.create(path, lines, loose=loose, pictures=pictures), [])
        with Campaign.open(_existing(campaign, first)) as opened:
            game = opened.game
            return Played(opened.path, opened.record_all(lines, loose=loose, pictures=pictures), opened.notices)
    except LineRefused as refused:
        number, line = next(islice(_numbered(lines.text), refused.index, None))
        rule = f" ({mark})" if game and (mark := game.mark(refused.rule)) else ""
        if (
            len(line) <= limits.LINE
            and "\n" not in line
            and re.search(re.escape(line) + _FENCE.pattern, lines.text.replace("\r", ""))
        ):
            refused.message = _fence.MISPLACED
        way = " A ! in front of the line overrules this." if refused.overrulable else ""
        line = line.partition("\n")[0]
        shown = line if len(line) <= 80 else line[:79] + "…"
        raise Refusal(f"Line {number}: {shown}\n{refused.message}{rule}{way}\nNothing was recorded.") from refused


def _play_nothing(campaign: str, name: str) -> Played:
    """Harmless to a campaign that exists, but it can't make one."""
    empty = f"{name} is empty, or holds only comments, so nothing was recorded."
    with suppress(Trouble), explained(Path(campaign)):
        if (path := library.find(campaign)).exists():
            return Played(path, [], [empty])
    raise Trouble(f"{empty} A new campaign starts with a `game` line.")


def _existing(campaign: str, first: str) -> Path:
    try:
        return library.find(campaign)
    except Trouble as missing:
        raise Trouble(
            f"{missing.message} The script starts with {quoted(first)}, so it makes no new campaign."
        ) from missing


def read(path: Path) -> bytes:
    with explained(path):
        missing = not path.exists() or path.is_dir()
    if missing:
        raise Trouble(f"There is no script at {path}. Give a text file, or - for standard input.")
    return files.read_limited(path, limits.SCRIPT_BYTES)
