"""Scoring the loose reader on a set of lines, each with what it should mean."""

import csv
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from msgspec import structs

from campaign.imports.scripts import numbered_lines
from rules import games
from rules.assist._loose.reader import understand
from rules.assist._loose.readings import Understood
from rules.engine.decide import Outcome, decide
from rules.engine.turn import Context
from rules.model.events import Reminded

SETS = Path(__file__).parents[1] / "first_tries"
_ALL = sorted(path.relative_to(SETS).with_suffix("").as_posix() for path in SETS.rglob("*.tsv"))
HARDER = [name for name in _ALL if name.startswith("harder/")]  # in voices that were chosen to be hard to read
TUNED = [name for name in _ALL if name not in HARDER]  # the reader has been fitted to all of them
LATEST = [name for name in _ALL if name.startswith("latest/")]  # what the benchmark reports
NOW = datetime(2026, 1, 9, 19, tzinfo=UTC)


class Try(NamedTuple):
    typed: str
    wanted: str
    verdict: str  # right, refused or misread
    understood: Understood


@cache
def steps_of(evening: str) -> tuple[Any, list[list[tuple[str, Any]]]]:
    """After each line of an evening: the lines that stand, each with the state that it left."""
    lines = [line for _, line in numbered_lines((SETS.parent / "evenings" / evening).read_text("utf-8"))]
    game = games.load(evening.partition("-")[0])
    steps = [[("", game.state())]]
    for number, line in enumerate(lines, 1):
        outcome = decide(game, steps[-1][-1][1], line, Context(number, NOW, number - 1))
        steps.append(steps[-1][:-1] if outcome.order else [*steps[-1], (outcome.line, outcome.state)])
    return game, steps


def read(evening: str, played: int, typed: str) -> Understood:
    """What the reader makes of a line, after so many lines of an evening."""
    game, steps = steps_of(evening)
    (_, before), (line, state) = steps[played][-2:]
    words = SimpleNamespace(name=state.called, text=lambda number: steps[number][-1][0].partition(": ")[2])
    return understand(game, state, typed, Context(played + 1, NOW, played), lambda: (line, before), words)


def rows(name: str) -> list[dict[str, str]]:
    with (SETS / f"{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader((line for line in file if line[0] != "#"), delimiter="\t", quoting=csv.QUOTE_NONE))


def when_new(name: str) -> dict[str, int]:
    """How the set scored before the reader was fitted to it, which its first line records."""
    first = (SETS / f"{name}.tsv").read_text("utf-8").partition("\n")[0]
    return {verdict: int(count) for count, verdict in re.findall(r"(\d+) (right|refused|misread)", first)}


def score(name: str) -> Iterator[Try]:
    """A line is right if it records just what was meant or, where it should ask or offer a note, records nothing."""
    for row in rows(name):
        game, steps = steps_of(row["evening"])
        played, wanted = int(row["lines played first"]), row["should mean"]
        standing = steps[played]
        found = read(row["evening"], played, row["typed"])
        if not found.meant:
            verdict = "right" if wanted.startswith("(") else "refused"
        elif wanted.startswith("("):
            verdict = "right" if wanted == "(note)" and found.meant.outcomes[0].move.verb == "note" else "misread"
        else:
            ours, theirs = (
                _effect(game, standing, played, lines) for lines in (found.meant.lines, wanted.split(" ;; "))
            )
            verdict = "right" if ours == theirs else "misread"
        yield Try(row["typed"], wanted, verdict, found)


def _effect(game: Any, standing: list[tuple[str, Any]], played: int, lines: Any) -> object:
    """The moves made, the counts and names that they leave, and the dice. Capitals and texts are left out."""
    states, made = [state for _, state in standing], list[Outcome]()
    for number, line in enumerate(lines, played + 1):
        outcome = decide(game, states[-1], line, Context(number, NOW, number - 1))
        states = states[:-1] if outcome.order else [*states, outcome.state]
        made.append(outcome)
    state = states[-1]
    kinds = sorted(
        {type(event).__name__ for each in made for event in each.events if not isinstance(event, Reminded)}
        - {"Declared"}
    )
    dice = [
        structs.asdict(e).get("faces") or (getattr(e, "go", None) and (e.go.ally, e.go.foe))
        for each in made
        for e in each.events
    ]
    whom = sorted({who for each in made for event in each.events for who in event.figures()})
    return str(game.public(state)).casefold(), state.in_session, kinds, whom, sum((d for d in dice if d), ())
