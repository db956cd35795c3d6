"""A line's numbers as one move takes them: grouped into runs, with their signs."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Mention
from rules.assist._loose.fit.keywords import Term
from rules.assist._loose.words import Token
from rules.engine._speech import Said

_JOINS = ("and", "for", "when", "because", "after")


class Run(NamedTuple):
    """Numbers that stand together, such as one side's dice."""

    words: tuple[str, ...]
    place: tuple[int, ...]


def runs_of(
    said: Said, line: Sequence[Token], named: list[Mention], marks: list[Term], keywords: list[Term]
) -> list[Run]:
    inside = {at for term in (*marks, *keywords) for at in term.place}
    numbers = {at: token.number for at, token in enumerate(line) if token.number and at not in inside}
    numbers |= {term.place[0]: term.word for term in keywords if term.word.lstrip("+").isdigit()}
    if said.takes_counts and not numbers:
        numbers = dict.fromkeys(_both(line, keywords), "2")
    if said.counts:
        things = [term.place[0] for term in keywords]
        alone = things if len(things) > 1 else things if not numbers else []
        numbers |= {at: "1" for at in alone if at - 1 not in numbers}
    if "-{}" in said.marks and named and named[0].place[0] and line[named[0].place[0] - 1].root in english.FROM:
        marks = [Term("-{}", range(named[0].place[0] - 1, named[0].place[0])), *marks]
    if "+{}" in said.marks and said.takes_counts and not marks:
        marks = [Term("+{}", range(at, at + 1)) for at in _to_its_holder(line, named, keywords)]
    if said.takes_counts:
        marks = _in_its_clause(line, named, marks, keywords)
    for mark in sorted(marks, key=lambda mark: mark.word != "-{}"):
        if not numbers and mark.word in ("+{}", "-{}") and said.takes_counts:
            numbers[mark.place[0]] = "1"
        if (at := _nearest(line, numbers, mark)) is None or not numbers[at][0].isdigit():
            continue
        if mark.word in ("+{}", "-{}") and said.takes_counts and at and line[at - 1].root == "to" and line[at].number:
            continue  # "drops to 1"
        numbers[at] = mark.word.format(numbers[at])
    breaks = {mention.place[0] for mention in named} | {term.place[0] for term in keywords if said.counts}
    breaks |= {term.place[0] for term in keywords if term.word in said.extras}
    return list(_grouped(line, numbers, breaks))


def _both(line: Sequence[Token], things: list[Term]) -> Iterator[int]:
    """The "both" of "both his rap", as against that of "both get a rap" or "both rap and bulge"."""
    for at in (thing.place[0] - 1 for thing in things if len(things) == 1):
        at -= at > 0 and line[at].root == "of"
        if at > 0 and line[at].root == "both" and not line[things[0].place[0]].indefinite:
            yield at


def _in_its_clause(line: Sequence[Token], named: list[Mention], marks: list[Term], things: list[Term]) -> list[Term]:
    """Without the verbs of a later clause, if the count has its own: "Joe gets a berry; Ice trashes nothing"."""
    after = range(things[0].place.stop, len(line)) if things else range(0)
    starts = {each.place[0] for each in named}
    end = next((at for at in after if line[at].gap or at in starts or line[at].raw in _JOINS), len(line))
    return [mark for mark in marks if mark.place[0] < end] or marks


def _to_its_holder(line: Sequence[Token], named: list[Mention], keywords: list[Term]) -> Iterator[int]:
    """The "to" of "2 Red Dice to the Foe"."""
    holders = {each.place[0] for each in named} | {term.place[0] for term in keywords[1:]}
    for at in (term.place.stop for term in keywords[:1] if len(named) < 2):
        is_counted = line[keywords[0].place[0]].indefinite or any(token.number for token in line)
        ways = ("to", "for") if is_counted else ("to",)  # "wine for Ana, please"
        at += at < len(line) and line[at].root == "go"
        if at + 1 in holders and line[at].root in ways and not any(each.place[0] < at for each in named):
            yield at


def _nearest(line: Sequence[Token], numbers: dict[int, str], mark: Term) -> int | None:
    """One in the mark's own clause comes first: "5, plays a bulge and rolls 6"."""

    def distance(at: int) -> tuple[bool, int, int]:
        between = line[at + 1 : mark.place[0] + 1] if at < mark.place[0] else line[mark.place.stop : at + 1]
        is_apart = any(re.search("[,;.]", token.gap) or token.root == "then" for token in between)
        steps = min(abs(at - end) for end in (mark.place[0], mark.place[-1]))
        return is_apart, steps, -int(re.sub(r"\D", "", numbers[at]))

    return min(numbers, key=distance, default=None)


def _grouped(line: Sequence[Token], numbers: dict[int, str], breaks: set[int]) -> Iterator[Run]:
    order = sorted(numbers)
    spaced = any(not line[at].gap and at - 1 in numbers and not line[at].article for at in order)
    versus = any(token.raw.lower() in ("v", "vs") for token in line[min(order, default=0) : max(order, default=0)])
    run: list[int] = []
    for at in order:
        if run:
            between = range(run[-1] + 1, at)
            parted = any(each in breaks or line[each].root in english.VERSUS for each in between) or run[-1] in breaks
            gap = line[at].gap
            other = spaced and len(between) == 1 and line[at - 1].gap and line[at - 1].raw.istitle()  # ", Germans 6 6"
            if parted or (not versus and ("/" in gap or " -" in gap or (spaced and gap and not between) or other)):
                yield Run(tuple(numbers[each] for each in run), tuple(run))
                run = []
        run.append(at)
    if run:
        yield Run(tuple(numbers[each] for each in run), tuple(run))
