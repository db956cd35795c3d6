"""Whether the people on a line have the parts that a move gave them. If not, it is offered, and not recorded."""

from rules.assist._loose import english
from rules.assist._loose.context import Mention
from rules.assist._loose.fit.attempt import Attempt

_HELPS = english.root_set("help assist")


class Who(Attempt):
    def is_in_doubt(self) -> bool:
        taken = [each for each in self.typed.mentions if each.place[0] in self.used]
        people = {each.person for each in taken}
        others = [each for each in self.typed.mentions if each.person not in people]
        return (
            any(self._is_listed(one, other) for one in taken for other in others)
            or self._is_anothers_roll(taken, others)
            or self._is_anothers_result()
            or self._is_the_wrong_way_round(taken)
        )

    def _is_listed(self, taken: Mention, other: Mention) -> bool:
        """ "Roy and Sam die" is not about Roy alone."""
        one, two = sorted((taken, other), key=lambda each: each.place[0])
        is_joined = one.place.stop + 1 == two.place[0] and self.word_before(two) == "and"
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
                self.line[each.place[0]].gap or self.word_before(each) == "and" or self.word_after(each) == "who"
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

    def _is_the_wrong_way_round(self, taken: list[Mention]) -> bool:
        """The helper taken for the helped, the doer for his target, or one who is only spoken of for a party."""
        if self.said.in_turn:
            is_helped = len(taken) > 1 and self.word_before(taken[1]) in _HELPS
            return is_helped and taken[0] == self.parts.mentions[0]
        if self.said.textless:
            return any(each.place[0] and self.word_before(each) in ("by", "from") for each in taken)
        is_in_the_text = len(taken) > 1 and bool(self.left) and self.left[0] < taken[1].place[0]
        is_in_the_text = is_in_the_text and self.word_before(taken[1]) not in ("to", "by", "with")
        return self.said.tells and not self.counts and is_in_the_text
