"""The Now list, the pickers, the wizard and the lesson lead somewhere legal."""

import re
from random import Random

import pytest

from campaign.prose.chronicle import chronicle_of
from rules._released.suggest import legal_choices
from rules.assist.completion import attempt
from rules.engine.decide import Names, decide
from rules.war.game import GAME
from tests.rules.war.conftest import WarTable
from tests.support.autoplay import Autoplay


@pytest.mark.parametrize("preset", ["house", "book"])
def test_every_step_can_be_finished_and_every_line_replays(preset):
    auto, again = Autoplay("war", 3), WarTable()
    for number, line in enumerate(auto.lines(300, (f"rule preset {preset}",))):
        state, words = auto.state, Names(auto.state)
        if number:
            again.play(line)
            assert again.outcome.line == line and again.json == GAME.public(state)
        assert GAME.guide.prompt(state, words).label
        GAME.guide.warnings(state, words)
        for step in GAME.guide.now(state, words) if number > 6 and number % 4 == 0 else ():
            assert any(auto.finish(step.line) for _ in range(3)), step
    assert auto.state.mission > 2


def test_a_go_can_be_built_by_picking_alone(table):
    table.play("rumour Ben: a", "set roy memories 1", "set sam mettle 1", "set squad blood 1")
    line = "go"
    for word in (
        '"Roy Pike"',
        "valour",
        "death",
        *"44213",
        "mettle",
        '"Sam Ash"',
        "5",
        "v",
        "6",
        "1",
        "M1",
        "R1",
        "blood",
    ):
        trial = attempt(GAME, table.state, line, table.context)
        assert word in [choice.word for choice in legal_choices(GAME, table.state, line, table.context, trial)], line
        line += f" {word}"
    assert table.play(line).state.go.red == 2


def test_the_prompt_says_which_dice_he_may_take(table):
    table.play("set roy horror 1", "set sam mettle 1", "goal", "set squad red 2", "clock 5")
    words = Names(table.state)
    assert "1 White (2 for Horror), up to 2 Red, Death, Sam Ash's Mettle" in GAME.guide.prompt(table.state, words).label
    assert "The dial is one death from full" in GAME.guide.warnings(table.state, words)
    assert chronicle_of(GAME).odds(table.state, words)


def test_every_set_up_question_takes_an_answer(squad):
    for question in GAME.guide.questions(squad.state, Names(squad.state)):
        if "{}" in question.line:
            decide(GAME, squad.state, question.line.replace("{}", "Max"), squad.context)


@pytest.mark.parametrize("seed", range(5))
def test_the_lesson_reaches_its_end(seed):
    table, dice = WarTable(*GAME.guide.practice[1:]), Random(seed)
    deck = dice.sample([rank + suit for rank in "23456789JQKA" for suit in "SHDC"], 48)
    while lesson := GAME.guide.lesson(table.state):
        roll = f"{dice.randint(1, 6)} v {dice.randint(1, 6)}"
        if dealt := re.match(r"Deal (\d)", lesson.advice):
            roll = " ".join(deck.pop() for _ in range(int(dealt[1])))
        table.play(lesson.line + roll if lesson.line.endswith(" ") else lesson.line or f"valour {roll}")
    assert table.json["conflicts"]
    assert len(deck) <= 48 - 9
    assert not table.state.play


def test_the_picker_offers_those_who_have_yet_to_go_first(table):
    table.play("goal", "go roy valour won")
    trial = attempt(GAME, table.state, "go", table.context)
    offered = list(legal_choices(GAME, table.state, "go", table.context, trial))
    assert offered[0].word == '"Sam Ash"'
    assert '"Roy Pike"' not in [choice.word for choice in offered[:-1]]


def test_every_move_cites_a_declared_rule():
    assert all(GAME.mark(move.rule) for move in GAME.moves if move.rule)


@pytest.mark.parametrize(("word", "form"), [("memory", "buy NAME"), ("late", "seat PERSON")])
def test_a_word_of_the_game_that_is_no_verb_leads_to_its_line(table, word, form):
    table.refuses(word, form)


def test_the_prompt_asks_for_the_stories_once_a_mission_is_over(table):
    table.play("cleanup", "story Ben: We ran.")
    label = GAME.guide.prompt(table.state, Names(table.state)).label
    assert "Story" in label and "Cleo" in label and "Ben" not in label
