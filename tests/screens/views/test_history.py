"""History's headings, and its pane for the whole of an entry."""

import pytest

from screens.views._history_pane import Whole
from tests.conftest import evening
from tests.screens.conftest import running, until
from tests.support.campaigns import START

TWO_STORIES = (*START, "story: Barrels", "lay", "inside 6 7", "wrap", "story: Crates", "lay", "streets 6 4: no stop")


def pane(gm):
    return " ".join(gm.app.screen.pane.text.split())


async def test_a_finished_story_is_folded_with_its_summary_and_opens_to_its_rolls(played):
    async with running(played(*TWO_STORIES)) as gm:
        await gm.press("f6")
        gm.sees("▸ Story 1", "net 2", "▾ Story 2")
        assert "7✓" not in gm.screen
        await gm.click("▸ Story 1")
        assert "lay nets 2" in pane(gm)
        await gm.press("enter")
        gm.sees("inside 6✓ 7✓")
        await gm.press("down", "left", "left")
        gm.sees("▸ Story 1")


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_pane_has_the_words_the_dice_the_counts_the_line_and_the_rule(played, size):
    async with running(played(*TWO_STORIES), size) as gm:
        await gm.press("f6", "end")
        said = pane(gm)
        assert "│ no stop " in said and "no stop." not in said and "╭" in said
        assert "+1 rap → 1 fallout from the streets angle (D1, book)" in said
        assert "Line streets 6 4: no stop Rule Trust runs (D1, book)" in said
        screen = gm.app.screen
        assert (screen.pane.region.x >= screen.rows.region.right) == (size == (160, 45))


async def test_a_long_note_is_read_to_its_end_in_its_paragraphs(played):
    note = "¶".join(f"Paragraph {n} of the letter" for n in range(12))
    async with running(played(*START, f"note: {note}")) as gm:
        await gm.press("f6", "end")
        gm.sees("│ Paragraph 0 of the letter", "Space More")
        assert "Paragraph 11" not in gm.screen
        await gm.press("space")
        gm.sees("│ Paragraph 11 of the letter")
        await gm.press("up", "down")
        gm.sees("│ Paragraph 0 of the letter")


async def test_the_filters_are_offered_under_one_key_and_shown_only_while_on(played):
    async with running(played(evening("syndicate-succession"))) as gm:
        await gm.press("f6")
        assert "Kind" not in gm.screen
        await gm.press("f")
        await gm.enter("kind")
        await gm.enter("deals")
        gm.sees("k Kind deals", "make promise P1")
        await gm.press("x")
        assert "Kind" not in gm.screen


async def test_every_row_has_a_pane_that_fits_and_keeps_the_secrets(sample):
    sample.record_all(["session: MARKER", "hide", "note: MARKER", "hide", "secret: MARKER", "prep: MARKER"])
    async with running(sample) as gm:
        await gm.press("f6", "d")
        screen = gm.app.screen
        screen.outline.toggled = {(number,) for number in screen.outline.sessions()}
        whole = Whole(screen.record, screen.words, gm.app.look, 44, roomy=True)
        for line in screen.outline.lines():
            rows = whole.of(line)
            assert rows and max(row.rstrip().cell_length for row in rows) <= 44, line
            assert "MARKER" not in " ".join(row.plain for row in [*rows, *screen._rows(line, 76)])


@pytest.mark.parametrize("opening", [["session: Thin Ice"], []])
async def test_a_title_stands_only_in_its_heading(played, opening):
    seated = "game war: Test", "seat Ana foe", "seat Ben", "seat Cy", "trooper Ben: Roy", "trooper Cy: Sam"
    async with running(played(*seated, *opening, "mission: The ridge")) as gm:
        await gm.press("f6")
        listed = gm.app.screen.rows.text
        assert (listed.count("The ridge"), listed.count("Thin Ice")) == (1, len(opening))
        assert "Mission 1 begins." in listed


async def test_a_short_list_beside_the_pane_keeps_its_margin(played):
    async with running(played(*TWO_STORIES), (160, 45)) as gm:
        await gm.press("f6")
        rows = gm.app.screen.rows
        assert "net 2" in next(row for row in gm.screen.split("\n") if "▸ Story 1" in row)[: rows.region.right]


async def test_on_a_small_screen_the_pane_is_framed_and_repeats_no_heading(outfit):
    async with running(outfit) as gm:
        await gm.press("f6")
        gm.sees("╭─ This session at a glance ─")
        assert gm.screen.count("SESSION 1") == 1 and "Story 1" not in gm.app.screen.pane.text
        await gm.press("left")
        assert "Story 1" in gm.app.screen.pane.text


async def test_a_mission_at_a_glance_says_which_scene_each_result_is_from(played):
    async with running(played(until("war-two-missions", "hand foe")), (120, 40)) as gm:
        await gm.press("f6")
        await gm.click("▾ Mission 1")
        assert "Scene 1: " in gm.app.screen.pane.text and "Scene 2: " in gm.app.screen.pane.text
