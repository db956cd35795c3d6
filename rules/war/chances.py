"""Which dice a Trooper may take, and the odds that go with them."""

from functools import cache

from rules.pages import Block, Para, Table, section
from rules.record import Words
from rules.text import listing, percent
from rules.war import odds, scenes
from rules.war.matches import ally_wild
from rules.war.state import STRAINS, Trooper, War
from rules.war.table import number

_WILDS = (ally_wild(False, False), ally_wild(True, False), ally_wild(True, True))
_ROWS, _COLUMNS = 8, 4


def red_allowed(state: War) -> tuple[int, int]:
    """The most Red Dice that the Ally and the Foe may take in the next Go."""
    ours, theirs = (state.squad.red, state.foe.red) if state.conflict else scenes.red_dice_dealt(state)
    limit = number(state, "red-limit")
    return min(ours, limit), min(theirs, limit)


def dice_allowed(state: War, trooper: Trooper, words: Words) -> str:
    """What he may pick up."""
    memories = [f"M{memory.number}" for memory in state.ready(trooper)[-3:]]
    if not state.house:
        return listing(["a White Die", "Red Dice", "the Death Die", *memories])
    leads = listing((strain.capitalize() for strain in STRAINS if state.leads(trooper, strain)), "or")
    red = red_allowed(state)[0]
    dice = ["1 White" + f" (2 for {leads})" * bool(leads), f"up to {red} Red" if red else "no Red", "Death"]
    dice += ["Blood"] * bool(state.squad.blood)
    dice += [f"{words.name(each.who)}'s Mettle" for each in state.present if each is not trooper and each.mettle_left]
    return ", ".join(dice + memories)


def line(state: War) -> str:
    """The next Go at a glance, if both sides take all the Red Dice that they may. Empty where no Go is next."""
    if not state.house or not state.conflict or not state.to_go:
        return ""
    if state.go and state.go.ally and state.waiting:
        return f"He wins the tie-break {percent(float(odds.win_tiebreak(state.go.ally.wild)))}"
    dice, foe_dice = (1 + red for red in red_allowed(state))
    if max(dice + 1, foe_dice) > odds.MOST_DICE:
        return ""
    said = f"Next Go, with all the Red ({dice} v {foe_dice}): {_chance(dice, foe_dice)}"
    said += f"; one more die, {_chance(dice + 1, foe_dice)}"
    return said + (f"; a Memory, {_chance(dice, foe_dice, _WILDS[1])}" if state.ready(state.to_go[0]) else "")


def page(state: War) -> list[Block]:
    return list(_tables(number(state, "red-limit")))


@cache
def _tables(limit: int) -> list[Block]:
    against = range(1, min(limit + 1, _COLUMNS) + 1)
    blocks: list[Block] = []
    for title, wild in zip(("Winning a Go", "With a Memory", "With a Story or Rumour too"), _WILDS, strict=True):
        rows = [
            [str(dice), *(_chance(dice, foe, wild) for foe in against)] for dice in range(1, min(limit + 3, _ROWS) + 1)
        ]
        blocks += section(title, [Table(["His dice", *(f"Foe's {foe}" for foe in against)], rows)])
    assumed = "Each is the Trooper's chance, tie-breaks included, under our house rules G9 and G10."
    return blocks + section("How these are worked out", [Para(assumed, "aside")])


def _chance(dice: int, foe_dice: int, wild: tuple[int, ...] = ()) -> str:
    return percent(float(odds.win(dice, foe_dice, wild)))
