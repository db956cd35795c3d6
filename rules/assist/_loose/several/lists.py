"""One move for each of several people."""

import re

from rules.assist._loose import english, vocabulary
from rules.assist._loose.context import Position
from rules.assist._loose.fit import parts
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.engine.decide import Outcome

MOST_PARTS = 8
EVERYONE = re.compile(
    r"^(?:everyone|everybody)(?: (?:but|except) (?P<but>\S+))?(?= (?:gets?|gains?|takes?|loses?|[-+]\d))", re.I
)
_NAME_LIST = re.compile(r"[^\W\d]+(?:(?:\s*,\s*(?:and\s+)?|\s+(?:and|&)\s+)[^\W\d]+)+", re.IGNORECASE)
_SPACED_LIST = re.compile(r"(?:[^\W\d]+ ){2,}(?:and|&) [^\W\d]+(?= (?:are|were|all)\b)", re.IGNORECASE)


def for_each(position: Position, typed: str) -> Understood | None:
    """One move for each name in a list: "Ben and Cleo are away"."""
    everyone = EVERYONE.match(typed)
    if everyone and parts.terms(position.speech.moves["set"].terms, position.read(typed).line):
        typed = _everyone(position, everyone["but"] or "") + typed[everyone.end() :]
    spaced = re.fullmatch(r"(\w+s:? )(\w+(?: \w+){2,})", typed)
    head = typed if re.match(r"\w+:", typed) else typed.partition(":")[0]
    listed = _SPACED_LIST.match(head) or _NAME_LIST.search(head)
    if not (listed or spaced):
        return None
    start, end = listed.span() if listed else spaced.span(2) if spaced else (0, 0)
    names = re.split(r"\W+(?:and\W+)?", typed[start:end])[: MOST_PARTS + 1]
    words = [english.root(name) for name in names if name.islower() and not position.read(name).mentions]
    if not vocabulary.roots_of(position.game).isdisjoint(words):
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


def _everyone(position: Position, but: str) -> str:
    """The players who are here and have a character, less the boss or the Foe."""
    left_out = {each.person for each in position.read(but).mentions}
    if but and not left_out:
        return ""
    left_out |= {who for role, who in position.roles.items() if role != position.speech.first}
    seats = (seat for seat in position.state.seats if seat.character and not seat.away and seat.person not in left_out)
    return " and ".join(position.state.called(seat.character).split()[0] for seat in seats)
