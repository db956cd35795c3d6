"""The book's options, and the switches on our rulings."""

import pytest

from tests.rules.syndicate.tables import evening, lay

TAKEOVER = ("story", "mitt", "inside +5", "wrap")
FINISH = ("set dutch bulge 3", "cliche dutch bar", "wrap", "spotlight dutch finish whacked")


def test_rise_and_fall_ends_the_campaign_at_the_first_succession():
    assert not evening(*TAKEOVER).state.over
    table = evening("rule rise-and-fall on", *TAKEOVER)
    assert table.game.standing(table.state) == "Bruno won"
    table.refuses("story", "campaign is over")


def test_a_campaign_that_is_simply_ended_has_no_winner():
    table = evening("end campaign")
    assert "won" not in table.game.standing(table.state)


def test_ugly_face_rolls_for_rap_beyond_berries_after_any_trades():
    assert lay("set bruno rap 3", "wrap").json["story"] is None
    table = lay("rule ugly-face on", "set bruno rap 4", "set bruno berries 1", "wrap", "give bruno 1 rap to dutch")
    table.refuses("exposed 2 2 2", "2d6")
    assert table.play("exposed 6 1").gone == [("Bruno", "whacked")]


def test_ugly_face_spares_a_new_boss_and_a_man_with_berries_enough():
    assert evening("rule ugly-face on", "story", "mitt", "calling +5 failed", "wrap").json["story"] is None
    assert lay("rule ugly-face on", "calling 1", "set bruno berries 1", "wrap").json["story"] is None


@pytest.mark.parametrize(
    ("lines", "wine", "spotlight"),
    [
        (["inside +2"], 2, False),
        (["inside +4"], 4, True),
        (["inside +2", "promise dutch gunsel: One.", "keep P1"], 4, True),
        (["inside +2", "set dutch bulge 1", "give dutch 1 bulge to red"], 3, False),
    ],
)
def test_outside_pressure_wants_two_earned_wine_from_three_other_seats(lines, wine, spotlight):
    table = lay("rule outside-pressure on", *lines, "wrap", *["story", "pass"] * 2)
    assert (table.json["boss"]["wine"], bool(table.state.spotlight)) == (wine, spotlight)


@pytest.mark.parametrize(("value", "held", "bulge"), [("off", 2, 3), ("on", 2, 4), ("on", 0, 3)])
def test_bloodthirst_takes_one_of_the_dead_mans_bulge(value, held, bulge):
    assert lay(f"rule bloodthirst {value}", f"set bruno bulge {held}", *FINISH).counts("Dutch") == {"bulge": bulge}


def test_cant_beat_the_rap_shares_it_out_and_waits_for_the_odd_one():
    table = lay("rule cant-beat-the-rap on", "set bruno rap 3", "inside +2", *FINISH)
    assert (table.counts("Gunsel"), table.counts("Red")) == ({"rap": 1}, {"wine": 2})
    table.play("spread gunsel")
    assert (table.counts("Gunsel"), table.counts("Dutch")["rap"], table.counts("Red")) == ({"rap": 2}, 1, {"wine": 3})


def test_cant_beat_the_rap_covers_a_quitter_and_not_a_fingered_man():
    table = lay(
        "rule cant-beat-the-rap on", "set bruno rap 2", "outside 1", "wrap", "tails bruno 1", "charges bruno 1 1"
    )
    assert table.counts("Dutch") == {}
    table.play("seat Ben fin", "seat Eli mac", "set dutch rap 2", "leave Cleo").refuses("story", "spread")
    table.refuses("spread fin fin", "evenly")
    assert table.play("spread fin mac").counts("Gunsel") == {}


def test_sweet_berries_reroll_a_failed_die_afresh():
    table = lay("set bruno berries 1", "set bruno bulge 1", "outside 3b")
    table.refuses("reroll 6", "sweet-berries")
    table = lay("rule sweet-berries on", "set bruno berries 1", "set bruno bulge 1", "outside 3b")
    table.refuses("reroll 17", "d6")
    table.play("reroll 6")
    assert (table.progress, table.counts("Bruno")) == (1, {"sticks": 2})
    table.refuses("reroll 6", "didn't fail")
    table.play("cameo dutch for 1").refuses("reroll 6", "no die to change")


def test_sweet_berries_close_a_fresh_angle_for_a_berry():
    table = lay("set bruno bulge 2", "inside 6", "cameo dutch for")
    table.refuses("close outside", "sweet-berries")
    table.play("rule sweet-berries on").refuses("close inside", "already has a die")
    assert table.play("close outside", "cameo dutch for 5").counts("Bruno") == {"bulge": 1, "berries": 1}
    table.refuses("outside 6", "used up")
    table.refuses("inside 6", "used up")


def test_showboating_gives_the_boss_a_cameo_with_no_berry_and_no_rap():
    table = lay("set bruno berries 2")
    table.refuses("cameo red for 5", "showboating")
    table.play("rule showboating on").refuses("cameo red for 5", "2 wine", "2 berries")
    table.play("set bruno berries 1", "cameo red against 8 1")
    assert (table.progress, table.counts("Red")) == (-1, {"wine": 2})


def test_daring_do_once_is_once_a_story():
    table = lay("rule daring-do once", "inside 15d")
    table.refuses("outside 15d", "once a story")
    assert table.play("wrap", "story", "lay", "inside 15d").progress == 1


def test_advantage_run_keeps_the_d20_for_that_run_or_cameo():
    table = lay("rule advantage run", "set dutch bulge 1", "inside 15d 16", "17", "cameo dutch for 18b 19")
    assert (table.progress, table.counts("Bruno")) == (5, {"tails": 1})
    table.refuses("outside 15", "d6")


def test_boss_hardships_ignore_adds_nothing_to_a_mitt():
    table = evening("rule boss-hardships ignore", "set red sticks 3", "story", "mitt", "inside +4", "wrap")
    assert (table.gone, table.counts("Red")) == ([("Bruno", "whacked")], {"wine": 2})
