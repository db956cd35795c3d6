"""A line's numbers as one move takes them: grouped into runs, with their signs, and each side's in its place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.words import Token
from rules.engine._speech import Said
from rules.model.state import Id


class Term(NamedTuple):
    word: str
    place: range


class Run(NamedTuple):
    """Numbers that stand together, such as one side's dice."""

    words: tuple[str, ...]
    place: tuple[int, ...]


def runs_of(
    position: Position, said: Said, line: Sequence[Token], named: list[Mention], marks: list[Term], keywords: list[Term]
) -> tuple[list[Run], list[Term]]:
    inside = {at for term in (*marks, *keywords) for at in term.place}
    numbers = {at: token.number for at, token in enumerate(line) if token.number and at not in inside}
    numbers |= {term.place[0]: term.word for term in keywords if term.word.lstrip("+").isdigit()}
    if said.counts:
        things = [term.place[0] for term in keywords]
        alone = things if len(things) > 1 else things if not numbers else []
        numbers |= {at: "1" for at in alone if at - 1 not in numbers}
    extras = []
    if (
        "-{}" in said.marks
        and named
        and named[0].place[0]
        and line[named[0].place[0] - 1].root in ("from", english.root("off"))
    ):
        marks = [Term("-{}", range(named[0].place[0] - 1, named[0].place[0])), *marks]
    for mark in sorted(marks, key=lambda mark: mark.word != "-{}"):
        if not numbers and mark.word in ("+{}", "-{}") and said.takes_counts:
            numbers[mark.place[0]] = "1"
        if (at := _nearest(numbers, mark)) is None or not numbers[at][0].isdigit():
            continue
        if mark.word in ("+{}", "-{}") and said.takes_counts and at and line[at - 1].root == "to" and line[at].number:
            continue  # "drops to 1"
        if " " in mark.word:
            extras.append(Term(mark.word.format(numbers.pop(at)), range(at, at + 1)))
        else:
            numbers[at] = mark.word.format(numbers[at])
    breaks = {mention.place[0] for mention in named} | {term.place[0] for term in keywords if said.counts}
    breaks |= {term.place[0] for term in keywords if term.word in said.extras}
    runs = list(_grouped(line, numbers, breaks))
    return (runs[::-1] if _come_reversed(position, line, named, runs) else runs), extras


def _nearest(numbers: dict[int, str], mark: Term) -> int | None:
    def distance(at: int) -> tuple[int, int]:
        return min(abs(at - end) for end in (mark.place[0], mark.place[-1])), -int(re.sub(r"\D", "", numbers[at]))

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


def _come_reversed(position: Position, line: Sequence[Token], named: list[Mention], runs: list[Run]) -> bool:
    """Whether two sides' dice were typed in the other order than the entry language has."""
    if len(runs) != 2:
        return False

    def owner(run: Run, since: int) -> Id:
        after = run.place[-1] + 1
        trailing = [each for each in named if each.place[0] == after + 1 and line[after].root == "for"]
        before = [each for each in named if since < each.place[0] < run.place[0]]
        owning = [each for each in before[-1:] if line[each.place[-1]].owns]
        people = {each.person for each in trailing or owning or before}
        return people.pop() if len(people) == 1 else 0

    one, other = owner(runs[0], -1), owner(runs[1], runs[0].place[-1])
    first, second = (position.roles.get(role, -1) for role in (position.speech.first, position.speech.second))
    if not one and other and other != second and position.speech.second:  # "Germans 6 6, Tom 4 2 1"
        return any(runs[0].place[-1] < each.place[0] < runs[1].place[0] for each in named)
    return one != other and (one == second or (other == first and bool(one)))
