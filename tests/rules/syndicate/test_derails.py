"""E1 to E4 and F1 to F3: derails and face offs."""

import pytest

from tests.rules.syndicate.tables import evening, lay

CALLED_OUT = ("set dutch berries 1", "outside 5 6 1", "faceoff dutch")


def test_only_an_angle_with_no_die_can_be_derailed_and_it_is_used_up():
    table = lay("inside 6")
    table.refuses("derail inside setup", "already has a die")
    table.play("outside", "derail outside setup").refuses("outside 6", "used up")


def test_e1_a_setup_plays_a_berry():
    assert lay("set bruno berries 1", "derail inside setup").counts("Bruno") == {"sticks": 1}


def test_e1_an_averted_setup_leaves_the_run_open_as_declared_and_safe():
    table = lay("set bruno berries 1", "inside specialty", "derail inside setup averted")
    table.refuses("derail inside setup", "derailed once")
    assert (table.play("11").progress, table.counts("Bruno")) == (1, {"berries": 1})


def test_e2_meeting_the_boss_gives_a_berry_or_a_progress():
    table = lay("derail inside meet berry", "derail outside meet progress")
    assert (table.progress, table.counts("Bruno"), table.counts("Red")) == (1, {"berries": 1}, {"wine": 2})


def test_e3_only_a_principal_with_rap_cools_his_heels():
    table = lay("set bruno berries 2")
    table.refuses("derail inside heels", "no rap", rule="E3")
    assert table.play("set bruno rap 1", "derail inside heels").counts("Bruno") == {"berries": 1}


def test_e4_derailing_a_mitt_plays_two_wine_three_times_at_most():
    table = evening("set red wine 1", "story", "mitt")
    table.refuses("derail inside setup", "1 wine", "needs 2", rule="E4")
    table.play("set red wine 9", "derail inside setup", "derail outside setup", "derail calling setup")
    assert table.counts("Red") == {"wine": 3, "sticks": 6}
    table.refuses("derail streets setup", "three", rule="E4")


def test_f1_more_berries_force_a_face_off_in_place_of_the_fallout():
    table = lay("set dutch berries 1", "streets 5")
    table.refuses("faceoff dutch", "failed run", rule="F1")
    table.play("1").refuses("faceoff gunsel", "0 berries", rule="F1")
    table.play("faceoff dutch")
    assert (table.counts("Bruno"), table.counts("Red")) == ({}, {"wine": 2})
    table.refuses("wrap", "tug")


def test_f1_a_meddle_that_saves_the_die_heads_the_face_off_off():
    table = lay("set gunsel bulge 1", *CALLED_OUT, "meddle gunsel for 6", "5")
    assert table.progress == 4
    table.refuses("tug 3 3", "No face off")


def test_f2_more_bulge_rolls_the_d8_counted_after_any_played():
    lay(*CALLED_OUT).refuses("tug 7 3", "d6")
    table = lay("set bruno bulge 1", "set dutch bulge 1", *CALLED_OUT)
    table.refuses("tug 3 7", "d6")
    table.play("tug 9b 8").refuses("tug 7 3", "Bruno rolls a d6")
    table.refuses("tug 3 9d", "Only the principal")
    assert table.play("tug 7ds 7").state.story.face_off.rope == 0


@pytest.mark.parametrize(
    ("tugs", "winner"),
    [
        (["5 4", "5 4"], "Bruno"),
        (["4 5", "3 3", "4 5"], "Dutch"),
        (["5 4", "4 5", "5 4", "6 4"], "Bruno"),
        (["5 4", "3 6"], "Dutch"),
        (["2 1"], "Bruno"),
    ],
)
def test_f2_two_steps_or_a_doubled_total_wins(tugs, winner):
    table = lay(*CALLED_OUT, *(f"tug {dice}" for dice in tugs))
    assert f"{winner} wins the face off" in table.told.story


def test_f3_a_winning_principal_goes_on_with_that_run_ended():
    table = lay(*CALLED_OUT, "tug 6 1")
    table.refuses("outside 6", "used up")
    assert (table.play("inside 6").progress, table.counts("Bruno")) == (3, {})


def test_f3_a_lost_face_off_goes_to_the_wrap_up_and_fails_a_mitt():
    table = lay(*CALLED_OUT, "tug 1 6")
    assert (table.json["story"], table.counts("Red")) == (None, {"wine": 3})
    assert evening("story", "mitt", "inside +9", *CALLED_OUT, "tug 1 6").gone == [("Bruno", "whacked")]
