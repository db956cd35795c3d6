import pytest

from campaign.safety import backups
from campaign.safety.check import check
from campaign.write import corrections
from rules.base.refusal import Refusal
from rules.engine.decide import decide
from tests.conftest import evening
from tests.support.campaigns import START, notes, rows, state, texts


@pytest.fixture
def campaign(played):
    """The next entry is number 6."""
    campaign = played(*START)
    yield campaign
    assert check(campaign.path) == []
    assert state(campaign.path) == campaign.state


def bruno(campaign):
    return campaign.public()["players"]["Bruno"]


def found(campaign, words, gm=True):
    return [moment.number for moment in campaign.reader(gm=gm).search(words)]


def refuses(campaign, line, words):
    before = rows(campaign.path)
    with pytest.raises(Refusal, match=words):
        campaign.record(line)
    assert rows(campaign.path) == before


def test_an_edit_changes_the_text_the_search_and_the_links_until_it_is_undone(campaign):
    campaign.record_all(["note: [[Kyle]] has a lantern.", "edit 6: [[Marta]] has a ladder."])
    marta = len(campaign.state.figures)
    assert texts(campaign.path, gm=False) == ["Marta has a ladder."]
    assert (found(campaign, "lantern"), found(campaign, "ladder")) == ([], [6])
    assert (campaign.reader().knows(marta - 1), campaign.reader().knows(marta)) == (False, True)
    campaign.record("undo")
    assert texts(campaign.path) == ["Kyle has a lantern."]
    assert (found(campaign, "lantern"), found(campaign, "ladder")) == ([6], [])


def test_a_hidden_note_stays_secret_through_an_edit(campaign):
    campaign.record_all(["note: [[Kyle]] talks.", "hide"])
    assert campaign.record("edit: [[Kyle]] sings.").secret
    assert texts(campaign.path, gm=False) == found(campaign, "kyle", gm=False) == []
    assert not campaign.reader().knows(len(campaign.state.figures))
    campaign.record("reveal 6")
    assert texts(campaign.path, gm=False) == ["Kyle sings."]


def test_a_struck_text_is_gone_for_everyone_until_it_is_brought_back(campaign):
    campaign.record_all(["note: A slip.", "strike"])
    assert texts(campaign.path) == found(campaign, "slip") == []
    campaign.record("unstrike 6")
    assert texts(campaign.path) == ["A slip."]


def test_the_last_of_pin_and_omit_wins(campaign):
    campaign.record("note: A moment.")
    for line, flags in (("pin", (True, False)), ("omit", (False, True)), ("unpin", (False, False))):
        campaign.record(line)
        moment = campaign.reader().moment(6)
        assert (moment.pinned, moment.omitted) == flags


def test_a_late_note_is_filed_under_its_session(campaign):
    campaign.record_all(["session 2026-01-16", "set bruno bulge 2", "note in 1: Forgot this."])
    reader = campaign.reader()
    assert [(each.text, each.late) for each in reader.session(1) if each.text] == [("Forgot this.", True)]
    assert not any(each.text for each in reader.session(2))
    assert campaign.game.public(reader.state_after(1))["players"]["Bruno"]["bulge"] == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("edit 99: x", "no entry 99"),
        ("edit 2: x", "no text to edit"),
        ("hide 2", "has no text"),
        ("hide 7", "itself a correction"),
        ("remove 7", "itself a correction"),
        ("remove 1", "makes the campaign"),
        ("replace 6: undo", "can't stand in the past"),
        ("replace 6: hide 6", "needs no correction"),
        ("replace 6: set nobody bulge 1", "nobody"),
        ("remove 6 adjust", "change nothing"),
        ("redo", "nothing to redo"),
    ],
)
def test_what_cannot_be_put_right_is_refused(campaign, line, words):
    campaign.record_all(["note: A note.", "pin"])
    refuses(campaign, line, words)


def test_the_first_line_cannot_be_undone_and_a_new_line_ends_redo(campaign):
    campaign.record_all(["undo"] * 4)
    refuses(campaign, "undo", "nothing to undo")
    campaign.record_all(["redo", "note: New."])
    refuses(campaign, "redo", "nothing to redo")


