"""The table's own trackers on both boards, in the entry line and in Why?."""

import pytest

from screens.apps.players_board import PublicBoard
from tests.screens.apps.test_players_board import shows_large
from tests.screens.conftest import running
from tests.support.autoplay import TABLES

FEW = ("counter Heat", "counter Wounds each", "countdown Offensive 4", "countdown Zqdoom 2 secret", "session")
MANY = tuple(f"counter Storehouse{letter} start 5" for letter in "abcdefghijklmnop")


def opening(game):
    return (f"game {game}: Made up", *TABLES[game], *(["trooper Ben: Roy"] if game == "war" else []), *FEW)


@pytest.mark.parametrize("game", TABLES)
async def test_a_full_countdown_says_so_and_a_secret_one_stays_folded(played, game):
    async with running(played(*opening(game))) as gm:
        await gm.enter("heat goes up by two")
        gm.sees("Heat 2 +2", "Offensive ○○○○")
        await gm.enter("tick offensive 4")
        gm.sees("Offensive ●●●● +4 FULL", "Offensive is full!")
        await gm.enter("tick zqdoom 2")
        for begun in ("tick ", "tick z", "set ", "zq", "retire "):
            await gm.type(begun)
            assert "zqdoom" not in gm.screen.lower()
            await gm.press("ctrl+u")
        await gm.press("ctrl+t")
        gm.sees("Zqdoom ●● +2 FULL")


async def test_of_twenty_the_one_that_moved_is_kept_and_the_rest_are_a_click_away(played):
    async with running(played(*opening("syndicate"), *MANY, "storehousep -1")) as gm:
        gm.sees("Storehousep 4 −1")
        await gm.click(" more")
        gm.sees("Why?", "Storehouseo: 5, and it has never moved", "Storehousep: 4")


async def test_a_begun_line_offers_the_trackers_and_their_amounts(played):
    async with running(played(*opening("freeform"))) as gm:
        for begun, offered in (("hea", "Heat"), ("heat ", "+1"), ("set roy ", "Wounds"), ("retire ", "Offensive")):
            await gm.type(begun)
            assert offered in gm.screen.splitlines()[-2] and "Not understood" not in gm.screen
            await gm.press("ctrl+u")


@pytest.mark.parametrize("game", TABLES)
async def test_the_players_see_a_few_large_and_no_secret(played, game):
    campaign = played(*opening(game), "set heat 47", "tick zqdoom 2")
    async with running(PublicBoard(campaign), (120, 40)) as table:
        table.sees("Heat", "Wounds", "Offensive")
        assert shows_large(table.screen, 47) and "zqdoom" not in table.screen.lower()
