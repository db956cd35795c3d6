"""A wide Table tells each thing once."""

import pytest
from textual.content import Content

from screens.board import layout, look
from screens.board._parts import Row
from screens.board._record_rows import columns
from tests.screens.conftest import until
from tests.support.campaigns import START

WIDE = pytest.mark.parametrize("width", [120, 160])
LONG = "Carry the wounded over the causeway and back to the pump house before the flares go up again"


def drawn(campaign, width, height=36):
    """The Table without the record of earlier entries."""
    reader = campaign.reader()
    last = reader.latest(1)
    view = look.View(reader.game, reader.state, reader, width, height, layout.changed_by(last))
    results = [(moment, reader.told(moment)) for moment in last]
    rows = layout.board_and_results(view, look.load(campaign.game.key), results, earlier=lambda width, room: [])
    return "\n".join(row.plain for row in rows)


@pytest.mark.parametrize(("width", "whole_at_the_top"), [(116, False), (160, True)])
def test_the_goal_has_a_section_only_when_the_top_row_cuts_it(played, width, whole_at_the_top):
    text = drawn(played(until("war-two-missions", "scene"), f"goal: {LONG}", "note: Rain"), width)
    assert (LONG in text) == whole_at_the_top
    assert ("The goal ─" in text) != whole_at_the_top


@WIDE
def test_a_job_is_told_once(played, width):
    job = LONG[:70]
    assert drawn(played(*START, f"story: {job}", "lay", "note: Rain"), width).count(job[:17]) == 1


@WIDE
def test_a_job_on_offer_and_the_next_turn_are_no_threads(played, width):
    text = drawn(played(*START, "story: Barrels", "pass", "note: Rain"), width)
    assert text.count("Barrels") == 1 and "Next " in text and "The next turn" not in text


@WIDE
def test_the_wars_counts_are_told_once(squad, width):
    text = drawn(squad, width).lower()
    assert ("red dice 9 v 11" in text) == (width <= 139)
    assert ("red dice ─" in text) == (width > 139)
    assert text.count("clock") == text.count("blood  ") == 1


@WIDE
def test_the_angles_are_told_once(outfit, width):
    assert drawn(outfit, width).count("highbinders") == 1


@WIDE
def test_a_promise_that_is_in_view_is_no_thread(played, width):
    text = drawn(played(until("syndicate-succession", "connection P1"), "note: Rain"), width)
    assert "P1 " in text and "(P1)" not in text


@WIDE
def test_a_promise_is_listed_once(played, width):
    text = drawn(played(*START, "promise bruno red: A berry a week", "note: Rain"), width)
    assert text.count("A berry a week") == 1


@WIDE
def test_what_the_people_show_is_no_thread(played, width):
    campaign = played(*START, "story", "lay", "set bruno tails 2", "set bruno sticks 1", "away Cleo", "note: Rain")
    text = drawn(campaign, width, 50)
    assert "Tails" in text and "Sticks" in text and text.count("away") == 1
    assert "Open threads" not in text


@WIDE
def test_an_empty_seat_is_told_once_and_a_missing_epitaph_is_a_thread(squad, width):
    squad.record_all(["dies roy", "note: Rain"])
    text = drawn(squad, width, 60)
    assert "has no Trooper" in text and "No epitaph" in text and "new Trooper" not in text


@WIDE
def test_the_endgames_hands_are_told_once(played, width):
    text = drawn(played(until("war-two-missions", "hand roy"), "note: Rain"), width)
    assert ("The hands ─" in text) == (width > 139)
    assert (" Hand " in text) == (width <= 139)


@WIDE
@pytest.mark.parametrize("person", ["Ana", "Ben"])
def test_whoever_is_away_from_the_war_is_told_once(squad, width, person):
    squad.record_all([f"!away {person}", "note: Rain"])
    assert drawn(squad, width, 60).count(" away") == 1


def test_a_rumour_is_a_thread_unless_it_is_there_to_draw_on(played):
    campaign = played(until("war-two-missions", "scene"))
    assert "(R2)" in drawn(campaign, 160, 50)
    campaign.record_all(["set roy valour 3", "buy roy memory valour: Skating", "goal: Hold on"])
    text = drawn(campaign, 160, 50)
    assert "Rumours to draw on" in text and text.count("Two colonels") == 1


@pytest.mark.parametrize(("width", "height"), [(80, 17), (160, 36)])
def test_a_roll_keeps_its_own_words_under_its_dice(played, width, height):
    text = drawn(played(*START, "story", "lay", "inside 6: He knows the porter"), width, height)
    assert "│ 6✓│" in text and text.count("“He knows the porter”") == 1


def test_a_go_keeps_its_own_words_under_its_dice(squad):
    assert drawn(squad, 80, 17).count("He stands up to draw the fire.") == 1


@pytest.mark.parametrize("width", [44, 51, 59, 70])
def test_names_and_words_share_their_columns_and_the_dice_line_up(width):
    pairs = (("Émile Côté", "Horror"), ("Joe", "highbinders"), ("Bartholomew Featherstonehaugh", "Valour"))
    rows = [columns(Row(who, what, Content("6 6")), width).plain for who, what in pairs]
    assert [row.split()[:-2] for row in rows[:2]] == [["Émile", "Côté", "Horror"], ["Joe", "highbinders"]]
    assert "… Valour" in rows[2] and len({row.index("6 6") for row in rows}) == 1


def test_no_chore_is_split_between_rows(played):
    campaign = played(until("war-two-missions", "goal: Reach"), "go roy valour 336 v 522 death")
    assert [row.strip() for row in drawn(campaign, 80, 16).split("\n")[-2:]] == [
        "✎ 1 Red Die to the Foe's box · 2 Red Dice to the squad's box",
        "the Foe banks 1 card · a Valour chip for Roy Pike · a token to the squad",
    ]


def test_the_last_result_of_a_count_set_by_hand_starts_with_the_change(played):
    assert "» Bruno +2 rap. Set by hand." in drawn(played(*START, "set bruno rap +2"), 80)


@pytest.mark.parametrize("width", [80, 120])
def test_the_syndicates_headings_stand_apart(played, width):
    assert "Berries  Presence  Tails" in drawn(played(until("syndicate-succession", "calling 2")), width)
