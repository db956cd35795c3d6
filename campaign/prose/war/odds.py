"""The page of odds."""

from campaign.document.blocks import Block, Grid, Para, section
from rules.base.text import percent
from rules.war import probability
from rules.war.lookups import number
from rules.war.matches import ally_wild
from rules.war.state import War

_WILDS = (ally_wild(False, False), ally_wild(True, False), ally_wild(True, True))
_ROWS, _COLUMNS = 8, 4


def page(state: War) -> list[Block]:
    limit = number(state, "red-limit")
    against = range(1, min(limit + 1, _COLUMNS) + 1)
    blocks: list[Block] = []
    for title, wild in zip(("Winning a Go", "With a Memory", "With a Story or Rumour too"), _WILDS, strict=True):
        rows = [
            [str(dice), *(percent(float(probability.win(dice, foe, wild))) for foe in against)]
            for dice in range(1, min(limit + 3, _ROWS) + 1)
        ]
        blocks += section(title, [Grid(["His dice", *(f"Foe's {foe}" for foe in against)], rows)])
    assumed = "Each is the Trooper's chance, tie-breaks included, under our house rules G9 and G10."
    if state._is_off("matches") or state._is_off("ties"):
        assumed += " Your table has switched one of them off, so these are only a guide."
    return blocks + section("How these are worked out", [Para(assumed, "aside")])
