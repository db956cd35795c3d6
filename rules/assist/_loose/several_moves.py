"""A line that holds several moves, or one move for each of several people."""

import re

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.first_person import as_the_gm
from rules.assist._loose.fit import parts, talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.words import Token, tokens
from rules.base.text import stem
from rules.engine.decide import Outcome
from rules.model.events import Counted
from rules.parse.tokens import split

_MOST_PARTS = 8
THEN = re.compile(r"\s*;\s*(?:(?:and )?then\b)?\s*|,?\s+(?:and )?then\b,?\s*", re.IGNORECASE)
_BY_A_SIGN = r"(?<=[^\W\d]) (?=[-+]\d+ [^\W\d])|(?<=[-+]\d) (?=[^\W\d]+ [-+]\d)"  # "+1 bulge -1 rap"
AND = re.compile(
    rf"\s*;\s*|[,.]?\s+(?:and then|then|and|so|but)\b\s*|,\s*|\.\s+|\s+[/|]\s+|{_BY_A_SIGN}", re.IGNORECASE
)
APART = re.compile(r";\s*|(?:(?<=\.)|,)\s+(?=\w+:)")
_ENDING = english.root_set("end finish close wrap stop")
_VERBS = {"+{}": "add", "-{}": "subtract"}
_LABEL = re.compile(r"(?:[\w'’]+ ){0,2}\w+:")
_EVERYONE = re.compile(
    r"^(?:everyone|everybody)(?: (?:but|except) (?P<but>\S+))?(?= (?:gets?|gains?|takes?|loses?|[-+]\d))", re.I
)
_A_VERB = re.compile(r"\s*(?!(?:his|is|was|as|has|charges)\b)(?:[a-z]+(?:s|ed)|gave|got|took|paid)\b")
_NAME_LIST = re.compile(r"[^\W\d]+(?:(?:\s*,\s*(?:and\s+)?|\s+(?:and|&)\s+)[^\W\d]+)+", re.IGNORECASE)
_SPACED_LIST = re.compile(r"(?:[^\W\d]+ ){2,}(?:and|&) [^\W\d]+(?= (?:are|were|all)\b)", re.IGNORECASE)


def in_parts(position: Position, typed: str, separator: re.Pattern[str]) -> Understood | None:
    """Several moves. Each takes as many of the pieces as it can, and each must be certain."""
    cuts = [(found.start(), found.end()) for found in separator.finditer(typed)]
    if ":" in typed and ";" not in typed and separator is not APART:
        cuts = [cut for cut in cuts if cut[0] < typed.index(":") or _LABEL.match(typed, cut[1])]
    if not 0 < len(cuts) <= 2 * _MOST_PARTS:
        return None
    outcomes: list[Outcome] = []
    implied: set[int] = set()
    start, lead, subject, count = 0, list[str](), "", 0
    while start < len(typed):
        ends = [cut for cut in [*cuts, (len(typed), len(typed))] if cut[0] > start and (start or cut[0] < len(typed))]
        tries = ((end, _part(position, typed[start : end[0]], lead, subject)) for end in _in_order(ends, separator))
        end, found = next(((end, found) for end, found in tries if found), (None, None))
        if not end or not found or not found.meant or (count := count + 1) > _MOST_PARTS:
            return None
        piece = typed[start : end[0]]
        if not lead or _has_its_own_verb(position, piece):
            lead = _leads(position, piece, found, typed[end[1] :])
            subject = _subject(position, piece.rpartition(", ")[2]) or _subject(position, piece)
        for at, outcome in enumerate(found.meant.outcomes):
            if separator is AND and end[1] < len(typed) and talk.lacks_its_dice(outcome):
                return None
            if outcome.order and (end[1] < len(typed) or (outcomes and separator is AND)):
                return None
            if separator is AND and outcomes and _is_out_of_place(position, outcome, outcomes[-1], piece):
                return None
            if not _restates(position, outcome, outcomes):
                implied |= {len(outcomes)} if at in found.meant.implied else set()
                outcomes.append(outcome)
                position = position.after(outcome)
        start = end[1]
    return Understood(Reading(tuple(outcomes), frozenset(implied)))


