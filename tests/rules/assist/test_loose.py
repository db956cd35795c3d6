"""Lines as people say them. The sets that say what each should mean were written without sight of the reader."""

import random

import pytest

from rules import games
from rules.assist._loose.reader import understand
from rules.engine.decide import decide
from rules.engine.turn import Context
from tests.support import first_tries

WAR, SYNDICATE = "war-two-missions.txt", "syndicate-succession.txt"


def read(evening, played, typed):
    game, steps = first_tries.steps_of(evening)
    (_, before), (line, state) = steps[played][-2:]
    return understand(game, state, typed, Context(played + 1, first_tries.NOW, played), lambda: (line, before))


@pytest.mark.parametrize("name", first_tries.TUNED)
def test_nine_in_ten_lines_are_right_and_none_is_misread(name):
    tries = list(first_tries.score(name))
    assert [each.typed for each in tries if each.verdict == "misread"] == []
    assert sum(each.verdict == "right" for each in tries) >= 0.9 * len(tries)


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
