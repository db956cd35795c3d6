import json
import re
from functools import partial

import pytest
from click.testing import CliRunner

from campaign.pages._gaps import gaps
from screens.apps.players_board import PublicBoard
from screens.cli.commands import tablebook
from tests.conftest import evening
from tests.screens.conftest import running, until
from tests.support.outputs import text_of

EVENING = "freeform-two-evenings"


async def test_no_screen_speaks_of_dice_or_odds(played):
    async with running(played(until(EVENING, "story Ben")), (140, 150)) as gm:
        for where in ("table", "help", "roster", "roll", "history", "rules", "pictures", "preferences", "odds", "menu"):
            gm.app.action_go(where)
            await gm.workers()
            assert not re.search(r"(?i)\b(dice|odds|luck)\b", gm.screen), gm.screen


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_roll_and_the_line_of_leaders_are_in_view_at_once(played, size):
    async with running(played(evening(EVENING)), size) as gm:
        await gm.press("f4")
        gm.sees("O D I L E V A R G A", "the captain", "Émile Côté", "† Roy Pike", "He never did learn to swim.")


async def test_the_players_board_shows_who_is_in_play_and_who_has_gone(played):
    async with running(PublicBoard(played(until(EVENING, "dies Roy")))) as table:
        table.sees("Who follows Roy Pike as captain?", "Émile Côté", "failure", "Sam, captured")


def test_a_session_asks_for_the_words_that_it_lacks(played):
    campaign = played("game freeform: A", "seat Ana Roy", "seat Ben Sam", "session: One", "dies Roy", "fate Sam jailed")
    asked = gaps(campaign.reader(gm=True), 1)
    assert [gap.line for gap in asked] == ["cause Roy: ", "cause Sam: ", "epitaph Roy: "]
    campaign.record_all([f"{gap.line}Answer {at}." for at, gap in enumerate(asked)])
    assert gaps(campaign.reader(gm=True), 1) == []
    assert all(f"Answer {at}." in text_of(campaign) for at in range(3))


async def test_set_up_offers_the_presets_first_and_one_undo_takes_one_back(played):
    async with running(played("game freeform: A")) as gm:
        gm.sees("No preset", "A company at war", "A crew of thieves")
        await gm.press("down", "down")
        gm.sees("It keeps Kitty")
        await gm.press("enter")
        gm.sees("Who plays?")
        assert gm.json["trackers"] == {"Kitty": 2, "Gossip": 0, "Debts": {}, "Inquiry": 0}
        await gm.press("ctrl+z")
        assert not gm.json.get("trackers")


async def test_a_scenes_words_are_not_repeated_under_its_heading(played):
    lines = ("game freeform: A", "seat Ana Roy", "scene: the ford", "result won", "note: Rain.")
    async with running(played(*lines), (120, 40)) as gm:
        gm.sees("Scene 1 The ford")
        assert "the ford" not in gm.screen


def test_the_shell_loads_one_of_our_presets_and_names_them_after_a_wrong_name():
    run = partial(CliRunner().invoke, tablebook)
    run(["play", "A", "-"], input="game freeform: A")
    assert "“A company at war” or “A crew of thieves”" in run(["preset", "A", "--load", "pirates"]).output
    assert run(["preset", "A", "--load", "a crew of thieves"]).exit_code == 0
    assert json.loads(run(["show", "A", "--json"]).output)["trackers"]["Kitty"] == 2


async def test_one_blank_row_parts_each_two_people(played):
    seats = "seat Ana Roy", "seat Ben Sam", "seat Cy Ira"
    async with running(played("game freeform: F", *seats, "session", "leader Roy", "scene: The ford"), (160, 45)) as gm:
        column = [row.partition("│")[0].split() for row in gm.part("stage").split("\n") if "│" in row]
        assert [bool(row) for row in column[1:7]] == [True, True, False, True, False, True]
        assert [column[at][0] for at in (4, 6)] == ["Sam", "Ira"]
