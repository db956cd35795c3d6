"""A move that comes after the telling of it: "Joe shoots the guard and gets a rap"."""

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.fit import evidence, parts, talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.several_moves import AND
from rules.assist._loose.words import tokens

_UNSURE = english.DOUBTS | english.root_set("say claim think pretend dream")


def after_narration(position: Position, typed: str) -> Understood | None:
    """The last clause as the move, and the words before it as its text. With little to go by, it is only offered."""
    cuts = list(AND.finditer(typed.partition(":")[0].rstrip(". ")))
    if not cuts:
        return None
    told, rest, joint = typed[: cuts[-1].start()], typed[cuts[-1].end() :], cuts[-1][0]
    line = tokens(told, position.speech)
    named = position.mentions(line)
    if len(line) < 2 or any(token.number or token.root in _UNSURE or token.raw == "?" for token in line):
        return None
    if talk.is_only_intended(told, line, None, named) or talk.is_a_question(line, named):
        return None
    clauses = [rest]
    # In "Roy shoots the sentry and he dies", "he" may be either.
    carries_on = "and" in joint and rest.partition(" ")[0].lower() not in ("he", "she", "it", "they")
    if named and named[0].place[0] == 0 and not line[named[0].place[-1]].owns and carries_on:
        clauses.insert(0, f"{told[: line[named[0].place[-1]].end]} {rest}")
    for clause in clauses:
        if (found := one_move(position, clause)).meant:
            return None if _may_be_a_move(position, told) else _with_text(position, found, clause, told)
    return None


def _may_be_a_move(position: Position, told: str) -> bool:
    found, read = one_move(position, told), position.read(told)
    likely = (move for move in position.game.moves if move.verb in position.likely)
    if any(evidence.is_own_word(m, cue, read.line) for m in likely for cue in parts.cues(m, position.said(m), read)):
        return True
    cues = (parts.cues(move, position.said(move), read) for move in position.game.moves)
    telling = (sum(not read.line[at].is_filler for at in cue.place) for each in cues for cue in each)
    return bool(found.meant or found.question or found.is_clear) or any(words > 1 for words in telling)


def _with_text(position: Position, found: Understood, clause: str, told: str) -> Understood | None:
    assert found.meant
    *before, last = found.meant.outcomes
    said, reading = position.said(last.move), found.meant
    if last.order or (found.fit and found.fit.runs_on):
        return None
    has_room = not last.text and (said.befalls or said.takes_counts or not said.tells)
    for outcome in before:
        position = position.after(outcome)
    if has_room and (longer := position.attempt(f"{last.line}: {told}").outcome):
        reading = Reading((*before, longer), reading.implied, longer.line)
    read = position.read(clause)
    line, names = read.line, {at for mention in read.mentions for at in mention.place}
    telling = [at for at, token in enumerate(line) if at not in names and not token.is_filler]
    own = any(evidence.is_own_word(last.move, cue, line) for cue in parts.cues(last.move, said, read))
    sure = len(telling) > 1 or said.takes_counts or (said.befalls and own)
    return Understood(reading) if sure and not before else Understood(options=[reading])
