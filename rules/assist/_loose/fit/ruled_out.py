"""Whether a move's filled line is so far from the typed one that it isn't even offered."""

import re

from rules.assist._loose import english, vocabulary
from rules.assist._loose.fit.attempt import Attempt
from rules.assist._loose.fit.doubt import talk

_ONLY_DICE = re.compile(r"\d(?:[\d\s,.]|and)*")


class RuledOut(Attempt):
    def holds(self) -> bool:
        return (
            self._lacks_grounds() or self._misuses_its_cue() or self._coins_a_word_of_the_game() or self._is_no_count()
        )

    def _lacks_grounds(self) -> bool:
        filled = self.filled
        if self.cue:
            return False
        if not filled.things and not (self.typed.text and filled.used and self.move.verb == self.position.awaited):
            return True
        results = {term.place.stop for term in self.parts.extras if term.word in self.said.without_dice}
        if any(term.place[0] in results and self.line[term.place[0]].indefinite for term in self.parts.terms):
            return True  # "Roy loses a Valour" is a chip
        has_dice = any(len(run.words[0]) + len(run.words) > 2 for run in self.parts.runs)
        return self.said.in_turn and bool(filled.guessed) and not has_dice

    def _misuses_its_cue(self) -> bool:
        cue, named = self.cue, self.typed.mentions
        if not cue:
            return False
        if "~" in cue.flags and len({each.person for each in named}) < 2:
            return True
        if self.said.mutual:
            return "&" in cue.flags and not self._has_one_thing_for_another()
        if self.said.counts and len(named) > 1 and cue.place[0] > named[1].place[0]:
            joint = self.line[named[0].place.stop]
            return joint.root == "and" or "," in joint.gap  # "Bruno and Joe get a rap", and not from each other
        return self.said.befalls and talk.is_done_to_another(self.line, cue, named)

    def _has_one_thing_for_another(self) -> bool:
        """Only then is giving or buying a trade."""
        things = self.parts.terms
        between = self.line[things[0].place.stop : things[-1].place[0]] if things else ()
        return any(each.root == "for" for each in between)

    def _coins_a_word_of_the_game(self) -> bool:
        """ "Foe loses" seats nobody called "loses"."""
        if self.filled.coined < 0:
            return False
        name = self.line[self.filled.coined]
        return name.raw.islower() and name.root in vocabulary.pieces_of(self.position.game) | english.NO_TEXT

    def _is_no_count(self) -> bool:
        """Its amount would be a guess, or dice: "Roy rolls 6 on Horror", "Roy Valour 442"."""
        line = self.line
        if not self.counts:
            return False
        if self.filled.guessed and not any(token.raw.lstrip("+-").isdigit() for token in line):
            return True
        if any(token.is_die_size for token in line) or _ONLY_DICE.fullmatch(self.typed.text):
            return True
        digits = [line[at].number for at in self.filled.used if line[at].number.isdigit()]
        if digits and any(token.root in english.ROLLS for token in line):
            return True
        rolled = {word for said in self.position.speech.moves.values() if said.in_turn for word in said.terms}
        are_faces = any(re.fullmatch("[1-6]{2,}", each) for each in digits)
        return are_faces and not self.cue and any(term.word in rolled for term in self.parts.terms)
