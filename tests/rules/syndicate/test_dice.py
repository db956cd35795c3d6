"""D1 to D10: runs, meddles and cameos."""

import pytest

from tests.rules.syndicate.tables import lay

HAND = ("set bruno bulge 1", "set bruno rap 1", "set bruno presence 2")
HELD = {"bulge": 1, "rap": 1, "presence": 2}
FALLOUT = [
    ("inside", 8, {"rap": 1, "presence": 2, "sticks": 1}, 2),
    ("political", 8, {"bulge": 1, "presence": 2, "sticks": 1, "tails": 1}, 2),
    ("highbinders", 8, {"bulge": 1, "rap": 1, "tails": 1}, 2),
    ("outside", 6, HELD | {"tails": 1}, 2),
    ("calling", 6, HELD | {"rap": 2}, 2),
    ("streets", 6, HELD | {"rap": 2, "tails": 1}, 1),
]


@pytest.mark.parametrize(("angle", "sides", "left", "wine"), FALLOUT)
def test_d1_each_angle_has_its_die_and_its_fallout(angle, sides, left, wine):
    table = lay(*HAND)
    table.refuses(f"{angle} {sides + 1}", f"d{sides}")
    table.play(f"{angle} 5 {sides} 4")
    assert (table.progress, table.counts("Bruno"), table.counts("Red")) == (2, left, {"wine": wine})
    table.refuses(f"{angle} 5", "used up", rule="D1")


def test_d1_a_run_goes_on_by_name_or_by_bare_dice_until_another_angle_opens():
    table = lay("inside", "6", "inside 7", "5 8")
    assert table.progress == 4
    table.refuses("2 7", "no die can follow")
    table.play("outside").refuses("inside 6", "used up", "political")


def test_d1_bare_dice_belong_to_whatever_was_named_last():
    table = lay("inside 6", "cameo dutch against", "7 7")
    assert table.progress == -1
    table.play("2").refuses("6", "No run or cameo is open")
    assert table.play("inside 6", "6").progress == 1


def test_d2_the_specialty_is_one_whole_run_declared_before_its_first_die():
    table = lay("inside 6")
    table.refuses("inside specialty 9", "before", rule="D2*")
    table.play("political specialty", "outside specialty 11", "12")
    assert table.progress == 3
    table.refuses("calling specialty 9", "has used", rule="D2")


def test_d3_a_bulge_or_daring_do_buys_a_d20_for_one_die():
    table = lay("set bruno bulge 1")
    table.refuses("inside 17", "d8", "type 17b or 17d.")
    assert table.play("inside 20b").counts("Bruno") == {"sticks": 1}
    table.refuses("17", "d8", "type 17d.")
    assert "more than once" not in table.play("17d").told.story
    assert "more than once" in table.play("18d").told.story
    assert (table.progress, table.counts("Bruno")) == (3, {"sticks": 1, "tails": 2})


def test_d3_the_boss_plays_a_wine_and_only_the_principal_is_daring():
    table = lay("set red lies 1", "set dutch bulge 1", "inside 8")
    table.refuses("meddle dutch against 15d", "Only the principal")
    table.play("meddle red against 15b")
    assert (table.progress, table.counts("Red")) == (0, {"wine": 1, "lies": 1, "sticks": 1})


def test_d4_a_stick_takes_one_off_a_die_once():
    table = lay("set bruno sticks 3", "outside 6s")
    assert (table.progress, table.counts("Bruno")) == (1, {"sticks": 2})
    table.refuses("take stick", "one a die")
    table.play("5", "take stick")
    assert (table.progress, table.counts("Bruno")) == (1, {"sticks": 1, "tails": 1})
    assert table.play("calling 2s").counts("Bruno") == {"tails": 1, "rap": 1}


def test_d4_the_stick_that_a_bulge_has_just_revealed_will_do():
    assert lay("set bruno bulge 1", "inside 17bs").counts("Bruno") == {}


def test_d5_a_meddle_for_lets_the_higher_face_stand():
    table = lay("set dutch bulge 2", "outside 2", "meddle dutch for 4")
    assert (table.progress, table.counts("Bruno")) == (0, {"tails": 1})
    table.play("meddle dutch for 5", "6")
    assert (table.progress, table.counts("Bruno"), table.counts("Dutch")) == (2, {}, {"bulge": 2})
    table.refuses("meddle dutch for 6", "2 bulge", "2 meddles", rule="D5")


