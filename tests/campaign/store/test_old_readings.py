"""A file whose lines would be refused, or read in another way, if they were typed now."""

import shutil

import pytest

from campaign.campaign import Campaign
from campaign.safety import check
from tests.frozen.make import HERE
from tests.support.campaigns import cli, state, texts
from tests.support.outputs import text_of

THINGS = [
    *(("roy", "place"), ("Bruno", "extra"), ("Kyle", "extra"), ("Kyle|the rat", "extra"), ("Cleo", "extra")),
    *(("NPCs/Kyle", "extra"), ("Vincenzo|the barman", "extra"), ("Room 1-12", "extra"), ("Tom/Jerry", "extra")),
]


@pytest.fixture
def path(tmp_path):
    return shutil.copyfile(HERE / "old-readings.tablebook", tmp_path / "Old.tablebook")


def things(state):
    """Less the second room, which a line that is played again rightly tells from the first."""
    return [(each.name, each.kind) for each in state.figures[6:] if each.name != "Room 112"]


def test_it_opens_checks_and_rebuilds(path):
    before = state(path)
    assert (things(before), check.check(path)) == (THINGS, [])
    check.rebuild(path)
    assert state(path) == before


def test_a_correction_keeps_what_its_lines_meant(path):
    before = texts(path)
    cli("play", path, "-", text="insert after 6: extra Zed")
    assert (things(state(path)), texts(path), check.check(path)) == ([("Zed", "extra"), *THINGS], before, [])


def test_its_script_plays_again(path, played):
    with Campaign.open(path) as campaign:
        script = text_of(campaign, "book", "script")
    again = played(script)
    assert things(again.state) == THINGS
    for gm in (True, False):
        assert texts(again.path, gm=gm) == ["(empty)" if text == "¶" else text for text in texts(path, gm=gm)]
    assert "Vincenzo" not in text_of(again, "book") + str(again.public())
    assert text_of(again, "book", "script") == script
