"""A table that plays lines through the rules alone, with no file behind it."""

from datetime import UTC, datetime

import pytest

from rules import games
from rules.base.refusal import Refusal
from rules.engine.decide import Names, decide
from rules.engine.turn import Context
from rules.model.patch import clone, diff, evolve, revert
from rules.model.sentences import tell

NOW = datetime(2026, 1, 9, 19, 0, tzinfo=UTC)


class Table:
    def __init__(self, key, *lines):
        self.game = games.load(key)
        self.state = self.game.state()
        self.number = 0
        self.play(f"game {key}: Test", *lines)

    @property
    def context(self):
        return Context(self.number + 1, NOW, self.number)

    def play(self, *lines):
        for line in lines:
            self.outcome = decide(self.game, self.state, line, self.context)
            patch = diff(self.state, self.outcome.state)
            assert evolve(self.state, patch) == self.outcome.state
            assert revert(self.outcome.state, patch) == self.state
            self.state, self.number = self.outcome.state, self.number + 1
            self.told = tell(self.outcome.events, self.outcome.text, Names(self.state))
        return self

    def refuses(self, line, *words, rule=None):
        before = clone(self.state)
        with pytest.raises(Refusal) as caught:
            decide(self.game, self.state, line, self.context)
        assert self.state == before
        for word in words:
            assert word in caught.value.message
        assert rule is None or caught.value.rule == rule
        return caught.value

    @property
    def json(self):
        return self.game.public(self.state)
