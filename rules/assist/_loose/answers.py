"""A sentence as the text that the table is being asked for. It may as well be a note, so it is only offered."""

import re

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood
from rules.engine._speech import Said


def with_the_answer(position: Position, typed: str, found: Understood) -> Understood:
    asked = position.game.verbs.get(position.awaited)
    is_settled = found.meant or found.is_clear or found.start or found.overruled
    if asked and not is_settled and (begun := _begun_by_a_name(position, typed)):
        return found._replace(start=f"{begun} ")
    if is_settled or not asked or not _may_answer(position.said(asked), typed):
        return found
    if found.question and not all(_is_only_a_guess(each, typed) for each in found.options):
        return found
    for step in (step for step in position.steps if position.game.move_of(step.line) is asked):
        if outcome := position.attempt(f"{step.line.rstrip(':')}: {typed}").outcome:
            others = [] if found.question else [each for each in found.options if each.label != outcome.line]
            return Understood(options=[*others[:2], Reading((outcome,), label=outcome.line)])
    return found


def _begun_by_a_name(position: Position, typed: str) -> str:
    """The awaited line, if all that is typed is the name of someone whom it is waiting for."""
    read = position.read(typed)
    if [len(each.place) for each in read.mentions] != [len(read.line)]:
        return ""
    steps = (step.line for step in position.steps if step.line.partition(" ")[0] == position.awaited)
    named = (
        line for line in steps if [each.person for each in position.read(line).mentions] == [read.mentions[0].person]
    )
    return next((line for line in named if not position.attempt(line).outcome), "")


def _is_only_a_guess(option: Reading, typed: str) -> bool:
    """Whether it makes a text of the line, for a move that the line doesn't name."""
    last = option.outcomes[-1] if option.outcomes else None
    return bool(last and last.text and last.move.verb not in typed.lower().split()[:3])


def _may_answer(said: Said, typed: str) -> bool:
    words = typed.split()
    if not said.tells or said.terms or re.search(r"[\d:!?]", typed.rstrip("!")):
        return False
    return 1 < len(words) < 4 and all(word[0].isupper() for word in words) if said.names else len(words) > 2
