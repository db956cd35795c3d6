"""A move that is told with other words among its own: "Roy waded out on Valour and rolled 5 5 2 against 6 3".

Each move is fitted to the clauses that hold its words, and may pass over words there that mean nothing to it. Such a fit
counts only if the move accounts for enough of the line, and nothing that was passed over could change its meaning.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.clauses import Clause, clauses
from rules.assist._loose.context import Position, Typed
from rules.assist._loose.fit import evidence, fitting, parts
from rules.assist._loose.fit.judging import Fit
from rules.assist._loose.fit.parts import Parts
from rules.assist._loose.readings import Understood
from rules.engine.decide import Outcome
from rules.engine.moves import Move
from rules.model.events import Counted

ENOUGH = 3.0  # the weight of evidence that a fit needs
_UNREAL = english.root_set(
    "if unless would might could should maybe perhaps suppose imagine pretend dream hope kidding joke whether"
)
_HEARSAY = english.root_set("say claim think believe wonder ask wish fear threaten")
_ROLLS = english.root_set("roll throw score")
ReadAlone = Callable[[Position, str], Understood]


class Skimmed(NamedTuple):
    fit: Fit
    weight: float


def skimmed(position: Position, typed: Typed, moves: Sequence[Move], read_alone: ReadAlone) -> Skimmed | None:
    """The one move that plainly accounts for the most."""
    if len(typed.line) < 2 or any(token.raw == "?" for token in typed.line):
        return None
    parted = clauses(typed.line)
    found = [each for move in moves for each in _tries(position, move, typed, parted)]
    found.sort(key=lambda each: -each.weight)
    if not found or found[0].weight < ENOUGH:
        return None
    best, rivals = found[0], (each for each in found[1:] if each.outcome.state != found[0].outcome.state)
    if any(each.weight > best.weight - 1 for each in rivals) or best.hides_a_move(moves, read_alone):
        return None
    return Skimmed(best.with_text(), best.weight)


def _tries(position: Position, move: Move, typed: Typed, parted: list[Clause]) -> Iterator["_Try"]:
    said, cues = position.said(move), parts.cues(move, position.said(move), typed)
    if move._is_note and not typed.text or not (cues or said.anytime or (said.bare and move.verb in position.likely)):
        return
    whole = parts.sort(position, move, typed.line, typed.mentions, cues)
    own = {at for each in (*cues, *whole.terms, *whole.extras, *whole.marks) for at in each.place}
    if not (cues or whole.terms or any(token.card or token.root in _ROLLS for token in typed.line)):
        return
    for kept in dict.fromkeys(_kept(typed, parted, own, whole)):
        core = position.within(typed, kept)
        fits = [fit for fit in fitting.fits(position, move, core) if fit.outcome and not fit.doubtful]
        if fits and (not fits[0].answer or (said.infers and len(fits) == 1)):
            if (attempt := _Try(position, typed, parted, kept, whole, fits[0])).is_faithful():
                yield attempt
            return


def _kept(typed: Typed, parted: list[Clause], own: set[int], whole: Parts) -> Iterator[tuple[int, ...]]:
    """The clauses with the move's words or with dice, then those with the subject before them, then with all names."""
    line, names = typed.line, {at for mention in typed.mentions for at in mention.place}
    dice = {at for at, token in enumerate(line) if token.card or token.is_id or token.number[:1].isdigit()}
    core = [each for each in parted if not dice.isdisjoint(each.place) or (own & {*each.place} and not each.is_aside)]
    if dice and not whole.counts:  # what follows the dice may only say how they came out
        last = max(dice)
        core = [each for each in core if each.place[0] <= last or _changes_the_roll(each, whole)]
    if not (kept := {at for each in core for at in each.place}):
        return
    if not kept & names:
        told = [each for each in parted if each.place[0] < min(kept) and not each.is_aside]
        subjects = [m for m in typed.mentions if any(m.place[0] == each.place[0] for each in told)]
        if len({each.person for each in subjects}) == 1 and not _has_own_subject(typed, core[0]):
            yield tuple(sorted(kept.union(subjects[0].place)))
    yield tuple(sorted(kept))
    if not whole.counts:
        yield tuple(sorted(kept | names & {at for each in parted if not each.is_aside for at in each.place}))
    yield tuple(at for each in parted if not each.is_aside for at in each.place)


