"""Numbers that are no faces, results that are stated beside the dice, and amounts in everyday words."""

import pytest

from tests.support.first_tries import read

WAR, SYNDICATE = "war-two-missions.txt", "syndicate-succession.txt"
ROY, IRA = 'go "Roy Pike" valour', 'go "Ira Bloom" horror'


@pytest.mark.parametrize(
    ("evening", "played", "typed", "lines"),
    [
        # How many dice, and of which colour.
        (WAR, 24, "roy rolls 3 dice for valour, 5 5 4 v 6 3", [f"{ROY} 554 v 63"]),
        (WAR, 24, "roy valour 3 dice 5 5 4 v 2 dice 6 3", [f"{ROY} 554 v 63"]),
        (WAR, 24, "Roy goes valour, 1 white 2 red, rolls 5 5 2 against 4 3", [f"{ROY} 552 v 43 red 2"]),
        (WAR, 24, "Roy adds a Red Die for Valour and rolls 6 6, Foe 4 3", [f"{ROY} 66 v 43 red 1"]),
        (WAR, 24, "roy valour 5 5 4 vs 2 red 6 3 3", [f"{ROY} 554 v 633"]),
        (WAR, 24, "roy valour white 5 red 1 v 6 3", [f"{ROY} 51 v 63"]),
        (WAR, 24, "roy valour 1 white 4 2 red v 6 3", [f"{ROY} 142 v 63"]),
        (WAR, 38, "Roy has 3 cards: 4S QH 9D", ['hand "Roy Pike" 4S QH 9D']),
        (SYNDICATE, 15, "Bruno rolls three dice inside: 6 7 2", ["inside 6 7 2"]),
        (SYNDICATE, 15, "Bruno rolls inside 3 times: 6 7 2", ["inside 6 7 2"]),
        # What was spent, and what was earned.
        (WAR, 56, "ira spends one blood on horror 5 3 v 4 2", [f"{IRA} 53 v 42 blood"]),
        (WAR, 56, "ira horror 5 3 v 4 2 with one blood", [f"{IRA} 53 v 42 blood"]),
        (WAR, 24, "roy valour 4 4 2 vs 6 3 gets 1 token", [f"{ROY} 442 v 63"]),
        (SYNDICATE, 15, "inside 6 7 for 2 progress", ["inside 6 7"]),
        # Who won.
        (SYNDICATE, 15, "inside 6 7 then fails", ["inside 6 7", "inside +0 failed"]),
        (WAR, 24, "roy wins valour 6 6 v 3 2", [f"{ROY} 66 v 32"]),
        (WAR, 24, "roy valour 3 2 v 6 6, foe wins", [f"{ROY} 32 v 66"]),
        (WAR, 24, "foe beats roy 6 6 to 3 2 valour", [f"{ROY} 32 v 66"]),
        (WAR, 24, "Roy loses on valour and dies", [f"{ROY} lost", 'dies "Roy Pike"']),
        (WAR, 27, "sam loses the tiebreak 5 to 3", ["tiebreak 3 5"]),
        (SYNDICATE, 62, "Ice wins the tug 5 to 3", ["tug 3 5"]),
        (SYNDICATE, 62, "Dutch loses the tug 5 to 3", ["tug 3 5"]),
        # Amounts.
        (WAR, 60, "foe banks a card", ["set foe banked +1"]),
        (SYNDICATE, 21, "Joe gets a rap, the cops drop by", ["set Joe rap +1: the cops drop by"]),
        (WAR, 24, "the Foe gets a token", ["set foe tokens +1"]),
        (WAR, 24, "2 red dice to the foe", ["set foe red +2"]),
        (SYNDICATE, 21, "reduce Bruno's rap by 1", ["set Bruno rap -1"]),
        (SYNDICATE, 21, "reduce Bruno's rap to 1", ["set Bruno rap 1"]),
        (SYNDICATE, 21, "Bruno loses all his rap", ["set Bruno rap 0"]),
        (SYNDICATE, 21, "Bruno gives both his rap to Joe", ["give Bruno 2 rap to Joe"]),
        (SYNDICATE, 21, "Bruno +1 bulge -1 rap", ["set Bruno bulge +1", "set Bruno rap -1"]),
        (SYNDICATE, 21, "Joe gains 1 rap and Bruno 2", ["set Joe rap +1", "set Bruno rap +2"]),
        (SYNDICATE, 21, "Joe gets a berry and Bruno has 1 rap", ["set Joe berries +1", "set Bruno rap 1"]),
        (SYNDICATE, 21, "everyone but Ice gets a rap", [f"set {who} rap +1" for who in ("Bruno", "Joe", "Gunsel")]),
    ],
)
def test_each_number_is_taken_for_what_it_is(evening, played, typed, lines):
    assert list(read(evening, played, typed).meant.lines) == lines


@pytest.mark.parametrize(
    ("evening", "played", "typed"),
    [
        (WAR, 24, "roy loses valour 6 6 v 3 2"),
        (WAR, 24, "roy valour 4 4 2 v 6 3 pair of 4s"),
        (WAR, 24, "roy (valour 2) rolls 4 4 2 v 6 3"),
        (WAR, 24, "roy valour three of a kind 4 4 4 v 6 3"),
        (WAR, 24, "roy valour 4 4 1 as a 4 v 6 3"),
        (WAR, 24, "everyone gets out"),
        (WAR, 29, "Roy buys a card and a memory"),
        (SYNDICATE, 15, "inside 6 7 = 2"),
        (SYNDICATE, 15, "inside 6 vs 4"),
        (SYNDICATE, 15, "inside 6 7 for 3 progress"),
        (SYNDICATE, 21, "Bruno gives a rap"),
        (SYNDICATE, 21, "Bruno gives Joe both a rap and a berry"),
    ],
)
def test_a_line_that_the_dice_or_its_own_words_contradict_is_not_recorded(evening, played, typed):
    assert read(evening, played, typed).meant is None


@pytest.mark.parametrize("typed", ["Bruno 1 rap", "1 rap Bruno"])
def test_an_amount_with_no_verb_may_be_a_gain_or_a_total(typed):
    assert [each.lines for each in read(SYNDICATE, 21, typed).options] == [("set Bruno rap +1",), ("set Bruno rap 1",)]
