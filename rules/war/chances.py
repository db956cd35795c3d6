"""Which dice a Trooper may take, and the odds that go with them."""

from rules.base import limits
from rules.base.text import listing, percent
from rules.model.moments import Words
from rules.war import probability
from rules.war.lookups import number
from rules.war.matches import ally_wild
from rules.war.moves import scenes
from rules.war.state import STRAINS, Trooper, War

_UNLIMITED = limits.DICE


def red_allowed(state: War) -> tuple[int, int]:
    """The most Red Dice that the Ally and the Foe may take in the next Go."""
    ours, theirs = (state.squad.red, state.foe.red) if state.conflict else scenes.red_dice_dealt(state)
    if state._is_off("dealing"):  # the boxes are the table's to keep
        ours = theirs = _UNLIMITED
    limit = _UNLIMITED if state._is_off("red-limit") else number(state, "red-limit")
    return min(ours, limit), min(theirs, limit)


def dice_allowed(state: War, trooper: Trooper, words: Words) -> str:
    """The dice and Memories that a Trooper may use in his next Go, in words."""
    memories = [f"M{memory.number}" for memory in state.ready(trooper)[-3:]]
    if not state.house:
        return listing(["a White Die", "Red Dice", "the Death Die", *memories])
    leads = listing((strain.capitalize() for strain in STRAINS if _has_second_white(state, trooper, strain)), "or")
    red = red_allowed(state)[0]
    reds = "any Red" if red == _UNLIMITED else f"up to {red} Red" if red else "no Red"
    dice = [f"1 White (2 for {leads})" if leads else "1 White", reds, "Death"]
    if state.squad.blood:
        dice.append("Blood")
    dice += [f"{words.name(each.who)}'s Mettle" for each in state.present if each is not trooper and each.mettle_left]
    return ", ".join(dice + memories)


def _has_second_white(state: War, trooper: Trooper, strain: str) -> bool:
    return not state._is_off("second-white") and state.leads(trooper, strain)


def _has_odds(state: War) -> bool:
    """They rest on our rules for matches and ties."""
    return state._follows("matches") and state._follows("ties")


def line(state: War) -> str:
    """The next Go at a glance, if both sides take all the Red Dice that they may. Empty where no Go is next."""
    if not _has_odds(state) or not state.conflict or not state.to_go:
        return ""
    if state.go and state.go.ally and state.waiting:
        return f"He wins the tie-break {percent(float(probability.win_tiebreak(state.go.ally.wild)))}"
    dice, foe_dice = (1 + red for red in red_allowed(state))
    if max(dice + 1, foe_dice) > probability.MOST_DICE:
        return ""
    said = f"Next Go, with all the Red ({dice} v {foe_dice}): {_chance(dice, foe_dice)}"
    said += f"; one more die, {_chance(dice + 1, foe_dice)}"
    return said + (
        f"; a Memory, {_chance(dice, foe_dice, ally_wild(True, False))}" if state.ready(state.to_go[0]) else ""
    )


def _chance(dice: int, foe_dice: int, wild: tuple[int, ...] = ()) -> str:
    return percent(float(probability.win(dice, foe_dice, wild)))
