"""The end of the record, as the Table draws it."""

import pytest

from screens.board import look
from screens.board._record import tail
from tests.conftest import evening
from tests.screens.conftest import until
from tests.support.campaigns import START


def drawn(campaign, height, width=76, reader=None, **more):
    rows = tail(reader or campaign.folded_view(), look.load(campaign.game.key), width, height, **more)
    return [" ".join(row.plain.split()) for row in rows]


def test_it_keeps_to_its_room_at_every_point_of_a_campaign(sample):
    reader, game = sample.folded_view(), look.load(sample.game.key)
    for moment in list(reader.everything())[::9]:
        for width, height in ((40, 1), (76, 6), (62, 30)):
            rows = tail(reader, game, width, height, before=moment.place + 1)
            assert 0 < len(rows) <= height
            assert max(row.cell_length for row in rows) <= width


def test_a_finished_story_folds_and_opens_again_when_there_is_room(played):
    campaign = played(*START, "story: Barrels", "lay", "inside 6 7", "wrap", "story: Crates", "lay", "outside 5")
    short, tall = drawn(campaign, 4), drawn(campaign, 30)
    assert short[0].startswith("▸ Story 1") and "net 2" in short[0]
    assert short[1].startswith("▾ Story 2") and short[2] == "“Crates”" and "outside 5✓" in short[3]
    assert "“Barrels”" in tall and any("inside 6✓ 7✓" in row for row in tall)
    assert any(row.startswith("SESSION 1") for row in tall)


def test_the_open_story_keeps_its_heading_when_its_start_is_out_of_sight(played):
    campaign = played(*START, "story: Barrels", "lay", *(f"note: Note {n}" for n in range(30)))
    heading, *rest = drawn(campaign, 3)
    assert heading.startswith("▾ Story 1") and rest == ["“Note 28”", "“Note 29”"]
    assert drawn(campaign, 3, skip_last=True)[-1] == "“Note 28”"


def test_a_jailing_stands_out(played):
    rows = drawn(played(evening("syndicate-succession")), 200)
    assert any(row.startswith("■ Gunsel is jailed") for row in rows)


@pytest.mark.parametrize(("typed", "shown"), [("no stop", "“no stop”"), ("one¶two [b]", "“one two [b]”")])
def test_the_tables_words_are_quoted_as_typed(played, typed, shown):
    assert drawn(played(*START, f"note: {typed}"), 1) == [shown]


def test_a_row_follows_a_new_name_and_a_text_that_is_hidden_later(played):
    campaign = played(*START, "story", "lay", "inside 6: MARKER")
    assert drawn(campaign, 9)[-2:] == ["Bruno inside 6✓", "“MARKER”"]
    campaign.record("hide")
    assert "“MARKER”" not in drawn(campaign, 9)
    campaign.record("rename Bruno: Frost")
    assert "Frost inside 6✓" in drawn(campaign, 9)


def test_a_hidden_text_is_in_no_heading_and_no_row(played):
    campaign = played(evening("war-two-missions").partition("\nmission")[0])
    campaign.record_all(["mission: MARKER", "hide", "scene: MARKER", "hide", "secret: MARKER"])
    assert "MARKER" not in " ".join(rows := drawn(campaign, 20)) and rows[-1] == "A secret, folded."
    assert drawn(campaign, 20, reader=campaign.reader(gm=True))[-1] == "(secret) “MARKER”"


def test_a_roll_keeps_its_outcome_when_its_words_do_not_fit(played):
    seats = "game war: W", "seat Ana foe", "seat Ben", "seat Cy", "trooper Ben: Roy", "trooper Cy: Sam"
    campaign = played(*seats, "mission", "go roy valour 662 v 53: He runs for the wall.")
    assert drawn(campaign, 3)[-1].endswith(" won")


def test_a_session_that_ends_the_open_one_starts_with_its_own_heading(played):
    campaign = played("game freeform: F", "seat Ana Roy", "session", "scene: The ford", "session", "scene: The mill")
    *_, heading, scene = drawn(campaign, 20)
    assert heading.startswith("SESSION 2") and scene.endswith("The mill")


TWO_STORIES = ("story: Barrels", "lay", "inside 6 7", *(f"note: N{n}" for n in range(6)), "wrap", "story", "pass")


@pytest.mark.parametrize("height", range(1, 26))
def test_nothing_older_stays_above_a_story_whose_start_is_cut(played, height):
    rows = drawn(played(*START, *TWO_STORIES), height)
    assert "⋮" not in rows[2:]
    assert "“Barrels”" in rows or height < 16


def test_a_storys_result_is_told_once_whether_or_not_it_is_the_latest(played):
    campaign = played(*START, *TWO_STORIES[:-2])
    (told,) = [row for row in drawn(campaign, 30) if "net" in row]
    assert told.startswith("Bruno wrap-up net 2")
    campaign.record_all(TWO_STORIES[-2:])
    (told,) = [row for row in drawn(campaign, 30) if "net" in row]
    assert told.startswith("▾ Story 1") and "net 2" in told


def test_a_mitt_is_told_only_by_its_heading(played):
    assert sum("tips his mitt" in row for row in drawn(played(*START, "story", "mitt", "inside 6"), 30)) == 1


@pytest.mark.parametrize(("why", "shown"), [("", "Set by hand."), (": a bribe", "Set by hand: “a bribe”")])
def test_a_count_set_by_hand_starts_with_the_change(played, why, shown):
    assert drawn(played(*START, f"set bruno rap +2{why}"), 1) == [f"Bruno +2 rap. {shown}"]


def test_an_open_mission_has_no_summary_to_lag_behind_its_last_result(played):
    heading = drawn(played(until("war-two-missions", "hand foe JC")), 1, skip_last=True)
    assert heading == ["▾ Mission 1 The Causeway"]


def test_each_question_is_a_passage_of_its_own_above_the_fates_that_it_decided(played):
    rows = drawn(played(until("war-two-missions", "hand foe JC")), 30, width=66)
    starts = (
        "The Foe hand",
        "Who lives?",
        "■ Roy Pike dies",
        "Who distinguishes",
        "■ Roy Pike is cited",
        "Who gets out?",
    )
    places = [next(at for at, row in enumerate(rows) if row.startswith(start)) for start in starts]
    assert places == sorted(places) and "…" not in "".join(rows[places[0] :])


def test_a_summary_that_is_too_long_loses_whole_parts(played):
    campaign = played(until("war-two-missions", "cleanup"), "note: Rain")
    assert drawn(campaign, 2, width=78)[0].endswith("■ won 1 of 2 · Roy Pike and Sam O'Dell died …")


@pytest.mark.parametrize("height", range(6, 26))
def test_nothing_older_stays_above_a_scene_whose_start_is_cut(played, height):
    rows = drawn(played(until("war-two-missions", "goal: Keep")), height)
    assert "⋮" not in rows or [row.split()[1] for row in rows[: rows.index("⋮")]] == ["Mission", "Scene"]
