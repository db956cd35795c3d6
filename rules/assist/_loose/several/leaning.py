"""What a later part takes from an earlier one, such as its subject or its verb: "Bruno gets a rap and a tail"."""

import re

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.fit import parts
from rules.assist._loose.readings import Understood
from rules.assist._loose.words import Token, tokens

_ENDING = english.root_set("end finish close wrap stop")
_VERBS = {"+{}": "add", "-{}": "subtract"}
_A_VERB = re.compile(r"\s*(?!(?:his|is|was|as|has|charges)\b)(?:[a-z]+(?:s|ed)|gave|got|took|paid)\b")


def ways(position: Position, piece: str, leads: list[str], subject: str) -> list[str]:
    """The lines that a part may stand for, the likeliest first."""
    led = [f"{lead} {piece}" for lead in leads]
    if leads and _lacks_its_verb(position, piece, leads[0]):
        return led
    if has_its_own_verb(position, piece):
        return [piece, *(each for each, lead in zip(led, leads, strict=True) if not position.read(lead).mentions)]
    if subject and opens_with_a_verb(position, piece):
        return [f"{subject} {piece}", *([] if position.read(piece).mentions else [piece])]
    return [piece, *led]


def leads_of(position: Position, piece: str, found: Understood, rest: str) -> list[str]:
    line = tokens(piece, position.speech)
    named = position.mentions(line)
    if line and line[0].root in _ENDING and len(tokens(rest, position.speech)) == 1:
        return [line[0].raw]
    if found.meant and found.meant.outcomes[-1].move.verb == "set" and position.read(rest).mentions:
        return _shared_by_another(position, line, rest)
    subject = [piece[line[m.place[0]].start : line[m.place[-1]].end] for m in named[:1]]
    lead = [found.fit.lead] if found.fit and found.fit.lead else []
    if len(named) > 1 and found.fit and position.said(found.fit.move).counts:  # "Ice gives Joe a berry and a rap"
        return [piece[: line[named[-1].place[-1]].end]] if named[-1].place[-1] + 1 < len(line) else []
    if found.fit and named and (marks := dict(position.said(found.fit.move).marks)) and "-{}" in marks:
        said = parts.terms(marks, line)  # "Roy gains horror 2 and hubris 1"
        if said and named[0].place[0] < said[0].place[0] and not parts.terms(marks, tokens(rest, position.speech)):
            lead.append(piece[: line[said[0].place[-1]].end])
    verb = [found.meant.outcomes[-1].move.verb] if found.meant and not (found.fit or found.by_shape) else []
    return list(dict.fromkeys([*lead, *subject, *verb]))


def subject_of(position: Position, piece: str) -> str:
    """The name that opens it."""
    read = position.read(piece)
    ends = [read.line[each.place[-1]].end for each in read.mentions[:1] if not each.place[0]]
    return piece[: ends[0]] if ends else ""


def has_its_own_verb(position: Position, piece: str) -> bool:
    subject = subject_of(position, piece)
    return bool(subject) and opens_with_a_verb(position, piece.removeprefix(subject))


def opens_with_a_verb(position: Position, piece: str) -> bool:
    found = _A_VERB.match(piece)
    return bool(found) and not parts.terms(position.speech.moves["set"].terms, tokens(piece, position.speech)[:1])


def _lacks_its_verb(position: Position, piece: str, lead: str) -> bool:
    """Whether it would mean something else alone: "end the story and the session", "Joe gains 1 rap and Ice 2"."""
    line, counts = tokens(piece, position.speech), position.speech.moves["set"].terms
    if len(line) == 1:
        return english.root(lead) in _ENDING and line[0].root not in _ENDING
    said = {at for each in position.mentions(line) for at in each.place}
    said |= {at for term in parts.terms(counts, line) for at in term.place}
    return lead in _VERBS.values() and all(token.number.isdigit() for at, token in enumerate(line) if at not in said)


def _shared_by_another(position: Position, line: list[Token], rest: str) -> list[str]:
    """Of a count set by hand: whether it goes up or down, and what it counts."""
    said = position.speech.moves["set"]
    counts = [line[each.place[0]].raw for each in parts.terms(said.terms, line)[:1]]
    verbs = [_VERBS[each.word] for each in parts.terms(said.marks, line)[:1] if each.word in _VERBS]
    if not verbs or parts.terms(said.marks, tokens(rest, position.speech)):
        return counts
    return [*verbs, " ".join(verbs + counts)]
