"""The search index: its upkeep stays out of a line's commit, and an earlier version's is brought up to date."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from campaign.campaign import Campaign
from campaign.manage import library
from campaign.safety import check
from campaign.store import search_index
from tests.frozen.make import HERE
from tests.support.campaigns import START, cli, notes, play, tamper


def asked(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchone()


def segments(path):
    return asked(path, "SELECT count(DISTINCT segid) FROM search_idx")[0]


@pytest.fixture
def earlier():
    """A file whose index words a meddle in an older way."""
    play("Outfit", *START, "set ice bulge 2", "story", "lay", "inside 6", "meddle ice against 5")
    path = library.find("Outfit")
    tamper(path, "UPDATE search SET text = replace(text, 'to  hinder,', 'against') WHERE rowid = 10")
    tamper(path, "DELETE FROM meta WHERE key = 'reworded'")
    return path


def test_a_reworded_sentence_is_indexed_again_on_opening_but_not_by_a_look_or_a_check(earlier):
    stored = earlier.read_bytes()
    with Campaign.peek(earlier) as campaign:
        assert not campaign.reader().search("hinder")
    assert check.check(earlier) == []
    assert earlier.read_bytes() == stored
    assert "Ice meddles to hinder, with a 5" in cli("search", earlier, "hinder")


def test_a_read_only_file_opens_with_its_index_as_it_is(earlier):
    earlier.chmod(0o444)
    stored = earlier.read_bytes()
    assert "meddles" in cli("search", earlier, "meddles")
    assert earlier.read_bytes() == stored


@pytest.mark.parametrize("game", ["syndicate", "war"])
def test_a_released_file_is_sound_before_it_is_opened_and_stops_merging_after(game, tmp_path):
    path = shutil.copyfile(HERE / f"format-1-{game}.tablebook", tmp_path / "Frozen.tablebook")
    assert check.check(path) == []
    Campaign.open(path).close()
    assert check.check(path) == []
    assert asked(path, "SELECT v FROM search_config WHERE k = 'automerge'") == (0,)


def test_lines_leave_few_segments_and_a_long_script_leaves_one():
    play("Outfit", *START)
    path = library.find("Outfit")
    with Campaign.open(path) as campaign:
        for line in notes(40):
            campaign.record(line)
    assert 1 < segments(path) < 16
    play("Outfit", *notes(search_index.BULK))
    assert segments(path) == 1
