"""Lines as people say them. The sets that say what each should mean were written without sight of the reader."""

import random

import pytest

from rules import games
from rules.engine.decide import decide
from rules.engine.turn import Context
from tests.support import first_tries
from tests.support.first_tries import read

WAR, SYNDICATE = "war-two-missions.txt", "syndicate-succession.txt"


@pytest.mark.parametrize("name", first_tries.TUNED)
def test_nine_in_ten_lines_are_right_and_none_is_misread(name):
    tries = list(first_tries.score(name))
    assert [each.typed for each in tries if each.verdict == "misread"] == []
    assert sum(each.verdict == "right" for each in tries) >= 0.9 * len(tries)


@pytest.mark.parametrize("name", first_tries.HARDER)
def test_a_line_in_a_harder_voice_may_be_refused_but_is_not_misread(name):
    tries = list(first_tries.score(name))
    assert [each.typed for each in tries if each.verdict == "misread"] == []
    assert sum(each.verdict == "right" for each in tries) >= 0.75 * len(tries)


@pytest.mark.parametrize("game", games.GAMES)
def test_other_words_are_declared_only_for_moves_that_exist(game):
    game = games.load(game)
    assert set(game._speech.moves) <= {move.verb for move in game.moves}


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("+1 rap bruno", ["set Bruno rap +1"]),
        ("bruno +1 rap.", ["set Bruno rap +1"]),
        ("take a rap from Joe", ["set Joe rap -1"]),
        ("Joe takes a rap from Bruno", ["give Bruno 1 rap to Joe"]),
        ("Bruno and Joe get a rap", ["set Bruno rap +1", "set Joe rap +1"]),
        ("Joe gets a berry then Ice gets two rap", ["set Joe berries +1", "set Ice rap +2"]),
        ("oops", ["undo"]),
    ],
)
def test_who_gains_and_who_loses(typed, lines):
    assert list(read(SYNDICATE, 30, typed).meant.lines) == lines


@pytest.mark.parametrize(
    ("evening", "played", "typed"),
    [
        *((SYNDICATE, 30, typed) for typed in ("Joe does not get a rap", "Joe almost died", "Joe killed a cop")),
        *((SYNDICATE, 30, typed) for typed in ("Joe goes inside the bank", "Joe breaks the window", "pizza break")),
        *((WAR, 40, typed) for typed in ("Roy misses home", "Roy is dead tired", "the front door is open")),
    ],
)
def test_narration_that_holds_a_word_of_the_game_is_offered_as_a_note(evening, played, typed):
    found = read(evening, played, typed)
    assert found.meant is None
    assert found.note.replace("[[", "").replace("]]", "") == f"note: {typed}"


def cases(evening, played, *rows):
    return [(evening, played, *(row if isinstance(row, tuple) else (row,))) for row in rows]


