"""Parting a line at `;`, "then", "and" or a comma, where every part is plainly a move."""

import re

from rules.assist._loose.context import Position
from rules.assist._loose.first_person import as_the_gm
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.several import leaning
from rules.assist._loose.several.leaning import has_its_own_verb, leads_of, opens_with_a_verb, subject_of
from rules.assist._loose.several.lists import EVERYONE, MOST_PARTS, for_each
from rules.base.text import stem
from rules.engine.decide import Outcome
from rules.model.events import Counted
from rules.parse.tokens import split

THEN = re.compile(r"\s*;\s*(?:(?:and )?then\b)?\s*|,?\s+(?:and )?then\b,?\s*", re.IGNORECASE)
_BY_A_SIGN = r"(?<=[^\W\d]) (?=[-+]\d+ [^\W\d])|(?<=[-+]\d) (?=[^\W\d]+ [-+]\d)"  # "+1 bulge -1 rap"
AND = re.compile(
    rf"\s*;\s*|[,.]?\s+(?:and then|then|and|so|but)\b\s*|,\s*|\.\s+|\s+[/|]\s+|{_BY_A_SIGN}", re.IGNORECASE
)
APART = re.compile(r";\s*|(?:(?<=\.)|,)\s+(?=\w+:)")
_LABEL = re.compile(r"(?:[\w'’]+ ){0,2}\w+:")


def in_parts(position: Position, typed: str, separator: re.Pattern[str]) -> Understood | None:
    """Several moves. Each takes as many of the pieces as it can, and each must be certain."""
    cuts = [(found.start(), found.end()) for found in separator.finditer(typed)]
    if ":" in typed and ";" not in typed and separator is not APART:
        cuts = [cut for cut in cuts if cut[0] < typed.index(":") or _LABEL.match(typed, cut[1])]
    if not 0 < len(cuts) <= 2 * MOST_PARTS:
        return None
    outcomes: list[Outcome] = []
    implied, before = set[int](), position
    start, lead, subject, count = 0, list[str](), "", 0
    while start < len(typed):
        ends = [cut for cut in [*cuts, (len(typed), len(typed))] if cut[0] > start and (start or cut[0] < len(typed))]
        tries = ((end, read_part(position, typed[start : end[0]], lead, subject)) for end in _in_order(ends, separator))
        end, found = next(((end, found) for end, found in tries if found), (None, None))
        if not end or not found or not found.meant or (count := count + 1) > MOST_PARTS:
            return None
        piece = typed[start : end[0]]
        if not lead or has_its_own_verb(position, piece):
            lead = leads_of(position, piece, found, typed[end[1] :])
            subject = subject_of(position, piece.rpartition(", ")[2]) or subject_of(position, piece)
        for at, outcome in enumerate(found.meant.outcomes):
            if separator is AND and end[1] < len(typed) and talk.lacks_its_dice(outcome):
                return None
            if outcome.order and (end[1] < len(typed) or (outcomes and separator is AND)):
                return None
            if separator is AND and outcomes and _is_out_of_place(position, outcome, outcomes[-1], piece):
                return None
            if outcomes and (joined := _as_one_roll(position, before, outcomes[-1], outcome)):
                outcomes[-1], position = joined, before.after(joined)
            elif not restates(position, outcome, outcomes):
                implied |= {len(outcomes)} if at in found.meant.implied else set()
                outcomes.append(outcome)
                before, position = position, position.after(outcome)
        start = end[1]
    return Understood(Reading(tuple(outcomes), frozenset(implied)))


def may_part(outcome: Outcome) -> bool:
    """A note's semicolons are its own."""
    return not (outcome.move._is_note or outcome.move._amends)


def _in_order(ends: list[tuple[int, int]], separator: re.Pattern[str]) -> list[tuple[int, int]]:
    """Commas also stand between dice, so there the longest piece is tried first."""
    return ends[::-1] if separator is AND else ends


def read_part(position: Position, piece: str, leads: list[str], subject: str) -> Understood | None:
    for typed in leaning.ways(position, piece, leads, subject):
        words = split(typed).words
        strict = position.attempt(typed).outcome if words and stem(words[0].raw) in position.game.verbs else None
        if strict and strict.move.verb == "end" and len(words) == 1:
            return None
        found = Understood(Reading((strict,))) if strict else one_move(position, typed)
        found = found if found.meant or not EVERYONE.match(typed) else for_each(position, typed) or found
        own = as_the_gm(position, typed, found)
        found = own or found
        text = found.fit.line.partition(":")[2] if found.fit and found.fit.runs_on else ""
        swallows = text and (typed != piece or AND.search(text) or (leads and re.search(r" \d+$", text)))
        has_no_name = leads and not position.read(piece).mentions and not own
        goes_on = has_no_name and found.fit and "CARDS" in found.fit.move.form  # they are more of the last hand
        goes_on = goes_on or (
            has_no_name
            and not opens_with_a_verb(position, piece)
            and found.fit
            and position.said(found.fit.move).befalls
        )
        if has_no_name and typed == piece and found.fit and position.said(found.fit.move).in_turn:
            goes_on = goes_on or not found.fit.has_dice  # "Roy gains a Hubris, loses a Valour" is no Go of the next man
        if found.meant and not (swallows or goes_on):
            return found
    return None


def _as_one_roll(position: Position, before: Position, begun: Outcome, more: Outcome) -> Outcome | None:
    """Dice that go on with a run join its line, so that any of them can be mended as a slip in the last line."""
    if begun.move.verb not in position.said(more.move).otherwise or more.text:
        return None
    head, colon, text = begun.line.partition(":")
    return before.attempt(f"{head} {more.line.partition(' ')[2]}{colon}{text}").outcome


def _is_out_of_place(position: Position, outcome: Outcome, before: Outcome, piece: str) -> bool:
    """Whether a part only goes on about the last one: "…5 v 6, Foe wins" is not the conflict's end."""
    said = position.said(outcome.move)
    is_same = outcome.line.partition(":")[0] == before.line.partition(":")[0] and not said.tells
    if is_same and not (said.takes_counts or any(event.throws() for event in outcome.events)):
        return True
    if position.said(before.move).counts and outcome.move.verb == "set" and " +" in outcome.line:
        return not position.read(piece).mentions  # "Ice gives Bruno a bulge and gets a berry" may be a trade
    if outcome.move.verb == "rule":
        return outcome.line.split()[-1] != before.line.split()[-1] and not re.search(r"\bo(?:n|ff)\b", piece)
    is_a_result = "won" in said.terms and not said.in_turn and not re.search(f"{outcome.move.verb}|goal", piece, re.I)
    return is_a_result and before.move is not outcome.move and "won" in position.said(before.move).terms


def restates(position: Position, outcome: Outcome, earlier: list[Outcome]) -> bool:
    """Whether a count set by hand is only what the line before has just done: "calling 2, so he gets a rap"."""
    moved = [
        (e.count, e.by > 0)
        for each in earlier
        if each.move is not outcome.move
        for e in each.events
        if isinstance(e, Counted)
    ]
    if any(position.said(each.move).earns in outcome.line.split() for each in earlier[-1:]):
        return outcome.move.verb == "set"
    own = [(event.count, event.by > 0) for event in outcome.events if isinstance(event, Counted)]
    return "-{}" in position.said(outcome.move).marks and bool(earlier) and all(each in moved for each in own[:1])
