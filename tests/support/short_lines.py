"""The shortest form of each line of an evening, found by trial: it counts only if it does exactly the same."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from campaign.imports.scripts import numbered_lines
from rules import games
from rules.assist.completion import attempt
from rules.engine.decide import Outcome, decide
from rules.engine.turn import Context
from rules.parse.tokens import split


def presses(line: str) -> int:
    """Up to the free text, and Enter."""
    return len(line) - len(split(line).text or "") + 1


def shortened(evening: str) -> Iterator[tuple[str, str]]:
    """Each line after the `game` line, with its shortest form. A session is played on its own date."""
    first, *lines = (line for _, line in numbered_lines(evening))
    game, now = games.load(split(first).words[1].raw), datetime(2026, 1, 1, tzinfo=UTC)
    states = [decide(game, game.state(), first, Context(1, now)).state]
    for number, line in enumerate(lines, 2):
        if line.startswith("session "):
            now = datetime.fromisoformat(line[8:18]).replace(tzinfo=UTC)
        context = Context(number, now)
        outcome = decide(game, states[-1], line, context)
        yield line, _shortest(game, states[-1], context, line, outcome)
        states = states[:-1] if outcome.order else [*states, outcome.state]


def _shortest(game: Any, state: Any, context: Context, line: str, wanted: Outcome) -> str:
    text = split(line).text
    tail = "" if text is None else f":{text}"

    def same(words: list[str]) -> bool:
        outcome = attempt(game, state, " ".join(words) + tail, context).outcome
        return bool(
            outcome and (outcome.state, outcome.events, outcome.order) == (wanted.state, wanted.events, wanted.order)
        )

    best = line.removesuffix(text or "").rstrip(": ").split()
    while shorter := min(filter(same, _cuts(best)), key=lambda words: len(" ".join(words)), default=None):
        best = shorter
    return " ".join(best) + tail


def _cuts(words: list[str]) -> Iterator[list[str]]:
    """Every way to drop a word or two, cut one short, or close up a space."""
    for at, word in enumerate(words):
        before, after = words[:at], words[at + 1 :]
        yield from (before + after, before + after[1:])
        yield from ([*before, word[:length], *after] for length in range(1, len(word)))
        if after:
            yield [*before, word + after[0], *after[1:]]
            yield [*before, "".join(words[at:])]
