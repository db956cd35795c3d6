"""The Big Three Questions, cleanup, Stories, the presets and the options."""

import pytest

from rules.war.records import Owed


def test_q0_the_last_hand_answers_and_a_wrong_count_is_only_noted(table):
    table.refuses("hand roy 2S", "endgame")
    assert "3 were expected" in table.play("endgame", "hand roy 2S").told.story
    table.refuses("!hand sam 2S 3S 4S", "Roy Pike's hand")
    table.refuses("!hand sam 3S 3♠", "twice")
    table.refuses("!hand sam 1S", "isn't a card")
    assert table.play("hand foe KS", "hand sam AS").gone == []
    assert table.play("away dev").gone == [("Roy", "died")]


@pytest.mark.parametrize(
    ("hands", "dead"),
    [
        (("9C", "KS", "AS", "9S"), []),
        (("3C", "4C", "AS", "9S"), ["Roy"]),
        (("2C", "AH", "AS", "9S"), ["Sam"]),
        (("3C", "3S", "AS", "9S"), ["Roy", "Sam"]),
        (("3C", "AS", "3S", "9S"), ["Ira"]),
        (("2H", "3H", "4H", "9H"), []),
    ],
)
def test_q1_the_lowest_of_the_beaten_dies(table, hands, dead):
    assert table.play("set ira horror 1").hands(*hands).gone == [(name, "died") for name in dead]


def test_q2_every_higher_red_card_is_cited_the_dead_too(table):
    table.hands("AH", "KH AS", "9D KS", "9H 2S")
    assert (table.of("Sam")["mettle"], table.of("Ira")["mettle"]) == (1, 0)
    assert [len(each.citations) for each in table.state.services] == [1, 1, 0]


@pytest.mark.parametrize(
    ("hands", "gone"),
    [
        (("AS", "KS", "QS", "2H"), []),
        (("AS AC", "2S 2C 2D", "QS", "KH KD"), [("Sam", "home")]),
        (("8S 8C", "8H 8D", "QS", "KH"), [("Roy", "home"), ("Sam", "home")]),
        (("8S 8C", "AS", "QS", "8H 8D"), []),
        (("9S 9C", "AH AD", "QS", "3S"), [("Sam", "died"), ("Roy", "home")]),
    ],
)
def test_q3_the_best_living_match_goes_home(table, hands, gone):
    assert table.hands(*hands).gone == gone


def test_q4_each_death_earns_a_blood_and_fills_a_segment(table):
    table.play("dies roy: a", "home sam")
    assert (table.json["squad"]["blood"], table.json["clock"]["filled"]) == (1, 1)


def test_q5_the_roll_takes_words_at_any_time(table):
    table.refuses("epitaph roy: a", rule="Q5*")
    table.play("dies roy", "distinguished roy", "trooper Ben: Max", "cleanup", "mission", "cleanup")
    roy = table.play("epitaph roy: a", "cause roy: b", "deed pike: c", "kin roy: d").state.services[0]
    assert all((roy.epitaph, roy.end.cause, roy.citations[0].deed, roy.kin))


def test_q6_cleanup_halves_strain_and_waits_for_the_hands(table):
    table.play("set roy valour 5", "set roy horror 1", "endgame", "hand roy AS").refuses(
        "cleanup", "Sam Ash", rule="Q6"
    )
    table.play("hand sam KS", "hand ira QS", "hand foe 2S", "cleanup")
    assert (table.of("Roy")["valour"], table.of("Roy")["horror"]) == (2, 0)
    table.play("mission", "endgame", "cleanup", "mission", "cleanup").refuses("cleanup", "No Mission")


def test_q7_each_person_is_owed_a_story_and_may_tell_it_later(table):
    table.play("away dev", "endgame", "story ana: a", "cleanup", "story ben: b", "mission")
    assert table.state.owed == (Owed(3, 1),)
    assert [tale.mission for tale in table.play("story cleo: c").state.stories] == [1, 1, 1]


