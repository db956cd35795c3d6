"""What one way of reading a line costs: the more that has to be assumed, the more."""

import re
from dataclasses import dataclass

from rules.assist._loose import english
from rules.assist._loose.context import Mention, Position, Typed
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.fit.doubt.counts import Counts
from rules.assist._loose.fit.doubt.plain_text import PlainText
from rules.assist._loose.fit.doubt.rolls import Rolls
from rules.assist._loose.fit.doubt.who import Who
from rules.assist._loose.fit.doubt.wording import Wording
from rules.assist._loose.fit.filling import Filled
from rules.assist._loose.fit.parts import Cue, Parts
from rules.assist._loose.fit.ruled_out import RuledOut
from rules.assist._loose.words import roots
from rules.base.refusal import Incomplete, Refusal
from rules.engine.decide import Outcome
from rules.engine.moves import Move
from rules.model.state import Id

TEXT, LEFT_OVER, UNCUED, UNLIKELY, IMPLIED, BROKEN, UNFINISHED, IMPOSSIBLE = 1.0, 0.6, 0.7, 0.5, 0.4, 2.0, 2.5, 6.0
DOUBTFUL = 0.6
_STATES = english.root_set("is are was at on with to hold left only total actually really")


@dataclass(frozen=True)
class Fit:
    move: Move
    cost: float
    line: str
    outcome: Outcome | None = None
    refusal: Refusal | None = None
    before: tuple[Outcome, ...] = ()  # the steps that it implies
    doubtful: bool = False  # worth offering, but not recording unasked
    answer: str = ""  # a word that nobody typed
    asked: str = ""
    lead: str = ""  # the typed words up to its cue, which a later part of the line may share
    runs_on: bool = False  # its text had no colon
    used: frozenset[int] = frozenset()  # the tokens that it accounts for
    passed: tuple[int, ...] = ()  # those that it skimmed over
    has_dice: bool = False
    coins: bool = False  # it brings in a new name
    may_add: str = ""  # the line that adds its amount, if nothing says that it is a total
    contradicted: bool = False  # by other words on the line, so passing over those doesn't make it right


