"""A line's tokens sorted by what they could be to one move: its keywords, its numbers, names, and the rest."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from rules.assist._loose.context import Mention, Position, Typed
from rules.assist._loose.fit import no_faces, sides
from rules.assist._loose.fit.keywords import Term as Term
from rules.assist._loose.fit.keywords import terms as terms
from rules.assist._loose.fit.numbers import Run, runs_of
from rules.assist._loose.words import Token, places, roots
from rules.engine._speech import Said
from rules.engine.game import Game
from rules.engine.moves import Move

_FLAGS = "?~=:&^>"


class Cue(NamedTuple):
    place: Sequence[int]
    flags: str = ""


def cues(move: Move, said: Said, typed: Typed) -> list[Cue]:
    """The longest first. A name may stand inside one: "send Roy home"."""
    declared, line, named = _declared(move.verb, move.aliases, said.cues), typed.line, typed.mentions
    fitting = [(words, flags) for words, flags, needed in declared if needed <= typed.present]
    if not fitting:
        return []
    found, names = [], {at for mention in named for at in mention.place}
    nameless = tuple(at for at in range(len(line)) if at not in names)
    with_roles = tuple(at for at in range(len(line)) if at not in names or line[at].role)
    ways = {way: [line[at] for at in way] for way in (tuple(range(len(line))), nameless, with_roles)}
    for words, flags in fitting:
        standing = (tuple(way[at] for at in each) for way, kept in ways.items() for each in places(words, kept))
        for place in dict.fromkeys(standing):
            if ("^" in flags and place[0]) or _is_a_die(line, place[0]):
                continue
            if "=" not in flags or line[place[0]].raw.lower() == words.split()[0]:
                found.append(Cue(place, flags))
    return sorted(found, key=lambda cue: (-len(cue.place), "?" in cue.flags, "~" not in cue.flags, cue.place[0]))


def _is_a_die(line: Sequence[Token], at: int) -> bool:
    return line[at].raw.lower() == "die" and (line[at].article or bool(at and line[at - 1].number))


def possible(position: Position, typed: Typed) -> list[Move]:
    """The moves that the line has the first word of a cue for, and those that may need none."""
    by_root, awaited = _by_cue(position.game), position.awaited if typed.text else ""
    verbs = {awaited}.union(*(by_root[root] for root in typed.present & by_root.keys()), by_root[""])
    return [move for move in position.game.moves if move.verb in verbs]


@cache
def _by_cue(game: Game[Any]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {"": set()}
    for move in game.moves:
        said = game._speech.moves.get(move.verb, Said())
        firsts = [roots(words)[0] for words, _, needed in _declared(move.verb, move.aliases, said.cues) if needed]
        for root in [""] if said.bare or said.anytime else firsts:
            found.setdefault(root, set()).add(move.verb)
    return found


@cache
def _declared(verb: str, aliases: tuple[str, ...], cues: str) -> list[tuple[str, str, frozenset[str]]]:
    """Each phrase with its flags and its roots. A move's own verbs are cues, unless they are declared otherwise."""
    declared = [
        (phrase.strip(_FLAGS), phrase.replace(phrase.strip(_FLAGS), "")) for phrase in cues.split("|") if phrase
    ]
    declared += [(each, "") for each in (verb, *aliases) if each not in dict(declared)]
    return [(words, flags, frozenset(roots(words))) for words, flags in declared]


@dataclass
class Parts:
    line: Sequence[Token]
    terms: list[Term]
    mentions: list[Mention]  # in the order that the move's form takes them
    runs: list[Run]
    extras: list[Term]
    spare: set[int]  # tokens that need no place in the line
    marks: list[Term]
    counts: bool  # its numbers are amounts
    silent: set[int]  # tokens that only describe a roll, and are neither its faces nor its keywords
    results: list[Term]  # how the dice are said to have come out
    gains: list[Term]  # and what they are said to have earned: "progress 2"

    def is_unknown(self, at: int) -> bool:
        return at not in self._known

    @cached_property
    def _known(self) -> set[int]:
        known = {at for at, token in enumerate(self.line) if token.number or token.card or token.is_id}
        known |= {at for term in (*self.terms, *self.extras) for at in term.place}
        return known.union(self.spare, *(mention.place for mention in self.mentions))