def test_a_hand_entered_again_takes_the_answers_back_exactly(table):
    table.hands("2S KH", "8S 8C", "QS", "5S 2H").play("epitaph roy: a", "cause roy: b", "deed roy: c")
    first = table.json
    roy = table.play("hand roy 3S KH").state.services[0]
    assert table.json == first and all((roy.epitaph, roy.end.cause, roy.citations[0].deed))
    table.play("hand foe AH AD")
    assert (table.gone, table.json["squad"]["blood"], table.state.clock.names, table.of("Roy")["mettle"]) == (
        [],
        0,
        (),
        0,
    )
    assert not any(each.on_roll or each.epitaph for each in table.state.services)


def test_a_replacement_gives_way_if_the_dead_man_lives(table):
    table.hands("2S", "KS", "QS", "5S").play("trooper Ben: Max", "hand max AS")
    assert table.gone == [("Roy", "died")]
    assert next(iter(table.play("hand roy 9S").json["troopers"])) == "Roy Pike"
    assert next(iter(table.play("hand roy 2S").json["troopers"])) == "Max"


def test_one_who_leaves_is_passed_over_and_his_replacement_is_not_waited_for(table):
    table.play("endgame", "hand roy 2S", "home roy", "trooper Ben: Max", "hand sam KS", "hand ira QS", "hand foe 5S")
    assert table.state.answers and table.gone == [("Roy", "home")]
    assert table.play("hand max 3S").gone == [("Roy", "home"), ("Max", "died")]


def test_p1_a_whole_mission_by_the_book_moves_no_count_of_ours(book):
    start = book.json
    book.play("rumour Ben: a", "buy roy memory valour: b", "buy roy card hubris", "scene: c", "goal: d")
    book.play("go roy valour 126666 v 551 M1 R1 death blood mettle sam")
    assert "would win" in book.told.story and book.state.waiting == "result"
    book.play("lost", "go sam horror 5 v 5", "tiebreak 6 2", "go roy valour won M1")
    assert (book.json["squad"], book.json["foe"], book.json["rumours"]) == (start["squad"], start["foe"], 0)
    book.refuses("won", "No Go")
    book.play("set squad tokens 3", "conflict won", "go ira valour lost", "set roy boxes none", "set roy valour 4")
    assert book.hands("2S AH", "8S 8C", "QS", "5S 2H").gone == []
    assert "Advice" in book.told.story
    book.play("distinguished roy", "dies ira", "home sam", "cleanup")
    assert (book.json["conflicts"], book.json["squad"], book.json["clock"]) == (
        ["troopers"],
        start["squad"],
        start["clock"],
    )
    assert book.of("Roy") == start["troopers"]["Roy Pike"] | {"valour": 4, "boxes": [], "memories": 1, "cards": 1}
    book.play("trooper Cleo: Max", "trooper Dev: Eli", "mission", "endgame", "hand roy 2S", "mission")
    assert (book.json["mission"], book.of("Roy")["boxes"]) == (3, [1, 2, 3])


def test_option_deaths(table):
    assert table.play("rule deaths all").hands("2S", "3S", "AS", "9S").gone == [("Roy", "died"), ("Sam", "died")]


def test_option_clock_segments(table):
    assert table.play("clock 5", "rule clock-segments 4").json["clock"] == {"filled": 4, "segments": 4}


def test_options_for_dice(table):
    table.play(
        "rule red-per-player 2", "rule red-limit 4", "rule banked-per-death-die 2", "go roy valour 555432 v 2 death"
    )
    assert (table.both("red"), table.json["foe"]["banked"]) == ((0, 8), 2)


def test_option_box_prices(table):
    assert table.play("rule box-prices 2 2 5").of("Roy")["boxes"] == [1, 2, 3]
    assert table.play("cleanup", "mission", "set roy valour 2", "buy roy card valour").of("Roy")["boxes"] == [2, 5]


@pytest.mark.parametrize(("reduction", "left"), [("half", 2), ("one", 4), ("none", 5)])
def test_option_strain_reduction(table, reduction, left):
    assert table.play(f"rule strain-reduction {reduction}", "set roy valour 5", "cleanup").of("Roy")["valour"] == left
