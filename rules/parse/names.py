"""Finding who a typed name means."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Misspelt, Refusal, quoted
from rules.base.text import _is_blank, key, listing
from rules.model.state import Id, State
from rules.parse.tokens import quote


class Candidate(NamedTuple):
    """Someone a name may mean: their own name first, then any other that they answer to."""

    who: Id
    names: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.names[0] + (f" ({self.names[1]})" if len(self.names) > 1 else "")


class _Exactly(str):
    """A name that a house rule puts on a line. It means one figure, and no namesake or longer name."""

    who: Id
    person: Id  # who plays or played them, for a line that takes a person
    names: set[str]  # with that of whoever plays them, or whom they play

    @classmethod
    def of(cls, state: State, who: Id) -> "_Exactly":
        made, seat = cls(state.called(who)), state.seat_of(who)
        other = state.figure(who).person or (seat.character if seat else 0)
        made.who, made.names = who, {state.called(each) for each in (who, other) if each}
        made.person = state.figure(who).person
        return made

    def among(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        named = [each for each in candidates if self in each.names]
        alike = [each for each in named if set(each.names) == self.names]
        if len(alike) == 1:  # a seat's candidate may go by its person's id
            return alike
        itself = [each for each in named if each.who == self.who]
        return itself or alike or [each for each in candidates if self.person and each.who == self.person]


def characters(state: State, among: Sequence[Id] | None = None) -> list[Candidate]:
    """Characters in play, each also answering to the name of the person who plays them."""
    return [
        Candidate(seat.character, (state.called(seat.character), state.called(seat.person)))
        for seat in state.seats
        if seat.character and (among is None or seat.character in among)
    ]


def people(state: State) -> list[Candidate]:
    """People at the table, each also answering to their character's name."""
    return [
        Candidate(seat.person, tuple(state.called(who) for who in (seat.person, seat.character) if who))
        for seat in state.seats
    ]


def figures(state: State, among: Sequence[Id]) -> list[Candidate]:
    return [Candidate(who, (state.called(who),)) for who in among]


def find(typed: str, among: Sequence[Candidate], what: str) -> Candidate:
    found = matches(typed, among)
    if len(found) > 1:
        whom = listing((each.label for each in found[:6]), "or")
        ways = listing((address(each, among) for each in found[:6]), "or")
        raise Refusal(f"{quoted(typed)} is ambiguous: it could be {whom}. Type {ways}.")
    if not found:
        words = [word for each in among for name in each.names for word in (quote(name), *name.split())]
        others = listing((each.label for each in among[-12:]), "or")
        raise Misspelt(typed, f"{quoted(typed)} isn't {what}.", words, f"Try {others}." if among else "There is none.")
    return found[0]


def matches(typed: str, among: Sequence[Candidate]) -> list[Candidate]:
    """A whole name or a whole word of one wins; otherwise any start of a word will do."""
    if isinstance(typed, _Exactly):
        return typed.among(among)
    wanted = key(typed)
    if not wanted:
        return []
    for fits in (str.__eq__, str.startswith):
        if found := [each for each in among if any(fits(part, wanted) for name in each.names for part in _parts(name))]:
            whole = [each for each in found if wanted in map(key, each.names)]
            return whole or found
    if ordinal := re.fullmatch(r"(.+)#([1-9]\d{0,3})", wanted):
        return matches(ordinal[1], among)[int(ordinal[2]) - 1 :][:1]
    return []


def address(candidate: Candidate, among: Sequence[Candidate]) -> str:
    """A word that means this candidate and no other. Namesakes are told apart as Smith#1 and Smith#2."""
    for name in candidate.names:
        wanted = key(name)
        if not any(wanted == key(other) for each in among if each is not candidate for other in each.names):
            return quote(name)
    name = candidate.names[0]
    return quote(f"{name}#{matches(name, among).index(candidate) + 1}")


def word_for(who: Id, among: Sequence[Candidate]) -> str:
    return address(next(each for each in among if each.who == who), among)


def _fixed_word_for(who: Id, among: Sequence[Candidate]) -> str:
    """Smith##2 counts secret namesakes too, so it means the same figure whatever the players have heard."""
    word, name = word_for(who, among), next(each.names[0] for each in among if each.who == who)
    return word if word == quote(name) else "##".join(word.rsplit("#", 1))


def checked(name: str) -> str:
    """A new name, with its spaces tidied."""
    name = " ".join(name.replace("¶", " ").split())
    if _is_blank(quote(name).strip('" ')):
        raise Refusal("The name is blank. Type one.")
    if len(name) > limits.NAME:
        raise Refusal(f"The name has {len(name):,} characters, and the limit is {limits.NAME}. Shorten it.")
    return name


@lru_cache(maxsize=8192)
def _parts(name: str) -> tuple[str, ...]:
    return (key(name), *map(key, name.split()), *(key(word) for word in re.findall(r"[\w'’]+", name)))