def test_recomputing_carries_a_change_past_the_snapshots_and_is_one_step_of_undo(campaign):
    campaign.record_all(["set bruno bulge 1", *notes(230), "set bruno bulge +2"])
    before = rows(campaign.path)
    campaign.record("replace 6: set bruno bulge 4")
    assert bruno(campaign)["bulge"] == 6
    assert rows(campaign.path)[: len(before)] == before
    assert rows(backups.listed(campaign.path)[0].path) == before
    assert state(campaign.path) == campaign.state
    campaign.record("undo")
    assert bruno(campaign)["bulge"] == 3
    campaign.record("redo")
    assert bruno(campaign)["bulge"] == 6


def test_a_blocked_correction_names_the_line_and_drop_drops_it(campaign):
    campaign.record_all(["away ben", "back ben", "note: Kept."])
    refuses(campaign, "remove 6", "Entry 7, `back Ben`, would no longer hold")
    assert "It drops entry 7" in str(campaign.record("remove 6 drop"))
    assert [each.number for each in campaign.reader().everything()] == [1, 2, 3, 4, 5, 8]


def test_adjusting_leaves_the_past_and_changes_todays_counts(campaign):
    campaign.record_all(["set bruno bulge 1", "set bruno bulge +2", "replace 6 adjust: set bruno bulge 4"])
    assert bruno(campaign)["bulge"] == 6
    assert campaign.reader(gm=True).moment(6).line == "set Bruno bulge 1"
    campaign.record("undo")
    assert bruno(campaign)["bulge"] == 3


def test_inserted_lines_stand_in_their_place(campaign):
    campaign.record_all(["note: A", "note: D", "insert after 6: note: C", "insert after 6: note: B"])
    assert texts(campaign.path) == ["A", "B", "C", "D"]
    campaign.record("undo")
    assert texts(campaign.path) == ["A", "C", "D"]


def test_removing_a_line_takes_its_amendments_with_it(campaign):
    campaign.record_all(["note: First.", "edit: Second.", "hide", "remove 6"])
    assert texts(campaign.path) == []
    campaign.record("undo")
    assert (campaign.reader(gm=True).moment(6).text, texts(campaign.path, gm=False)) == ("Second.", [])


def test_an_earlier_correction_moves_with_its_session(campaign):
    campaign.record_all(["session 2026-01-16", "note: A", "replace 7: note: B", "set bruno bulge 2", "remove 6"])
    assert {each.session for each in campaign.reader(gm=True).everything()} == {0, 1}
    assert campaign.reader().state_after(1) == campaign.state


def test_a_name_with_quotes_of_its_own_is_the_same_when_it_is_recomputed(campaign):
    campaign.record_all(["set bruno bulge 1", """extra 'Kira "Ghost" Vale'""", "remove 6"])
    assert campaign.state.figures[-1].name == 'Kira "Ghost" Vale'


def test_a_rehearsal_records_nothing(campaign):
    before = campaign.state, campaign.path.read_bytes()
    assert len(campaign.record_all(["set bruno bulge 1", "remove 6", "undo"], rehearse=True)) == 3
    assert (campaign.state, campaign.path.read_bytes()) == before


def planned(campaign, line):
    order = decide(campaign.game, campaign.state, line, campaign.context()).order
    return corrections.plan(campaign.entries, campaign.state, order, campaign.context())


def test_a_correction_that_unmakes_the_boss_says_who_would_have_the_chair(campaign):
    campaign.record_all(["seat Dev joe", "leave ana to bruno"])
    assert campaign.public()["boss"]["player"] == "Bruno"
    assert any(change.startswith("Red is boss") for change in planned(campaign, "remove 7 drop").changes())


@pytest.mark.parametrize("name", ["syndicate-succession", "war-two-missions"])
def test_the_removal_of_any_line_of_an_evening_can_be_weighed(played, name):
    campaign = played(evening(name))
    plans = [planned(campaign, f"remove {each.number} drop") for each in campaign.reader(gm=True).latest(200)[1:]]
    assert all(len(plan.changes()) >= len(plan.differences()) for plan in plans)
    assert any(plan.differences() for plan in plans)


def test_a_count_that_cannot_be_set_today_is_named(played):
    squad = ("game war: W", "seat Ana", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Sam", "session")
    campaign = played(*squad, "mission", "goal", "go roy valour won", "!cleanup")
    refuses(campaign, f"remove {campaign.head} adjust", "`set squad tokens 1`, which can't be done")
