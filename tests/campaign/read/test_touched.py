from contextlib import suppress
from random import Random

import pytest

from campaign.campaign import Campaign
from campaign.manage import library
from rules.base.refusal import Refusal

NAMES = ("Oda", "Bran", "Weir", "Reeves", "Ash")
LINES = (
    "note: [[{a}]] came.",
    "note: [[{a}|someone]] came.",
    "secret: [[{a}]] and [[{b}]].",
    "faction {a}",
    "about {a}: knows [[{b}]].",
    "tie {a} {b}: owes",
    "untie {a} {b}",
    "rename {a} to {b}",
    "merge {a} into {b}",
    "hide",
    "reveal",
    "undo",
    "undo",
    "redo",
)


@pytest.mark.parametrize("seed", range(3))
def test_the_names_heard_after_each_line_are_those_of_a_fresh_reading(seed):
    chance, path, recorded = Random(seed), library.new("freeform", "C"), 0
    with Campaign.open(path) as campaign:
        for _ in range(80):
            a, b = chance.sample(NAMES, 2)
            with suppress(Refusal):
                campaign.record(chance.choice(LINES).format(a=a, b=b))
                recorded += 1
            with Campaign.peek(path) as fresh:
                assert campaign.reader().state.figures == fresh.reader().state.figures
    assert recorded > 30
