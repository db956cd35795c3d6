"""Gos, matches and odds."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from rules.war import probability
from rules.war.matches import best_match

FACES = range(1, 7)
WILDS = [(), (1,), (1, 2)]


def test_g1_each_ally_has_one_go_in_a_moment(table):
    table.play("go sam valour won", "go roy valour lost").refuses("go sam horror won", "Ira Bloom", rule="G1")
    assert "Moment 2" in table.play("go ira valour won").told.story
    assert [table.state.called(each.who) for each in table.state.to_go] == ["Sam Ash", "Roy Pike", "Ira Bloom"]


def test_g2_red_dice_cross_over_within_the_limit_and_the_box(table):
    table.refuses("go roy valour 55554 v 2", "4", "limit is 3", rule="G2*")
    table.refuses("go roy valour 5 v 22345", "Foe", rule="G2*")
    assert table.play("go roy valour 5543 v 26").both("red") == (8, 12)
    table.play("set squad red 1").refuses("go sam horror 554 v 2", "holds 1", rule="G2")
    assert table.play("!go sam horror 554 v 2").both("red") == (0, 13)


def test_g3_only_a_stack_above_all_others_earns_a_second_white_die(table):
    assert table.play("set roy valour 1", "go roy valour 55432 v 2").both("red") == (7, 13)
    assert table.play("set sam valour 2", "go sam valour 55 v 2").both("red") == (6, 14)


def test_g4_the_death_die_banks_a_card(table):
    table.play("go roy valour 55 v 2 death")
    assert (table.json["foe"]["banked"], table.both("red")) == (1, (10, 10))
    table.refuses("go sam valour 555 v 2 death death", "only one")


def test_g5_mettle_helps_others_so_many_times_a_mission(table):
    table.play("set roy mettle 1").refuses("go roy valour 55 v 2 mettle roy", rule="G5")
    assert table.play("go sam valour 55 v 2 mettle roy").of("Roy")["mettle"] == 1
    table.refuses("go ira valour 55 v 2 mettle roy", "0 uses left", rule="G5*")


def test_g6_blood_is_spent_once_a_go(table):
    table.refuses("go roy valour 55 v 2 blood", "no Blood")
    table.play("set squad blood 2").refuses("go roy valour 555 v 2 blood blood", rule="G6*")
    assert table.play("go roy valour 55 v 2 blood").json["squad"] == {"red": 10, "tokens": 1, "blood": 1}


def test_g7_the_app_says_how_it_counted_and_red_overrides_it(table):
    table.refuses("go roy valour 5 v 2 death", rule="G7")
    table.play("set roy valour 1", "set sam horror 1", "go roy valour 5543 v 2 death")
    assert "2 White, 1 Red and the Death Die" in table.told.story
    assert table.play("go sam horror 554 v 2 red 2").both("red") == (7, 13)


def test_g8_memories_stories_and_rumours_make_wilds(table):
    table.play("rumour Ben: a", "story Ana: b", "set roy memories 1", "set sam memories 2", "set ira memories 1")
    table.refuses("go roy valour 126 v 3 R1", "Memory", rule="G8")
    table.refuses("go roy valour 126 v 3 M2", "Roy Pike's", rule="G8")
    table.refuses("go sam valour 126 v 3 memory death", "More than one")
    assert table.play("go roy valour 126 v 6611 memory rumour").state.go.ally.size == 3
    assert (table.state.go.foe.size, table.json["rumours"]) == (4, 0)
    table.refuses("go sam valour 126 v 3 M2 R1", "used up")
    assert table.play("go sam valour 126 v 3 M2").state.go.ally.size == 2
    assert table.play("go ira valour 126 v 3 M4 story").json["stories"] == 1
    table.refuses("go roy valour 126 v 3 M1", "already served", rule="G8*")


@pytest.mark.parametrize(
    ("dice", "tokens"),
    [("22 v 65", (1, 0)), ("4421 v 631", (0, 1)), ("6 v 5", (1, 0)), ("5 v 1", (0, 1)), ("66 v 2 lost", (0, 1))],
)
def test_g9_size_wins_and_then_face(table, dice, tokens):
    assert table.play(f"go roy valour {dice}").both("tokens") == tokens


@pytest.mark.parametrize("wild", WILDS)
def test_g9_best_matches_agree_with_every_setting_of_the_wilds(wild):
    for size in range(1, 7):
        for roll in combinations_with_replacement(FACES, size):
            tame = tuple(face for face in roll if face not in wild)
            settings = combinations_with_replacement(FACES, size - len(tame))
            best = max((count, face) for each in settings for face, count in Counter(tame + each).items())
            assert best_match(roll, wild) == best_match(roll[::-1], wild) == best


def test_g10_a_tie_is_broken_with_wilds_as_sixes(table):
    table.refuses("tiebreak 5 3", "no tie")
    table.play("set roy memories 1", "go roy valour 5 v 5 M1").refuses("go sam valour won", rule="G10")
    assert table.play("tiebreak 6 1").both("tokens") == (0, 0)
    assert table.play("tiebreak 1 5").both("tokens") == (1, 0)
    assert table.play("go sam valour 5 v 5", "tiebreak 1 2", "go ira valour 5 v 5", "tiebreak lost").both("tokens") == (
        1,
        2,
    )


def test_g11_tokens_come_from_the_middle_and_then_the_other_side(table):
    table.play("go roy valour lost", "go sam valour lost", "go ira valour won", "go roy valour won")
    assert table.both("tokens") == (2, 1)
    table.play("go sam valour won")
    assert (table.json["conflicts"], table.both("tokens")) == (["troopers"], (0, 0))
    assert table.play("goal", "set foe tokens 3", "scene", "conflict won").json["conflicts"] == [
        "troopers",
        "foe",
        "troopers",
    ]


def test_g12_strain_and_costs_count_at_once_even_in_a_tie(table):
    table.play("go roy hubris 532 v 5 death")
    assert (table.of("Roy")["hubris"], table.json["foe"]["banked"], table.both("red")) == (1, 1, (9, 11))
    assert table.play("dies roy", "go sam valour won").both("tokens") == (1, 0)


@pytest.mark.parametrize(
    "short",
    [
        "g r v4421 631",
        "r v4421v631",
        "roy valour 4421 v 631",
        "4421 v 631 valor",
        "4421 631 v",
        "v4421 631",
        "go ben v 4 4 2 1 vs 6 3 1",
    ],
)
def test_short_forms_are_written_out_in_full(table, short):
    assert table.play(short).outcome.line == 'go "Roy Pike" valour 4421 v 631'


def test_bare_digits_and_cards_mean_what_is_awaited(table):
    table.refuses("4421 v 631", "Strain")
    assert table.play("r v5v5", "53").outcome.line == "tiebreak 5 3"
    assert table.play("c w", "eg", "4sqh9d").outcome.line == 'hand "Roy Pike" 4S QH 9D'
    assert table.play("ira t♠ 2d").outcome.line == 'hand "Ira Bloom" 10S 2D'
    assert table.play("ks", "f as").outcome.line == "hand foe AS"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("go roy valour 7 v 2", "can't show 7"),
        ("go roy valour 5² v 2", "can't show"),
        ("go roy valour 5 v 20", "can't show 0"),
        ("go roy valour 55", "Foe's"),
        ("go roy valour 5 v 2 M9", "no Memory M9"),
        ("go roy valour 5 v 2 deth", "death"),
        ("go roy h 5 v 2", "horror or hubris"),
        (f"go roy valour {'5' * 101} v 2", "limit is 100"),
    ],
)
def test_bad_dice_cannot_be_overruled(table, line, cause):
    table.refuses(f"!{line}", cause)


@pytest.mark.parametrize(("dice", "foe_dice", "wild"), [(1, 1, ()), (3, 2, ()), (2, 3, (1,)), (3, 2, (1, 2))])
def test_odds_agree_with_enumeration(dice, foe_dice, wild):
    breaks = [(6 if ours in wild else ours) - (6 if theirs == 1 else theirs) for ours, theirs in product(FACES, FACES)]
    level = Fraction(sum(each > 0 for each in breaks), sum(each != 0 for each in breaks))
    rolls = [(best_match(r[:dice], wild), best_match(r[dice:], (1,))) for r in product(FACES, repeat=dice + foe_dice)]
    assert probability.win(dice, foe_dice, wild) == sum(level if a == b else a > b for a, b in rolls) / Fraction(
        len(rolls)
    )


def test_a_go_is_set_against_its_odds_once_it_is_decided(table):
    def throws():
        return [throw[1:] for event in table.outcome.events for throw in event.throws()]

    table.play("go roy valour 53 v 5")
    assert throws() == []
    table.play("tiebreak 4 2")
    assert throws() == [(True, float(probability.win(2, 1)))]
