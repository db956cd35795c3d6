"""A line's tokens parted into clauses, by its punctuation and its joining words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.assist._loose.words import Token

_JOINS = frozenset(("and", "but", "so", "then", "yet", "who"))
_REASONS = frozenset(("since", "because", "though", "although", "while", "which", "whereupon", "before", "until"))
_ONLY_AFTER_A_COMMA = frozenset(("as", "after", "with", "when", "much", "just", "now"))
_PARTING = re.compile(r"[,;.!()\[\]=>→—–]|\s[-/]\s")
_IN_A_LIST = re.compile(r"[\s,/-]*")


class Clause(NamedTuple):
    place: range
    is_aside: bool  # it gives a reason or a circumstance: "since it was late"


def clauses(line: Sequence[Token]) -> list[Clause]:
    starts = [at for at in range(len(line)) if not at or _starts_one(line, at)]
    ends = [*starts[1:], len(line)]
    return [Clause(range(start, end), _is_aside(line, start, end)) for start, end in zip(starts, ends, strict=False)]


def _starts_one(line: Sequence[Token], at: int) -> bool:
    """Commas and "and" also stand between dice."""
    token, word = line[at], line[at].raw.lower()
    following = line[at + 1] if word in ("and", "then") and at + 1 < len(line) else token
    before = line[at - 2] if at > 1 and line[at - 1].raw.lower() in ("and", "then") else line[at - 1]
    if _is_a_face(before) and _is_a_face(following) and _IN_A_LIST.fullmatch(token.gap):
        return False
    if line[at - 1].raw.lower() in _JOINS and not token.gap:
        return False
    return bool(_PARTING.search(token.gap)) or word in _JOINS or word in _REASONS


def _is_a_face(token: Token) -> bool:
    return bool(token.card) or token.number[:1].isdigit()


def _is_aside(line: Sequence[Token], start: int, end: int) -> bool:
    word = line[start].raw.lower()
    if not start:
        return word in _REASONS | _ONLY_AFTER_A_COMMA - {"just", "now"} and end < len(line) and "," in line[end].gap
    return word in _REASONS or (word in _ONLY_AFTER_A_COMMA and "," in line[start].gap)
