"""Finding declared phrases on a line."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.assist._loose.words import Token, places, roots


class Term(NamedTuple):
    word: str
    place: range


@lru_cache(maxsize=512)
def _by_first_root(declared: tuple[tuple[str, str], ...]) -> dict[str, list[tuple[int, str, str]]]:
    """Each phrase with its place in the declaration, and its word."""
    phrases = [(word, phrase) for word, each in declared for phrase in each.split("|") if roots(phrase)]
    found: dict[str, list[tuple[int, str, str]]] = {}
    for at, (word, phrase) in enumerate(phrases):
        found.setdefault(roots(phrase)[0], []).append((at, word, phrase))
    return found


def terms(declared: Mapping[str, str], line: Sequence[Token]) -> list[Term]:
    """In the order typed. Where two overlap, the longer wins."""
    present = {word for token in line for word in (token.root, token.role)}
    phrases = _by_first_root(tuple(declared.items()))
    begun = sorted(each for first in present & phrases.keys() for each in phrases[first])
    found = [
        Term(word, place)
        for _, word, phrase in begun
        if present.issuperset(roots(phrase))
        for place in places(phrase, line)
    ]
    kept: list[Term] = []
    for term in sorted(found, key=lambda term: -len(term.place)):
        if not any(set(term.place) & set(other.place) for other in kept):
            kept.append(term)
    return sorted(kept, key=lambda term: term.place[0])