def hides_a_part(position: Position, typed: str, whole: Outcome) -> bool:
    """Whether the text that a move took goes on to a second move: "cited for holding the door, and goes home"."""
    text, said, after = whole.text or whole.line.partition(": ")[2], position.said(whole.move), position.after(whole)
    start = typed.find(text)
    end = len(typed) if said.names else start + len(text)
    for piece in (typed[cut.end() :] for cut in AND.finditer(typed) if 0 < start < cut.start() < end):
        if said.befalls and said.each and _subject(position, piece):
            return True  # "and Sam by a mine"
        moves = (each for each in position.game.moves if each.group == whole.move.group or piece.startswith("new "))
        verbs = {english.root(each.verb) for each in moves}
        opens = verbs & {token.root for token in tokens(piece, position.speech)[:3]}
        found = _part(after, piece, [], _subject(position, typed)) if piece else None
        if found and found.fit and found.fit.outcome and found.fit.lead and (opens or not found.fit.runs_on):
            return not _restates(position, found.fit.outcome, [whole])
        if opens and ((alone := one_move(after, piece)).question or alone.is_clear):
            return True
    return False


def may_part(outcome: Outcome) -> bool:
    """A note's semicolons are its own."""
    return not (outcome.move._is_note or outcome.move._amends)


def _in_order(ends: list[tuple[int, int]], separator: re.Pattern[str]) -> list[tuple[int, int]]:
    """Commas also stand between dice, so there the longest piece is tried first."""
    return ends[::-1] if separator is AND else ends


def _part(position: Position, piece: str, leads: list[str], subject: str) -> Understood | None:
    """A later part may lean on the first one's subject or verb: "Bruno gets a rap and a tail"."""
    led = [f"{lead} {piece}" for lead in leads]
    ways = [piece, *led]
    if leads and _lacks_its_verb(position, piece, leads[0]):
        ways = led
    elif _has_its_own_verb(position, piece):
        ways = [piece, *(each for each, lead in zip(led, leads, strict=True) if not position.read(lead).mentions)]
    elif subject and _opens_with_a_verb(position, piece):
        ways = [f"{subject} {piece}", *([] if position.read(piece).mentions else [piece])]
    for typed in ways:
        words = split(typed).words
        strict = position.attempt(typed).outcome if words and stem(words[0].raw) in position.game.verbs else None
        if strict and strict.move.verb == "end" and len(words) == 1:
            return None
        found = Understood(Reading((strict,))) if strict else one_move(position, typed)
        own = as_the_gm(position, typed, found)
        found = own or found
        text = found.fit.line.partition(":")[2] if found.fit and found.fit.runs_on else ""
        swallows = text and (typed != piece or AND.search(text) or (leads and re.search(r" \d+$", text)))
        has_no_name = leads and not position.read(piece).mentions and not own
        goes_on = has_no_name and found.fit and "CARDS" in found.fit.move.form  # they are more of the last hand
        goes_on = goes_on or (
            has_no_name
            and not _opens_with_a_verb(position, piece)
            and found.fit
            and position.said(found.fit.move).befalls
        )
        if has_no_name and typed == piece and found.fit and position.said(found.fit.move).in_turn:
            goes_on = goes_on or not found.fit.has_dice  # "Roy gains a Hubris, loses a Valour" is no Go of the next man
        if found.meant and not (swallows or goes_on):
            return found
    return None


def _subject(position: Position, piece: str) -> str:
    """The name that opens it."""
    read = position.read(piece)
    ends = [read.line[each.place[-1]].end for each in read.mentions[:1] if not each.place[0]]
    return piece[: ends[0]] if ends else ""


def _has_its_own_verb(position: Position, piece: str) -> bool:
    subject = _subject(position, piece)
    return bool(subject) and _opens_with_a_verb(position, piece.removeprefix(subject))


def _opens_with_a_verb(position: Position, piece: str) -> bool:
    found = _A_VERB.match(piece)
    return bool(found) and not parts.terms(position.speech.moves["set"].terms, tokens(piece, position.speech)[:1])


