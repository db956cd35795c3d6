"""Whether words with no colon before them are plainly a move's text."""

from rules.assist._loose import english
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.doubt import evidence, talk
from rules.assist._loose.fit.free_text import FreeText
from rules.assist._loose.fit.parts import Cue
from rules.assist._loose.words import Token

_ORDERS = (["add"], ["create"], ["record"], ["log"], ["enter"])


class PlainText(FreeText):
    def is_plain(self, stray: list[int], needed: bool) -> bool:
        """Otherwise the line could as well be narration that happens to hold one of the move's words."""
        line, first = self.line, stray[0]
        before = max((at for at in self.used if at < first), default=-1)
        between = [each for each in line[before + 1 : first + 1] if not each.raw.endswith("self") or each.gap] or [
            line[first]
        ]
        titled = between[0].raw in ("is", "was") and line[first].raw[:1].isupper()
        set_off = any(token.gap.strip("' ’") for token in between)
        if self._is_a_fragment(stray, between) or (self.line[-1].raw == "?" and not set_off):
            return False
        if self._has_anothers_phrase(stray) or any("=" in line[at].gap for at in range(first + 1, len(line))):
            return False
        if self.said.in_turn and self._tells_of_another(stray):
            return False
        if line[first].root in english.NO_TEXT and any(token.gap for token in line[first + 1 : first + 2]):
            return self.move._is_note  # "conflict lost - the door gives"
        if self.said.names and any(each.place[0] in stray and each.as_player for each in self.typed.mentions):
            return False
        if self._is_announced(stray, between):
            return True
        if not (self.said.tells or self.has_dice or needed or self.filled.used):
            return False  # "Outside, sleet again"
        if self.said.verbatim and not set_off and any(line[at].root in english.DOUBTS for at in stray):
            return False
        if not set_off and (self.has_dice or self.counts or len(stray) <= 2) and self._names_another_move(stray):
            return False
        if not set_off and self._is_the_moves_own(between[0], stray):
            return False
        ahead = [at for at in stray if self.cue and at < self.cue.place[0]]
        if line[first].raw in ("not", "or") and not set_off:
            return False
        if self.has_dice and ahead and self._is_another_clause(ahead):
            return False
        if self.has_dice:
            doubts = any(line[at].root in english.DOUBTS or line[at].raw == "?" for at in stray)
            doubts |= all(line[at].root in english.SORRY | english.VERSUS for at in stray)
            doubts |= talk.counts_something(line, self.used, stray, cued=bool(self.cue or self.parts.terms))
            someone_else = before < 0 and any(each.place[0] == first for each in self.typed.mentions)
            doubts |= stray == [0] and line[0].raw.istitle() and line[1].is_filler and line[1].raw.endswith("s")
            return not doubts and not (someone_else and not self.cue)
        if ahead == stray and not any(token.gap for token in line[first : stray[-1] + 2]):  # "Ben has no story"
            return self._is_named_first(stray)
        if (
            ahead
            and not self.counts
            and parts.terms(self.position.speech.moves["set"].terms, [line[at] for at in ahead])
        ):
            return False  # "Bruno plays a berry, gets a stick"
        rest = line[before + 1 :]
        if not set_off and self.cue and evidence.only_a_sentence(self.position, self.move, self.typed, self.cue, rest):
            return False
        if between[0].raw == "was" and len(stray) == 1 and line[first].raw.islower():  # "the scene was great"
            return False
        if self.counts and (first < max(self.used) or self._holds_the_sign(stray) or self._is_earned_by_a_move()):
            return False
        if not set_off and self.cue and line[self.cue.place[0]].article and self._is_unexpected() and not titled:
            return False
        small_cue = self.cue and len(self.cue.place) == 1 and line[self.cue.place[0]].is_filler  # "next to the door"
        if not set_off and (
            small_cue or (self.said.befalls and between[0].root in ("to", "of") and not self._is_own_verb())
        ):
            return False
        if set_off or between[0].raw.lower() in ("is", "was", "called", "that", "saying"):
            return True
        if self.filled.guessed and not needed:
            return False
        if needed or not self.filled.used:
            return self.said.tells or (len(stray) <= 3 and not self.typed.mentions)
        return self.said.tells and (between[0].root in english.PREPOSITIONS or between[0].raw.endswith("ing"))

    def _is_the_moves_own(self, opening: Token, stray: list[int]) -> bool:
        """Whether a would-be text goes on with the verb ("turn off"), or is about the dice ("no progress")."""
        about_dice = {at for term in parts.terms(self.said.marks, self.line) for at in term.place}
        particle = opening.raw.lower() in ("off", "over", "out", "up", "down") and not self.filled.used
        return particle or (not self.counts and any(at > stray[0] for at in about_dice - self.used))

    def _holds_the_sign(self, stray: list[int]) -> bool:
        """Whether the only word that says up or down is in the text: "a stone for Bruno, his club burns down"."""
        signed = any(token.number[:1] in ("+", "-") for token in self.line)
        return bool(self.parts.marks) and not signed and all(mark.place[0] > stray[0] for mark in self.parts.marks)

    def _is_earned_by_a_move(self) -> bool:
        """Whether the reason given for a count is a move that gives it: "presence for the car chase"."""
        counted = {at for term in self.parts.terms for at in term.place if at in self.used}
        for said in self.position.speech.moves.values():
            earned = parts.terms({"": said.earns}, self.line) if said.earns else []
            if any(term.place[0] in counted for term in earned):
                return not said.terms or bool(parts.terms(said.terms, self.line))
        return False

    def _is_own_verb(self) -> bool:
        """ "Roy died of his wounds", as against "Roy is home to stay" and "Ice is dead to me"."""
        if not self.cue or not evidence.is_own_word(self.move, self.cue, self.line):
            return False
        return self.line[self.cue.place[0]].raw.endswith(("s", "ed"))

    def _is_unexpected(self) -> bool:
        """Whether its word, after an article, is more likely the subject of a sentence: "the front door is open"."""
        return self.move.verb not in self.position.likely and self.cue is not None and self.cue.place[0] == 0

    def _names_another_move(self, stray: list[int]) -> bool:
        position, first = self.position, stray[0]
        others = (move for move in parts.possible(position, self.typed) if move is not self.move and not move._is_note)
        others = (move for move in others if not self._is_own_verb() or move.verb in position.likely)
        found = (cue for move in others for cue in parts.cues(move, position.said(move), self.typed))
        firm = (cue for cue in found if "?" not in cue.flags and not self.line[cue.place[0]].raw.endswith("ing"))
        late = first > max(self.used, default=0) and len(stray) > 2
        return any(cue.place[0] == first if late else cue.place[0] in stray for cue in firm)

    def _has_anothers_phrase(self, stray: list[int]) -> bool:
        """Of a move that can be made now: "takes the stick" around "stick", or "cool your heels" in the text."""
        others = (move for move in self.position.game.moves if move.verb in self.position.likely)
        cues = (cue for move in others for cue in parts.cues(move, self.position.said(move), self.typed))
        own = set(self.cue.place) if self.cue else set()
        phrases = [set(cue.place) for cue in cues if len(cue.place) > 1 and not set(cue.place) <= self.used]
        return any((own and own < each) or (self.said.befalls and each <= set(stray)) for each in phrases)

    def _tells_of_another(self, stray: list[int]) -> bool:
        """Whether the text names someone else, and either opens the line or holds one of the move's keywords."""
        named = [each.place[0] for each in self.typed.mentions if each.place[0] in stray]
        return bool(named) and (named[0] == 0 or any(term.place[0] in stray for term in self.parts.terms))

    def _is_another_clause(self, ahead: list[int]) -> bool:
        """Whether words before the move's own may be a move themselves: "Joe gets a berry and Ice rolls inside 6"."""
        line, end = self.line, self.cue.place[0] if self.cue else 0
        if not any(token.root in ("and", "then") or ";" in token.gap for token in line[ahead[0] + 1 : end + 1]):
            return False
        words = [line[at] for at in ahead]
        others = (said for verb, said in self.position.speech.moves.items() if verb in {"set", *self.position.likely})
        named = any(each.place[0] in ahead for each in self.typed.mentions)
        return named or any(parts.terms(said.terms, words) for said in others if said is not self.said)

    def _is_announced(self, stray: list[int], between: list[Token]) -> bool:
        """ "The goal is to…", "a Trooper called…"."""
        if not self.cue or stray[0] < self.cue.place[0]:
            return False
        is_its_subject = between[0].raw == "of" and len(self.parts.terms) > 1  # "Valour for a Memory of Edna"
        if self.said.tells and (is_its_subject or self._is_ordered(self.cue)):
            return True
        called = [token.raw in ("called", "named", "titled") for token in self.line[self.cue.place[-1] + 1 : stray[-1]]]
        if self.said.names:
            is_a_name = all(self.line[at].raw[:1].isupper() for at in stray) and self.move.verb in self.position.likely
            return any(called) or is_a_name
        if called[:1] == [True] and self.said.tells and self.line[self.cue.place[0] - 1].root == "new":
            return True
        opening = [token.raw.lower() for token in between[:2]]
        is_stated = len(opening) == 2 and opening[0] in english.COPULAS and opening[1] in ("to", "that")
        is_stated |= opening[:1] == ["that"] and self.line[self.cue.place[-1]].article
        return is_stated and self.said.tells and evidence.is_own_word(self.move, self.cue, self.line)

    def _is_ordered(self, cue: Cue) -> bool:
        """ "Add newsflash…", "new npc Mabel…"."""
        opening, coined = [token.raw.lower() for token in self.line[: cue.place[0]]], self.filled.coined
        if opening == ["new"]:
            return coined >= 0 and self.line[coined].raw.istitle()
        return opening[:1] in _ORDERS and opening[1:] in ([], ["new"]) and not self.line[cue.place[0]].article

    def _is_a_fragment(self, stray: list[int], between: list[Token]) -> bool:
        """Whether the text would be cut out of the middle of a phrase, or start by joining another clause."""
        after = self.line[stray[-1] + 1 :][:1]
        is_cut = after and stray[-1] + 1 in self.used and not (after[0].gap or after[0].article)
        is_cut = is_cut and not self._is_named_first(stray)
        joins = not (self.has_dice or self.move._is_note) and self.said.tells and between[0].raw in ("and", "but")
        is_a_letter = len(stray) == 1 and (len(self.line[stray[0]].raw) == 1 or self.line[stray[0]].raw == "no")
        return bool(is_cut and self.line[stray[-1]].article) or joins or is_a_letter
