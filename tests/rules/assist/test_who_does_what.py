"""Who does what to whom, several moves on a line, secrets, and words that take a line back."""

import pytest

from tests.support.first_tries import read

WAR, SYNDICATE, OPTIONS = "war-two-missions.txt", "syndicate-succession.txt", "syndicate-options.txt"


@pytest.mark.parametrize(
    ("evening", "played", "typed", "lines"),
    [
        (WAR, 35, "Roy and Sam die", ['dies "Roy Pike"', 'dies "Sam O\'Dell"']),
        (WAR, 35, "Roy dies, the clock advances", ['dies "Roy Pike"']),
        (WAR, 35, "conflict won by the foe", ["conflict lost"]),
        (WAR, 27, "tiebreak 6 to 3 for the foe", ["tiebreak 3 6"]),
        (WAR, 38, "Roy has As Kh 2d", ['hand "Roy Pike" AS KH 2D']),
        (WAR, 61, "Ira spends 2 horror on a card", ['buy "Ira Bloom" card horror for 2']),
        (WAR, 49, "Ben brings in Walt Hruska to replace Roy", ["trooper Ben: Walt Hruska"]),
        (WAR, 52, "rename Ira to Ira Blum", ['rename "Ira Bloom": Ira Blum']),
        (WAR, 22, "scene: the dike, goal: cross it", ["scene: the dike", "goal: cross it"]),
        (WAR, 17, "Ben's rumour: socks. Cleo's rumour: guns", ["rumour Ben: socks", "rumour Cleo: guns"]),
        (WAR, 66, "end mission and session", ["cleanup", "end session"]),
        (WAR, 37, "actually the troopers won", ["undo", "conflict won"]),
        (SYNDICATE, 34, "Gunsel keeps his promise and pays Joe a berry", ["keep P1", "give Gunsel 1 berry to Joe"]),
        (SYNDICATE, 32, "Joe turns down the lay and puts the screws on Bruno", ["screws Bruno"]),
        (SYNDICATE, 11, "Joe and Bruno work in a car chase", ["cliche Joe chase", "cliche Bruno chase"]),
        (SYNDICATE, 62, "Ice wins 5-4", ["tug 4 5"]),
        (SYNDICATE, 61, "Ice forces a face off and wins 6 to 2", ["faceoff Ice", "tug 2 6"]),
        (SYNDICATE, 16, "the second die was a 2", ["undo", "inside 6 2"]),
        (SYNDICATE, 16, "oops that was with his specialty", ["undo", "inside specialty 6 7"]),
        (WAR, 24, "Roy loses and gains a horror", ['go "Roy Pike" horror lost']),
        (WAR, 59, "no, Foe won", ["undo", 'go "Walt Hruska" valour lost']),
        (WAR, 58, "no, he won with horror", ["undo", 'go "Łukasz Wróbel" horror won']),
        (WAR, 25, "forgot the death die", ["undo", 'go "Roy Pike" valour 4421 v 631 death']),
        (WAR, 9, "Ben plays Roy, a trapper", ["trooper Ben: Roy", "background Roy: a trapper"]),
        (WAR, 36, "Roy is cited and gains a mettle", ['distinguished "Roy Pike"']),
        (WAR, 2, "Ben joins Ana", ["seat Ben"]),
        (SYNDICATE, 62, "Ice rolls 5 vs 4", ["tug 4 5"]),
        (SYNDICATE, 20, "Bruno rolls 1 die: 4", ["tails Bruno 4"]),
        (SYNDICATE, 43, "note for next time: Kyle flips", ["prep: Kyle flips"]),
        (SYNDICATE, 43, "NPC Vito, Red's driver", ["extra Vito: [[Red]]'s driver"]),
        (WAR, 56, "Walt helps Ira, horror 64 v 53", ['go "Ira Bloom" horror 64 v 53 mettle "Walt Hruska"']),
        (WAR, 56, "squad uses 1 blood", ["set squad blood -1"]),
        (SYNDICATE, 29, "Ice gives Bruno a bulge for a berry", ["trade Ice 1 bulge for Bruno 1 berry"]),
        (SYNDICATE, 15, "Bruno fails the inside angle", ["inside +0 failed"]),
        (SYNDICATE, 16, "the 7 is a 5", ["undo", "inside 6 5"]),
        (SYNDICATE, 18, "wrap up and end session", ["wrap", "end session"]),
        (OPTIONS, 8, "we're not using bloodthirst", ["rule bloodthirst off"]),
        (WAR, 42, "Roy is cited for holding the door", ['deed "Roy Pike": holding the door']),
        (WAR, 42, "Roy died of his wounds", ['cause "Roy Pike": died of his wounds']),
        (WAR, 42, "oops, the ten was a six of hearts", ["undo", "hand foe JC 6H 5S 5D"]),
        (WAR, 24, "Roy storms the wall for valour and rolls 2 3 v 6", ['go "Roy Pike" valour 23 v 6: storms the wall']),
        (SYNDICATE, 15, "Bruno bribes the mayor, political, gets a 5 and an 8", ["political 5 8: bribes the mayor"]),
        (SYNDICATE, 16, "one more, a 7", ["roll 7"]),
        (OPTIONS, 24, "Buttons outside 5, plays a bulge and rolls 6", ["outside 5 6b"]),
        (OPTIONS, 8, "remove the ugly face rule", ["rule ugly-face off"]),
    ],
)
def test_each_part_goes_to_the_one_who_is_meant(evening, played, typed, lines):
    assert list(read(evening, played, typed).meant.lines) == lines


