"""Each sample's pictures, which are drawn when it is opened."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sample_campaigns import _scenes
from sample_campaigns._portraits import portrait


class Drawing(NamedTuple):
    draw: Callable[[], bytes]
    to: str = ""
    caption: str = ""
    session: int = 0


def _portrait(of: str, colours: str, *worn: str) -> Drawing:
    light, dark, colour = colours.split()
    return Drawing(partial(portrait, light, dark, colour, *worn), of)


DRAWINGS = {
    "syndicate": [
        Drawing(_scenes.crossing, caption="The night crossing, with a mile of ice to go.", session=1),
        Drawing(_scenes.river_map, "Peach Island", "The run from the far bank to Ferry Street."),
        _portrait("Red", "#ecc990 #7c2a20 #b3362a", "fedora", "collar"),
        _portrait("Mac", "#e6d2a0 #6a5526 #b08a3a", "flat cap", "collar", "pipe"),
        _portrait("Opal Devine", "#d9e2cd #23585c #3f9a94", "cloche", "pearls"),
        _portrait("Agent Voss", "#d3dae0 #33435c #6f86a8", "peaked cap", "tabs"),
    ],
    "war": [
        Drawing(_scenes.column, caption="The squad goes up the Salt Road.", session=1),
        Drawing(_scenes.marsh_map, "Salt Road", "Nineteen miles, from the culvert to the toll house."),
        _portrait("Anton Reyl", "#e2dab6 #565b38 #868a56", "helmet", "tabs"),
        _portrait("Josef Brandt", "#e5cfa8 #6b4a2e #9a7648", "helmet", "tabs", "pipe"),
        _portrait("Lieutenant Voss", "#d8dcd4 #45545a #a3402f", "peaked cap", "tabs"),
        _portrait("Old Kesh", "#dcd8b8 #3f5a52 #868a56", "flat cap", "beard"),
    ],
    "freeform": [
        Drawing(_scenes.rooftops, caption="Maud on the harbourmaster's roof, last seen.", session=2),
        Drawing(_scenes.floor_plan, "Customs House", "Drawn by Otto, from what he could hear in the chute."),
        _portrait("Maud Finch", "#dfd6e6 #453a66 #8a76b8", "cloche", "pearls"),
        _portrait("Otto Lark", "#e6d8b8 #5f4a2c #a8843f", "flat cap", "beard"),
        _portrait("Inspector Quill", "#d3dbe2 #2f4058 #66809f", "fedora", "collar", "pipe"),
    ],
}