def test_d5_a_meddle_against_must_match_the_total_and_the_run_goes_on():
    table = lay("set dutch bulge 4", "inside 6 7", "meddle dutch against 6")
    assert table.progress == 2
    assert table.play("meddle dutch against 6 on 1").progress == 1
    table.play("8 2").refuses("meddle dutch against 6", "has failed")
    assert table.progress == 2


def test_d5_the_stick_comes_off_the_highest_face():
    table = lay("set dutch bulge 1", "set bruno sticks 1", "outside 2", "meddle dutch for 5", "take stick")
    assert (table.progress, table.counts("Bruno")) == (0, {"tails": 1})


def test_d6_the_boss_meddles_with_more_lies_than_promises_as_often_as_his_wine():
    table = lay("promise dutch gunsel: One.", "promise dutch gunsel: Two.", "break P1", "inside 6")
    table.refuses("meddle red against 6", "1 lie", "1 open promise", rule="D6")
    table.play("break P2", "7 5", "meddle red against 1", "meddle red against 5")
    assert table.progress == 2
    table.refuses("meddle red for 1", "2 wine", rule="D6")


@pytest.mark.parametrize("angle", [row[0] for row in FALLOUT])
def test_d7_a_saved_die_leaves_no_trace_of_its_fallout(angle):
    table = lay(*HAND, "set dutch bulge 1", f"{angle} 1", "meddle dutch for 6")
    assert (table.progress, table.counts("Bruno"), table.counts("Red")) == (1, HELD, {"wine": 2})


def test_d7_conditions_are_judged_without_the_fallout():
    lay("set bruno bulge 1", "inside 1").refuses("take stick", "0 sticks")
    assert lay("set red wine 1", "set red lies 1", "streets 1", "meddle red for 6").progress == 1


def test_d7_help_can_be_bought_before_the_die_settles():
    table = lay("set bruno bulge 2", "inside 1", "stone: A broken hand.", "note: Sweat.", "secret: Hush.")
    table.play("give bruno 1 bulge to dutch", "promise bruno dutch: More later.", "meddle dutch for 6")
    assert (table.progress, table.counts("Bruno"), table.state.principal.hardships) == (1, {"bulge": 1}, [])


@pytest.mark.parametrize("line", ["cliche bruno bar", "cameo gunsel for", "set bruno berries 1", "keep P1"])
def test_d7_any_other_line_settles_the_die(line):
    table = lay("set dutch bulge 1", "promise bruno dutch: Later.", "outside 1", line)
    table.refuses("meddle dutch for 6", "no die to change", rule="D7")


def test_d7_it_is_too_late_once_the_fallout_has_been_traded_on():
    table = lay("set dutch bulge 1", "calling 1", "give bruno 1 rap to gunsel")
    table.refuses("meddle dutch for 6", "traded on", rule="D7")


def test_d8_a_cameo_earns_a_berry_and_ends_in_a_rap_written_by_the_principal():
    table = lay("cameo dutch against 8", "cameo dutch against 5 4")
    assert (table.progress, table.counts("Dutch")) == (-2, {"berries": 1, "rap": 1})
    assert table.told.chores == "Bruno writes 1 rap for Dutch"
    table.refuses("cameo dutch for", "had his cameo", rule="D8")
    table.refuses("cameo gunsel for 9", "d8")
    table.refuses("cameo bruno for", "principal")


@pytest.mark.parametrize("line", ["outside", "derail outside setup"])
def test_d8_cameos_run_beside_each_other_until_another_angle(line):
    table = lay("inside 5", "cameo dutch for 5", "cameo gunsel for 5", "inside 5", "cameo dutch for 5")
    assert table.progress == 5
    table.play(line).refuses("cameo gunsel for 5", "had his cameo")


def test_d9_a_veto_comes_before_the_first_die_and_takes_the_berry_back():
    table = lay("set dutch bulge 1", "cameo dutch for", "veto dutch")
    assert table.counts("Dutch") == {"bulge": 1}
    table.refuses("cameo dutch for", "had his cameo")
    table.play("set gunsel bulge 2", "cameo gunsel for").refuses("veto gunsel", "2 wine", "2 bulge", rule="D9")
    table.play("set gunsel bulge 0", "6").refuses("veto gunsel", "before the first die")


def test_d10_a_result_without_dice_ends_the_run_and_only_a_face_off_follows():
    table = lay("set dutch bulge 1", "set dutch berries 1", "inside +2")
    table.refuses("inside 6", "used up")
    table.play("outside +1 failed")
    assert (table.progress, table.counts("Bruno")) == (3, {"tails": 1})
    table.refuses("meddle dutch for 6", "without dice", rule="D10")
    assert table.play("faceoff dutch").counts("Bruno") == {}
