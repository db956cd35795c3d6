"""A line's numbers as one move takes them: grouped into runs, with their signs, and each side's in its place."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.fit.keywords import Term
from rules.assist._loose.words import Token
from rules.engine._speech import Said
from rules.model.state import Id


class Run(NamedTuple):
    """Numbers that stand together, such as one side's dice."""

    words: tuple[str, ...]
    place: tuple[int, ...]


def runs_of(
    position: Position, said: Said, line: Sequence[Token], named: list[Mention], marks: list[Term], keywords: list[Term]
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
    if (
        "-{}" in said.marks
        and named
        and named[0].place[0]
        and line[named[0].place[0] - 1].root in ("from", english.root("off"))
    ):
        marks = [Term("-{}", range(named[0].place[0] - 1, named[0].place[0])), *marks]
    if "+{}" in said.marks and said.takes_counts and not marks:
        marks = [Term("+{}", range(at, at + 1)) for at in _to_its_holder(line, named, keywords)]
    for mark in sorted(marks, key=lambda mark: mark.word != "-{}"):
        if not numbers and mark.word in ("+{}", "-{}") and said.takes_counts:
            numbers[mark.place[0]] = "1"
        if (at := _nearest(numbers, mark)) is None or not numbers[at][0].isdigit():
            continue
        if mark.word in ("+{}", "-{}") and said.takes_counts and at and line[at - 1].root == "to" and line[at].number:
            continue  # "drops to 1"
        numbers[at] = mark.word.format(numbers[at])
    breaks = {mention.place[0] for mention in named} | {term.place[0] for term in keywords if said.counts}
    breaks |= {term.place[0] for term in keywords if term.word in said.extras}
    runs = list(_grouped(line, numbers, breaks))
    if said.opposed:
        runs = _subjects_first(line, named, runs)
    return runs[::-1] if _come_reversed(position, said, line, named, runs) else runs


def _both(line: Sequence[Token], things: list[Term]) -> Iterator[int]:
    """The "both" of "both his rap", as against that of "both get a rap" or "both rap and bulge"."""
    for at in (thing.place[0] - 1 for thing in things if len(things) == 1):
        at -= at > 0 and line[at].root == "of"
        if at > 0 and line[at].root == "both" and not line[things[0].place[0]].indefinite:
            yield at


def _to_its_holder(line: Sequence[Token], named: list[Mention], keywords: list[Term]) -> Iterator[int]:
    """The "to" of "2 Red Dice to the Foe"."""
    holders = {each.place[0] for each in named} | {term.place[0] for term in keywords[1:]}
    for at in (term.place.stop for term in keywords[:1] if len(named) < 2):
        ways = ("to", "for") if any(token.number for token in line) else ("to",)  # "wine for Ana, please"
        if at + 1 in holders and line[at].root in ways and not any(each.place[0] < at for each in named):
            yield at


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


def _subjects_first(line: Sequence[Token], named: list[Mention], runs: list[Run]) -> list[Run]:
    """A score has the winner's die first, whoever is spoken of: "Sam loses 5 to 3"."""
    if len(runs) != 2 or not named or any(each.place[0] > runs[0].place[0] for each in named):
        return runs
    verb = [token.root for token in line[named[0].place.stop :][:1]]
    faces = [int(re.sub(r"\D", "", run.words[0])) for run in runs]
    if verb == [english.root("lose")] and faces[0] > faces[1]:
        return [runs[0]._replace(words=runs[1].words), runs[1]._replace(words=runs[0].words)]
    return runs


def _come_reversed(
    position: Position, said: Said, line: Sequence[Token], named: list[Mention], runs: list[Run]
) -> bool:
    """Whether two sides' dice were typed in the other order than the entry language has."""
    if len(runs) != 2:
        return False
    first, second = (position.roles.get(role, -1) for role in (position.speech.first, position.speech.second))

    def owner(run: Run, since: int) -> Id:
        after = run.place[-1] + 1
        trailing = [each for each in named if each.place[0] == after + 1 and line[after].root == "for"]
        before = [each for each in named if since < each.place[0] < run.place[0]]
        owning = [each for each in before[-1:] if line[each.place[-1]].owns]
        verbs = [line[each.place.stop].root for each in before[:1] if not each.place[0]]
        subject = before[:1] if verbs in (["beat"], ["win"], [english.root("lose")]) else []  # "Foe beats Roy 6 to 3"
        people = {each.person for each in trailing or owning or subject or before}
        return people.pop() if len(people) == 1 else 0

    one, other = owner(runs[0], -1), owner(runs[1], runs[0].place[-1])
    if not one and other and other != second and position.speech.second:  # "Germans 6 6, Tom 4 2 1"
        return any(runs[0].place[-1] < each.place[0] < runs[1].place[0] for each in named)
    if said.opposed and one and not other and first > 0:
        return one != first
    return one != other and (one == second or (other == first and bool(one)))
