"""Exact odds, as fractions."""

from fractions import Fraction
from functools import cache
from itertools import product

from rules.syndicate.moves.faceoffs import pull


def success(sides: int) -> Fraction:
    return Fraction(sides - 4, sides)


def expected_progress(sides: int) -> Fraction:
    """From a run that is rolled until it fails."""
    return success(sides) / (1 - success(sides))


def any_one(count: int, sides: int) -> Fraction:
    return 1 - Fraction(sides - 1, sides) ** count


@cache
def face_off(mine: int, theirs: int, rope: int = 0) -> Fraction:
    """The principal's chance, if the dice keep these sizes and nothing more is spent."""
    tugs = [pair for pair in product(range(1, mine + 1), range(1, theirs + 1)) if pair[0] != pair[1]]

    def to(start: int, end: int) -> Fraction:
        return Fraction(sum(pull(start, *pair) == end for pair in tugs), len(tugs))

    # From either side of the middle, a tug ends it or returns to the middle.
    middle = (to(0, 2) + to(0, 1) * to(1, 2) + to(0, -1) * to(-1, 2)) / (
        1 - to(0, 1) * to(1, 0) - to(0, -1) * to(-1, 0)
    )
    return middle if rope == 0 else to(rope, 2) + to(rope, 0) * middle


def reach(needed: int, runs: list[int]) -> Fraction:
    """The chance of this much progress from runs on these dice, each rolled until it fails."""
    short = [Fraction(1)] + [Fraction(0)] * (needed - 1) if needed > 0 else []  # the chance of each smaller total
    for sides in runs:
        carried = Fraction(0)
        for total, chance in enumerate(short):
            carried = carried * success(sides) + chance
            short[total] = carried * (1 - success(sides))
    return 1 - sum(short, Fraction(0))
