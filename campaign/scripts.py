"""Playing a text file of lines."""

import re
from pathlib import Path
from typing import NamedTuple

from campaign import files, library
from campaign.campaign import Campaign, LineRefused, Receipt
from campaign.errors import Trouble
from rules import games, limits
from rules.line import split
from rules.refusal import Refusal
from rules.text import clean, key


class Played(NamedTuple):
    path: Path
    receipts: list[Receipt]
    notices: list[str]


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """A script's lines with their numbers, less the blank ones and the comments."""
    lines = ((number, clean(line).strip()) for number, line in enumerate(re.split(r"\r\n|[\r\n\u2028]", text), 1))
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def play(campaign: str, data: bytes, name: str = "The script") -> Played:
    """Records a script, all of it or none. A leading `game` line creates the campaign."""
    files.refuse_oversize(name, len(data), limits.SCRIPT_BYTES)
    numbered = numbered_lines(files.decode(data, name))
    lines, game = [line for _, line in numbered], None
    try:
        if lines and [key(word.raw) for word in split(lines[0][: limits.LINE]).words[:1]] == ["game"]:
            game = next((games.load(each) for each in games.GAMES if each in key(lines[0].partition(":")[0])), None)
            path = library.vacant(campaign)
            return Played(path, Campaign.create(path, lines), [])
        with Campaign.open(library.find(campaign)) as opened:
            game = opened.game
            return Played(opened.path, opened.record_all(lines), opened.notices)
    except LineRefused as refused:
        number, line = numbered[refused.index]
        rule = f" ({mark})" if game and (mark := game.mark(refused.rule)) else ""
        way = " A ! in front of the line overrules this." * refused.overrulable
        shown = line if len(line) <= 80 else line[:79] + "…"
        raise Refusal(f"Line {number}: {shown}\n{refused.message}{rule}{way}\nNothing was recorded.") from refused


def read(path: Path) -> bytes:
    if not path.is_file():
        raise Trouble(f"There is no script at {path}. Give a text file, or - for standard input.")
    return files.read_limited(path, limits.SCRIPT_BYTES)
