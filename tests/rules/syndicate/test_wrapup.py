"""W1 to W9: the wrap-up."""

import pytest

from tests.rules.syndicate.tables import evening, lay

LIE = ("promise dutch gunsel: One.", "break P1")


def test_w1_the_spotlight_goes_to_the_most_presence_and_the_boss_breaks_ties():
    table = lay("set bruno presence 2", "set dutch presence 2", "set gunsel presence 1", "wrap")
    table.refuses("spotlight gunsel pass", "Bruno or Dutch", rule="W1")
    table.refuses("spotlight dutch pat bulge", "finish")
    assert table.play("spotlight bruno pat bulge").counts("Bruno") == {"bulge": 1}


@pytest.mark.parametrize(
    ("fate", "gone", "wine"),
    [("whacked", [("Bruno", "whacked")], 2), ("jailed", [("Bruno", "jailed")], 2), ("protected", [], 1)],
)
def test_w1_finishing_takes_more_bulge_than_his_bulge_and_berries(fate, gone, wine):
    table = lay("set bruno bulge 1", "set bruno berries 1", "set dutch bulge 2", "cliche dutch bar", "wrap")
    table.refuses(f"spotlight dutch finish {fate}", "2 bulge", rule="W1")
    table.play("give bruno 1 berry to gunsel", f"spotlight dutch finish {fate}")
    assert (table.gone, table.counts("Red"), table.counts("Dutch")) == (gone, {"wine": wine}, {"bulge": 2})


def test_w1_fingering_takes_clean_hands_and_skips_the_tails():
    table = lay("streets 1", "cliche dutch bar", "set dutch rap 1", "wrap")
    table.refuses("spotlight dutch finger", "1 rap", rule="W1")
    table.play("give dutch 1 rap to bruno", "spotlight dutch finger").refuses("tails bruno 3", "owes no dice")
    assert table.play("charges bruno 2 1").gone == [("Bruno", "jailed")]


def test_w1_drinking_with_the_principal_takes_fewer_berries():
    table = lay("cliche dutch bar", "wrap")
    table.refuses("spotlight dutch drink", "fewer", rule="W1")
    table.play("set bruno berries 1", "spotlight dutch drink")
    assert table.counts("Dutch") == table.counts("Bruno") == {"berries": 1}


def test_w2_only_those_with_tails_and_rap_at_the_start_roll_a_die_a_tail():
    table = lay("streets 1", "outside 1", "set dutch tails 1", "wrap", "set dutch rap 1")
    table.refuses("tails dutch 3", "Bruno must roll")
    table.refuses("tails bruno 3", "2d6")
    table.refuses("tails bruno 3 3 3", "2d6")
    table.play("tails bruno 2 6")
    assert (table.json["story"], table.counts("Bruno"), table.counts("Dutch")) == (None, {"rap": 1}, {"rap": 1})


def test_w3_a_fingered_player_trades_rap_away_and_rolls_for_the_rest():
    table = lay("set bruno rap 3", "outside 1", "wrap", "tails bruno 1", "give bruno 1 rap to dutch")
    table.refuses("charges bruno 2 2 2", "2d6")
    assert (table.play("charges bruno 2 6").gone, table.counts("Bruno")) == ([], {"rap": 2})


@pytest.mark.parametrize("rolled", [[], ["tails bruno 1"]])
@pytest.mark.parametrize("line", ["give bruno 1 rap to dutch", "set bruno rap 0"])
def test_w3_losing_the_last_rap_clears_him_at_once(rolled, line):
    table = lay("streets 1", "wrap", *rolled, line)
    assert (table.json["story"], table.counts("Bruno")) == (None, {})


def test_w3_one_players_charges_need_not_wait_for_anothers_tails():
    table = lay("streets 1", "set dutch rap 1", "set dutch tails 1", "wrap", "tails dutch 1", "charges dutch 1")
    assert table.gone == [("Dutch", "jailed")]
    assert table.play("tails bruno 2").json["story"] is None


@pytest.mark.parametrize(("progress", "berries"), [(1, 1), (2, 2)])
def test_w4_a_net_below_zero_trashes_a_berry(progress, berries):
    table = lay("set bruno berries 2", "set bruno sticks 1", "set bruno stones 1", f"inside +{progress}", "wrap")
    assert table.counts("Bruno") == {"berries": berries}


