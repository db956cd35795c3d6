"""Patches, taken many at a time."""

from itertools import pairwise

import pytest

from rules.model.patch import condensed, diff, evolve
from tests.support.autoplay import Brisk


@pytest.mark.parametrize("game", ["syndicate", "war"])
def test_a_condensed_run_of_patches_reaches_the_same_state_in_both_directions(game):
    play = Brisk(game, 3)
    states = [play.state, *(play.state for _ in play.lines(500))]
    patches = [diff(old, new) for old, new in pairwise(states)]
    for first in range(0, 500, 23):
        for last in range(first + 1, 500, 41):
            onward = [change for patch in patches[first:last] for change in patch]
            back = [(path, new, old) for path, old, new in reversed(onward)]
            assert evolve(states[first], condensed(onward)) == states[last]
            assert evolve(states[last], condensed(back)) == states[first]
    assert len(condensed(whole := [change for patch in patches for change in patch])) < len(whole) / 2
