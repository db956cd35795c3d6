"""Lines that are nearly right."""

import pytest

from rules.assist.completion import Trial
from rules.assist.repair import decide_or_hint, read_line
from rules.base.refusal import Refusal
from rules.engine.decide import Names
from tests.support.rules_only import Table


@pytest.fixture
def table():
    return Table("syndicate", "seat Ana red", "seat Ben bruno", "seat Cleo buttons", "seat Dev eye-glass", "session")


def hint(table, typed, message):
    with pytest.raises(Refusal, match=message) as caught:
        decide_or_hint(table.game, table.state, typed, table.context)
    return caught.value.mended


def read(table, typed, try_line=None):
    return read_line(table.game, table.state, typed, table.context, Names(table.state), try_line)


def test_a_misspelt_name_is_offered_the_nearest(table):
    assert hint(table, "set burno rap 1", "Did you mean Bruno") == "set Bruno rap 1"


def test_free_text_without_its_colon_is_offered_one(table):
    assert hint(table, "story Rob the mail train", "after a colon") == "story: Rob the mail train"
    assert hint(table, "story bruno Rob the mail train", "after a colon") == "story bruno: Rob the mail train"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("Dee arrives", "seat Dee"), ("Ben away", "away Ben"), ("Cleo returns", "back Cleo"), ("roy dies", "dies roy")],
)
def test_a_sentence_with_its_verb_second_is_turned_round(typed, meant):
    table = Table("war", "seat Ana", "seat Ben", "seat Cleo", "trooper Ben: Roy Pike", "away Cleo", "!mission")
    assert hint(table, typed, "starts with its verb") == meant


def test_the_released_decide_gives_the_same_hints(table):
    from rules.decide import decide

    with pytest.raises(Refusal, match="Free text goes after a colon: story: Rob the mail train"):
        decide(table.game, table.state, "story Rob the mail train", table.context)


@pytest.mark.parametrize(
    ("typed", "instead", "mend"),
    [
        ("lay", "", ""),
        ("take the lay", "lay", "label"),
        ("note It rains", "note: It rains", "colon"),
        ("session:", "session", "colon"),
        ("set the bruno rap 1", "set bruno rap 1", "words"),
    ],
)
def test_the_entry_line_records_what_was_plainly_meant(table, typed, instead, mend):
    reading = read(table.play("story"), typed)
    assert (reading.instead, reading.mend) == (instead, mend)
    assert reading.trial.outcome


def test_a_colon_that_could_go_in_two_places_is_only_hinted_at(table):
    reading = read(table, "story bruno Rob the mail train")
    assert (reading.instead, reading.trial.refusal.mended) == ("", "story bruno: Rob the mail train")


def test_the_start_of_a_label_and_a_sentence_get_suggestions(table):
    assert [step.line for step in read(table.play("story"), "take the l").labels] == ["lay"]
    assert "note: Everyone goes quiet" in [step.line for step in read(table, "Everyone goes quiet").texts]


def test_a_mended_line_passes_the_callers_own_checks_too(table):
    reading = read(table, "note It rains", lambda line: Trial(None, Refusal(f"Not {line}"), []))
    assert reading.trial.refusal.message == "Not note: It rains"
