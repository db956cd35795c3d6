"""Near misses: a word that the game doesn't know, and that is one slip from a word that it does."""

import re
from collections.abc import Iterator, Sequence

from rules.assist._loose import english, vocabulary
from rules.assist._loose.context import Position
from rules.assist._loose.words import Token
from rules.base.text import key


def mended(position: Position, source: str, line: Sequence[Token]) -> Iterator[tuple[str, bool]]:
    """The line with its first typo put right, then its second too, and whether none could be another real word."""
    from rapidfuzz import distance, process

    names = {key(word): word for each in position.names.values() for name in each for word in name.split()}
    known, sure, shift = [*names, *vocabulary.words_of(position.game), "the", "and", "with"], True, 0
    unknown = [
        token
        for token in line
        if token.raw.isalpha() and len(token.raw) > 2 and not token.number and not token.card
        if token.root not in vocabulary.roots_of(position.game) and key(token.raw) not in names
    ]
    for token in unknown[:2]:
        word = key(token.raw)
        forms = [form for each in known if each[0] == word[0] for form in (each, each + "s")]
        most = 1 if len(word) < 8 else 2
        near = process.extract(word, forms, scorer=distance.OSA.distance, score_cutoff=most, limit=None)
        close = min(near, key=lambda each: (each[1], not _is_slip(word, each[0])), default=None)
        begun = {english.root(each): each for each in known if each.startswith(word)}
        meant = close[0] if close and (len(word) > 3 or _is_slip(word, close[0])) else ""
        meant = meant or (next(iter(begun.values())) if len(begun) == 1 else "")
        if meant and (english.root(meant) not in english.FILLERS or _is_slip(word, meant)):
            sure &= len(word) > 5 or meant in names or _is_slip(word, meant)
            start, right = token.start + shift, names.get(meant, meant)
            source, shift = source[:start] + right + source[start + len(token.raw) :], len(right) - len(token.raw)
            yield source, sure


def _is_slip(word: str, meant: str) -> bool:
    """Letters swapped, doubled or left single, which seldom makes another word."""
    return sorted(word) == sorted(meant) or re.sub(r"(.)\1", r"\1", word) == re.sub(r"(.)\1", r"\1", meant)
