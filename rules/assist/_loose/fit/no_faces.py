"""The numbers on a line that describe a roll, and are none of its faces: "three dice", "two Red", "for 2 progress"."""

from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.fit.keywords import Term, terms
from rules.assist._loose.words import Token
from rules.engine._speech import Said
from rules.engine.moves import Move

_MOST_OF_A_PLAIN_KIND = 2


class NoFaces(NamedTuple):
    places: set[int]  # of those numbers and of what they count
    stated: list[Term]  # how many dice were of a kind, as the entry language has it
    gains: list[Term]  # what the dice are said to have earned: "progress 2"


def find(
    position: Position, move: Move, line: Sequence[Token], named: list[Mention], own: list[Term], cued: set[int]
) -> NoFaces:
    """`own` are the move's words on the line, and `cued` the places of those that name it."""
    said = position.said(move)
    if said.takes_counts:
        return NoFaces(set(), [], [])
    pieces = "cards" if "CARDS" in move.form else "dice" if "DI" in move.form or said.in_turn else ""
    places = _how_many(line, cued, pieces) if pieces else set()
    if said.in_turn:  # the Strain that it gains anyway: "+1 Valour"
        places |= {term.place[0] - 1 for term in own if term.place[0] and line[term.place[0] - 1].number == "+1"}
    spent = (term for term in own if term.word in said.extras and term.word not in said.without_dice)
    places |= {at for term in spent for at in _just_one(line, term)}
    stated: list[Term] = []
    if kinds := terms(said.kinds, line) if said.kinds else []:
        stated, of_kinds = _of_each_kind(line, kinds, _other_side(position, line, named, kinds))
        places |= of_kinds - {at for term in own if term.word in said.terms for at in term.place}
    taken = places.union(cued, *(term.place for term in own if term.word not in ("", "+{}")))
    gains = _gains(position, said, line, taken) if "DI" in move.form else []
    return NoFaces(places.union(*(term.place for term in gains)), stated, gains)


def _how_many(line: Sequence[Token], cued: set[int], pieces: str) -> set[int]:
    """ "Three dice", "one die", and "two tails, 5 and 1"."""
    numbers = [at for at, token in enumerate(line) if token.number]
    plurals = [at for at in cued if line[at].raw.endswith("s") and at - 1 not in cued]
    plurals = [at for at in plurals if line[at].root not in english.ROLLS | english.FILLERS]
    beside = (at for at in numbers if at + 1 in plurals or (at - 1 in plurals and line[at].times))
    alone = {numbers[0]} if len(numbers) > 1 and numbers[0] + 1 < numbers[1] else set()
    found = {at for at in beside if at in alone or line[at].number == str(len(numbers) - 1)}
    if len(numbers) > 1 and line[first := numbers[0]].raw.lower() == "one":  # "one more, an 11"
        around = {each.raw.lower() for each in line[max(first - 1, 0) : first + 2]}
        if around & {"more", "another"}:
            found.add(first)
    for at in (at + 1 for at in numbers if at + 1 < len(line)):
        word = line[at].raw.lower()
        counts = word in (pieces, "times") or (word == "die" and line[at - 1].number == "1")
        if counts and _lone_number_before(line, at) is not None:
            found |= {at - 1, at}
    return found


def _just_one(line: Sequence[Token], term: Term) -> Iterator[int]:
    """The 1 of "with one blood", "blood +1" or "blood=1"."""
    if (before := _lone_number_before(line, term.place[0])) is not None and line[before].number == "1":
        yield before
    for at in (term.place[0] - 1, term.place.stop):
        if 0 <= at < len(line) and (line[at].number == "+1" or (line[at].number == "1" and "=" in line[at].gap)):
            yield at


def _gains(position: Position, said: Said, line: Sequence[Token], taken: set[int]) -> list[Term]:
    """The counts that come after some dice."""
    later = [at for at, token in enumerate(line) if token.number.isdigit()][1:]
    counts = dict(position.speech.moves["set"].terms)
    if result := said.marks.get("+{}"):
        counts[result.partition("|")[0]] = result
    return [
        Term(f"{term.word} {line[term.place[0] - 1].number}", range(term.place[0] - 1, term.place.stop))
        for term in (terms(counts, line) if later else ())
        if term.place[0] - 1 in later and not line[term.place[0]].gap and taken.isdisjoint(term.place)
    ]


def _other_side(position: Position, line: Sequence[Token], named: list[Mention], kinds: list[Term]) -> int:
    """Where the second side's words start. Its kinds of dice are only ever counted from its faces."""
    starts = [each.place[0] for each in named if each.person == position.roles.get(position.speech.second)]
    starts += [at for at, token in enumerate(line) if token.root in english.VERSUS and at + 2 >= kinds[-1].place[0]]
    return min(starts, default=len(line))


def _of_each_kind(line: Sequence[Token], kinds: list[Term], other_side: int) -> tuple[list[Term], set[int]]:
    stated, places = list[Term](), {at for kind in kinds for at in kind.place}
    if any(not kind.word and _labels_a_face(line, kind) for kind in kinds) or _follow_their_faces(line, kinds):
        return stated, places
    for kind in kinds:
        at = _its_number(line, kind, places)
        places |= set() if at is None else {at}
        count = "1" * line[kind.place[0]].indefinite if at is None else line[at].number.lstrip("+")
        if kind.word and count and kind.place[0] < other_side:
            stated.append(Term(kind.word.format(count), kind.place if at is None else range(at, at + 1)))
    return stated, places


def _labels_a_face(line: Sequence[Token], kind: Term) -> bool:
    """ "White 5, red 4 2" and "5 white, 2 red" give the faces by their colours."""
    before = _lone_number_before(line, kind.place[0])
    if before is not None:
        return int(line[before].number) > _MOST_OF_A_PLAIN_KIND
    return any(token.number for token in line[kind.place.stop :][:1]) and not line[kind.place[0]].article


def _follow_their_faces(line: Sequence[Token], kinds: list[Term]) -> bool:
    """ "1 white, 4 2 red"."""
    between = (line[last.place.stop : kind.place[0]] for last, kind in pairwise(kinds))
    has_faces = any(len(words) == 2 and all(each.number for each in words) for words in between)
    return has_faces and not any(token.number for token in line[kinds[1].place.stop :][:1])


def _its_number(line: Sequence[Token], kind: Term, taken: set[int]) -> int | None:
    if (before := _lone_number_before(line, kind.place[0], taken)) is not None:
        return before
    after = line[kind.place.stop :][:2]
    is_alone = len(after) < 2 or bool(after[1].gap) or not after[1].number
    return kind.place.stop if after and len(after[0].number) == 1 and is_alone and kind.word else None


def _lone_number_before(line: Sequence[Token], word: int, taken: Collection[int] = ()) -> int | None:
    """Not the last of several faces, nor the other side's only one."""
    at = word - 1
    at -= at > 0 and line[at].raw.lower() in ("more", "extra", "free")
    if at < 0 or at in taken or line[at + 1].gap or line[at].article or len(line[at].number.lstrip("+")) != 1:
        return None
    is_spelt = line[at].raw.isalpha() and not (at and line[at - 1].raw.isalpha())
    is_last = not any(token.number for token in line[word:])
    is_a_face = at and not line[at].gap and (line[at - 1].number or (is_last and line[at - 1].root in english.VERSUS))
    return None if is_a_face and not (is_spelt or line[at].number[0] == "+" or at - 1 in taken) else at
