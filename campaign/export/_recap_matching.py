"""Which paragraphs of an edited recap are the old ones, moved, reworded or new."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

_ALIKE = 0.6  # the share of their words that a paragraph and its rewording have in common


class Step(NamedTuple):
    """Some old paragraphs, and the new ones in their place, by their positions."""

    old: Sequence[int]
    new: Sequence[int]
    same: bool = False
    moved: bool = False


def steps(olds: Sequence[str], news: Sequence[str]) -> Iterator[Step]:
    """In the order of the new text."""
    olds, news = ([unicodedata.normalize("NFC", text) for text in texts] for texts in (olds, news))
    spans = SequenceMatcher(None, olds, news, autojunk=False).get_opcodes()
    spare = [at for tag, start, end, _, _ in spans if tag != "equal" for at in range(start, end)]
    moved: dict[int, int] = {}
    for new in (at for tag, _, _, start, end in spans if tag != "equal" for at in range(start, end)):
        if found := [old for old in spare if olds[old] == news[new]]:
            moved[new] = spare.pop(spare.index(found[0]))
    for tag, start, end, first, last in spans:
        if tag == "equal":
            yield from (Step([start + at], [first + at], same=True) for at in range(end - start))
            continue
        left = [at for at in range(start, end) if at in spare]
        for arrival in [*(at for at in range(first, last) if at in moved), last]:
            if first < arrival:
                yield from _reworded(olds, news, left, range(first, arrival))
                left = []
            if arrival < last:
                yield Step([moved[arrival]], [arrival], same=True, moved=True)
            first = arrival + 1


def _reworded(olds: Sequence[str], news: Sequence[str], old: Sequence[int], new: Sequence[int]) -> Iterator[Step]:
    """Pairs those that are alike. What lies between two pairs is one passage."""
    was, now = [_words(olds[at]) for at in old], [_words(news[at]) for at in new]
    done = start = 0
    for at, words in enumerate(now):
        scores = [2 * len(words & other) / (len(words) + len(other) or 1) for other in was[done:]]
        if at >= start and scores and max(scores) >= _ALIKE:
            pair, first, end = done + scores.index(max(scores)), at, at + 1
            while first > start and _is_part(now[first - 1], was[pair]):
                first -= 1
            while end < len(now) and _is_part(now[end], was[pair]):
                end += 1
            yield from (Step(old[done:pair], new[start:first]), Step([old[pair]], new[first:end]))
            done, start = pair + 1, end
    yield Step(old[done:], new[start:])


def _is_part(words: set[str], whole: set[str]) -> bool:
    """Whether a new paragraph was split off an old one."""
    return len(words & whole) > _ALIKE * len(words)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
