"""In the app, one step of undo is all that one Enter recorded."""

import pytest

from tests.screens.conftest import running
from tests.support.campaigns import START

OPEN = (*START, "story", "lay")


def lines(campaign):
    return [each.facts.line for each in campaign.entries.latest(99)][len(START) :]


@pytest.mark.parametrize("typed", ["Bruno went inside and rolled six and four", "story then lay then inside 6 4"])
@pytest.mark.parametrize("by_key", [True, False])
async def test_one_undo_takes_back_a_whole_enter_and_one_redo_brings_it_back(played, typed, by_key):
    campaign = played(*START)
    async with running(campaign) as gm:
        await gm.enter("note: Rain", typed)
        whole, state = lines(campaign), gm.json
        assert len(whole) == 4
        await (gm.press("ctrl+z") if by_key else gm.enter("oops"))
        assert lines(campaign) == ["note: Rain"]
        gm.sees("Undone, 3 lines:", "Bruno takes the lay.")
        await gm.press("ctrl+z", "ctrl+y")
        assert lines(campaign) == ["note: Rain"]
        await (gm.press("ctrl+y") if by_key else gm.enter("redo"))
        assert (lines(campaign), gm.json) == (whole, state)
        gm.sees("Redone, 3 lines:")
        await gm.type("oops")
        gm.sees("Takes back the 3 lines that one Enter recorded.")


async def test_undoing_a_mend_puts_the_roll_back_and_every_step_can_be_retraced(played):
    campaign = played(*START)
    async with running(campaign) as gm:
        stood = [lines(campaign)]
        for typed in ("Bruno inside 6 4", "no, the 4 was a 5", "no, the 5 was a 7", "note: Rain then"):
            await gm.enter(typed)
            stood.append(lines(campaign))
        assert [each[-1] for each in stood[1:4]] == ["inside 6 4", "inside 6 5", "inside 6 7"]
        for _ in range(2):
            for expected in reversed(stood[:-1]):
                await gm.press("ctrl+z")
                assert lines(campaign) == expected
                if expected == stood[1]:
                    gm.sees("Mend undone. As it was: Bruno")
            for expected in stood[1:]:
                await gm.press("ctrl+y")
                assert lines(campaign) == expected
        await gm.press("ctrl+y")
        assert "nothing to redo" in gm.told


async def test_a_new_line_ends_what_could_be_redone(played):
    campaign = played(*OPEN)
    async with running(campaign) as gm:
        await gm.enter("inside 6 4", "no, the 4 was a 5", "oops", "note: Rain")
        await gm.press("ctrl+y")
        assert lines(campaign)[2:] == ["inside 6 4", "note: Rain"] and "nothing to redo" in gm.told


async def test_a_script_undoes_one_entry_and_the_app_then_takes_no_more_than_is_left(played):
    campaign = played(*OPEN)
    async with running(campaign) as gm:
        gm.app.record("note: a", "note: b", "note: c")
        campaign.record("undo")
        assert lines(campaign)[2:] == ["note: a", "note: b"]
        await gm.press("ctrl+z")
        assert lines(campaign)[2:] == ["note: a"]


async def test_a_secret_among_the_lines_stays_folded(played):
    async with running(played(*OPEN)) as gm:
        gm.app.record("note: Rain", "secret: MARKER")
        for key in ("ctrl+z", "ctrl+y"):
            await gm.press(key)
            gm.sees("2 lines:", "a secret.")
            assert "MARKER" not in gm.screen