def _is_out_of_place(position: Position, outcome: Outcome, before: Outcome, piece: str) -> bool:
    """Whether a part only goes on about the last one: "…5 v 6, Foe wins" is not the conflict's end."""
    said = position.said(outcome.move)
    is_same = outcome.line.partition(":")[0] == before.line.partition(":")[0] and not said.tells
    if is_same and not (said.takes_counts or any(event.throws() for event in outcome.events)):
        return True
    if outcome.move.verb == "rule":
        return outcome.line.split()[-1] != before.line.split()[-1] and not re.search(r"\bo(?:n|ff)\b", piece)
    is_a_result = "won" in said.terms and not said.in_turn and not re.search(f"{outcome.move.verb}|goal", piece, re.I)
    return is_a_result and before.move is not outcome.move and "won" in position.said(before.move).terms


def _lacks_its_verb(position: Position, piece: str, lead: str) -> bool:
    """Whether it would mean something else alone: "end the story and the session", "Joe gains 1 rap and Ice 2"."""
    line, counts = tokens(piece, position.speech), position.speech.moves["set"].terms
    if len(line) == 1:
        return english.root(lead) in _ENDING and line[0].root not in _ENDING
    said = {at for each in position.mentions(line) for at in each.place}
    said |= {at for term in parts.terms(counts, line) for at in term.place}
    return lead in _VERBS.values() and all(token.number.isdigit() for at, token in enumerate(line) if at not in said)


def _leads(position: Position, piece: str, found: Understood, rest: str) -> list[str]:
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


def _shared_by_another(position: Position, line: list[Token], rest: str) -> list[str]:
    """Of a count set by hand: whether it goes up or down, and what it counts."""
    said = position.speech.moves["set"]
    counts = [line[each.place[0]].raw for each in parts.terms(said.terms, line)[:1]]
    verbs = [_VERBS[each.word] for each in parts.terms(said.marks, line)[:1] if each.word in _VERBS]
    if not verbs or parts.terms(said.marks, tokens(rest, position.speech)):
        return counts
    return [*verbs, " ".join(verbs + counts)]


def _restates(position: Position, outcome: Outcome, earlier: list[Outcome]) -> bool:
    """Whether a count set by hand is only what the line before has just done: "calling 2, so he gets a rap"."""
    moved = [
        (e.count, e.by > 0)
        for each in earlier
        if each.move is not outcome.move
        for e in each.events
        if isinstance(e, Counted)
    ]
    own = [(event.count, event.by > 0) for event in outcome.events if isinstance(event, Counted)]
    return "-{}" in position.said(outcome.move).marks and bool(earlier) and all(each in moved for each in own[:1])


def _everyone(position: Position, but: str) -> str:
    """The players who are here and have a character, less the boss or the Foe."""
    left_out = {each.person for each in position.read(but).mentions}
    if but and not left_out:
        return ""
    left_out |= {who for role, who in position.roles.items() if role != position.speech.first}
    seats = (seat for seat in position.state.seats if seat.character and not seat.away and seat.person not in left_out)
    return " and ".join(position.state.called(seat.character).split()[0] for seat in seats)


def for_each(position: Position, typed: str) -> Understood | None:
    """One move for each name in a list: "Ben and Cleo are away"."""
    if (everyone := _EVERYONE.match(typed)) and parts.terms(
        position.speech.moves["set"].terms, position.read(typed).line
    ):
        typed = _everyone(position, everyone["but"] or "") + typed[everyone.end() :]
    spaced = re.fullmatch(r"(\w+s:? )(\w+(?: \w+){2,})", typed)
    head = typed if re.match(r"\w+:", typed) else typed.partition(":")[0]
    listed = _SPACED_LIST.match(head) or _NAME_LIST.search(head)
    if not (listed or spaced):
        return None
    start, end = listed.span() if listed else spaced.span(2) if spaced else (0, 0)
    names = re.split(r"\W+(?:and\W+)?", typed[start:end])[: _MOST_PARTS + 1]
    if any(name.islower() and english.root(name) in english.FILLERS for name in names):
        return None
    outcomes: list[Outcome] = []
    rest = re.sub(r"(?i)^ (?:both|each|all)\b", "", re.sub(r"(?i) (?:each|apiece)\W*$", "", typed[end:]))
    for name in names:
        found = one_move(position, typed[:start] + name + rest)
        if not found.meant or not found.fit or found.fit.runs_on or not position.said(found.fit.move).each:
            return None
        outcomes += found.meant.outcomes
        position = position.after(outcomes[-1])
    return Understood(Reading(tuple(outcomes)))
