"""T1 to T7: seats, turns, the boss's spotlight, and coming and going."""

import pytest

from rules.syndicate.players import KNOWN
from tests.rules.syndicate.tables import Outfit, evening, lay, seats

PASS = ["story", "pass"]
LAP = PASS * 3


def test_t1_the_first_seat_is_the_boss_unless_one_is_marked():
    assert evening().json["bosses"] == ["Red"]
    table = Outfit("syndicate", "seat Ana red", "seat Ben bruno boss", "seat Cleo dutch", "session")
    assert (table.json["bosses"], list(table.json["players"]), table.json["turn"]) == (
        ["Bruno"],
        ["Red", "Dutch"],
        "Cleo",
    )


def test_t1_a_table_needs_three():
    Outfit("syndicate", *seats("red bruno")).refuses("session", "three people", "`seat`")
    evening(players="red bruno dutch").refuses("leave Ben", "three people")


@pytest.mark.parametrize(("people", "plain", "pruned"), [(3, 1, 1), (4, 2, 1), (6, 4, 3), (7, 5, 3)])
def test_t2_the_opening_wine_with_and_without_prune(people, plain, pruned):
    players = seats(" ".join(dope.name for dope in KNOWN[:people]))
    assert Outfit("syndicate", *players, "session", "session").json["boss"]["wine"] == plain
    assert Outfit("syndicate", "rule prune on", *players, "session").json["boss"]["wine"] == pruned


def test_t3_turns_go_clockwise_and_the_lap_ends_in_the_bosss_spotlight():
    table = evening()
    for person in ("Ben", "Cleo", "Dev"):
        assert table.json["turn"] == person
        table.refuses("boss bruno give bulge", "no spotlight", rule="T3")
        table.play(*PASS)
    assert table.play("boss bruno give bulge").json["turn"] == "Ben"


def test_t4_a_stand_in_uses_the_namers_turn_and_keeps_his_own():
    table = evening("story dutch")
    assert (table.json["story"]["principal"], table.json["turn"]) == ("Dutch", "Ben")
    table.refuses("story gunsel", "still open")
    assert table.play("pass", "story").json["story"]["principal"] == "Dutch"


def test_t5_the_first_card_is_free_and_each_further_one_plays_a_wine():
    table = evening(*LAP)
    table.refuses("boss bruno trash berry", "0 berries")
    assert table.play("boss bruno give rap").counts("Red") == {"wine": 2}
    table.refuses("boss dutch give rap", "stays on one player", rule="T5")
    table.play("boss bruno give berry", "boss bruno trash rap")
    assert (table.counts("Red"), table.counts("Bruno")) == ({"sticks": 2}, {"berries": 1})
    table.refuses("boss bruno give bulge", "0 wine")


def test_t5_the_next_story_waives_the_spotlight_and_the_app_says_so_twice():
    table = evening(*LAP)
    assert "unless the next story opens first" in table.told.story
    assert "Red waives his spotlight" in table.play("story").told.story
    table.play("pass").refuses("boss bruno give bulge", "no spotlight")


def test_t6_a_new_player_starts_with_nothing_in_the_same_seat_before_the_next_story():
    table = evening("set bruno berries 2", "story", "mitt", "wrap")
    table.refuses("story", "seat Ben PLAYER")
    table.refuses("seat Ben bruno", "whacked", "free player")
    table.refuses("seat Ben dutch", "Cleo is playing")
    table.play("seat Ben fin")
    assert (list(table.json["players"]), table.counts("Fin")) == (["Fin", "Dutch", "Gunsel"], {})


def test_t6_with_none_left_the_longest_held_is_released_or_the_table_writes_one():
    rest = [dope.name for dope in KNOWN if dope.name not in ("Red", "Bruno", "Dutch", "Gunsel", "Fin", "Mac")]
    table = evening("past fin jailed", "past mac jailed", *(f"past {name} whacked" for name in rest))
    table.play("story", "mitt", "wrap").refuses("seat Ben mac", "Take Fin")
    table.play("seat Ben fin", "player Lefty jack: safes", "seat Eli lefty")
    assert list(table.json["players"]) == ["Fin", "Dutch", "Gunsel", "Lefty"]
    assert ("Fin", "jailed") not in table.gone


