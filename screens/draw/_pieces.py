"""Dice, playing cards and chips, drawn as the table sees them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.content import Content

from screens.draw.styled import ROUND, SQUARE, line

WILD, SUCCESS, FAILURE = "*", "✓", "✗"
_TONES = {WILD: "warn", SUCCESS: "good", FAILURE: "bad"}
_HEAVY = "┏┓┗┛━┃"


class Die(NamedTuple):
    face: int | str
    mark: str = ""  # WILD, SUCCESS or FAILURE
    counts: bool = True  # one that doesn't is drawn faint
    style: str = ""  # of its frame and face, where it counts


def dice(thrown: Sequence[Die]) -> list[Content]:
    """Three rows. If only some of the dice count, those have a heavy frame."""
    some = not all(die.counts for die in thrown)
    boxes = []
    for die in thrown:
        face = line(" " if len(str(die.face)) < 2 or not die.mark else "", _face(die), "" if die.mark else " ")
        style = die.style if die.counts else "frame"
        boxes.append(_boxed(face, _HEAVY if some and die.counts else ROUND, style))
    return _side_by_side(boxes)


def dice_row(thrown: Sequence[Die], gap: str = " ") -> Content:
    """The same dice on one row."""
    return line(gap).join(map(_face, thrown))


def cards(hand: Sequence[str], deciding: Sequence[str] = ()) -> list[Content]:
    """Three rows, from faces such as K♠. The deciding cards have a heavy frame."""
    frames = ((_HEAVY, "accent") if card in deciding else (SQUARE, "dim") for card in hand)
    faces = (line(" " * (3 - cell_len(card)), _card(card)) for card in hand)
    return _side_by_side([_boxed(face, *frame) for face, frame in zip(faces, frames, strict=True)])


def cards_row(hand: Sequence[str], width: int = 80) -> Content:
    """The same cards on one row, each on a ground of its own if that fits."""
    grounded = line(" ").join(
        line(" " * (3 - cell_len(card)), _card(card), " ").stylize_before("chip") for card in hand
    )
    return grounded if grounded.cell_length <= width else line(" ").join(map(_card, hand))


@lru_cache(maxsize=128)
def pips(count: int, most: int = 5, style: str = "", pip: str = "●") -> Content:
    """A pip for each, or one pip and the number once there are more than `most`. None is a faint dot."""
    if count <= 0:
        return line((str(count).replace("-", "−") if count else "·", "dim"))
    return line((pip * count, style)) if count <= most else line((pip, style), (f"×{count}", "strong"))


def _face(die: Die) -> Content:
    if not die.counts:
        return line((f"{die.face}{die.mark}", "dim"))
    return line((str(die.face), die.style, "strong"), (die.mark, _TONES.get(die.mark, "")))


def _card(card: str) -> Content:
    return line((card, "bad" if card[-1:] in "♥♦" else "", "strong"))


def _boxed(face: Content, frame: str, style: str) -> list[Content]:
    edge, side = frame[4] * face.cell_length, (frame[5], style)
    return [
        line((frame[0] + edge + frame[1], style)),
        line(side, face, side),
        line((frame[2] + edge + frame[3], style)),
    ]


def _side_by_side(boxes: Sequence[list[Content]]) -> list[Content]:
    return [line(*(box[row] for box in boxes)) for row in range(3)]