@pytest.mark.parametrize(("net", "bulge", "wine"), [(1, 0, 0), (2, 0, 1), (3, 1, 1), (5, 1, 2), (6, 2, 3)])
def test_w5_a_lay_pays_by_threes_and_twos(net, bulge, wine):
    json = lay(f"inside +{net}", "wrap").json
    assert (json["players"]["Bruno"]["bulge"], json["boss"]["wine"]) == (bulge, 2 + wine)


def test_w5_the_screws_pay_only_in_rap_written_by_the_principal():
    table = evening("set dutch rap 1", "story", "screws dutch", "inside +5", "wrap")
    assert table.told.chores == "Bruno writes 1 rap for Dutch"
    assert [table.counts(name) for name in ("Bruno", "Dutch", "Red")] == [{}, {"rap": 2}, {"wine": 2}]


def test_w5_a_jailed_principals_pile_counts_and_the_boss_is_paid():
    table = lay("set bruno stones 2", "inside +6", "calling 1", "outside 1", "wrap", "tails bruno 1", "charges bruno 1")
    assert table.counts("Red") == {"wine": 4}


def test_progress_set_by_hand_in_mid_wrap_up_is_what_pays():
    table = lay("cliche bruno bar", "wrap", "set story progress 4", "set bruno presence 0")
    assert (table.json["story"], table.counts("Bruno"), table.counts("Red")) == (None, {"bulge": 1}, {"wine": 4})


def test_w6_only_bulge_just_earned_buries_lies():
    table = lay(*LIE, "promise dutch gunsel: Two.", "break P2", "set bruno bulge 1", "inside +3", "wrap", "bury P2")
    assert (table.counts("Bruno"), table.counts("Red")) == ({"bulge": 1}, {"wine": 3, "lies": 1})
    table.refuses("bury P1", "just earned")


@pytest.mark.parametrize("line", ["story", "boss bruno give rap"])
def test_w6_the_chance_ends_with_the_next_story_or_the_bosss_spotlight(line):
    table = evening(*LIE, "turn Dev", "story", "lay", "inside +3", "wrap", line)
    table.refuses("bury P1", "next lay")


@pytest.mark.parametrize(("progress", "pile", "dead"), [(5, 0, "Red"), (4, 0, "Bruno"), (3, 2, "Red"), (2, 2, "Bruno")])
def test_w7_a_mitt_needs_five_with_the_bosss_pile_which_is_emptied(progress, pile, dead):
    table = evening(f"set red stones {pile}", "story", "mitt", f"inside +{progress}", "wrap")
    assert (table.gone, table.json["boss"]["stones"]) == ([(dead, "whacked")], 0)


def test_w7_a_challenger_who_is_jailed_has_failed():
    table = evening("set red sticks 1", "story", "mitt", "inside +9", "streets 1", "wrap")
    table.play("tails bruno 1", "charges bruno 1")
    assert (table.json["bosses"], table.gone, table.counts("Red")) == (["Red"], [("Bruno", "jailed")], {"wine": 1})


@pytest.mark.parametrize(("bulge", "wine"), [(1, 2), (4, 4)])
def test_w8_the_new_boss_has_his_bulge_as_wine_and_at_least_the_opening_wine(bulge, wine):
    table = evening(*LIE, "promise dutch gunsel: Two.", "promise red dutch: Three.", "set red wine 7")
    table.play(
        f"set bruno bulge {bulge}", "set bruno rap 1", "set bruno berries 1", "story", "mitt", "inside +5", "wrap"
    )
    assert table.counts("Bruno") == {"wine": wine, "promises": 1}
    assert [deal.number for deal in table.state.promises] == [2]


def test_w8_a_new_lap_starts_after_his_seat_with_no_spotlight_or_pressure():
    table = evening("rule outside-pressure on", "turn Dev", "story bruno", "mitt", "inside +5", "wrap", "seat Ana fin")
    assert (table.json["turn"], table.counts("Bruno")) == ("Cleo", {"wine": 2})
    table.refuses("boss dutch give rap", "no spotlight")


def test_w9_all_presence_is_cleared():
    table = lay("set bruno presence 2", "set dutch presence 1", "away Cleo", "wrap", "spotlight bruno pass")
    assert table.counts("Bruno") == table.counts("Dutch") == {}