def test_t7_a_newcomer_takes_the_last_seat_unless_placed_and_joins_the_cast():
    table = lay("seat Eli fin", "seat Fay mac after Ben", "cameo fin for 5", "wrap")
    assert list(table.json["players"]) == ["Bruno", "Mac", "Dutch", "Gunsel", "Fin"]
    assert table.json["turn"] == "Fay"


def test_t7_the_principal_cannot_go_away_in_mid_story():
    lay().refuses("away Ben", "principal", rule="T7")


def test_t7_an_absent_players_turn_is_skipped_and_his_holdings_wait():
    table = lay("set dutch rap 1", "set dutch tails 1", "away Cleo")
    for line in ("cameo dutch for", "cliche dutch bar", "give dutch 1 rap to bruno", "give red 1 wine to dutch"):
        table.refuses(line, "Dutch is away", "`back`")
    table.play("wrap")
    assert (table.json["turn"], table.counts("Dutch")) == ("Dev", {"rap": 1, "tails": 1})


def test_t7_going_away_ends_a_cameo():
    lay("cameo dutch for 6", "away Cleo").refuses("7", "No run or cameo is open")


def test_t7_going_away_dodges_no_dice_that_are_owed():
    table = lay("set dutch rap 1", "set dutch tails 1", "wrap", "away Cleo", "tails dutch 4")
    assert (table.json["story"], table.counts("Dutch")) == (None, {"rap": 1})


def test_t7_an_absent_boss_has_no_spotlight_and_faces_no_mitt():
    table = evening("away Ana", "story")
    table.refuses("mitt", "boss is away", rule="T7")
    table.play("pass", *PASS * 2).refuses("boss bruno give rap", "no spotlight")
    assert table.json["turn"] == "Ben"


def test_t7_a_boss_who_quits_names_his_successor():
    table = evening("set dutch bulge 3", "set dutch rap 1")
    table.refuses("leave Ana", "succeeds him")
    table.play("leave Ana to dutch")
    assert (table.json["bosses"], table.json["turn"], table.gone) == (["Red", "Dutch"], "Dev", [])
    assert table.counts("Dutch") == {"wine": 3}


def test_a_boss_who_leaves_during_set_up_has_never_reigned():
    table = Outfit("syndicate", "rule rise-and-fall on", *seats(), "leave Ana to dutch", "session")
    assert (table.json["bosses"], table.state.over, table.counts("Dutch")) == (["Dutch"], False, {"wine": 1})
    assert Outfit("syndicate", "seat Ana red", "leave Ana", "seat Ben fin").json["bosses"] == ["Fin"]


@pytest.mark.parametrize(("played", "quitter", "turn"), [(0, "Ben", "Cleo"), (1, "Ben", "Cleo"), (2, "Dev", "Ben")])
def test_quitting_costs_nobody_else_a_turn(played, quitter, turn):
    assert evening(*PASS * played, f"leave {quitter}").json["turn"] == turn


@pytest.mark.parametrize(
    "lines",
    [
        ["cameo dutch for 6"],
        ["set dutch berries 1", "inside 1", "faceoff dutch"],
        ["cliche dutch bar", "wrap"],
        ["set dutch rap 1", "set dutch tails 1", "wrap"],
        ["set dutch rap 1", "set dutch tails 1", "wrap", "tails dutch 1"],
    ],
)
def test_nothing_waits_for_a_cast_member_who_has_quit(lines):
    table = lay(*lines, "leave Cleo")
    if "wrap" not in lines:
        table.play("wrap")
    assert (table.json["story"], table.json["turn"]) == (None, "Dev")


def test_a_principal_who_quits_by_overruling_takes_his_story_with_him():
    table = lay("inside 6")
    table.refuses("leave Ben", "Finish it first")
    table.play("!leave Ben")
    assert (table.json["story"], table.json["turn"], table.counts("Red")) == (None, "Cleo", {"wine": 2})


def test_a_campaign_comes_over_from_paper_as_it_stands():
    table = Outfit("syndicate", *seats(), "paper 7", "past fin whacked boss", "set red wine 1", "turn Dev", "session")
    assert (table.state.session, table.json["turn"], table.counts("Red")) == (8, "Dev", {"wine": 1})
    table.play("story", "mitt", "inside +5", "wrap", "past mac jailed")
    assert table.json["bosses"] == ["Fin", "Red", "Gunsel"]
    assert table.gone == [("Fin", "whacked"), ("Mac", "jailed"), ("Red", "whacked")]
    assert table.counts("Gunsel") == {"wine": 2}
