"""Whether the numbers that a move took for dice are plainly its faces, and agree with what is said of them."""

import re
from collections import Counter
from itertools import pairwise

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.fit.attempt import Attempt
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.fit.numbers import Run
from rules.assist._loose.words import Token
from rules.engine.decide import Outcome
from rules.model.events import Counted

_BEFORE_A_TOTAL = (("up", "to"), ("down", "to"), (english.root("take"), "on"))
_TALLIES = ("successes", "failures", "hits")
_IN_ONE_THROW = english.root_set("and plus with then also another wild die dice on")


class Rolls(Attempt):
    def is_in_doubt(self, outcome: Outcome | None) -> bool:
        checks = (
            self._is_broken_up,
            self._is_told_twice,
            self._is_an_amount,
            self._has_a_stray_face,
            self._is_misbought,
            self._only_seems_to_fail,
            self._may_be_a_change,
        )
        if self.filled.runs and any(check() for check in checks):
            return True
        if outcome and self.filled.runs and self._leaves_a_kind_open():
            return True
        return outcome is not None and (self._has_another_result(outcome) or self._has_other_gains(outcome))

    def _is_broken_up(self) -> bool:
        """One of the numbers may then be something else: "6 7 = 2", "(Valour 2) rolls 4 4", "a 1 as a 4"."""
        line, own = self.line, {at for term in (*self.parts.terms, *self.parts.extras) for at in term.place}
        faces = sorted(at for run in self.parts.runs for at in run.place)
        if any("=" in line[other].gap for one, other in pairwise(faces) if other == one + 1):
            return True
        for run in self.parts.runs:
            if self.said.in_turn and self._has_an_afterthought(run):
                return True
            for one, other in pairwise(run.place):
                words = [line[at] for at in range(one + 1, other) if at not in own | self.parts.silent]
                if not words and re.search("[()]", line[other].gap) and line[other].start != line[one].start:
                    return True
                if self.said.in_turn and not all(each.root in _IN_ONE_THROW or each.is_die_size for each in words):
                    return True
        return False

    def _has_an_afterthought(self, run: Run) -> bool:
        """ "442 v 63, a pair of 4s"."""
        steps = [(self.line[one], self.line[one + 1 : other + 1]) for one, other in pairwise(run.place)]
        is_close = [not rest[0].gap for one, rest in steps if len(rest) == 1 and one.start != rest[0].start]
        is_compact = any(len(self.line[at].number) > 1 for each in self.parts.runs for at in each.place)
        is_parted = any(rest[0].gap.startswith(",") and rest[0].root != "and" for _, rest in steps if rest)
        return is_parted and (is_compact or any(is_close))

    def _is_told_twice(self) -> bool:
        """ "4 4 2, a pair of fours"."""
        faces = [self.line[at] for run in self.parts.runs for at in run.place]
        phrases = Counter((each.start, each.number) for each in faces)
        singly = Counter(number for (_, number), count in phrases.items() if count == 1)
        return any(1 < count <= singly[number] for (_, number), count in phrases.items())

    def _has_a_stray_face(self) -> bool:
        """One that stands apart, and belongs to the words beside it: "6 7, total 2", "one guard falls"."""
        line, faces = self.line, sorted(at for run in self.parts.runs for at in run.place if run.words[0][0] != "+")
        for at in faces:
            before = line[at - 1] if at and not line[at].gap else None
            after = line[at + 1] if at + 1 < len(line) and not line[at + 1].gap else None
            if (before and at - 1 in faces) or (after and at + 1 in faces):
                continue
            if after and any(each.raw.lower() in _TALLIES and not each.gap for each in line[at + 1 : at + 3]):
                return True
            is_held = before and before.raw in ("has", "had") and len(faces) == 1 and not line[at].article
            if after and (after.raw == "more" or is_held):
                return True  # "one more roll", "he has one tail"
            if before and at > 1 and (line[at - 2].root, before.root) in _BEFORE_A_TOTAL:
                return True
            if line[at].is_definite and len(faces) == 1:
                return True  # "reroll the 3"
            if len(faces) > 1 and self._is_in_a_phrase(at, before, after, faces):
                return True
        return False

    def _is_in_a_phrase(self, at: int, before: Token | None, after: Token | None, faces: list[int]) -> bool:
        line, token = self.line, self.line[at]
        if token.is_definite and any(line[each].number == token.number for each in faces if each < at):
            return True  # "the 1 is wild"
        follows_a_word = at - 1 in self.left and self.parts.is_unknown(at - 1)
        if before and follows_a_word and not (token.article or before.indefinite):
            return not talk.names_a_side(self.parts, at - 1)
        is_set_off = at > faces[0] and (bool(token.gap) or (before is not None and before.root == "and"))
        is_spaced = any(each - 1 in faces and not line[each].gap for each in faces)
        return is_set_off and is_spaced and not token.article and after is not None and at + 1 in self.left

    def _leaves_a_kind_open(self) -> bool:
        """Whether it tells of wilds or of a larger die, and not of what gave them: "ones wild", "7 on a d20"."""
        line, faces = self.line, {at for run in self.parts.runs for at in run.place}
        is_wild = any(
            each.root == "wild" and (each.indefinite or not self.parts.extras) and at + 1 not in faces
            for at, each in enumerate(line)
        )
        is_larger = any(line[at].is_die_size for at in self.left)
        is_larger |= any(each.root == english.root("advantage") for each in line)
        return is_wild or (is_larger and bool(self.said.marks) and not (self.parts.marks or self.parts.terms))

    def _may_be_a_change(self) -> bool:
        """ "Horror 2 to 3"."""
        runs = self.parts.runs
        if (
            not self.said.in_turn
            or self.cue
            or self.parts.results
            or [len("".join(run.words)) for run in runs] != [1, 1]
        ):
            return False
        one, other = runs[0].place[0], runs[1].place[0]
        return [each.root for each in self.line[one + 1 : other]] == ["to"] or ">" in self.line[other].gap

    def _only_seems_to_fail(self) -> bool:
        """With no number at all: "she missed her calling"."""
        has_other_words = any(map(self.parts.is_unknown, self.left))
        return has_other_words and not any(token.number for token in self.line) and " +0 " in self.filled.line

    def _is_misbought(self) -> bool:
        """What is paid after a failure is its fallout: "6 2, fails and plays a bulge"."""
        last = max(at for run in self.parts.runs for at in run.place)
        failed = [term.place[0] for term in self.parts.results]
        return bool(failed) and any(mark.place[0] > max(last, failed[0]) for mark in self.parts.marks)

    def _is_an_amount(self) -> bool:
        """ "Loses one Horror"."""
        after_a_result = {term.place.stop for term in self.parts.results}
        return any(
            term.place[0] - 1 in after_a_result and self.line[term.place[0] - 1].number for term in self.parts.terms
        )

    def _has_another_result(self, outcome: Outcome) -> bool:
        stated = (term for term in self.parts.results if self.line[term.place[0]].root != "to")  # "4 to the Foe's 3"
        return any(contradicts(self.position, outcome, term.word) for term in stated)

    def _has_other_gains(self, outcome: Outcome) -> bool:
        made = Counter[str]()
        for event in (each for each in outcome.events if isinstance(each, Counted)):
            made[event.field] += abs(event.by)
        return any(term.word not in {f"{field} {by}" for field, by in made.items()} for term in self.parts.gains)


def contradicts(position: Position, rolled: Outcome, result: str) -> bool:
    """Whether that result, entered in place of the dice, would change other counts or lead to another step."""
    start = re.split(r" \d", rolled.line.partition(":")[0])[0].lstrip("!")
    start += " +0" * ("+0" in position.said(rolled.move).terms)
    stated = position.attempt(f"!{start} {result}").outcome
    if not stated:
        return False
    return not _changes(stated) <= _changes(rolled) or position.after(stated).awaited != position.after(rolled).awaited


def _changes(outcome: Outcome) -> set[tuple[object, bool]]:
    return {(event.count, event.by > 0) for event in outcome.events if isinstance(event, Counted)}
