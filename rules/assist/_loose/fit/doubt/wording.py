"""Whether a line that a move accounts for may still only talk of that move. It is then offered, and not recorded."""

import re

from rules.assist._loose import english
from rules.assist._loose.context import Mention
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.attempt import Attempt
from rules.assist._loose.fit.doubt import evidence, talk
from rules.assist._loose.fit.parts import Cue, Term
from rules.assist._loose.words import Token
from rules.base.text import stem


class Wording(Attempt):
    def is_talk(self) -> bool:
        said, line, cue, named, verb = self.said, self.line, self.cue, self.typed.mentions, self.move.verb
        if talk.is_a_question(line, named) or (said.of_character and any(each.as_player for each in named)):
            return True
        if self.filled.coined >= 0 and self._is_no_new_name(self.filled.coined):
            return True
        if talk.follows_an_unknown_word(self.parts, self.used) or (said.in_turn and self._may_be_anothers_turn()):
            return True
        if talk.denies_a_keyword(line, self.parts, self.used) or (cue and talk.is_not_done(line, cue)):
            return True
        if "-{}" in said.marks and talk.is_the_giver(line, named, self.used):
            return True
        if said.infers and not self.left and any(self._is_left_out(term) for term in self.parts.terms):
            return True
        if (said.verbatim and self._is_another_time()) or self._names_an_earlier_die():
            return True
        if "CARDS" in self.move.form and talk.adds_to_a_hand(line):
            return True
        if self.has_dice:
            return not (said.opposed or said.in_turn) and talk.is_anothers_die(line, named, self.used)
        if self.move._is_note:
            return False
        if cue and (self._is_in_a_count(cue) or (said.is_common and self._stands_alone(cue))):
            return True
        if self._is_the_awaited_moves() or self._would_redo_the_set_up():
            return True
        chosen = verb in self.position.likely or not (self.move.live or self.counts)  # to mean it is to do it
        if (said.befalls or self.filled.guessed or not chosen) and talk.is_only_intended(
            self.typed.source, line, cue, named
        ):
            return True
        if not cue:  # only a keyword says which move it is: "Joe is at the bar"
            spare = [line[at] for at in self.parts.spare - self.used]
            unasked = said.bare and self.move.live and verb != self.position.awaited
            sentence = all(token.is_filler for token in spare) if spare else any(token.owns for token in line)
            sentence &= not parts.terms({"": said.beside}, spare)
            sentence |= any(_is_conjugated(line[term.place[0]], said.terms[term.word]) for term in self.parts.terms)
            return bool(unasked and self.parts.terms and sentence)
        is_idle = bool(self.filled.guessed) or (verb not in self.position.likely and not self.move.live)
        if is_idle and not (named or self.typed.text or self.left) and self._is_only_a_noun(cue):
            return True
        if said.of_player and line[cue.place[0]].root != english.root(verb) and verb != self.position.awaited:
            return not all(each.as_player for each in named)
        if "[NAME]" in self.move.form and len(named) == 1 and self._only_declares(named[0]):
            return True
        if said.befalls:
            return talk.has_an_object(line, cue, named)
        if "[DICE" not in self.move.form or any(each.place[0] in self.used for each in named):
            return False
        return talk.says_where(line, cue) or talk.has_an_object(line, cue, named)

    def _is_another_time(self) -> bool:
        """ "At 10" is not in ten minutes, and a date is no title."""
        line = self.line
        is_an_hour = any(line[at].number and line[at - 1].raw == "at" for at in self.used)
        return is_an_hour or any(line[at].number and len(line[at].number) < 3 for at in self.left)

    def _names_an_earlier_die(self) -> bool:
        return "[on N]" in self.move.form and any(token.raw in ("first", "second", "third") for token in self.line)

    def _stands_alone(self, cue: Cue) -> bool:
        is_borne_out = any(token.is_id for token in self.line) or parts.terms({"": self.said.beside}, self.line)
        return len(cue.place) == 1 and evidence.is_own_word(self.move, cue, self.line) and not is_borne_out

    def _is_left_out(self, keyword: Term) -> bool:
        """A second thing, where the move takes one: "a card and a Memory"."""
        at = keyword.place[0]
        return at > 0 and self.line[at - 1].root == "and" and keyword.word not in self.filled.line.split()

    def _is_no_new_name(self, at: int) -> bool:
        line, cue, said = self.line, self.cue, self.said
        word = line[at].raw
        if talk.is_a_common_word(line, at, cue) or (
            not at and len(line) > 3 and stem(word) in self.position.game.verbs
        ):
            return True
        if word in ("me", "myself"):
            return True
        if any(at == each.place[0] and not each.as_player for each in self.typed.mentions):
            return True  # "Roy sits down"
        if said.links and cue and at < cue.place[0] and word.islower():
            return True  # "he loses his place"
        if not said.bare or (cue and evidence.is_own_word(self.move, cue, line)):
            return False
        if self.move.verb in self.position.likely:
            return not (cue or talk.is_a_name(word, self.typed.source))
        is_a_subject = at == 1 and len(line) == 2 and not line[at].gap and (not cue or cue.flags == "=")
        return word.islower() or is_a_subject  # "Foe retreats" seats nobody in the middle of play

    def _may_be_anothers_turn(self) -> bool:
        """Nobody is named, but the line has a subject: "they" may be the other side, and "Em" short for a name."""
        line, is_named = self.line, any(each.place[0] in self.used for each in self.typed.mentions)
        has_subject = self.parts.is_unknown(0) and len(line) > 1 and line[1].raw.endswith("s") and not line[1].gap
        is_they = not self.typed.mentions and re.match(r"(?i)(?:their|they)\b", self.typed.source)
        return not is_named and bool(has_subject or is_they)

    def _only_declares(self, subject: Mention) -> bool:
        """The boss may be speaking of someone else: "Red makes it a stone: Bruno's mother is ill"."""
        about = self.position.read(self.typed.text).mentions if self.line[subject.place[0]].role else []
        return not subject.place[0] and any(each.place[0] == 0 and each.person != subject.person for each in about)

    def _is_in_a_count(self, cue: Cue) -> bool:
        """The "conflict" of "Conflict Token"."""
        counts = parts.terms(self.position.speech.moves["set"].terms, self.line)
        return any({*cue.place} < {*term.place} for term in counts)

    def _is_the_awaited_moves(self) -> bool:
        """Whether its words are also about the move that the table waits for: "he stops there", in a run."""
        position = self.position
        awaited = position.game.verbs.get(position.awaited)
        if not awaited or awaited is self.move:
            return False
        if self.said.names and self.left and all(self.line[at].raw[:1].isupper() for at in self.left):
            return False
        if "-{}" in self.said.marks:
            return any(len(cue.place) > 1 for cue in parts.cues(awaited, position.said(awaited), self.typed))
        words = {"": position.said(awaited).beside} | (dict(position.said(awaited).terms) if self.said.befalls else {})
        beside = {at for term in parts.terms(words, self.line) for at in term.place}
        own = self.cue and evidence.is_own_word(self.move, self.cue, self.line) and not self.said.befalls
        return bool(position.said(awaited).bare and self.cue and not own and beside.issuperset(self.cue.place))

    def _would_redo_the_set_up(self) -> bool:
        """In the middle of play, "setting: a warehouse" is not the city."""
        is_set_up = self.move.group == self.position.game.move_of("seat").group and self.move.form.endswith(": text")
        own = self.cue and evidence.is_own_word(self.move, self.cue, self.line)
        return is_set_up and self.position.state.in_session and not (own or self.typed.mentions)

    def _is_only_a_noun(self, cue: Cue) -> bool:
        """ "Take a break", where nothing else speaks of a promise."""
        others = [token for at, token in enumerate(self.line) if at not in cue.place]
        is_bare = all(token.is_filler and token.root not in ("new", "next") for token in others)
        return self.line[cue.place[0]].article and len(cue.place) == 1 and is_bare


def _is_conjugated(token: Token, phrases: str) -> bool:
    """Whether a keyword is the verb of a sentence: "Bruno shoots"."""
    word = token.raw.lower()
    return word.endswith(("s", "ed")) and word not in phrases and not token.gap
