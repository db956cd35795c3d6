"""Legal random play for any game, found through its Now list and its pickers. For tests and benchmarks only."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

from rules import games
from rules.assist.completion import attempt, choices
from rules.base.refusal import Choice
from rules.engine.decide import Names, Outcome, decide
from rules.engine.turn import Context

START = datetime(2016, 1, 8, 19, tzinfo=UTC)
EVENING = 200
TABLES = {
    "syndicate": ["seat Ana red", "seat Ben buttons", "seat Cleo ice", "seat Dev joe", "seat Eli gunsel"],
    "war": ["seat Ana", "seat Ben", "seat Cleo", "seat Dev"],
    "freeform": ["seat Ana Roy leader", "seat Ben Sam", "seat Cleo Wren", "seat Dev Odile"],
}
_WORDS = (  # noqa: SIM905
    "river bridge lantern cellar judge barrel winter ledger chapel signal harbour ticket window orchard letter "
    "[[Kyle]] [[Wabash]] [[Marta]] engine smoke ration ladder coffee thunder mirror button street canal morning"
).split()
_SYLLABLES = ("ba", "do", "ke", "lu", "mi", "no", "pra", "ros", "sta", "tin", "vel", "wyn")
_RARE = {"note", "secret", "give", "trade", "promise", "stick", "stone", "connection", "pass", "mitt"}
_RARE |= {"draw", "alarm", "dies", "home", "distinguished", "rumour", "element", "set", "fate", "leader"}


class Autoplay:
    def __init__(self, key: str, seed: int) -> None:
        self.game, self.random = games.load(key), Random(seed)
        self.state: Any = self.game.state()
        self.number = self.since_session = 0

    @property
    def context(self) -> Context:
        return Context(self.number + 1, START + timedelta(weeks=self.state.session), self.number)

    def lines(self, count: int, options: tuple[str, ...] = ()) -> Iterator[str]:
        """A whole campaign of this many lines, each written in full."""
        opening = [f"game {self.game.key}: Made-up {self.game.key}", *options, *TABLES[self.game.key], "session"]
        while self.number < count:
            line = opening.pop(0) if opening else "session" if self.since_session >= EVENING else ""
            yield self.accept(decide(self.game, self.state, line, self.context) if line else self.next()).line

    def accept(self, outcome: Outcome) -> Outcome:
        self.since_session = 0 if outcome.move.verb == "session" else self.since_session + 1
        self.state, self.number = outcome.state, self.number + 1
        return outcome

    def steps(self) -> list[str]:
        now = self.game.guide.now(self.state, Names(self.state))
        return [step.line for step in now if not step.line.startswith(("end ", "session"))]

    def next(self) -> Outcome:
        steps = self.steps()
        weights = [
            0.12 if line.split()[0].rstrip(":") in _RARE else 4 / (1 + at) ** 0.7 for at, line in enumerate(steps)
        ]
        for _ in range(50):
            if outcome := self.finish(self.random.choices(steps, weights)[0]):
                return outcome
        raise AssertionError(f"None of these can be finished: {steps}")

    def finish(self, line: str, budget: list[int] | None = None) -> Outcome | None:
        """A random legal end for the start of a line, backing out of choices that lead nowhere."""
        budget = [400] if budget is None else budget
        budget[0] -= 1
        trial = attempt(self.game, self.state, line, self.context)
        if trial.hopeless or budget[0] < 0:
            return None
        if trial.outcome and (":" in line or self.random.random() < 0.45):
            return trial.outcome
        if not trial.outcome and trial.wants[0].kind == "text":
            text = self.name() if re.search("name|specialty", trial.wants[0].prompt) else self.text()
            return self.finish(f"{line.rstrip(':')}: {text}", budget)
        options = choices(trial)
        if not trial.outcome and trial.wants[0].kind == "free":
            options = [Choice(self.name().replace(" ", "")) for _ in range(3)]
        # Plain dice come up more often than bought ones.
        options.sort(
            key=lambda choice: self.random.random() * (20 if re.fullmatch(r"\d+[bd]|\+\d", choice.word) else 1)
        )
        for choice in options[: 2 if trial.outcome else None]:
            if outcome := self.finish(f"{line} {choice.word}", budget):
                return outcome
        return trial.outcome

    def text(self) -> str:
        return " ".join(self.random.choices(_WORDS, k=self.random.randint(3, 9))).capitalize() + "."

    def name(self) -> str:
        return " ".join("".join(self.random.choices(_SYLLABLES, k=k)).capitalize() for k in (2, 3))


class Brisk(Autoplay):
    """Gives up early on a line that is going nowhere, which makes long campaigns many times faster."""

    def finish(self, line: str, budget: list[int] | None = None) -> Outcome | None:
        return super().finish(line, budget or [30])


class Paced(Brisk):
    """Left to chance, a Mission ends within forty lines. By the rules it is an evening's play."""

    began = 0

    def steps(self) -> list[str]:
        steps = super().steps()
        if not self.game.where(self.state)[0]:
            self.began = self.number
        early = self.number - self.began < EVENING - 40
        return [line for line in steps if not (early and line in ("endgame", "cleanup"))] or steps
