"""The entry language that both games share."""

from datetime import date

import pytest

from rules.base.text import counted, percent, spelled
from rules.parse.dates import read_date
from rules.parse.tokens import split
from tests.support.rules_only import Table

TODAY = date(2026, 12, 25)


@pytest.fixture
def table():
    return Table("syndicate", "seat Ana red", "seat Ben bruno", "seat Cleo buttons", "seat Dev eye-glass", "session")


@pytest.mark.parametrize(
    ("line", "words", "text"),
    [
        ("note: At 10:30: late", ["note"], "At 10:30: late"),
        ("alarm 22:30", ["alarm", "22:30"], None),
        ("element 1:30 men", ["element", "1"], "30 men"),
        ("session 2026-01-09:12 Angry Men", ["session", "2026-01-09"], "12 Angry Men"),
        ('kin "Roy: Jr" : Edna', ["kin", "Roy: Jr"], "Edna"),
        ("kin “Roy Pike”:\u00a0Edna", ["kin", "Roy Pike"], "Edna"),
        ("Inside\t6, 7, 2", ["Inside", "6", "7", "2"], None),
        ("note: a\x1b[2Jb", ["note"], "a[2Jb"),
    ],
)
def test_text_starts_at_the_first_colon_outside_a_clock_time(line, words, text):
    assert ([word.raw for word in split(line).words], split(line).text) == (words, text)


@pytest.mark.parametrize(
    "written", ["2026-01-09", "9 Jan 2026", "Jan 9, 2026", "2026/01/09", "Friday 9th January 2026"]
)
def test_dates_as_people_write_them(written):
    assert read_date(written, TODAY) == date(2026, 1, 9)


def test_a_date_with_one_reading_is_read_and_one_with_two_is_refused(table):
    assert read_date("25.12.2026", TODAY) == read_date("12/25/2026", TODAY) == TODAY
    table.refuses("session 03/04/2026", "3 April 2026", "4 March 2026")
    table.refuses("session 30 Feb 2026", "isn't a date")


@pytest.mark.parametrize("name", ["bruno", "BRÜNO", "br", "ben", '"Bruno"'])
def test_a_name_is_a_characters_or_a_persons_or_any_unique_start(table, name):
    assert table.play(f"set {name} rap 2").json["players"]["Bruno"]["rap"] == 2


def test_an_ambiguous_name_gets_the_candidates_and_a_misspelt_one_the_nearest(table):
    table.refuses("set b rap 1", "Bruno", "Buttons")
    table.refuses("set burno rap 1", "Did you mean Bruno?")


def test_keywords_ignore_case_accents_hyphens_and_number(table):
    table.play("STORY", "Clichés eyeglass one-liner", "set bruno berry 2", "rule ugly face ON")
    assert table.json["players"]["Eye-glass"]["presence"] == 1
    assert table.json["players"]["Bruno"]["berries"] == 2
    assert table.state.options == {"ugly-face": "on"}


def test_a_short_line_is_stored_in_full(table):
    assert table.play("st", "l", "i67").outcome.line == "inside 6 7"


def test_a_start_that_could_mean_two_things_is_refused(table):
    table.play("story").refuses("c", "cliche or conflict")


def test_set_adjusts_and_stops_at_zero_and_at_the_limit(table):
    assert table.play("set bruno rap 2", "set bruno rap -5").json["players"]["Bruno"]["rap"] == 0
    table.refuses("set bruno rap 10000", "9,999")


def test_the_table_overrules_a_rule_but_not_the_impossible(table):
    table.play("set bruno bulge 9", "story")
    assert table.refuses("lay", rule="A1").overrulable
    assert table.play("!lay").outcome.overruled
    assert not table.refuses("!inside 9").overrulable


@pytest.mark.parametrize("line", ["note", "note:", "note:  \t", "session:", "rename bruno: ", 'seat " " fin'])
def test_a_blank_text_or_name_gets_a_message(table, line):
    assert table.refuses(line).message


def test_play_opens_a_session_if_none_is_open(table):
    table.play("end session", "note: Between.")
    assert table.state.session == 1
    assert table.play("story").state.sitting(2).date == "2026-01-09"


def test_a_link_makes_an_extra_once(table):
    before = len(table.state.figures)
    table.play("note: [[Kyle]] and [[kyle]] meet [[bruno]].")
    assert [figure.name for figure in table.state.figures[before:]] == ["Kyle"]


def test_a_link_finds_someone_by_a_former_name(table):
    bruno = table.play("note: [[Bruno]]").outcome.links
    assert table.play("rename bruno: Lefty", "note: [[BRÜNO]] is [[lefty]].").outcome.links == bruno + bruno


def test_counts_in_words():
    assert [spelled(3), spelled(2, "berry"), counted(1, "die"), counted(2, "Red Die")] == [
        "three",
        "two berries",
        "1 die",
        "2 Red Dice",
    ]
    assert [percent(0.001), percent(0.999), percent(1)] == ["<1%", ">99%", "100%"]


def test_a_short_line_out_of_turn_gets_the_same_reason_as_the_full_one(table):
    table.play("story").refuses("i67", "needs an agenda")


def test_a_line_in_the_wrong_form_is_shown_the_right_one(table):
    table.refuses("promise bruno his own club", "promise NAME NAME: text")


def test_a_go_after_a_decided_conflict_says_that_it_opens_another():
    table = Table("war", "seat Ana", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Sam", "mission")
    assert "opens a new one" not in table.play("go roy valour won").told.story
    assert "opens a new one" in table.play("conflict won", "go sam valour won").told.story
    assert table.play("goal: The well").told.story == "The goal is named: The well."
    assert table.play("goal: The barn").told.story == "The goal changes: The barn."