@pytest.mark.parametrize(
    ("evening", "played", "typed"),
    [
        # Only intended, asked or denied.
        *cases(WAR, 24, "Sam wants to go home", "Sam is going to die", "Sam is not going home", "Roy wants a medal"),
        *cases(SYNDICATE, 11, "Joe tries to whack the boss", "is Joe dead", "did Bruno roll 6 inside"),
        # Done to someone else, or a figure of speech.
        *cases(SYNDICATE, 11, "Joe killed the boss", "Joe is locked up in the cellar"),
        *cases(SYNDICATE, 11, "Ice is dead to me", "the news is bad", "Joe is sick"),
        *cases(WAR, 24, "Sam gets out of the truck", "alarm went off", "Roy is missing"),
        # A number that is no die.
        *cases(SYNDICATE, 11, "3 guys outside", "Bruno is calling his 2 brothers", "Bruno inside 6 or 7"),
        *cases(SYNDICATE, 16, "5 more minutes", "he needs a 5", "3. Joe lights a cigar", "sorry 6 5 2"),
        # Where someone is.
        *cases(SYNDICATE, 11, "Joe is at the bar", "Joe goes home", "Bruno is outside", "Bruno is on the streets"),
        *cases(SYNDICATE, 9, "Joe is next to the door"),
        # A remark.
        *cases(WAR, 44, "Ben has no story", "Ben's story was great", "the place is empty"),
        *cases(SYNDICATE, 31, "the job is dangerous", "the story is getting complicated", "the connection is bad"),
        # One everyday word, with the rest of its sentence for a text.
        *cases(SYNDICATE, 31, "Joe vows revenge on Bruno", "Joe agrees with Bruno: the judge has to go"),
        *cases(SYNDICATE, 31, "Joe turns to the window", "Joe is dead on his feet", "let's take a break"),
        *cases(WAR, 32, "Sam gossips with the cook", "Roy cleans up", "weather is getting worse"),
        # What follows narration, but may not be a move, or not that person's.
        *cases(WAR, 32, "Roy shoots the sentry and he dies", "the sentry staggers back and dies"),
        *cases(SYNDICATE, 43, "Joe says he is rich and has 3 bulge", "Joe gives Red a berry"),
        *cases(SYNDICATE, 28, "the job is to rob the bank", "Joe is up next"),
        # The GM may speak for the Foe or for the squad.
        *cases(WAR, 28, "I win the conflict"),
        # The words that would be passed over change the meaning.
        *cases(SYNDICATE, 30, "Joe's cousin gets a rap", "if the cops come, Joe gets a rap", "Joe dies laughing"),
        *cases(SYNDICATE, 16, "he stops there", "maybe Bruno goes outside and rolls 6 and 7"),
        *cases(WAR, 40, "their hand QC 8D 8S 3H"),
        *cases(WAR, 24, "Foe Retreats", "Roy nearly dies"),
        # No name.
        *cases(WAR, 28, "contact left", "Foe retreats", "allies retreat", "add smoke", "join forces", "I lose"),
        *cases(WAR, 24, "contact the judge"),
        *cases(WAR, 4, "Ben plays guitar", "Cleo - needs a pencil"),
    ],
)
def test_talk_of_a_move_records_nothing(evening, played, typed):
    assert read(evening, played, typed).meant is None


