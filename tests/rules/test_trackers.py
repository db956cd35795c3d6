"""The table's own counters, countdowns and conditions, in the rules."""

import pytest

from rules.common._trackers.declaring import line_for
from rules.model._trackers import TrackerFilled, as_json
from tests.support.rules_only import Table

SEATS = {
    "war": ("seat Ana foe", "seat Ben", "trooper Ben: Roy"),
    "syndicate": ("seat Ana red", "seat Ben bruno", "rename Bruno: Roy"),
}
DECLARED = ("counter Heat", "counter Wounds each", "countdown Offensive 8", "condition Shaken each")


def war(*lines):
    return Table("war", *SEATS["war"], *DECLARED, *lines)


@pytest.mark.parametrize("game", SEATS)
def test_the_published_lines(game):
    table = Table(game, *SEATS[game], *DECLARED)
    table.play("set heat +2: why", "set roy wounds 1", "heat +2", "tick offensive", "set roy shaken on")
    found = as_json(table.state)
    assert (found["Heat"], found["Wounds"]["Roy"], found["Offensive"], found["Shaken"]["Roy"]) == (4, 1, 1, True)


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("heat+2", "set Heat +2"),
        ("heat + 2: the fire", "set Heat +2: the fire"),
        ("heat = 3", "set Heat 3"),
        ("+1 heat", "set Heat +1"),
        ("set hea 3", "set Heat 3"),
        ("roy wounds +1", "set Roy Wounds +1"),
        ("wounds +1 roy", "set Roy Wounds +1"),
        ("ben wound 2", "set Roy Wounds 2"),
        ("set wounds roy 2", "set Roy Wounds 2"),
        ("tick roy wounds", "set Roy Wounds +1"),
        ("tick off 2", "set Offensive +2"),
        ("roy shaken", "set Roy Shaken on"),
        ("roy shaken off", "set Roy Shaken off"),
        ("rename heat: Notoriety", "tracker rename Heat: Notoriety"),
        ("retire heat", "tracker retire Heat"),
    ],
)
def test_short_forms_are_stored_in_full(typed, stored):
    assert war(typed).outcome.line == stored
    assert war(stored).state == war(typed).state


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("counter Street cred secret", 'counter "Street cred" secret'),
        ("counter Favour -3..3", "counter Favour -3 to 3"),
        ("counter Ammo for each trooper max 6 start 6", "counter Ammo each 0 to 6 start 6"),
        ("counter Nerve from 1 to 5", "counter Nerve 1 to 5"),
        ("countdown Hill 112 6 secret", 'countdown "Hill 112" 6 secret'),
        ("countdown Наступление 4", "countdown Наступление 4"),
        ("counter 士気", "counter 士気"),
        ("counter Unrest on Monte Lungo max 5", 'counter Unrest on "Monte Lungo" 0 to 5'),
        ("counter Standing each faction min -3", "counter Standing each faction min -3"),
    ],
)
def test_declarations(typed, stored):
    table = war("place Monte Lungo", typed)
    assert table.outcome.line == line_for(table.state, 5) == stored
    assert war("place Monte Lungo", stored).state == table.state


def test_limits_stop_an_adjustment_and_refuse_a_value():
    table = war("counter Favour -3 to 3", "favour -5")
    assert as_json(table.state)["Favour"] == -3
    assert as_json(table.play("set favour =-1", "heat -1").state).items() >= {"Favour": -1, "Heat": 0}.items()
    table.refuses("set favour 4", "from -3 to 3")
    assert as_json(table.play("counter Favour 0 to 9").state)["Favour"] == 0


def test_a_countdown_says_once_that_it_is_full():
    table = war("tick offensive 7")
    fills = [any(isinstance(e, TrackerFilled) for e in table.play("tick offensive").outcome.events) for _ in range(2)]
    assert fills == [True, False]
    assert "Offensive is full!" in table.play("offensive -1", "offensive +5").told.story


def test_a_newcomer_has_each_tracker_and_places_keep_their_own():
    table = war("seat Cleo", "trooper Cleo: Walt", "place Naples", "faction Irish", "counter Unrest on Naples")
    table.play("unrest +1", "counter Unrest on Irish", "irish unrest +3")
    assert as_json(table.state)["Wounds"] == {"Roy": 0, "Walt": 0}
    assert as_json(table.state)["Unrest"] == {"Naples": 1, "Irish": 3}


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("counter Valour", "game's own count"),
        ("counter Val each", "valour"),
        ("counter Squad", "counts of the game's own"),
        ("counter Roy", "already means Roy"),
        ("counter heat", "already"),
        ("countdown Heat 4", "taken"),
        ("counter 12", "as a value"),
        ("countdown Push 0", "1 to 100"),
        ("counter Unrest on Naples", "isn't in the Roster"),
        ("counter Plot secret thing", "in quotes"),
        ("set haet +1", "Did you mean Heat"),
        ("set roy heat 1", "whole campaign"),
        ("set wounds +1", "one who has Wounds"),
    ],
)
def test_refusals(line, why):
    war().refuses(line, why)


def test_a_tracker_named_like_a_verb_or_a_later_character_takes_no_old_line():
    table = war("counter Alarm", "alarm 30", "set alarm +1", "seat Cleo", "trooper Cleo: Heat", "set heat valour 2")
    assert table.state.alarm
    assert as_json(table.play("set heat 3", "set heat wounds 1").state).items() >= {"Alarm": 1, "Heat": 3}.items()
    assert (table.json["troopers"]["Heat"]["valour"], as_json(table.state)["Wounds"]["Heat"]) == (2, 1)


def test_a_retired_tracker_comes_back_as_it_stood():
    table = war("heat +2", "retire heat")
    assert "Heat" not in as_json(table.state)
    table.refuses("tick heat", "retired")
    assert as_json(table.play("counter Heat").state)["Heat"] == 2