class Judge:
    """Sees that every typed word is accounted for by a filled line, as part of it, as its text, or as filler."""

    def __init__(self, position: Position, move: Move, typed: Typed, found: Parts, cues: list[Cue], filled: Filled):
        self.position, self.move, self.typed, self.parts, self.filled = position, move, typed, found, filled
        self.said, self.line = position.said(move), typed.line
        unknown = next((at for at in range(len(self.line)) if found.is_unknown(at) and at not in filled.used), None)
        early = [cue for cue in cues if unknown is None or cue.place[0] < unknown]
        early = cues if typed.skims else early
        self.cue = next(iter(early or cues), None)
        self.counts = self.said.takes_counts
        self.has_dice = filled.has_dice(self.said, self.line)
        self.used = filled.used | {at for cue in early or cues[:1] for at in cue.place}
        self.left = [at for at in range(len(self.line)) if at not in self.used and at not in found.spare]
        self.passed: tuple[int, ...] = ()
        self.cost = 0.0 if move.verb in position.likely else UNLIKELY
        self.cost += -0.2 * len(self.cue.place) if self.cue else UNCUED
        self.doubtful = talk.is_weak(early or cues) and not (typed.text and not self.left and not self.said.numbered)
        self.doubtful |= talk.is_overridden(early or cues) or talk.is_doubled(cues, self.line)
        self.doubtful |= self.counts and self._has_an_unread_amount(unknown)
        self.doubtful |= self.counts and talk.is_only_one(self.line, found, filled.used)

    def fit(self, refusal: Refusal | None) -> Fit | None:
        filled, text, cue = self.filled, self.typed.text, self.cue
        if RuledOut(*self._attempt).holds():
            return None
        if refusal and not isinstance(refusal, Incomplete):
            plain = not any(map(self.parts.is_unknown, self.left)) and bool(cue or not self.left)
            plain |= self.has_dice and bool(cue or filled.things > filled.runs)
            plain |= self.said.names and bool(cue) and all(self.line[at].raw[:1].isupper() for at in self.left)
            plain |= self.said.in_turn and bool(self.parts.terms and self.parts.runs)
            return self._made(IMPOSSIBLE - 0.1 * len(filled.used), filled.line, refusal=refusal) if plain else None
        wants = self.position.attempt(f"!{filled.line}").wants
        outcome = self.position.attempt(f"!{filled.line}" + (f": {text}" if text else "")).outcome
        needs_text = isinstance(refusal, Incomplete) and refusal.want.kind == "text"
        stray = [at for at in self.left if not self._is_repeated(at, outcome, needs_text and not text)]
        self.cost += LEFT_OVER * len([at for at in self.left if at not in stray])
        runs_on = ""
        if self.typed.skims:
            if not all(map(self._may_be_passed, stray)):
                return None
            self.passed = tuple(stray)
        elif stray:
            if self.counts and filled.guessed:
                return None
            free = PlainText(*self._attempt)
            takes_numbers = any(want.kind == "number" for want in wants) or self.has_dice or bool(filled.runs)
            if (
                text
                or not any(want.kind == "text" for want in wants)
                or not (runs_on := free.text(stray, takes_numbers))
            ):
                return None
            self.cost += TEXT + 0.05 * len(stray)
            self.doubtful |= not free.is_plain(stray, needs_text)
            self.doubtful |= self.said.names and not talk.is_a_name(runs_on, self.typed.source)
            if self.said.befalls and cue and runs_on.startswith("by ") and self.line[cue.place[-1] + 1].root == "by":
                runs_on = (
                    self.typed.source[self.line[cue.place[0]].start : self.line[cue.place[-1]].end] + f" {runs_on}"
                )
        text = text or runs_on
        if cue and ":" in cue.flags and not text:
            return None
        line = filled.line + (f": {text}" if text else "")
        trial = self.position.attempt(line)
        if trial.outcome:
            return self._made(0, line, trial.outcome, runs_on=bool(runs_on))
        assert trial.refusal
        if isinstance(trial.refusal, Incomplete):
            return self._made(UNFINISHED, line, refusal=trial.refusal)
        broken = BROKEN + bool(filled.guessed)  # a guess that only needs more words is the likelier
        return self._made(broken if trial.refusal.overrulable else IMPOSSIBLE, line, refusal=trial.refusal)

    @property
    def _attempt(self) -> tuple[Position, Move, Typed, Parts, Filled, Cue | None, frozenset[int], list[int]]:
        return self.position, self.move, self.typed, self.parts, self.filled, self.cue, self.used, self.left

    def _made(
        self,
        cost: float,
        line: str,
        outcome: Outcome | None = None,
        *,
        refusal: Refusal | None = None,
        runs_on: bool = False,
    ) -> Fit:
        attempt = self._attempt
        contradicted = Who(*attempt).is_in_doubt() or (self.counts and Counts(*attempt).is_in_doubt(outcome))
        contradicted = contradicted or (self.has_dice and Rolls(*attempt).is_in_doubt(outcome))
        self.doubtful = self.doubtful or contradicted or Wording(*attempt).is_talk()
        lead = self.typed.source[: self.line[self.cue.place[-1]].end] if self.cue else ""
        answer = self.filled.guessed.word if self.filled.guessed else ""
        return Fit(
            self.move,
            self.cost + cost + DOUBTFUL * self.doubtful,
            line,
            outcome,
            refusal,
            (),
            self.doubtful,
            answer,
            self.filled.asked,
            lead,
            runs_on,
            self.used,
            self.passed,
            self.has_dice,
            self.filled.coined >= 0,
            re.sub(r" (?=\d+(?:$|:))", " +", line, count=1) if self._is_a_bare_amount() else "",
            contradicted,
        )

    def _has_an_unread_amount(self, before: int | None) -> bool:
        """Such as "half" or "each"."""
        words = (*self.parts.terms, *parts.terms({"": self.said.beside}, self.line))
        read = self.filled.used.union(*(term.place for term in words))
        return any(token.root in english.AMOUNTS and at not in read for at, token in enumerate(self.line[:before]))

    def _is_a_bare_amount(self) -> bool:
        """ "Joe 2 rap", as against "Joe has 2 rap" and "Joe's rap 2"."""
        line, things = self.line, {term.place[0] for term in self.parts.terms}
        amounts = [at for at in self.used if line[at].number.isdigit() and at + 1 in things and at not in things]
        is_worded = self.cue or self.parts.marks or any("=" in token.gap or token.root in _STATES for token in line)
        return "-{}" in self.said.marks and bool(amounts) and not is_worded

    def _is_repeated(self, at: int, outcome: Outcome | None, text_to_come: bool) -> bool:
        """Whether a word that the line has no place for only repeats what the line does anyway."""
        events = outcome.events if outcome else []
        if self.line[at].is_die_size and any(at in term.place for term in self.parts.terms):
            return True
        if self.filled.runs == 2 and talk.names_a_side(self.parts, at):
            return True
        described = set(roots(self.filled.labels))
        if all(self.line[each].root in described for each in self.left if self.parts.is_unknown(each) or each == at):
            return not self.line[at].number
        if any(self.parts.is_unknown(each) for each in self.left if each < at):
            return False
        if mention := next((each for each in self.parts.mentions if at in each.place), None):
            if self.said.links and self.line[mention.place[-1]].owns:
                return False  # "Vito, Red's driver"
            if self.said.by_anyone or (self.said.befalls and self._is_the_doer(mention)):
                return True
            if self.said.befalls and self.line[mention.place[0] - 1].root == "by":
                return False
            if "-{}" in self.said.marks and at > min(self.used, default=at) and self.line[at].role:
                return self.line[at - 1].root in ("from", "by")  # "Joe gives the boss a berry" is no gain of Joe's
            if text_to_come and at > max(self.used, default=0):
                return False
            return mention.person in self._concerned(outcome) or (not outcome and not text_to_come)
        token = self.line[at]
        number = token.number or token.root[1:]
        after_cue = bool(self.cue and at == self.cue.place[-1] + 1)
        if after_cue and number.isdigit() and not self.has_dice and (token.number or token.is_id):
            return any(getattr(event, "number", None) == int(number) for event in events)
        return False

    def _may_be_passed(self, at: int) -> bool:
        """A name may, if the move concerns that person anyway, or if they only speak a text."""
        mention = next((each for each in self.parts.mentions if at in each.place), None)
        if not mention or (self.typed.text and not mention.place[0]):
            return True
        outcome = self.position.attempt(f"!{self.filled.line}").outcome
        return not self.counts and mention.person in self._concerned(outcome)

    def _is_the_doer(self, mention: Mention) -> bool:
        return self.cue is not None and talk.has_an_object(self.line, self.cue, [mention, self.parts.mentions[0]])

    def _concerned(self, outcome: Outcome | None) -> set[Id]:
        roles, leader = self.position.roles.items(), self.position.speech.first
        return self.position.concerned(outcome) | {who for role, who in roles if self.move.live or role != leader}
