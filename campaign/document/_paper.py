"""Blocks made for paper: boxes to tick, and lines to write on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

_GROUP, _MOST = 5, 20  # boxes


class Box(NamedTuple):
    ticked: bool
    face: str = ""  # what is printed in it, such as a price


class Tally(NamedTuple):
    """A count with its boxes."""

    label: str
    value: str  # the count in words, which the boxes may be too few to show
    boxes: Sequence[Box]

    @classmethod
    def of(cls, label: str, count: int, *, room: int = 10, limit: int = 0) -> "Tally":
        """With a box for each step up to `limit`. A count with none gets `room` boxes, and more as it nears them."""
        size = limit or min(max(room, (count // _GROUP + 1) * _GROUP), _MOST)
        value = f"{count} of {limit}" if limit else str(count).replace("-", "−")
        return cls(label, value, [Box(at < count) for at in range(size)])

    def in_words(self) -> str:
        boxes = (("☒" if box.ticked else "☐") + (f"{box.face} " if box.face else "") for box in self.boxes)
        return f"{''.join(boxes).strip()} ({self.value})".strip()


Cell: TypeAlias = str | Tally


@dataclass(frozen=True)
class Tallies:
    rows: Sequence[Tally]


@dataclass(frozen=True)
class Form:
    """Ruled rows, in which an empty cell is left to be written in. With no `head`, each row is a label and a text."""

    rows: Sequence[Sequence[Cell]]
    head: Sequence[str] = ()
    spare: int = 0  # empty rows to follow, on paper
    grows: bool = False  # it gains rows for as long as the campaign lasts, so paper may keep only the latest
