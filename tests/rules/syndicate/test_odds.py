"""The odds against enumeration, and the guide's warnings."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.decide import Names
from rules.syndicate import chances, probability
from tests.rules.syndicate.tables import evening, lay


def faces(sides):
    return range(1, sides + 1)


def run_lengths(sides, most):
    """The chance of each amount of progress, with `most` standing for that much or more."""
    rolls = list(product(faces(sides), repeat=most))
    made = Counter(next((at for at, face in enumerate(roll) if face < 5), most) for roll in rolls)
    return {progress: Fraction(count, len(rolls)) for progress, count in made.items()}


@pytest.mark.parametrize("sides", [6, 8, 12, 20])
def test_a_die_and_a_run(sides):
    chance = Fraction(sum(face >= 5 for face in faces(sides)), sides)
    assert probability.success(sides) == chance
    assert probability.expected_progress(sides) == pytest.approx(sum(n * chance**n * (1 - chance) for n in range(200)))


@pytest.mark.parametrize(("count", "sides"), list(product(range(4), (6, 12))))
def test_any_one(count, sides):
    rolls = list(product(faces(sides), repeat=count))
    assert probability.any_one(count, sides) == Fraction(sum(1 in roll for roll in rolls), len(rolls))


@pytest.mark.parametrize("needed", [0, 1, 3])
@pytest.mark.parametrize("runs", [[], [6], [8, 12], [6, 8, 12]])
def test_reaching_a_total(needed, runs):
    expected = 0
    for results in product(*(run_lengths(sides, 3).items() for sides in runs)):
        chance = Fraction(sum(progress for progress, _ in results) >= needed)
        for _, each in results:
            chance *= each
        expected += chance
    assert probability.reach(needed, runs) == expected


@pytest.mark.parametrize(("mine", "theirs", "rope"), [(6, 6, 0), (8, 6, 0), (6, 8, 1), (12, 6, -1)])
def test_a_face_off(mine, theirs, rope):
    won, ropes = 0, {rope: 1}
    for _ in range(60):
        before, ropes = ropes, Counter()
        for (at, chance), me, him in product(before.items(), faces(mine), faces(theirs)):
            now = 2 if me >= 2 * him else -2 if him >= 2 * me else at + (me > him) - (me < him)
            ropes[now] += chance / mine / theirs
        won += ropes.pop(2, 0)
        ropes.pop(-2, 0)
    assert probability.face_off(mine, theirs, rope) == pytest.approx(won)


def test_a_mitt_counts_both_piles_and_the_angles_left():
    spent = [f"{angle} +0" for angle in ("political", "highbinders", "outside", "calling")]
    table = evening("set red sticks 2", "set bruno stones 1", "story", "mitt", "inside +2", *spent)
    two_on_a_d12 = (8 / 12) ** 2
    assert chances.mitt_chance(table.state, table.state.principal) == pytest.approx(two_on_a_d12)


def test_the_law_uses_each_players_own_die():
    table = evening("set buttons tails 2", "set buttons rap 1", "set eye-glass rap 1", players="red buttons eye-glass")
    buttons, eye_glass = table.state.seated
    assert chances.fingered(table.state, buttons) == pytest.approx(1 - (11 / 12) ** 2)
    assert (chances.fingered(table.state, eye_glass), chances.charged(table.state, eye_glass)) == (0, 1)


def warnings(table):
    return table.game.guide.warnings(table.state, Names(table.state))


def test_the_guide_warns_who_can_finish_or_finger_the_principal():
    assert warnings(lay()) == []
    table = lay("set dutch bulge 1", "set dutch rap 1", "calling 1")
    assert warnings(table) == [
        "Dutch could finish Bruno in the spotlight",
        "Gunsel could finger Bruno in the spotlight",
    ]
    assert warnings(table.play("set bruno berries 1", "away Dev")) == []


def test_the_guide_warns_who_cannot_take_the_lay():
    [warning] = warnings(evening("set dutch bulge 2", "set gunsel bulge 3"))
    assert warning.startswith("Gunsel can't take the lay")


def test_the_guide_warns_only_while_the_boss_really_may_meddle():
    table = evening("promise bruno dutch: One.", "break P1")
    assert warnings(table) == ["The boss may meddle: more lies than open promises"]
    for line in ("promise bruno dutch: Two.", "set red wine 0", "away Ana"):
        assert warnings(evening("set red lies 1", line)) == []
