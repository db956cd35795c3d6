"""A line that reads as one move, and has a further one in its text or among the words that were passed over."""

import re

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading
from rules.assist._loose.several.leaning import subject_of
from rules.assist._loose.several.parting import AND, read_part, restates
from rules.assist._loose.words import tokens
from rules.engine.decide import Outcome
from rules.parse.tokens import quote


def hides_a_part(position: Position, typed: str, whole: Outcome) -> bool:
    """Whether the text that a move took goes on to a second move: "cited for holding the door, and goes home"."""
    text, said, after = whole.text or whole.line.partition(": ")[2], position.said(whole.move), position.after(whole)
    start = typed.find(text) if text else -1
    end = len(typed) if said.names else start + len(text)
    cuts = [cut for cut in AND.finditer(typed) if start > 0 and cut.end() < end]
    for piece in (
        typed[cut.end() : end] for at, cut in enumerate(cuts) if all(each.end() > start for each in cuts[at + 1 :])
    ):
        subject = subject_of(position, piece)
        if subject and ((said.befalls and said.each) or re.match(r"\S+['’]s is ", piece)):
            return True  # "and Sam by a mine", ", Sam's is Mary"
        is_named = _names_a_move(position, piece, whole)
        found = read_part(after, piece, [], subject_of(position, typed))
        if found and found.fit and found.fit.move is whole.move and not subject:
            continue
        if found and found.fit and found.fit.outcome and found.fit.lead and (is_named or not found.fit.runs_on):
            return not restates(position, found.fit.outcome, [whole])
        if is_named and ((alone := one_move(after, piece)).question or alone.is_clear or alone.start):
            return True
    return False


def _names_a_move(position: Position, piece: str, first: Outcome) -> bool:
    """By its own verb, among its first words. It is a move of play, or one of the same kind as the first."""
    others = (each for each in position.game.moves if each is not first.move)
    moves = (each for each in others if each.live or each.group == first.move.group or "new " in piece[:4])
    words = [token.raw for token in tokens(piece, position.speech)[:3]]
    return not {english.root(each.verb) for each in moves}.isdisjoint(map(english.root, [*words, "".join(words[:2])]))


def opens_with_another(position: Position, typed: str, whole: Reading) -> bool:
    """Whether words that a move passed over are a move too: "new session, Dev is away", "wrap up and end session"."""
    opening = re.match(r"(?:(?:new|next|start) (\w+)|(\w+) up)(?:,| and )", typed, re.IGNORECASE)
    move = position.game.verbs.get((opening[1] or opening[2]).lower()) if opening else None
    return bool(move) and move not in [each.move for each in whole.outcomes]


def with_a_description(position: Position, typed: str, named: Outcome) -> Reading | None:
    """What is said of a new character after his name: "Ben plays Roy Pike, a trapper"."""
    name = named.line.partition(": ")[2]
    told = re.search(rf"{re.escape(name)}(?:, (?!after|now)| (?=from ))(.+)", typed)
    is_the_player = told and any(each.as_player for each in position.read(told[1]).mentions)
    line = f"{position.game.guide._describes} {quote(name)}: {told[1]}" if told and not is_the_player else ""
    described = position.after(named).attempt(line).outcome if line else None
    return Reading((named, described)) if described else None
