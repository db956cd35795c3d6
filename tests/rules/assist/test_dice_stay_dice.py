"""No reading of a line turns its dice, cards or counts into something else."""

import re

import pytest

from rules.assist.repair import read_line
from rules.engine.decide import Names
from tests.conftest import evening
from tests.support.rules_only import Table


def story(player="bruno"):
    return Table("syndicate", "seat Ana red", f"seat Ben {player}", "seat Cleo fin", "session", "story", "lay")


def read(table, typed):
    return read_line(table.game, table.state, typed, table.context, Names(table.state)).trial


@pytest.mark.parametrize(
    ("typed", "line", "progress"),
    [
        ("inside job 6 7 2", "inside 6 7 2", 2),
        ("Inside Jobs 6 7", "inside 6 7", 2),
        ("political wheels 8", "political 8", 1),
        ("highbinders angle 8", "highbinders 8", 1),
        ("outside job 5 2", "outside 5 2", 1),
        ("calling cards 5 6", "calling 5 6", 2),
        ("taking it to the streets 5 6", "streets 5 6", 2),
        ("inside d8 6 7", "inside 6 7", 2),
        ("streets d12 9 11 4", "streets specialty 9 11 4", 2),
        ("streets specialty d12 9", "streets specialty 9", 1),
        ("cameo fin for d8 6", "cameo Fin for 6", 1),
        ("derail calling cards meet progress", "derail calling meet progress", 1),
    ],
)
def test_the_books_names_and_a_named_die_are_read(typed, line, progress):
    table = story().play(typed)
    assert (table.outcome.line, table.outcome.text, table.json["story"]["progress"]) == (line, "", progress)


def test_a_wrong_die_is_refused_and_joes_d12_is_no_specialty():
    story().refuses("inside d6 5 6", "a d8 here, not a d6")
    story().refuses("streets d20 15", "not a d20", "11d")
    assert story("joe").play("inside d12 11").outcome.line == "inside 11"


@pytest.mark.parametrize(
    "typed", ["2d6", "inside 2d8", "i2d6", "roll 2d6 5", "meddle fin for 2d6", "cameo fin for 2d8"]
)
def test_dice_notation_is_not_daring_do(typed):
    trial = read(story().play("set fin bulge 1", "inside 6"), typed)
    assert not trial.outcome
    assert "faces" in trial.refusal.message


@pytest.mark.parametrize(
    "dice", ["2d6 v 63", "3D6 v 63", "d6 v 63", "44 v 2d6", "44 vd6", "44v2d6", "2d6v63", "2 d6 v 6"]
)
def test_dice_notation_is_not_the_death_die(dice):
    table = Table("war", "seat Ana", "seat Ben", "seat Cy", "trooper Ben: Roy", "trooper Cy: Sam", "mission")
    assert "faces" in read(table, f"roy valour {dice}").refusal.message
    table.play("go roy valour 44 v 44").refuses("tiebreak d6 d6", "faces")


@pytest.mark.parametrize("typed", ["inside six seven two", "inside work gives +2", "cliche bruno bar then inside 6 7"])
def test_numbers_are_not_taken_for_prose(typed):
    assert not read(story(), typed).outcome


def test_prose_may_still_hold_a_number():
    assert read(story(), "note Fin owes Bruno 20").outcome.text == "Fin owes Bruno 20"
    assert read(story(), "cliche bruno bar drinks for 3 days").outcome.text == "drinks for 3 days"


@pytest.mark.parametrize("name", ["syndicate-succession", "syndicate-options", "war-two-missions"])
def test_a_stray_word_never_turns_an_evenings_dice_into_text(played, name):
    first, *lines = (line for line in evening(name).splitlines() if line.strip() and not line.startswith("#"))
    campaign, tried = played(first), 0
    for line in lines:
        words = line.partition(":")[0].split()
        figures = {word for word in words if re.search(r"\d|^[JQKA][SHDC]$", word)}
        for at in range(1, len(words) + 1) if figures else ():
            for stray in ("thing", "then he rolls"):
                typed = " ".join([*words[:at], stray, *words[at:]])
                reading = read_line(campaign.game, campaign.state, typed, campaign.context(), campaign.reader())
                outcome, tried = reading.trial.outcome, tried + 1
                assert not outcome or not figures & set(outcome.text.split()), typed
        campaign.record(line)
    assert tried > 20
