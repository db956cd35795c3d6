"""The ways in which a line could be one move, with any steps that it implies."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.assist._loose.context import Position, Typed
from rules.assist._loose.english import root
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.doubt import evidence
from rules.assist._loose.fit.filling import Filled, Filler
from rules.assist._loose.fit.judging import IMPLIED, IMPOSSIBLE, Fit, Judge
from rules.assist._loose.fit.parts import Cue, Parts
from rules.engine.decide import Outcome
from rules.engine.moves import Move
from rules.parse.tokens import quote


def fits(position: Position, move: Move, typed: Typed) -> list[Fit]:
    said = position.said(move)
    found = parts.cues(move, said, typed)
    if not typed.text and any(":" not in cue.flags for cue in found):
        found = [cue for cue in found if ":" not in cue.flags]
    if len({each.person for each in typed.mentions}) < 2:
        found = [cue for cue in found if "&" not in cue.flags]
    answers_prompt = bool(typed.text) and move.verb == position.awaited
    if not (found or said.anytime or answers_prompt or (said.bare and move.verb in position.likely)):
        return []
    sorted_parts = parts.sort(position, move, typed.line, typed.mentions, found)
    if not found and not answers_prompt and not said.each and not _has_things(sorted_parts):
        return []
    unknown = any(map(sorted_parts.is_unknown, range(len(typed.line))))
    if (
        said.anytime
        and not found
        and not sorted_parts.terms
        and unknown
        and not typed.skims
        and not any(token.card for token in typed.line)
    ):
        return []  # nothing on the line is this move's own
    if "-{}" in said.marks and not (found or sorted_parts.terms) and _has_dice(typed, sorted_parts):
        return []  # no count is named, and trying each would be most of the line's cost
    made = list(_in_position(position, move, typed, sorted_parts, found))
    if (
        said.after
        and (found or sorted_parts.terms or any(token.card for token in typed.line))
        and not any(fit.outcome for fit in made)
    ):
        made += _after_implied_steps(position, move, typed, found)
    if said.follows and found and not any(fit.outcome for fit in made):
        made += _after_the_open_one(position, move, typed, found)
    return made


def _after_the_open_one(position: Position, move: Move, typed: Typed, found: list[Cue]) -> Iterator[Fit]:
    """Only a line that says "next" or "new" ends what is open. "The job is…" may be about the open one."""
    is_next = any(token.root in ("next", "new") for token in typed.line[:3])
    if not is_next or not (ended := position.attempt(position.said(move).follows).outcome):
        return
    position = position.after(ended)
    sorted_parts = parts.sort(position, move, typed.line, typed.mentions, found)
    own = any(evidence.is_own_word(move, cue, typed.line) for cue in found)
    for fit in _in_position(position, move, typed, sorted_parts, found):
        if fit.outcome:
            sure = own or bool(fit.outcome.text and len(found) > 1)
            yield replace(fit, before=(ended,), cost=fit.cost + IMPLIED, doubtful=fit.doubtful or not sure)


def _has_dice(typed: Typed, found: Parts) -> bool:
    several = sum(len(run.words) for run in found.runs) > 1
    return several or any(token.root == root("roll") for token in typed.line)


def _has_things(found: Parts) -> bool:
    return bool(found.terms or found.runs or found.extras) or any(token.card for token in found.line)


def _after_implied_steps(position: Position, move: Move, typed: Typed, found: list[Cue]) -> Iterator[Fit]:
    """A text that the move can't take goes to the first step, as the job does to the story in "takes the lay: …"."""
    name = next((typed.source[typed.line[m.place[0]].start :].split()[0] for m in typed.mentions[::-1]), "")
    opening = [each for each in typed.mentions[:1] if each.place[0] == 0 and each.person not in position.roles.values()]
    subject = quote(position.state.called(opening[0].person)) if opening else ""
    # One everyday word and a name imply no steps: "Joe agrees".
    slight = len(typed.line) == 2 and bool(opening) and not typed.text
    slight &= bool(found) and evidence.is_lone_synonym(move, found[0], typed.line)
    done: list[Outcome] = []
    for step in position.said(move).after:
        step = step.format(re.sub(r"['’]s\b|\W+$", "", name), subject=subject).strip()
        if typed.text and position.said(move).textless and position.attempt(f"{step}: {typed.text}").outcome:
            step, typed = f"{step}: {typed.text}", typed._replace(text="")
        if outcome := position.attempt(step).outcome:
            done.append(outcome)
            position = position.after(outcome)
    if done:
        typed = typed._replace(mentions=position.mentions(typed.line))
        sorted_parts = parts.sort(position, move, typed.line, typed.mentions, found)
        for fit in _in_position(position, move, typed, sorted_parts, found):
            if fit.cost < IMPOSSIBLE:
                doubtful = fit.doubtful or slight
                yield replace(fit, before=tuple(done), cost=fit.cost + IMPLIED * len(done), doubtful=doubtful)


def _in_position(position: Position, move: Move, typed: Typed, found: Parts, cues: list[Cue]) -> Iterator[Fit]:
    """First with free text from the first unknown word on, and then with the words that come after such a text."""
    unknown = next(filter(found.is_unknown, range(len(typed.line))), len(typed.line))
    said = position.said(move)
    guesses = not typed.skims or (said.infers and not said.takes_counts)
    if said.bare and not (said.tells or found.runs or typed.text):  # with no cue needed, a guess has little to go on
        guesses &= unknown == len(typed.line) and not (typed.skims and said.terms)
    for limit in dict.fromkeys((len(typed.line) if said.each or typed.skims else unknown, len(typed.line))):
        ends = list(Filler(position, said, found, limit, guesses=guesses).fill(Filled(move.verb)))
        made = [Judge(position, move, typed, found, cues, filled).fit(trial.refusal) for filled, trial in ends]
        if kept := [fit for fit in made if fit]:
            yield from kept
            if any(fit.outcome for fit in kept):
                return
