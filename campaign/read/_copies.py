"""Whether one text repeats the words of another."""

import re
from functools import lru_cache
from typing import NamedTuple

from rules.base.text import fold

Run = tuple[str, ...]

_IN_A_ROW = 3  # telling words that two texts are unlikely to share by chance
_LONG = 8  # letters
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_]+")  # Chinese and Japanese have no spaces
_STARTS_A_SENTENCE = re.compile(r"(?:^|[.!?…:¶\n#>-])[\W_]*$")
_COMMON = frozenset(
    re.findall(
        r"\w+",
        """a about after afterwards again all an and any anything are as at be been before but by could d did do
        everyone everything for from had has have he her him his i if in into is it its ll m me my no not of on one or
        our out re s she so somebody something t than that the their them then there they this to together up us ve was
        we were what when which who will with would you your""",
    )
)


class Words(NamedTuple):
    """A text's telling words, without case, accents or marks."""

    order: Run
    each: frozenset[str]
    runs: frozenset[Run]
    names: frozenset[str]  # those that look like a name or a code


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    found = [(word, each) for each in _WORD.finditer(text) if (word := fold(each[0])) not in _COMMON]
    order = tuple(word for word, _ in found)
    names = frozenset(word for word, each in found if _is_like_a_name(each))
    return Words(order, frozenset(order), _runs(order, _IN_A_ROW), names)


def shared(copy: Words, original: Words, *, near: bool, single: bool) -> set[Run]:
    """The runs of words in both. `single` adds names, and `near`, for texts of one session, less sure signs."""
    found = set(copy.runs & original.runs)
    if 0 < len(original.order) < _IN_A_ROW and (near or len(original.order) > 1):
        found |= {original.order} & _runs(copy.order, len(original.order))
    if single:
        names = copy.names | original.names
        found |= {(word,) for word in copy.each & original.each if word in names or (near and len(word) >= _LONG)}
    return found


def holds(words: Words, run: Run) -> bool:
    return words.each.issuperset(run) and run in _runs(words.order, len(run))


def blanked(text: str, words: frozenset[str]) -> str:
    return _WORD.sub(lambda found: "▒" * len(found[0]) if fold(found[0]) in words else found[0], text)


def _runs(order: Run, length: int) -> frozenset[Run]:
    return frozenset(order[at : at + length] for at in range(len(order) - length + 1))


def _is_like_a_name(found: re.Match[str]) -> bool:
    word = found[0]
    if len(word) < 3 or word.islower():
        return len(word) >= 3 and not word.isalpha()
    before = found.string[max(found.start() - 8, 0) : found.start()]
    return not word.istitle() or not word.isalpha() or not _STARTS_A_SENTENCE.search(before)