def sort(position: Position, move: Move, line: Sequence[Token], named: list[Mention], found: list[Cue]) -> Parts:
    said = position.said(move)
    everything = terms({**said.terms, **said.marks, "": said.beside}, line)
    marks = [term for term in everything if term.word in said.marks]
    keywords = [term for term in everything if term.word in said.terms]
    spare = {at for term in everything if term not in keywords for at in term.place}
    spare -= {at for at, token in enumerate(line) if token.raw.lower() in ("dies", "died", "dying")}  # no dice
    spare |= {at for at, token in enumerate(line) if token.is_filler or _is_plain_die(token, said, bool(marks))}
    cued = {at for cue in found for at in cue.place}
    silent, extras, gains = no_faces.find(position, move, line, named, everything, cued)
    marks = [mark for mark in marks if silent.isdisjoint(mark.place)]
    rolled = [replace(token, number="") if at in silent else token for at, token in enumerate(line)]
    runs = sides.in_order(position, said, rolled, named, runs_of(said, rolled, named, marks, keywords))
    spare |= {at for term in keywords if term.word.lstrip("+").isdigit() for at in term.place[1:]}
    both = [at for at, token in enumerate(line) if token.raw.lower() in ("both", "each", "all", "apiece")]
    if said.opposed and both and len(runs) == len(runs[0].words if runs else ()) == 1:
        runs.append(Run(runs[0].words, (both[0],)))
    if found and not runs and "+0" in said.terms and any(term.word in said.without_dice for term in keywords):
        runs = [Run(("+0",), tuple(found[0].place[:1]))]  # "he fails the inside job"
    has_faces = any(run.words[0][0] != "+" for run in runs)
    results = [term for term in keywords if has_faces and term.word in said.without_dice]
    silent |= {at for term in results for at in term.place}
    keywords = [term for term in keywords if term not in results]
    if said.extras:
        numbered = [term for term in keywords if any(token.is_id for token in line[term.place.stop :][:1])]
        spare |= {term.place[0] for term in numbered}  # "memory M1"
        keywords = [term for term in keywords if term not in numbered]
        extras += [term for term in keywords if term.word in said.extras]
        said_twice = [term for at, term in enumerate(extras) if term.word in (each.word for each in extras[:at])]
        spare |= {at for term in said_twice for at in term.place}
        extras += [Term(token.root, range(at, at + 1)) for at, token in enumerate(line) if token.is_id]
        keywords = [term for term in keywords if term not in extras]
        extras = [term for term in extras if term not in said_twice]
    ordered = _in_order(line, named, found, extras, said.befalls)
    if said.mutual and keywords and named and named[0].place[0] < keywords[-1].place[0] < named[-1].place[0]:
        ordered = named  # the last thing is the last person's: "Joe swaps a berry for a bulge from Ice"
    return Parts(
        line, keywords, ordered, runs, extras, spare | cued | silent, marks, said.takes_counts, silent, results, gains
    )


def _is_plain_die(token: Token, said: Said, marked: bool) -> bool:
    """A d12 or a d20 has to be accounted for, in a move where it costs something."""
    return token.is_die_size and (marked or not said.marks or not re.search("d(12|20)", token.raw.lower()))


def _in_order(
    line: Sequence[Token], named: list[Mention], found: list[Cue], extras: list[Term], befalls: bool
) -> list[Mention]:
    def rank(mention: Mention) -> int:
        at, after = mention.place[0], mention.place[-1] + 1
        before = line[at - 1].root if at else ""
        if befalls and any(cue.place[-1] == at - 1 for cue in found) and not line[at].gap and before != "to":
            return 0
        if any(">" in cue.flags and cue.place[-1] == at - 1 for cue in found):
            return 0
        helps = any(after == term.place[0] and each.place[0] == after + 1 for term in extras for each in named)
        lends = helps or (after < len(line) and line[after].root == "lend")
        if lends or any(after == term.place[0] and line[after - 1].owns for term in extras):
            return 4
        if before == "to":
            return 3
        if before in ("from", "by"):
            return 3 if befalls or any(term.place[-1] == at - 2 for term in extras) else 0
        if before == "and" and named[0].place.stop == at - 1 and not line[at - 1].gap:
            return 2  # "Joe and Bruno make a deal"
        return 1 if any(cue.place[0] == after and not line[after].gap for cue in found) else 2

    ordered = sorted(named, key=rank)
    turned = found and "~" in found[0].flags and all(map(rank, named))
    return ordered[::-1] if turned else ordered
