"""Whether the people on a line have the parts that a move gave them. If not, it is offered, and not recorded."""

import re
from itertools import pairwise

from rules.assist._loose import english
from rules.assist._loose.context import Mention
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.attempt import Attempt
from rules.engine.decide import Outcome
from rules.model.events import Counted

_HELPS, _RESULTS = english.root_set("help assist"), english.root_set("win lose")


class Who(Attempt):
    def is_in_doubt(self, outcome: Outcome | None) -> bool:
        taken = [each for each in self.typed.mentions if each.place[0] in self.used]
        people = {each.person for each in taken}
        others = [each for each in self.typed.mentions if each.person not in people]
        return (
            any(self._is_listed(one, other) for one in taken for other in others)
            or self._is_anothers_roll(taken, others)
            or self._is_anothers_result()
            or self._is_anothers_count(taken)
            or self._is_the_wrong_way_round(taken)
            or (outcome is not None and self._is_only_some(outcome))
        )

    def _is_only_some(self, outcome: Outcome) -> bool:
        """ "Gunsel gives his rap to Joe" is all of it."""
        things = [self.line[term.place[0]] for term in self.parts.terms]
        if not self.counts or any(token.number or token.root == "both" for token in self.line):
            return False
        keeps_some = any(isinstance(each, Counted) and each.by < 0 < each.now for each in outcome.events)
        return keeps_some and any(
            re.search(rf"\b(?:his|her) {re.escape(each.raw)}", self.typed.source) for each in things
        )

    def _word_before(self, named: Mention) -> str:
        return self.line[named.place[0] - 1].root if named.place[0] else ""

    def _word_after(self, named: Mention) -> str:
        return "".join(token.root for token in self.line[named.place.stop :][:1])

    def _is_listed(self, taken: Mention, other: Mention) -> bool:
        """ "Roy and Sam die" is not about Roy alone."""
        one, two = sorted((taken, other), key=lambda each: each.place[0])
        is_joined = one.place.stop + 1 == two.place[0] and self._word_before(two) == "and"
        return is_joined and (self.said.each or self.said.in_turn) and not self.counts

    def _is_anothers_roll(self, taken: list[Mention], others: list[Mention]) -> bool:
        """ "Sam screams and Roy charges, Valour 5 5…", or a die of the boss's read as the principal's."""
        if not self.filled.runs or not self.has_dice or self.said.opposed:
            return False
        roles, first = self.position.roles, min(at for run in self.parts.runs for at in run.place)
        if self.said.in_turn:
            later = (each for each in others if taken and taken[0].place[0] < each.place[0] < first)
            opens = (each for each in later if each.person not in roles.values())
            return any(
                self.line[each.place[0]].gap or self._word_before(each) == "and" or self._word_after(each) == "who"
                for each in opens
            )
        if any(
            first < each.place[0] < self.parts.runs[-1].place[-1] and each.person not in roles.values()
            for each in others
        ):
            return True  # "inside 6, Joe hinders with 6"
        roller = roles.get(self.position.speech.first)
        subjects = [each for each in others[:1] if not each.place[0] and not self.line[each.place[-1]].owns]
        return not taken and len(others) == 1 and any(each.person != roller for each in subjects) and bool(roller)

    def _is_anothers_result(self) -> bool:
        """ "The sniper wins" is no win of the Trooper's, and "she" may be the Foe."""
        if "won" in self.said.terms and self.line[0].raw.lower() == "she" and not self.typed.mentions:
            return True
        for at in (term.place[0] for term in (*self.parts.terms, *self.parts.extras) if term.word in ("won", "lost")):
            word = self.line[at - 1]
            is_a_subject = word.article or word.raw.istitle() or word.raw.endswith("s")
            if at and not self.line[at].gap and at - 1 in self.left and self.parts.is_unknown(at - 1) and is_a_subject:
                return True
        return False

    def _is_anothers_count(self, taken: list[Mention]) -> bool:
        """ "Bruno frames Joe, who gets a rap", "Red takes a berry from Bruno"."""
        if not self.counts:
            return False
        ends = [mark.place.stop for mark in self.parts.marks if self.line[mark.place[0]].root in _RESULTS]
        is_two = len({mark.place[0] for mark in self.parts.marks}) > 1 and any("," in each.gap for each in self.line)
        if any(
            is_two or token.gap.strip() == "," or token.root == "and" for end in ends for token in self.line[end:][:1]
        ):
            return True  # "Roy wins, +1 Valour" is a Go
        if self._may_be_handed_over():
            return True
        verbs = {mark.place[0] for mark in self.parts.marks} | set(self.cue.place if self.cue else ())
        if any(self._word_after(each) == "who" and each.place.stop + 1 in verbs for each in self.typed.mentions[1:]):
            return True
        return " +" in self.filled.line and any(self._word_before(each) in english.FROM for each in taken)

    def _may_be_handed_over(self) -> bool:
        """A count that is set by hand comes from nowhere, but this one may leave someone who isn't named."""
        if "-{}" not in self.said.marks:
            return False
        words = [token.root for token in self.line]
        if any(one in english.FROM and other in ("him", "them") for one, other in pairwise(words)) or "mov" in words:
            return True
        if any(self.line[term.place.stop :][:1] and words[term.place.stop] == "giv" for term in self.parts.terms):
            return True  # "the squad gives 2 Red Dice"
        passes = (self.position.speech.moves.get(verb) for verb in self.position.likely)
        things = "|".join(said.hands_over for said in passes if said)
        is_taken = "tak" in words or any(
            self.line[term.place[0]].article and not self.line[term.place[0]].indefinite for term in self.parts.terms
        )
        return is_taken and bool(parts.terms({"": things}, self.line))

    def _is_the_wrong_way_round(self, taken: list[Mention]) -> bool:
        """The helper taken for the helped, the doer for his target, or one who is only spoken of for a party."""
        if self.said.in_turn:
            is_helped = len(taken) > 1 and self._word_before(taken[1]) in _HELPS
            return is_helped and taken[0] == self.parts.mentions[0]
        if self.said.textless:
            return any(each.place[0] and self._word_before(each) in ("by", "from") for each in taken)
        is_in_the_text = len(taken) > 1 and bool(self.left) and self.left[0] < taken[1].place[0]
        is_in_the_text = is_in_the_text and self._word_before(taken[1]) not in ("to", "by", "with")
        return self.said.tells and not self.counts and is_in_the_text
