"""The exact chance of winning a Go."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod

from rules.war.matches import FOE_WILD, Faces, best_match, break_tie
from rules.war.state import FOE, TROOPERS

MOST_DICE = 12  # larger rolls take too long to count out
_FACES = range(1, 7)


@cache
def win(dice: int, foe_dice: int, wild: Faces = ()) -> Fraction:
    """The Ally's chance, with any tie played out."""
    ahead = level = 0
    for (ours, ways), (theirs, foe_ways) in product(_matches(dice, wild).items(), _matches(foe_dice, FOE_WILD).items()):
        ahead += ways * foe_ways if ours > theirs else 0
        level += ways * foe_ways if ours == theirs else 0
    return (ahead + level * win_tiebreak(wild)) / Fraction(6) ** (dice + foe_dice)


def win_tiebreak(wild: Faces) -> Fraction:
    winners = Counter(break_tie(ally, foe, wild) for ally, foe in product(_FACES, _FACES))
    return Fraction(winners[TROOPERS], winners[TROOPERS] + winners[FOE])


@cache
def _matches(dice: int, wild: Faces) -> Counter[tuple[int, int]]:
    """In how many ways a roll has each best match."""
    ways: Counter[tuple[int, int]] = Counter()
    for faces in combinations_with_replacement(_FACES, dice):
        ways[best_match(faces, wild)] += factorial(dice) // prod(factorial(faces.count(face)) for face in _FACES)
    return ways
