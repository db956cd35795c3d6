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
    start = typed.find(text)
    end = len(typed) if said.names else start + len(text)
    for piece in (typed[cut.end() :] for cut in AND.finditer(typed) if 0 < start < cut.start() < end):
        subject = subject_of(position, piece)
        if subject and ((said.befalls and said.each) or re.match(r"\S+['’]s is ", piece)):
            return True  # "and Sam by a mine", ", Sam's is Mary"
        moves = (each for each in position.game.moves if each.group == whole.move.group or piece.startswith("new "))
        verbs = {english.root(each.verb) for each in moves}
        opens = verbs & {token.root for token in tokens(piece, position.speech)[:3]}
        found = read_part(after, piece, [], subject_of(position, typed)) if piece else None
        if found and found.fit and found.fit.outcome and found.fit.lead and (opens or not found.fit.runs_on):
            return not restates(position, found.fit.outcome, [whole])
        if opens and ((alone := one_move(after, piece)).question or alone.is_clear):
            return True
    return False


def opens_with_another(position: Position, typed: str, whole: Reading) -> bool:
    """Whether words that a move passed over are a move too: "new session, Dev is away"."""
    opening = re.match(r"(?:new|next|start) (\w+),", typed, re.IGNORECASE)
    move = position.game.verbs.get(opening[1].lower()) if opening else None
    return bool(move) and move not in [each.move for each in whole.outcomes]


def with_a_description(position: Position, typed: str, named: Outcome) -> Reading | None:
    """What is said of a new character after his name: "Ben plays Roy Pike, a trapper"."""
    name = named.line.partition(": ")[2]
    told = re.search(rf"{re.escape(name)}(?:, (?!after|now)| (?=from ))(.+)", typed)
    is_the_player = told and any(each.as_player for each in position.read(told[1]).mentions)
    line = f"{position.game.guide._describes} {quote(name)}: {told[1]}" if told and not is_the_player else ""
    described = position.after(named).attempt(line).outcome if line else None
    return Reading((named, described)) if described else None
