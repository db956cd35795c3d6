"""Whose dice are whose, where two sides roll."""

import re
from collections.abc import Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.fit.numbers import Run
from rules.assist._loose.words import Token
from rules.engine._speech import Said
from rules.model.state import Id

_WINS, _LOSES = english.root_set("win beat"), english.root_set("lose")


def in_order(position: Position, said: Said, line: Sequence[Token], named: list[Mention], runs: list[Run]) -> list[Run]:
    """As the entry language has them."""
    first, second = (position.roles.get(role, -1) for role in (position.speech.first, position.speech.second))
    faces = [Run((word,), (at,)) for run in runs for word, at in zip(run.words, run.place, strict=True)]
    may_be_wild = said.without_dice and any(each.words == ("1",) for each in faces)
    if said.opposed and len(faces) == 2 and not may_be_wild and (told := _of_the_result(line, named, faces)):
        who, has_won = told
        highest_first = _is_first(who, first, second) == has_won
        return sorted(faces, key=lambda run: int(re.sub(r"\D", "", run.words[0])), reverse=highest_first)
    if said.opposed and len(faces) == 2 and len(named) == 1 and named[0].place[0] < faces[0].place[0]:
        return faces if _is_first(named[0].person, first, second) else faces[::-1]
    if len(runs) != 2:
        return runs
    one, other = _owner(line, named, runs[0], -1), _owner(line, named, runs[1], runs[0].place[-1])
    if not one and other and other != second and position.speech.second:  # "Germans 6 6, Tom 4 2 1"
        is_reversed = any(runs[0].place[-1] < each.place[0] < runs[1].place[0] for each in named)
    else:
        is_reversed = one != other and (one == second or (other == first and (bool(one) or said.opposed)))
    return runs[::-1] if is_reversed else runs


def _is_first(who: Id, first: Id, second: Id) -> bool:
    """A game names only one of the two roles."""
    return who == first if first > 0 else who != second


def _of_the_result(line: Sequence[Token], named: list[Mention], faces: list[Run]) -> tuple[Id, bool] | None:
    """Who is said to have won or lost by a score, whichever die comes first: "Ice wins 5-4", "6 to 3 for Sam"."""
    start, end = faces[0].place[0], faces[1].place[0]
    if any(start < each.place[0] < end for each in named):
        return None
    for each in named:
        verb = {token.root for token in line[each.place.stop :][:1]}
        if verb & (_WINS | _LOSES):
            return each.person, bool(verb & _WINS)
        if each.place[0] > end and len(named) == 1:
            return each.person, True
    return None


def _owner(line: Sequence[Token], named: list[Mention], run: Run, since: int) -> Id:
    after = run.place[-1] + 1
    trailing = [each for each in named if each.place[0] == after + 1 and line[after].root == "for"]
    before = [each for each in named if since < each.place[0] < run.place[0]]
    owning = [each for each in before[-1:] if line[each.place[-1]].owns]
    subject = [each for each in before[:1] if not each.place[0] and line[each.place.stop].root in _WINS | _LOSES]
    people = {each.person for each in trailing or owning or subject or before}
    return people.pop() if len(people) == 1 else 0
