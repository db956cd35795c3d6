"""The freeform game's colours and board."""

from screens.board.look import Look
from screens.draw.colours import Colours, Palette

LOOK = Look(
    Palette(
        "freeform",
        Colours("#14161f", "#222637", "#e1e0e6", "#979bb0", "#4b516c", "#a9b8f0"),
        Colours("#f8f7f4", "#e5e6ee", "#23252f", "#5f6378", "#adb1c4", "#3d4f8c"),
    ),
    lambda view: [],
    lambda view: [],
)
