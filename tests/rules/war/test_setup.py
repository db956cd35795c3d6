"""Set-up, Missions, scenes and the clock."""

from datetime import timedelta

import pytest

from rules.war.moves.clock import rings_at
from tests.support.rules_only import NOW


def test_u1_the_first_seat_is_the_foes_unless_one_is_marked(empty):
    assert empty.play("seat Ana", "seat Ben").json["foe"]["person"] == "Ana"
    empty.refuses("mission", "three", rule="U1")
    assert empty.play("seat Cleo foe", "seat Dev", "seat Eli").json["foe"]["person"] == "Cleo"
    empty.refuses("seat Fay", "five", rule="U1")
    empty.refuses("seat Ben", "already")


def test_u2_the_war_sheet(squad):
    state = squad.play("war: a", "side: b", "front: c", "unit: d").state
    assert [state.war, state.side, state.front, state.unit] == list(range(squad.number - 3, squad.number + 1))


def test_u3_the_sheet_passes_to_the_right_twice(empty):
    empty.play("seat Ana", "seat Ben", "seat Cleo", "seat Dev", "trooper Ben: Roy")
    assert "Ana his background and Dev his last night" in empty.told.chores
    empty.refuses("trooper Ana: Max", "Foe")
    empty.refuses("trooper Ben: Max", "already has Roy")


def test_u3_each_ally_has_a_colour_of_his_own(squad):
    assert [squad.state.colour(each.who) for each in squad.state.serving] == ["blue", "green", "yellow"]
    squad.play("colour ben yellow")
    assert [squad.state.colour(each.who) for each in squad.state.serving] == ["yellow", "green", "blue"]


def test_u4_a_trooper_starts_with_nothing(squad):
    zeros = dict.fromkeys(("valour", "horror", "hubris", "mettle", "memories", "cards"), 0)
    assert squad.of("Roy") == {"person": "Ben", "boxes": [1, 2, 3]} | zeros


def test_u5_two_cards_inspire_a_rumour(squad):
    assert "supplies, pettiness, favourable" in squad.play("draw 5H JD").told.story
    assert "civilians, frivolous, unfavourable" in squad.play("draw Th K♠").told.story
    assert squad.play("rumour Ben 5H JD: a", "rumour Cleo: b").json["rumours"] == 2
    assert not squad.state.sessions
    squad.refuses("rumour Ana: c", rule="U5")
    squad.refuses("draw 5H", "second card")


def test_n1_a_mission_needs_troopers_and_refreshes_them(table):
    table.play("set roy valour 3", "buy roy card valour", "buy roy memory valour: a", "go roy valour won M1 death")
    table.play("conflict won", "dies sam", "cleanup")
    assert (table.of("Roy")["boxes"], table.of("Roy")["cards"], table.json["foe"]["banked"]) == ([3], 1, 1)
    table.refuses("mission", "Cleo", rule="N1")
    table.play("trooper Cleo: Max", "mission", "go roy valour won M1")
    assert (table.of("Roy")["boxes"], table.of("Roy")["cards"], table.json["foe"]["banked"]) == ([1, 2, 3], 0, 0)
    assert table.json["conflicts"] == []


def test_n1_red_dice_are_dealt_from_those_present_as_a_conflict_opens(table):
    assert table.both("red") == (10, 10)
    assert table.play("go roy valour 4432 v 5", "conflict won").both("red") == (7, 13)
    assert table.play("away dev", "goal").both("red") == (7, 8)


def test_n1_an_open_mission_must_be_cleaned_up(table):
    table.play("set roy valour 4").refuses("mission", "cleanup", rule="Q6")
    assert table.play("!mission").of("Roy")["valour"] == 2


def test_n2_elements_can_change(table):
    assert "changes" in table.play("element 6: a", "element 6: b").told.story
    table.refuses("element 7: c", "1 to 6")


def test_n3_lines_open_the_scene_and_conflict_that_they_need(table):
    assert table.play("goal: a", "goal: b").state.scene.number == 1
    assert table.play("scene", "go roy valour won").state.scene.number == 2
    for line in ("scene", "endgame", "cleanup"):
        table.refuses(line, "still open", rule="G11*")
    table.play("conflict lost", "falling: c").refuses("conflict won", "already lost")
    assert table.play("go roy valour won").state.scene.number == 3


