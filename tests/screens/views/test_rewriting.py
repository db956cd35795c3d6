"""Rewriting on the Recap screen."""

import pytest

from campaign.export._recap_draft import RecapDraft
from tests.screens.conftest import running
from tests.support.campaigns import START
from tests.support.outputs import text_of

NOTES = ["note: The ferryman sold us out.", "note: Snow fell.", "secret: The barber talks."]


async def test_a_paragraph_is_rewritten_moved_removed_and_put_back(played):
    campaign = played(*START, *NOTES)
    generated = text_of(campaign)
    async with running(campaign) as gm:
        await gm.press("f7", "e")
        gm.sees("⏎ Edit n New x Remove u Up d Down o Put back w Whole Esc Back")
        await gm.click("Snow fell")
        await gm.press("enter")
        await gm.type(" *Hard.*", "ctrl+s")
        gm.sees("✎ Snow fell. Hard.")
        await gm.press("u", "n")
        await gm.type("Mine.", "ctrl+s")
        assert "Snow fell. *Hard.*\n\nMine.\n\nThe ferryman" in text_of(campaign)
        await gm.press("down", "x")
        gm.sees("Removed: The ferryman")
        assert "ferryman" not in text_of(campaign)
        await gm.press("o", "down", "enter")
        assert text_of(campaign) == generated
        await gm.press("f2")
        assert "rewritten" not in gm.screen


async def test_the_gm_is_told_and_shown_both_versions(played):
    campaign = played(*START, *NOTES)
    async with running(campaign) as gm:
        await gm.press("f7", "w")
        await gm.type("", "enter", "enter")
        await gm.type("The ferryman sold us out, I say.", "ctrl+s")
        await gm.press("f2")
        await gm.enter("hide 6")
        assert "out of date" in gm.told and "ferryman" not in text_of(campaign)
        await gm.press("f7", "s")
        gm.sees("partly out of date")
        await gm.press("escape")
        assert "ferryman" not in gm.screen
        await gm.press("v")
        gm.sees("Yours", "Generated now", "The ferryman sold us out, I say.")
        await gm.press("k")
        assert "I say" in text_of(campaign) and "held back" not in gm.screen


async def test_nothing_is_rewritten_from_the_gms_version(played):
    async with running(played(*START, *NOTES)) as gm:
        await gm.press("f7", "g", "w")
        assert gm.at == "RecapScreen" and "their version" in gm.told


async def test_search_leads_to_the_recap_that_holds_rewritten_words(played):
    campaign = played(*START, *NOTES, "session", "note: Later.", "note: Later still.")
    draft = RecapDraft(campaign, 1)
    campaign.record(draft.rewrite(draft.paragraphs[2], "A zeppelin passed."))
    async with running(campaign) as gm:
        await gm.press("ctrl+f")
        await gm.type("zepp")
        gm.sees("Recaps that you rewrote", "A zeppelin passed.")
        await gm.press("enter")
        gm.sees("✎ A zeppelin passed.")


@pytest.mark.parametrize(("key", "lost"), [("f7", ["Gaps", "Range", "Pin", "GM"]), ("f3", ["Rename", "Picture"])])
async def test_keys_that_do_not_fit_the_bar_are_under_more(played, key, lost):
    async with running(played(*START, *NOTES, "extra Kyle")) as gm:
        gm.sees("^P Menu")
        await gm.press(key)
        await gm.click("^P More")
        await gm.workers()
        assert set(lost) <= {row.split()[0] for row in gm.screen.split("\n") if "On this screen" in row}
