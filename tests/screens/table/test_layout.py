"""What the Table shows at each size, and what it leaves out."""

import pytest

from tests.screens.conftest import running


async def test_the_next_step_is_on_the_bar_over_one_row_of_choices_and_no_rule(squad):
    async with running(squad) as gm:
        rows = gm.screen.split("\n")
        assert rows[-6].startswith(" ┃ Émile's Go") and rows[-5].startswith(" ┃ ❯")
        assert [row for row in rows if "Sam O'Dell's Go" in row] == [rows[-2]]
        step = squad.game.guide.prompt(squad.state, squad.reader())
        assert squad.game.wording(step.rule)[:30] not in gm.screen


async def test_a_purchase_is_told_once(squad):
    async with running(squad) as gm:
        await gm.enter("buy roy memory valour: Skating")
        assert [row[:4] for row in gm.screen.split("\n") if "buys" in row] == ["  » "]
        assert "−1 Valour" not in gm.screen


@pytest.mark.parametrize(("size", "columns"), [((80, 24), 1), ((120, 40), 2), ((160, 45), 3)])
async def test_a_wider_terminal_gets_more_columns(outfit, size, columns):
    async with running(outfit, size) as gm:
        assert gm.part("stage").split("\n")[-1].count("│") == columns - 1
        gm.sees("A secret, folded.")


async def test_prep_is_folded_until_the_secrets_are_shown(played):
    campaign = played(
        "game syndicate: Outfit", "seat Ana red", "seat Ben bruno", "seat Cy ice", "prep: Kyle flips.", "session"
    )
    async with running(campaign, (160, 45)) as gm:
        gm.sees("^T unfolds it")
        assert "Kyle" not in gm.screen
        await gm.press("ctrl+t")
        assert "Kyle flips." in [row.rpartition("│ ")[2] for row in gm.part("stage").split("\n")]


async def test_the_open_threads_leave_out_the_story_in_play(outfit):
    outfit.record("away Ben")
    async with running(outfit, (200, 60)) as gm:
        gm.sees("Ben, away", "P1 lie with")
        assert "is still open, with" not in gm.screen


async def test_no_odds_show_between_sessions(outfit):
    async with running(outfit, (160, 45)) as gm:
        assert "%" in gm.screen
        await gm.enter("end session")
        await gm.press("escape")
        assert gm.at == "TableScreen" and "%" not in gm.screen