@pytest.mark.parametrize(
    ("evening", "played", "typed"),
    [
        # Someone else wins, rolls or gains.
        (WAR, 35, "foe wins the go"),
        (WAR, 24, "Roy tries valour but the sniper wins"),
        (WAR, 24, "Sam screams and Roy charges, valour 5 5 v 3 2"),
        (WAR, 56, "Ira helps Walt over the wall, valour 6 4 v 5 3"),
        (SYNDICATE, 38, "Red tries to stop him and rolls a 6"),
        (SYNDICATE, 29, "Bruno frames Joe, who gets a rap"),
        (SYNDICATE, 29, "Joe promises to put the screws on Bruno for Gunsel"),
        (SYNDICATE, 11, "inside 6, Joe hinders with 6"),
        (SYNDICATE, 55, "Red passes"),
        (SYNDICATE, 29, "Joe promises to whack Bruno"),
        # A part would be lost.
        (WAR, 34, "Roy valour 126 v 551, ones wild"),
        (SYNDICATE, 39, "Ice cameos to help, Red vetoes"),
        (SYNDICATE, 15, "inside 6, Joe makes a cameo"),
        (SYNDICATE, 15, "inside 7 with advantage"),
        (WAR, 24, "Roy rolls 442 for valour"),
        (SYNDICATE, 50, "Gunsel gives his rap to Joe"),
        (SYNDICATE, 17, "Bruno cools his heels and trashes a rap"),
        (WAR, 35, "Roy is killed by a sniper and Sam by a mine"),
        (WAR, 9, "Ben plays Roy Pike, his next of kin is Edna"),
        (WAR, 38, "Roy has king and queen of spades and 4 of hearts"),
        (WAR, 39, "Roy also has the 2C"),
        (WAR, 61, "Ira buys two cards with horror"),
        (SYNDICATE, 15, "Bruno rolls a 6 twice on the inside job"),
        # A number is no die.
        (WAR, 24, "Roy valour 4 4 v 6 3, one German falls"),
        (SYNDICATE, 15, "Bruno inside at pier 5, rolls 6 7"),
        (SYNDICATE, 23, "Joe cameos to help, 3 successes"),
        (OPTIONS, 19, "Mac plays a berry to reroll the 3"),
        (WAR, 24, "Roy valour 442 v 63, pair of 4s"),
        (SYNDICATE, 16, "one more roll"),
        (SYNDICATE, 20, "Bruno has one tail"),
        # A word means something else.
        (WAR, 53, "extra card for Walt"),
        (WAR, 60, "Ira horror 2 to 3"),
        (WAR, 42, "Roy's epitaph later"),
        (SYNDICATE, 34, "Joe keeps going"),
        (SYNDICATE, 53, "Gunsel rolls a die"),
        # It isn't done, or is taken back.
        (WAR, 56, "Ira valour 6 4 v 5 3, declines the death die"),
        (SYNDICATE, 34, "Gunsel refuses to keep the promise"),
        (SYNDICATE, 22, "Joe gets a rap, no wait, a berry"),
        (SYNDICATE, 41, "Gunsel gets away"),
    ],
)
def test_a_line_that_would_be_recorded_wrongly_or_in_part_is_not_recorded(evening, played, typed):
    assert read(evening, played, typed).meant is None


def test_a_rap_that_is_taken_before_the_charges_may_be_the_principals():
    options = read(SYNDICATE, 50, "Joe takes a rap").options
    assert [each.lines for each in options] == [("give Gunsel 1 rap to Joe",), ("set Joe rap +1",)]


def test_a_die_that_is_not_in_the_last_line_is_not_rolled_anew():
    found = read(SYNDICATE, 16, "no, the 5 was a 6")
    assert (found.meant, list(found.options), found.is_clear) == (None, [], True)


def test_a_name_alone_begins_the_line_that_waits_for_that_person():
    assert read(SYNDICATE, 19, "Bruno").start == "spotlight Bruno "


def test_a_sentence_that_is_to_stay_secret_is_kept_as_a_secret():
    assert read(SYNDICATE, 41, "a gun in the piano, keep that secret").note.startswith("secret: ")


@pytest.mark.parametrize("opening", ["note for GM only", "note (secret)", "note secret", "note, players mustn't know"])
def test_a_note_that_is_called_secret_is_one(opening):
    assert read(SYNDICATE, 41, f"{opening}: Kyle is a fed").meant.lines == ("secret: Kyle is a fed",)


@pytest.mark.parametrize("typed", ["Kyle owes Bruno in secret", "NPC Sal, secretly a fed", "note: Sal lies (GM only)"])
def test_any_other_line_that_speaks_of_a_secret_asks_before_the_players_see_it(typed):
    found = read(SYNDICATE, 41, typed)
    assert found.meant is None
    assert [each.outcomes[-1].secret for each in found.options] == [True, False]