def _changes_the_roll(clause: Clause, whole: Parts) -> bool:
    return any(term.place[0] in clause.place for term in (*whole.terms, *whole.extras, *whole.marks))


def _has_own_subject(typed: Typed, clause: Clause) -> bool:
    """In "Roy shoots the sentry and he dies", "he" may be either."""
    words = [typed.line[at] for at in clause.place][:2]
    return any(token.raw.lower() in ("he", "she", "it", "they") for token in words) or words[-1].article


@dataclass
class _Try:
    position: Position
    typed: Typed
    parted: list[Clause]
    kept: tuple[int, ...]  # the tokens that the move was fitted to
    whole: Parts
    fit: Fit

    def __post_init__(self) -> None:
        assert self.fit.outcome
        self.outcome: Outcome = self.fit.outcome
        self.line, self.said = self.typed.line, self.position.said(self.fit.move)
        self.used = {self.kept[at] for at in self.fit.used}
        self.names = {at for mention in self.typed.mentions for at in mention.place}
        self.echoes = self._echoes()
        self.passed = [self.kept[at] for at in self.fit.passed if self.kept[at] not in self.echoes]
        self.dropped = [each for each in self.parted if self.used.isdisjoint(each.place)]

    def _echoes(self) -> set[int]:
        """The words for counts that the move changes anyway, with their amounts: "(+1 presence)"."""
        moved = [event for event in self.outcome.events if isinstance(event, Counted)]
        found = {at for term in self._counts if any(term.word == each.field for each in moved) for at in term.place}
        amounts = {f"{each.by:+}" for each in moved}
        beside = {at for at, token in enumerate(self.line) if at + 1 in found and token.number.isdigit()}
        found |= {at for at in beside if any(self.line[at].number == str(abs(each.by)) for each in moved)}
        return (found | {at for at, token in enumerate(self.line) if token.number in amounts}) - self.used

    @cached_property
    def _counts(self) -> list[parts.Term]:
        return parts.terms(dict(self.position.speech.moves["set"].terms), self.line)

    def is_faithful(self) -> bool:
        """Whether all that it leaves out is colour."""
        line, last = self.line, max(self.used, default=0)
        if "DI" in self.fit.move.form and not self.fit.has_dice and any(map(str.isdigit, self.typed.text)):
            return False
        asides = {at for each in self.parted if each.is_aside for at in each.place}
        unused = [at for at in range(len(line)) if at not in self.used | self.echoes | self.whole.spare]
        if any(line[at].number or line[at].card or line[at].is_id or line[at].is_die_size for at in unused):
            return False
        if any(line[at].root in _UNREAL and at not in asides for at in unused):
            return False
        if any(line[at].root in english.DOUBTS | _HEARSAY and at not in asides and at < last for at in unused):
            return False
        if any(line[at].root in english.DOUBTS or line[at].raw.lower() in ("no", "or", "x") for at in self.passed):
            return False
        if not (self.passed or self.dropped or self.echoes):
            return False  # it has been read whole already
        if any(term.place[0] in unused and term.place[0] not in asides for term in self._telling_terms()):
            return False
        return not (any(map(self._changes_who, self.passed)) or any(map(self._is_in_a_list, self.dropped)))

    def _is_in_a_list(self, clause: Clause) -> bool:
        """The "Cleo" of "Cleo and Dev sit down"."""
        words = [at for at in clause.place if not self.line[at].is_filler]
        return 0 < len(words) <= 2 and (self.said.each or self.names.issuperset(words)) and not self._is_about(words)

    def _is_about(self, words: list[int]) -> bool:
        """Whether they only name someone whom the move concerns anyway."""
        named = [each.person for each in self.typed.mentions if each.place[0] in words]
        return bool(named) and self.position.concerned(self.outcome).issuperset(named)

    def _telling_terms(self) -> list[parts.Term]:
        """Those that can't be passed over: the move's own keywords, and any count that it leaves as it is."""
        said = self.outcome.line.casefold().split()
        own = [term for term in (*self.whole.terms, *self.whole.extras) if term.word not in said]
        return own + [term for term in self._counts if term.word != "squad"]

    def _changes_who(self, at: int) -> bool:
        """ "Joe's cousin gets a rap", "3 guards outside"."""
        before, token = self.line[at - 1], self.line[at]
        if not at or token.gap or at - 1 not in self.used:
            return False
        is_counted = before.number and not (at > 1 and (self.line[at - 2].number or self.line[at - 2].root in _ROLLS))
        return before.owns or bool(is_counted and not before.article and token.raw.endswith("s"))

    @cached_property
    def weight(self) -> float:
        line, verb = self.line, self.fit.move.verb
        faces = [at for at in self.used if line[at].card or line[at].number]
        words = [at for at in self.used - self.names - {*faces} if not line[at].is_filler]
        beside = [at for at in self.kept if at in self.whole.spare - self.used and not line[at].is_filler]
        weight = len(words) + len(beside) / 2 + bool(self.used & self.names) + bool(self.echoes)
        if self.fit.has_dice:
            weight += min(len(faces), 3) + any(token.root in _ROLLS for token in line)
        weight += 1 if verb == self.position.awaited else 0.5 if verb in self.position.likely else 0
        cues = parts.cues(self.fit.move, self.said, self.typed)
        if self.typed.text and any(cue.place[-1] == len(line) - 1 for cue in cues):
            weight += 2.5
        elif any(evidence.is_own_word(self.fit.move, cue, line) for cue in cues):
            weight += 0.5
        weight += 0.5 * any(len(cue.place) > 1 and self.used.issuperset(cue.place) for cue in cues)
        unknown = [at for at in self.passed if not line[at].raw.endswith("ly") and (at or at not in self.names)]
        unknown += [at for at in self.kept if at in self.names - self.used and line[at - 1].root in ("on", "at") and at]
        if not unknown and all(each.is_aside for each in self.dropped):
            weight += 2
        each = 1.5 if self.said.befalls or self.said.takes_counts else 0.25 if self.fit.has_dice else 0.35
        return weight - len(unknown) * each - (not self.fit.has_dice) * 0.25 * len(self.dropped)

    def hides_a_move(self, moves: Sequence[Move], read_alone: ReadAlone) -> bool:
        """Whether the words that it leaves out tell of another move."""
        position = self.position
        for outcome in (*self.fit.before, self.outcome):
            position = position.after(outcome)
        likely, left = position.likely | self.position.likely, set(range(len(self.line))) - self.used - self.echoes
        left -= {at for each in self.dropped if each.is_aside for at in each.place}
        for move in (move for move in moves if move is not self.fit.move and move.verb in likely or move._is_note):
            for cue in parts.cues(move, position.said(move), self.typed):
                firm = "?" not in cue.flags and evidence.is_own_word(move, cue, self.line)
                if firm and left.issuperset(cue.place) and not self.whole.spare.issuperset(cue.place):
                    return True
        others = (read_alone(position, self._words_of(each)) for each in self.dropped if not each.is_aside)
        return any(each.meant or each.question for each in others)

    def with_text(self) -> Fit:
        """The longest clause that it leaves out is its text, if it takes one."""
        told = [self._words_of(each) for each in self.dropped if len(each.place) > 2 and not each.is_aside]
        if told and not (self.typed.text or self.said.names or self.said.tells and not self.said.takes_counts):
            position = self.position
            for outcome in self.fit.before:
                position = position.after(outcome)
            line = f"{self.fit.line}: {max(told, key=len)}"
            if (outcome := position.attempt(line).outcome) and outcome.text:
                return replace(self.fit, line=line, outcome=outcome)
        return self.fit

    def _words_of(self, clause: Clause) -> str:
        first, last = clause.place[0], clause.place[-1]
        joined = self.line[first].raw.lower() in ("and", "but", "so", "then", "yet")
        start = self.line[first].end if joined else self.line[first - 1].end if first else 0
        return self.typed.source[start : self.line[last].end].lstrip(" ,;.!()[]=>→—–-/")
