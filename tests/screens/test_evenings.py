"""The worked evenings, played in the real app."""

import re

import pytest

from campaign.campaign import Campaign
from campaign.imports.scripts import numbered_lines
from campaign.manage import library
from rules.base.text import key
from rules.engine.decide import decide
from rules.parse.tokens import split
from screens.table import draft
from tests.conftest import evening
from tests.screens.conftest import running
from tests.support import short_lines

NAMES = ["syndicate-succession", "syndicate-options", "war-two-missions"]


@pytest.mark.parametrize("name", [*NAMES, "freeform-two-evenings"])
async def test_an_evening_typed_into_the_app_reaches_the_scripts_state(played, name):
    first, *rest = [line for line in evening(name).splitlines() if line and (line[0] != "#" or line[:2] == "#x")]
    campaign = played(first)
    async with running(campaign) as gm:
        await gm.press("escape")
        for line in rest:
            before = campaign.head
            await gm.enter(line.removeprefix("#x "))
            if line.startswith("#x"):
                assert campaign.head == before, gm.screen
                assert gm.line.strip() == line[3:]
                assert re.search("  ✗ [^ ]|Not understood|1–. picks|takes it|still needs", gm.screen), gm.screen
            assert campaign.head == before + (line[0] != "#"), gm.screen
            await gm.press("escape")
        assert gm.json == played(evening(name)).public()


@pytest.mark.parametrize("name", NAMES)
def test_short_forms_take_at_most_half_the_keys(played, name):
    pairs = list(short_lines.shortened(evening(name)))
    assert sum(short_lines.presses(short) for _, short in pairs) * 2 <= sum(
        short_lines.presses(full) for full, _ in pairs
    )
    first = numbered_lines(evening(name))[0][1]
    assert played(first, *(short for _, short in pairs)).public() == played(evening(name)).public()


@pytest.mark.parametrize("name", NAMES)
def test_an_evening_can_be_picked_without_knowing_a_line(played, name):
    first, *lines = (line for _, line in numbered_lines(evening(name)))
    campaign = played(first)
    for line in lines:
        campaign.record(picked(campaign, line))
    assert campaign.public() == played(evening(name)).public()


def picked(campaign, line):
    """Builds a line from chips. Only free text, new names and dates are typed."""
    wanted = split(decide(campaign.game, campaign.state, line, campaign.context()).line)
    verb, *words = (word.raw for word in wanted.words)
    words = [part for word in words for part in (word if verb == "go" and word.isdigit() else [word])]
    typed = next(chip.line for chip in draft.verbs(campaign).chips if chip.label == verb)
    shown = draft.read(campaign, campaign.reader(), typed)
    if shown.refusal and shown.refusal.overrulable:
        typed = next(chip.line for chip in shown.chips if chip.label == "overrule")
    for at, word in enumerate(words):
        chips = draft.read(campaign, campaign.reader(), typed).chips
        if chip := next((chip for chip in chips if key(chip.label) == key(word)), None):
            typed = chip.line
        elif (verb, at) in (("seat", 0), ("session", 0)):
            typed += f"{word} "
        else:
            assert word in ("to", "for", "beats"), f"{word} is not offered after {typed}"
    if wanted.text:
        typed = next(chip.line for chip in draft.read(campaign, campaign.reader(), typed).chips if chip.then == "type")
    return typed + (wanted.text or "")


async def test_quitting_in_mid_step_comes_back_to_the_same_step(outfit):
    async with running(outfit) as gm:
        await gm.enter("wrap", "story", "lay", "streets specialty 10 18d 7 2", "wrap")
        asked = gm.part("next")
        await gm.press("ctrl+q")
    async with running(Campaign.open(library.paths()[0])) as gm:
        assert gm.part("next") == asked
        gm.sees("Gunsel rolls for his tails", "2d6")