def test_n4_a_purchase_takes_the_cheapest_box_unless_another_is_picked(table):
    table.play("set roy horror 6", "buy roy card horror for 2", "buy roy memory horror: a")
    assert [table.of("Roy")[key] for key in ("horror", "boxes", "cards", "memories")] == [3, [3], 1, 1]
    table.refuses("buy roy card valour", "0 Valour", "costs 3")
    table.refuses("buy roy card horror for 1", "no open box")
    table.play("endgame", "buy roy card horror").refuses("buy roy card horror", "no open Cost Box")
    table.play("set sam valour 1", "hand roy 2S").refuses("buy sam card valour", "too late")


def test_k1_the_dial_fills_with_names_and_stops_at_full(table):
    table.play("clock 4", "dies roy", "dies sam")
    assert "run its course" in table.told.story
    assert [table.state.called(who) for who in table.play("dies ira").state.clock.names[4:]] == ["Roy Pike", "Sam Ash"]
    assert table.play("clock 0", "clock +1 ira", "set clock filled +1").json["clock"]["filled"] == 2


@pytest.mark.parametrize(("words", "minutes"), [("22:30", 210), ("150m", 150), ("2h30", 150), ("6 pm", 23 * 60)])
def test_k2_the_alarm_is_an_instant_that_replays(table, words, minutes):
    before = table.json
    assert rings_at(table.play(f"alarm {words}").state) == NOW + timedelta(minutes=minutes)
    line = table.outcome.line
    assert "2026" in line and table.json == before
    assert rings_at(table.play("alarm off").state) is None
    assert rings_at(table.play(line).state) == NOW + timedelta(minutes=minutes)


def test_counts_that_are_more_than_a_number_can_be_set(table):
    table.play("set roy boxes 3 2", "set sam boxes none", "set roy memories 2", "go roy valour won M2")
    assert (table.of("Roy")["boxes"], table.of("Sam")["boxes"], table.of("Roy")["memories"]) == ([2, 3], [], 2)
    assert table.play("set foe tokens 2", "set squad tokens 2").both("tokens") == (2, 1)
    table.refuses("set foe tokens 4", "three")


def test_the_foe_leaves_to_a_successor(table):
    table.refuses("leave ana", "next Foe")
    table.play("leave ana to ben")
    assert (table.json["foe"]["person"], list(table.json["troopers"]), table.gone) == (
        "Ben",
        ["Sam Ash", "Ira Bloom"],
        [],
    )


def test_a_war_comes_over_from_paper(squad):
    squad.play(
        "paper 3", "past missions 4", 'past "Max Roth" cited in 1', 'past "Max Roth" died in 2: a', "past roy cited"
    )
    squad.play("epitaph max: b", "mission")
    assert (squad.json["mission"], squad.json["squad"]["blood"]) == (5, 0)
    assert squad.json["gone"] == [{"trooper": "Max Roth", "fate": "died", "mission": 2}]
    assert [len(each.citations) for each in squad.state.services] == [1, 0, 0, 1]


def test_namesakes_and_awkward_names_can_be_addressed(empty):
    empty.play("seat Ana", "seat Ben", "seat Cleo", "seat Dev", "seat Eli")
    empty.play("trooper Ben: Smith", "trooper Cleo: Smith", "trooper Dev: Foe", "trooper Eli: Blood", "mission")
    empty.refuses("go smith valour won", "ambiguous")
    empty.play("set blood mettle 1", "set squad blood 1", "set foe valour 1", "set foe banked 1")
    empty.play("go cleo valour 421 v 3 mettle blood blood", "conflict won", "endgame")
    assert empty.json["troopers"]["Smith (Cleo)"]["valour"] == 1
    empty.refuses("hand foe 2S", "ambiguous")
    empty.play("hand dev 2S", "hand ana 3S", "dies ben", "dies cleo").refuses("epitaph smith: a", "ambiguous")
    assert empty.play("epitaph smith#1: a").state.services[0].epitaph
