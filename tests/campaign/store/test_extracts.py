"""`show --json` reads only a part of each service record, and must print what the whole state would."""

import io
import json
from contextlib import redirect_stdout

import pytest

from campaign.campaign import Campaign
from screens.cli.commands import tablebook
from tests.support.autoplay import Brisk
from tests.support.campaigns import cli, notes


def test_records_that_changed_after_the_last_snapshot(played):
    opening = ("game war: Winter", "seat Ana foe", "seat Ben", "trooper ben: Pike", "session", "!mission")
    campaign = played(*opening, *(f"past Man{number}x died" for number in range(70)), *notes(40))
    assert campaign.db.execute("SELECT 1 FROM part").fetchall()
    campaign.record_all(["epitaph Man3x: He stood.", "distinguished Pike", "home Pike: A wound.", "rename Pike: Orr"])
    gone = json.loads(cli("show", campaign.path, "--json"))["gone"]
    assert [each["trooper"] for each in gone] == [*(f"Man{number}x" for number in range(70)), "Orr"]
    assert gone[-1] == {"trooper": "Orr", "fate": "home", "mission": 1}
    assert {each["fate"] for each in gone[:-1]} == {"died"}


@pytest.mark.parametrize("game", ["syndicate", "war"])
def test_all_through_random_play(played, game):
    first, *lines = Brisk(game, 3).lines(600)
    campaign = played(first)
    campaign.backs_up = False
    for at in range(0, len(lines), 15):
        campaign.record_all(lines[at : at + 15])
        assert Campaign.public_of(campaign.path) == campaign.public()


def test_a_program_can_catch_the_json_as_text(played):
    campaign = played("game war: Zoë's war")
    with redirect_stdout(io.StringIO()) as printed:
        tablebook(["show", str(campaign.path), "--json"], standalone_mode=False)
    assert printed.getvalue().endswith("}\n")
    assert json.loads(printed.getvalue())["name"] == "Zoë's war"
