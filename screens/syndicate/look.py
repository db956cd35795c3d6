"""The syndicate game's colours, board and legend."""

from screens.board.look import Look
from screens.draw.colours import Colours, Palette
from screens.syndicate.board import board, caption

LOOK = Look(
    Palette(
        "syndicate",
        Colours("#12131c", "#20222f", "#e6e0d0", "#9a98a6", "#54506a", "#e3b95a"),
        Colours("#fbf6e9", "#ede4cc", "#26222b", "#69626b", "#bdb190", "#855408"),
    ),
    board,
    caption,
    legend=(
        ("▸", "Whose story or turn it is, and the angle being worked."),
        ("Blg, Ber", "Bulge and berries, where the names need the room."),
        ("Pile", "Sticks, then + and any stones."),
        ("Pres, Tail", "Presence and tails, in this story."),
        ("✓ ✗", "A die that succeeded, and one that failed."),
    ),
)
