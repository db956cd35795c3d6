"""Mending a line that is nearly right: a label from the Now list, a missing colon, looser words, or a sentence.

The entry line calls `read_line`, which may put another line in place of the typed one. Scripts and corrections call
`decide_or_hint`, which only names that line in its refusal.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from rules.assist._hints import decide_or_hint as decide_or_hint
from rules.assist._hints import with_colon
from rules.assist.completion import Trial, attempt, choices
from rules.base.refusal import Incomplete, Misspelt, Refusal
from rules.base.text import key, stem
from rules.engine.decide import Outcome, decide
from rules.engine.game import Game
from rules.engine.moves import Step
from rules.engine.turn import Context
from rules.model.moments import Words
from rules.model.state import State
from rules.parse.tokens import split

_SMALL = ("a", "an", "the", "up")
_LONGEST = 10  # words


class Reading(NamedTuple):
    """What the entry line makes of what is typed."""

    typed: str  # with a label from the Now list replaced by its line
    trial: Trial  # of the line that Enter would record
    instead: str = ""  # that line, where it isn't the one that was typed
    mend: Literal["", "label", "colon", "words"] = ""  # the last change that led to `instead`
    labels: Sequence[Step] = ()  # suggested: the steps whose label the text begins
    texts: Sequence[Step] = ()  # suggested: whole lines that keep a sentence as their text


def read_line(
    game: Game[Any],
    state: State,
    typed: str,
    context: Context,
    words: Words,
    try_line: Callable[[str], Trial] | None = None,
) -> Reading:
    """Tries the line, then each way to mend it. `try_line` stands in for `attempt`, to add checks that need the log."""
    try_line = try_line or (lambda line: attempt(game, state, line, context))
    reading = Reading(typed, try_line(typed))
    steps = game.guide.now(state, words) + game.guide.also(state, words) if reading.trial.hopeless else []
    if meant := from_label(steps, typed):
        reading = Reading(meant, try_line(meant), meant, "label")
    typed, trial = reading.typed, reading.trial
    if _may_be_the_colon(typed, trial) and (meant := with_colon_mended(game, state, typed, context)):
        return Reading(typed, try_line(meant), meant, "colon")
    if not trial.hopeless:
        return reading
    if meant := in_other_words(game, state, typed, context, trial):
        return Reading(typed, try_line(meant), meant, "words")
    if " " in typed.lstrip() and (begun := labels_begun(steps, typed)):
        return reading._replace(labels=begun)
    return reading._replace(texts=as_text(game, state, steps, typed, context, trial))


def _may_be_the_colon(typed: str, trial: Trial) -> bool:
    """Whether the line is refused, and not for a broken rule, a likely typo, or words still to come."""
    refusal = trial.refusal
    if not refusal or refusal.rule or (isinstance(refusal, Misspelt) and refusal.nearest):
        return False
    return not isinstance(refusal, Incomplete) or typed.rstrip().endswith(":")


def with_colon_mended(game: Game[Any], state: State, typed: str, context: Context) -> str:
    """A refused line, with its colon dropped or put in, if there is just one way for that to make it work."""
    working = [(way.line, way.outcome) for way in with_colon(game, state, typed, context)]
    if typed.rstrip().endswith(":"):
        line = typed.rstrip()[:-1]
        with suppress(Refusal):
            working.append((line, decide(game, state, line, context)))
    return working[0][0] if len(working) == 1 and _reads_as_typed(*working[0]) else ""


def _reads_as_typed(line: str, outcome: Outcome) -> bool:
    """Whether each word before the colon is whole, so that the "a" of a sentence is never taken for Ana."""
    typed, in_full = split(line), {key(part) for word in split(outcome.line).words for part in word.raw.split()}
    return not outcome.order and (typed.text is None or all(key(word.raw) in in_full for word in typed.words[1:]))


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
