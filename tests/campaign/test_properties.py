"""What must hold throughout seeded random play, with the table's interruptions mixed in."""

from contextlib import suppress
from random import Random

import pytest

from campaign.campaign import Campaign
from campaign.imports import json_copy
from campaign.safety.check import check
from rules import games
from rules.base.refusal import Refusal
from rules.engine.decide import Names, decide
from rules.model.patch import clone
from tests.support.autoplay import Brisk
from tests.support.campaigns import rows, state

CASES = [(key, seed) for key in games.GAMES for seed in range(3)]
INTERRUPTIONS = ["set", "set", "away", "back", "back", "rule", "leave", "seat", "pin", "hide", "end session", "rename"]


class Play:
    def __init__(self, key, seed, path):
        self.auto, self.random = Brisk(key, seed), Random(seed)
        Campaign.create(path, list(self.auto.lines(7)), backup=False)
        self.campaign = Campaign.open(path)
        self.campaign.backs_up = False
        self.campaign.entries.db.execute("PRAGMA synchronous = OFF")
        self.past, self.future = [], []

    def line(self):
        """Mostly a legal line; sometimes an interruption, or a move out of its turn."""
        auto, chance = self.auto, self.random.random()
        auto.state, auto.number = self.campaign.state, self.campaign.head
        if chance < 0.12:
            start = self.random.choice(INTERRUPTIONS)
            if start in ("away", "leave") and sum(not seat.away for seat in auto.state.seats) < 4:
                start = "seat"
            outcome = auto.finish(start)
        elif chance < 0.25:
            verb = self.random.choice([move.verb for move in auto.game.moves if move.live])
            if outcome := auto.finish(f"!{verb}"):
                return outcome.line.lstrip("!") if chance < 0.18 else outcome.line
        else:
            outcome = None
        return (outcome or auto.next()).line

    def step(self):
        campaign, chance = self.campaign, self.random.random()
        before, head = clone(campaign.state), campaign.head
        if chance < 0.08 and self.past:
            campaign.record("undo")
            assert campaign.state == self.past.pop()
            self.future.append(before)
        elif chance < 0.5 and self.future:
            campaign.record("redo")
            assert campaign.state == self.future.pop()
            self.past.append(before)
        else:
            try:
                campaign.record(self.line())
                self.past.append(before)
                self.future.clear()
            except Refusal:
                assert (campaign.state, campaign.head) == (before, head)
                assert state(campaign.path) == before


@pytest.fixture
def play(request, tmp_path):
    playing = Play(*request.param, tmp_path / "random.tablebook")
    yield playing
    playing.campaign.close()


@pytest.mark.parametrize("play", CASES, indirect=True, ids=str)
def test_random_play_keeps_every_promise(play, tmp_path):
    campaign, game = play.campaign, play.campaign.game
    for number in range(200):
        play.step()
        for holder in game.holders(campaign.state):
            for field in set(holder.fields) - set(getattr(holder.counts, "signed", ())):
                value = getattr(holder.counts, field)
                assert not isinstance(value, int) or value >= 0, (holder, field)
        if number % 8 == 0:
            assert state(campaign.path) == campaign.state
            play.auto.state, play.auto.number = campaign.state, campaign.head
            steps = game.guide.now(campaign.state, Names(campaign.state))
            assert steps
            for step in steps:
                assert any(play.auto.finish(step.line, [budget]) for budget in [30] * 20 + [400] * 5), step
    assert check(campaign.path) == []
    standing = list(campaign.entries.walk())
    for at in play.random.choices(range(len(play.past)), k=30):  # from a snapshot, or either way from a known state
        assert campaign.entries.state_at(standing[6 + at].place) == play.past[at]
    (file := tmp_path / "export.json").write_text("".join(json_copy.export_json(campaign)), encoding="utf-8")
    imported = json_copy.import_json(file, "Imported")
    assert (rows(imported), state(imported)) == (rows(campaign.path), campaign.state)


@pytest.mark.parametrize("play", CASES, indirect=True, ids=str)
def test_a_correction_ends_as_the_corrected_script_would(play, tmp_path):
    campaign, random = play.campaign, play.random
    for _ in range(130):
        play.step()
    compared = 0
    for trial in range(8):
        standing = [each for each in campaign.entries.walk() if not each.facts.swaps]
        target = random.choice(standing[7:])
        play.auto.state = campaign.entries.state_at(target.place - (trial % 3 != 0))
        verb, line = ("insert after", "replace", "remove")[trial % 3], play.auto.next().line
        before, script = campaign.state, [(each.facts.number, each.facts.line) for each in standing]
        at = standing.index(target)
        new = [(campaign.head + 1 if trial % 3 == 0 else target.facts.number, line)] * (verb != "remove")
        script[at + (trial % 3 == 0) : at + 1] = new
        with suppress(Refusal):  # an amendment can't itself be corrected
            campaign.record(f"{verb} {target.facts.number} drop" + f": {line}" * (verb != "remove"))
            corrected, compared = campaign.state, compared + 1
            assert corrected == _from_the_start(campaign, script) == state(campaign.path)
            campaign.record("undo")
            assert campaign.state == before
            if trial % 2:
                campaign.record("redo")
                assert campaign.state == corrected
    assert compared >= 5
    assert check(campaign.path) == []
    (file := tmp_path / "export.json").write_text("".join(json_copy.export_json(campaign)), encoding="utf-8")
    assert rows(json_copy.import_json(file, "Imported")) == rows(campaign.path)


def _from_the_start(campaign, script):
    """The rules alone, with no store, skipping the lines that they refuse. Entries keep their numbers."""
    now = campaign.game.state()
    for number, line in script:
        with suppress(Refusal):
            now = decide(campaign.game, now, line, campaign.context()._replace(number=number)).state
    return now
