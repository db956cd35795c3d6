"""The freeform game's colours, board and legend."""

from screens.board.look import Look
from screens.draw.colours import Colours, Palette
from screens.freeform import _board
from screens.freeform._set_piece import set_piece

LOOK = Look(
    Palette(
        "freeform",
        Colours("#14161f", "#222637", "#e1e0e6", "#979bb0", "#4b516c", "#a9b8f0"),
        Colours("#f8f7f4", "#e5e6ee", "#23252f", "#5f6378", "#adb1c4", "#3d4f8c"),
    ),
    _board.board,
    _board.caption,
    legend=(("◆", "The leader."), ("† →", "Dead; out of play in some other way.")),
    people=_board.people,
    matter=_board.matter,
    focus=_board.focus,
    summary=_board.summary,
    set_piece=set_piece,
    drawn_endings=(" a new character.", " is away.", " are away."),
)
