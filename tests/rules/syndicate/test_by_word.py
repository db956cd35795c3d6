"""Whacked or jailed by the table's word."""

import pytest

from campaign.export import jobs
from rules.base.refusal import Refusal
from rules.engine.decide import Names, decide
from tests.conftest import evening
from tests.support.rules_only import Table

SEATS = ("seat Ana red", "seat Ben bruno", "seat Cleo fin", "seat Dev dutch", "session")


def test_his_promises_are_void_and_his_person_needs_a_player():
    table = Table("syndicate", *SEATS, "promise bruno fin: silence", "jailed fin: a raid")
    assert table.json["gone"] == [{"player": "Fin", "fate": "jailed"}]
    assert table.json["boss"]["promises"] == 0
    assert table.told.story.startswith("Fin is jailed. That is the table's word: a raid.")
    table.refuses("story")
    assert "Joe" in table.play("seat Cleo joe", "story").json["players"]


def test_a_principals_story_still_pays_the_boss():
    table = Table("syndicate", *SEATS, "story", "lay", "cliche fin bar", "inside 6 7 8 5", "whacked bruno")
    assert (table.json["story"], table.json["boss"]["wine"], table.json["turn"]) == (None, 2 + 2, "Cleo")


def test_a_boss_needs_a_successor():
    table = Table("syndicate", *SEATS, "rule rise-and-fall on", "story", "lay")
    table.refuses("jailed red", "succeeds him")
    table.play("jailed red to fin")
    assert (table.json["bosses"], table.state.reigns[0].fell, table.state.over) == (["Red", "Fin"], "jailed", True)


def test_his_rap_is_shared_under_cant_beat_the_rap():
    table = Table("syndicate", *SEATS, "rule cant-beat-the-rap on", "set fin rap 3", "whacked fin", "spread dutch")
    assert [each["rap"] for each in table.json["players"].values()] == [1, 2]


def test_it_is_offered_and_marked_as_ours():
    table = Table("syndicate", *SEATS)
    assert {"whacked", "jailed"} <= {step.line for step in table.game.guide.also(table.state, Names(table.state))}
    assert table.game.mark(table.game.move_of("whacked").rule) == "T8, our ruling"


@pytest.mark.parametrize("name", ["syndicate-succession", "syndicate-options"])
def test_anyone_can_fall_at_any_step_and_play_goes_on(played, name):
    first, *lines = (line for line in evening(name).splitlines() if line.strip() and not line.startswith("#"))
    campaign = played(first)
    for line in lines:
        campaign.record(line)
        game, state = campaign.game, campaign.state
        if not state.sessions or state.over:
            continue
        players = [f'"{state.called(each.who)}"' for each in state.players]
        for words in (*players, *(f'"{state.called(state.boss.who)}" to {heir}' for heir in players)):
            after = decide(game, state, f"whacked {words}", campaign.context()).state
            assert len(after.gone) >= len(state.gone) + 1
            assert game.guide.prompt(after, Names(after)).label
            step = game.guide.now(after, Names(after))[0]
            try:
                decide(game, after, step.line, campaign.context())
            except Refusal as refusal:
                assert "still needs" in refusal.message, (line, words, step)


def test_the_recap_and_the_book_tell_it(played):
    campaign = played(
        "game syndicate: Outfit", *SEATS, "story", "lay", "whacked bruno: A car bomb.", "jailed red to fin"
    )
    recap = jobs.render_text(campaign, jobs.Job("recap", "text"))
    opening = "With Red gone, Fin runs the outfit."
    for told in (opening, "Bruno was whacked.", "A car bomb", "Red was jailed. Fin took the chair."):
        assert told in " ".join(recap.split())
    assert "Jailed, and succeeded by" in jobs.render_text(campaign, jobs.Job("book", "markdown"))
