"""What the phones and the television show of play as it stands. None of it holds a figure's id."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from campaign.document.blocks import Block, Picture

SUCCESS, FAILURE, WILD = "✓", "✗", "*"


class Die(NamedTuple):
    face: int | str
    mark: str = ""
    counts: bool = True  # one that is left out of a match does not


class Card(NamedTuple):
    face: str
    spoken: str
    is_red: bool


class Side(NamedTuple):
    """One person's dice or cards."""

    label: str
    dice: Sequence[Die] = ()
    cards: Sequence[Card] = ()
    note: str = ""
    won: bool = False


class Result(NamedTuple):
    title: str
    sides: Sequence[Side]
    verdict: str = ""


class Count(NamedTuple):
    label: str
    value: int
    moved: int = 0  # by the last line


class Meter(NamedTuple):
    """With `marks`, it is drawn as pips, each "on", "off", "lost" or "theirs". `words` says the same."""

    label: str
    words: str
    marks: Sequence[str] = ()


class Tile(NamedTuple):
    name: str
    aside: str  # who plays him
    counts: Sequence[Count] = ()
    lesser: Sequence[str] = ()
    conditions: Sequence[str] = ()  # those that are on
    up: bool = False  # it is his turn
    path: str = ""  # of his dossier
    portrait: Picture | None = None


class Stake(NamedTuple):
    label: str
    text: str
    meters: Sequence[Meter] = ()


class Option(NamedTuple):
    label: str
    detail: str = ""
    chance: float | None = None


class Options(NamedTuple):
    title: str
    options: Sequence[Option]
    note: str = ""


@dataclass(frozen=True)
class Board:
    session: str
    turn: str
    stake: Stake | None
    result: Result | None
    latest: Sequence[str]  # the latest first
    tiles: Sequence[Tile]
    meters: Sequence[Meter]  # the clock and the trackers
    alarm: str  # an instant, in ISO form


@dataclass(frozen=True)
class OwnPage:
    tile: Tile
    options: Sequence[Options]
    blocks: Sequence[Block]


def pips(filled: int, size: int) -> list[str]:
    """None, where there are too many to count at a glance."""
    return ["on"] * filled + ["off"] * (size - filled) if 0 <= filled <= size <= 12 else []
