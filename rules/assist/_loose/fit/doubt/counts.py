"""Whether a count that is set or given is plainly that many, that person's, and all that the line tells."""

import re
from itertools import pairwise

from rules.assist._loose import english
from rules.assist._loose.english import root
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.attempt import Attempt
from rules.engine.decide import Outcome
from rules.model.events import Counted

_RESULTS = english.root_set("win lose")


class Counts(Attempt):
    def is_in_doubt(self, outcome: Outcome | None) -> bool:
        if self._follows_a_result() or self._is_anothers() or ("-{}" in self.said.marks and self._may_be_handed_over()):
            return True
        return outcome is not None and self._is_only_some(outcome)

    def _follows_a_result(self) -> bool:
        """ "Roy wins, +1 Valour" is a Go."""
        line, marks = self.line, self.parts.marks
        is_two = len({mark.place[0] for mark in marks}) > 1 and any("," in each.gap for each in line)
        after = [
            token for mark in marks if line[mark.place[0]].root in _RESULTS for token in line[mark.place.stop :][:1]
        ]
        return any(is_two or token.gap.strip() == "," or token.root == "and" for token in after)

    def _is_anothers(self) -> bool:
        """ "Bruno frames Joe, who gets a rap", "Red takes a berry from Bruno"."""
        named = self.typed.mentions
        verbs = {mark.place[0] for mark in self.parts.marks} | set(self.cue.place if self.cue else ())
        if any(self.word_after(each) == "who" and each.place.stop + 1 in verbs for each in named[1:]):
            return True
        givers = (each for each in named if self.word_before(each) in english.FROM)
        return " +" in self.filled.line and any(each.place[0] in self.used for each in givers)

    def _may_be_handed_over(self) -> bool:
        """A count that is set by hand comes from nowhere, but this one may leave someone who isn't named."""
        words, things = [token.root for token in self.line], self.parts.terms
        if any(one in english.FROM and other in ("him", "them") for one, other in pairwise(words)):
            return True
        if root("move") in words or any(words[term.place.stop :][:1] == [root("give")] for term in things):
            return True  # "the squad gives 2 Red Dice"
        expected = filter(None, map(self.position.speech.moves.get, self.position.likely))
        is_taken = root("take") in words or any(self.line[term.place[0]].is_definite for term in things)
        return is_taken and any(parts.terms({"": said.hands_over}, self.line) for said in expected if said.hands_over)

    def _is_only_some(self, outcome: Outcome) -> bool:
        """ "Gunsel gives his rap to Joe" is all of it."""
        if any(token.number or token.root == "both" for token in self.line):
            return False
        keeps_some = any(isinstance(each, Counted) and each.by < 0 < each.now for each in outcome.events)
        his = (rf"\b(?:his|her) {re.escape(self.line[term.place[0]].raw)}" for term in self.parts.terms)
        return keeps_some and any(re.search(each, self.typed.source) for each in his)
