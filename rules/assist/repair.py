"""What a newcomer types in place of a line: a label from the Now list, a line in looser words, or a sentence."""

import re
from collections.abc import Sequence
from typing import Any

from rules.assist.completion import Trial, attempt, choices
from rules.base.text import key, stem
from rules.engine.game import Game
from rules.engine.moves import Step
from rules.engine.turn import Context
from rules.model.state import State

_SMALL = ("a", "an", "the", "up")
_LONGEST = 10  # words


def from_label(steps: Sequence[Step], typed: str) -> str:
    """The line that a label stands for, with whatever was typed after it."""
    for step in sorted(steps, key=lambda step: -len(step.label)):
        found = re.match(r"\s*" + r"\s+".join(["[^\\s:]+"] * len(step.label.split())), typed)
        if found and key(found[0]) == key(step.label) and step.label.lower() != step.line.rstrip(":"):
            rest = typed[found.end() :]
            return step.line.rstrip(":") + rest if rest.lstrip().startswith(":") else step.line + rest
    return ""


def in_other_words(game: Game[Any], state: State, typed: str, context: Context, trial: Trial) -> str:
    """The line that works without its small words, or with a choice in place of that choice's description."""
    head, colon, text = typed.partition(":")
    words = head.split()
    if not trial.refusal or trial.refusal.rule or not 1 < len(words) <= _LONGEST:
        return ""
    plain = [word for word in words if word.lower() not in _SMALL]
    tries = [plain, ["1" if word.lower() in ("a", "an") else word for word in words]]
    for at in range(max(len(plain) - 4, 1), len(plain)):
        offered = choices(attempt(game, state, " ".join(plain[:at]), context))
        said = set(map(key, plain[at:]))
        if len(fitting := [each for each in offered if said <= set(map(key, each.label.split()))]) == 1:
            tries.append([*plain[:at], fitting[0].word])
    lines = (" ".join(each) + colon + text for each in tries if each != words)
    return next((line for line in lines if (end := attempt(game, state, line, context).outcome) and not end.order), "")


def labels_begun(steps: Sequence[Step], typed: str) -> list[Step]:
    return [step for step in steps if " " in step.label and key(step.label).startswith(key(typed))]


def as_text(
    game: Game[Any], state: State, steps: Sequence[Step], typed: str, context: Context, trial: Trial
) -> list[Step]:
    """For a sentence, the steps that could take it as their text, each with its whole line."""
    words, refusal = typed.split(), trial.refusal
    if not refusal or not trial.hopeless or len(words) < 3 or re.search(r"[\d:!]", typed.rstrip("! ")):
        return []
    if refusal.rule or stem(words[0]) in game.verbs or any(move.verb.startswith(words[0]) for move in game.moves):
        return []
    if refusal.mended and not attempt(game, state, refusal.mended, context).hopeless:
        return []
    lines = (step._replace(line=f"{step.line.rstrip(':')}: {typed.strip()}") for step in steps)
    return [step for step in lines if (outcome := attempt(game, state, step.line, context).outcome) and outcome.text]