@pytest.mark.parametrize(
    ("evening", "played", "typed", "last"),
    [
        *cases(SYNDICATE, 10, ("Bruno wants to take the lay", "lay"), ("Bruno tries to whack the boss", "mitt")),
        *cases(SYNDICATE, 11, ("3. Joe gets a rap", "set Joe rap +1"), ("20:15 Bruno inside 6 7", "inside 6 7")),
        *cases(SYNDICATE, 11, ("inside job: rolled a 7 then a 3", "inside 7 3")),
        *cases(SYNDICATE, 11, ("Joe is killed by Ice", "whacked Joe: killed by Ice")),
        *cases(SYNDICATE, 16, ("it was 6 then 8", "inside 6 8"), ("not 7, 5", "inside 6 5")),
        *cases(SYNDICATE, 11, ("inside 2 progress then failed", "inside +2 failed")),
        *cases(WAR, 24, ("Roy is killed by a sniper", 'dies "Roy Pike": killed by a sniper')),
        *cases(WAR, 24, ("Roy gains horror 2 and hubris 1", 'set "Roy Pike" hubris +1')),
        *cases(WAR, 24, ("alarm in an hour and a half", "alarm 2026-01-09T203000+0000")),
        *cases(WAR, 40, ("I have QC 8D 8S 3H", "hand foe QC 8D 8S 3H"), ("mine: QC 8D 8S 3H", "hand foe QC 8D 8S 3H")),
        *cases(WAR, 40, ("GM has QC 8D 8S 3H", "hand foe QC 8D 8S 3H")),
        *cases(WAR, 44, ("my story: I saw it all", "story Ana: I saw it all")),
        *cases(WAR, 28, ("Emile wins this one with valour", 'go "Émile Côté" valour won')),
        *cases(WAR, 5, ("the war is Vietnam", "war: Vietnam")),
        *cases(WAR, 25, ("Ana wins the conflict", "conflict lost")),
        *cases(SYNDICATE, 43, ("Joe shoots the guard and gets a rap", "set Joe rap +1: Joe shoots the guard")),
        *cases(WAR, 10, ("Hans is Roy's next of kin", 'kin "Roy Pike": Hans')),
        *cases(WAR, 25, ("sorry, Roy had 5 5 1 1", 'go "Roy Pike" valour 5511 v 631')),
        *cases(WAR, 40, ("enemy hand QC 8D 8S 3H", "hand foe QC 8D 8S 3H")),
        *cases(WAR, 37, ("that's the end of the mission", "endgame")),
        *cases(WAR, 24, ("Roy horror 4 2 1, Germans 6 6", 'go "Roy Pike" horror 421 v 66')),
        *cases(WAR, 24, ("Germans 6 6, Roy horror 4 2 1", 'go "Roy Pike" horror 421 v 66')),
        *cases(SYNDICATE, 11, ("Bruno uses his muscle on the streets: 6 5", "streets specialty 6 5")),
        *cases(SYNDICATE, 23, ("muscle on the streets: 6 5", "streets 6 5")),  # it isn't Ice's specialty
        *cases(WAR, 34, ("Roy val 126 v 55, memory and the rumour of dikes", 'go "Roy Pike" valour 126 v 55 M1 R3')),
    ],
)
def test_a_plain_statement_is_read(evening, played, typed, last):
    assert read(evening, played, typed).meant.lines[-1] == last


def test_dice_with_no_run_open_ask_for_an_angle_whose_die_can_show_them():
    options = read(SYNDICATE, 11, "rolls 6 8").options
    assert [each.lines for each in options] == [("inside 6 8",), ("political 6 8",), ("highbinders 6 8",)]


def test_each_card_goes_to_the_hand_that_is_named_before_it():
    typed = "Roy has the king of spades, Sam the 4 of clubs, I have the ten of clubs"
    assert read(WAR, 38, typed).meant.lines == ('hand "Roy Pike" KS', 'hand "Sam O\'Dell" 4C', "hand foe 10C")


def test_a_sentence_is_offered_as_the_text_that_the_table_is_asked_for():
    found = read(WAR, 22, "They're in a flooded shell hole")
    assert found.meant is None and found.note
    assert [each.lines for each in found.options] == [("scene: They're in a flooded shell hole",)]


def test_the_one_who_does_the_killing_is_not_offered_as_the_victim():
    assert [each.lines for each in read(SYNDICATE, 11, "Ice rubs out Joe").options] == [("whacked Joe",)]


@pytest.mark.parametrize("evening", [WAR, SYNDICATE])
def test_any_words_give_lines_that_read_strictly_or_a_way_on(evening):
    game, steps = first_tries.steps_of(evening)
    rows = [row["typed"] for name in first_tries.TUNED for row in first_tries.rows(name) if row["evening"] == evening]
    words, chance = [*" ".join(rows).split(), *'! : ; " [[ ]] - ¶ 0 99 ² then'.split()], random.Random(14)  # noqa: SIM905
    for _ in range(250):
        played, typed = chance.randrange(2, len(steps)), " ".join(chance.choices(words, k=chance.randint(1, 6)))
        found = read(evening, played, typed)
        assert found.meant or found.options or found.refusal or found.note, typed
        if found.meant and not any(outcome.order for outcome in found.meant.outcomes):
            state = steps[played][-1][1]
            for number, line in enumerate(found.meant.lines, played + 1):
                state = decide(game, state, line, Context(number, first_tries.NOW, number - 1)).state
            assert state == found.meant.outcomes[-1].state, typed
