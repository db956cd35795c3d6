"""What one way of reading a line costs: the more that has to be assumed, the more."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.assist._loose import english, parts, talk
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.filling import Filled
from rules.assist._loose.parts import Cue, Parts
from rules.assist._loose.words import Token, roots
from rules.base.refusal import Incomplete, Refusal
from rules.engine.decide import Outcome
from rules.engine.moves import Move
from rules.model.state import Id

TEXT, LEFT_OVER, UNCUED, UNLIKELY, IMPLIED, BROKEN, UNFINISHED, IMPOSSIBLE = 1.0, 0.6, 0.7, 0.5, 0.4, 2.0, 2.5, 6.0
DOUBTFUL = 0.6


class Typed(NamedTuple):
    source: str  # what the tokens' offsets count in
    line: Sequence[Token]
    text: str  # after the colon
    mentions: list[Mention]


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


class Judge:
    """Sees that every typed word is accounted for by a filled line, as part of it, as its text, or as filler."""

    def __init__(self, position: Position, move: Move, typed: Typed, found: Parts, cues: list[Cue], filled: Filled):
        self.position, self.move, self.typed, self.parts, self.filled = position, move, typed, found, filled
        self.said, self.line = position.said(move), typed.line
        unknown = next((at for at in range(len(self.line)) if found.is_unknown(at) and at not in filled.used), None)
        early = [cue for cue in cues if unknown is None or cue.place[0] < unknown]
        self.cue = next(iter(early or cues), None)
        self.counts = self.said.counts or "-{}" in self.said.marks
        self.has_dice = (bool(filled.runs) and not self.counts) or any(self.line[at].card for at in filled.used)
        self.used = filled.used | {at for cue in early or cues[:1] for at in cue.place}
        self.left = [at for at in range(len(self.line)) if at not in self.used and at not in found.spare]
        self.cost = 0.0 if move.verb in position.likely else UNLIKELY
        self.cost += -0.2 * len(self.cue.place) if self.cue else UNCUED
        self.doubtful = talk.is_weak(early or cues) and not (typed.text and not self.left)
        self.doubtful |= self.counts and any(token.root in english.AMOUNTS for token in self.line[:unknown])
        self.doubtful |= self._is_talk()

    def _is_talk(self) -> bool:
        """Whether the words that it accounts for may still not say that the move is made."""
        said, line, cue, named, verb = self.said, self.line, self.cue, self.typed.mentions, self.move.verb
        if talk.is_a_question(line, named) or (said.of_character and any(each.as_player for each in named)):
            return True
        if self.has_dice or self.move._is_note:
            return False
        chosen = verb in self.position.likely or not (self.move.live or self.counts)  # to mean it is to do it
        if (said.befalls or not chosen) and talk.is_only_intended(self.typed.source, line, cue, named):
            return True
        if not cue:  # only a keyword says which move it is: "Joe is at the bar"
            spare = [line[at] for at in self.parts.spare - self.used]
            unasked = said.bare and self.move.live and verb != self.position.awaited
            sentence = all(token.is_filler for token in spare) if spare else any(token.owns for token in line)
            return bool(unasked and self.parts.terms and sentence)
        if said.of_player and line[cue.place[0]].root != english.root(verb):
            return not all(each.as_player for each in named)
        if said.befalls:
            return talk.has_an_object(line, cue, named)
        if "[DICE" not in self.move.form or any(each.place[0] in self.used for each in named):
            return False
        return talk.says_where(line, cue) or talk.has_an_object(line, cue, named)

    def fit(self, refusal: Refusal | None) -> Fit | None:
        filled, text, cue = self.filled, self.typed.text, self.cue
        if not cue and not filled.things and not (text and filled.used and self.move.verb == self.position.awaited):
            return None
        if cue and "~" in cue.flags and len({each.person for each in self.typed.mentions}) < 2:
            return None
        if self.counts and filled.guessed and not any(token.raw.lstrip("+-").isdigit() for token in self.line):
            return None
        if (
            self.said.in_turn
            and filled.guessed
            and not cue
            and not any(len(run.words[0]) + len(run.words) > 2 for run in self.parts.runs)
        ):
            return None  # no dice, so only a guess makes it this move
        if self.said.counts and self._names_are_listed():
            return None
        if self.counts and any(token.is_die_size for token in self.line):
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
        if stray:
            if self.counts and filled.guessed:
                return None
            takes_numbers = any(want.kind == "number" for want in wants) or self.has_dice or bool(filled.runs)
            if (
                text
                or not any(want.kind == "text" for want in wants)
                or not (runs_on := self._text(stray, takes_numbers))
            ):
                return None
            self.cost += TEXT + 0.05 * len(stray)
            self.doubtful |= not self._is_plainly_text(stray, needs_text)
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
        return self._made(BROKEN if trial.refusal.overrulable else IMPOSSIBLE, line, refusal=trial.refusal)

    def _names_are_listed(self) -> bool:
        """Two who do a thing together don't do it to each other: "Bruno and Joe get a rap"."""
        named = self.typed.mentions
        between = self.line[named[0].place[-1] + 1 : named[1].place[0] + 1] if len(named) > 1 else []
        cued_later = self.cue and len(named) > 1 and self.cue.place[0] > named[1].place[0]
        return bool(cued_later and (between[0].root == "and" or "," in between[0].gap) and not self.said.mutual)

    def _made(
        self,
        cost: float,
        line: str,
        outcome: Outcome | None = None,
        *,
        refusal: Refusal | None = None,
        runs_on: bool = False,
    ) -> Fit:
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
        )

    def _is_repeated(self, at: int, outcome: Outcome | None, text_to_come: bool) -> bool:
        """Whether a word that the line has no place for only repeats what the line does anyway."""
        events = outcome.events if outcome else []
        described = set(roots(self.filled.labels))
        if all(self.line[each].root in described for each in self.left if self.parts.is_unknown(each) or each == at):
            return not self.line[at].number
        if any(self.parts.is_unknown(each) for each in self.left if each < at):
            return False
        if mention := next((each for each in self.parts.mentions if at in each.place), None):
            if self.said.by_anyone or (self.said.befalls and self._is_the_doer(mention)):
                return True
            if text_to_come and at > max(self.used, default=0):
                return False
            return mention.person in self._concerned(outcome) or (not outcome and not text_to_come)
        token = self.line[at]
        number = token.number or token.root[1:]
        after_cue = bool(self.cue and at == self.cue.place[-1] + 1)
        if after_cue and number.isdigit() and not self.has_dice and (token.number or token.is_id):
            return any(getattr(event, "number", None) == int(number) for event in events)
        return False

    def _is_the_doer(self, mention: Mention) -> bool:
        return self.cue is not None and talk.has_an_object(self.line, self.cue, [mention, self.parts.mentions[0]])

    def _concerned(self, outcome: Outcome | None) -> set[Id]:
        position = self.position
        named = {
            position.person(who)
            for event in (outcome.events if outcome else ())
            for who in event.figures()
            if who <= len(position.state.figures)
        }
        leader = position.speech.first
        return named | {person for role, person in position.roles.items() if self.move.live or role != leader}

    def _text(self, stray: list[int], takes_numbers: bool) -> str:
        """The stray words as free text, as typed. Dice, cards and counts never become text."""
        line, source = self.line, self.typed.source
        first, last = stray[0], stray[-1]
        before = max((at for at in range(first) if at in self.used or at in self.left), default=-1)
        inner = [at for at in self.used if first < at < last]
        later = [at for at in self.used if at > last]
        named = {at for mention in self.parts.mentions for at in mention.place}
        if before < 0 and self._is_named_first(stray):
            return source[line[first].start : line[last].end]
        if (before < 0 and not self.has_dice) or not named.issuperset(inner):
            return ""
        end, stop = len(source), len(line)
        if later and (
            not named.issuperset(later) or line[min(later) - 1].root in ("by", "for", "from") or line[min(later)].gap
        ):
            end, stop = line[last].end, last + 1
        inside = line[before + 1 : stop]
        if any(token.number[:1] in ("+", "-") or (token.number and takes_numbers) for token in inside):
            return ""
        trios = zip(inside, inside[1:], inside[2:], strict=False)
        if any(one.number and between.root == "v" and other.number for one, between, other in trios):
            return ""
        if any(
            token.card and token.root not in english.FILLERS and token.raw != "ah"
            for token in inside
            if not token.number
        ):
            return ""
        if (
            all(line[at].root in english.NO_TEXT or not self.parts.is_unknown(at) for at in stray)
            and self.move.verb != "note"
        ):
            return ""
        start = line[before].end if before >= 0 else 0
        if before >= 0 and not takes_numbers and self.move.verb in ("note", "secret"):
            return source[start:end].lstrip(" ,;.–—-")
        connector = english.CONNECTORS.match(source, start)
        text = source[connector.end() if connector else start : end].strip(" ,;")
        if line[0].root in ("set", english.root("change")):
            text = text.removeprefix("to ")
        if text.endswith(")") and text.count("(") <= 1 and (text.startswith("(") or "(" not in text):
            text = text.strip("()")
        return link_names(text, self.position) if self.said.links else text

    def _is_named_first(self, stray: list[int]) -> bool:
        """Whether the text that the table is asking for stands before its word: "we're on the French side"."""
        titled = stray[0] > 0 and all(self.line[at].raw[:1].isupper() for at in stray)
        return (
            titled and self.used == {stray[-1] + 1} == {len(self.line) - 1} and self.move.verb in self.position.likely
        )

    def _is_the_moves_own(self, opening: Token, stray: list[int]) -> bool:
        """Whether a would-be text goes on with the verb ("turn off"), or is about the dice ("no progress")."""
        about_dice = {at for term in parts.terms(dict(self.said.marks), self.line) for at in term.place}
        particle = opening.raw.lower() in ("off", "over", "out", "up", "down") and not self.filled.used
        return particle or (not self.counts and any(at > stray[0] for at in about_dice - self.used))

    def _is_earned_by_a_move(self) -> bool:
        """Whether the reason given for a count is a move that gives it: "presence for the car chase"."""
        counted = {at for term in self.parts.terms for at in term.place if at in self.used}
        for said in self.position.speech.moves.values():
            earned = parts.terms({"": said.earns}, self.line) if said.earns else []
            if any(term.place[0] in counted for term in earned):
                return not said.terms or bool(parts.terms(dict(said.terms), self.line))
        return False

    def _is_unexpected(self) -> bool:
        """Whether its word, after an article, is more likely the subject of a sentence: "the front door is open"."""
        return self.move.verb not in self.position.likely and self.cue is not None and self.cue.place[0] == 0

    def _names_another_move(self, stray: list[int]) -> bool:
        position, first = self.position, stray[0]
        others = (move for move in position.game.moves if move is not self.move and not move._is_note)
        found = (
            cue for move in others for cue in parts.cues(move, position.said(move), self.line, self.typed.mentions)
        )
        late = first > max(self.used, default=0) and len(stray) > 2
        return any(cue.place[0] == first if late else cue.place[0] in stray for cue in found if "?" not in cue.flags)

    def _is_plainly_text(self, stray: list[int], needed: bool) -> bool:
        """Otherwise the line could as well be narration that happens to hold one of the move's words."""
        line, first = self.line, stray[0]
        before = max((at for at in self.used if at < first), default=-1)
        between = [each for each in line[before + 1 : first + 1] if not each.raw.endswith("self") or each.gap] or [
            line[first]
        ]
        titled = between[0].raw in ("is", "was") and line[first].raw[:1].isupper()
        set_off = any(token.gap.strip("' ’") for token in between)
        if not set_off and (self.has_dice or self.counts or len(stray) <= 2) and self._names_another_move(stray):
            return False
        if not set_off and self._is_the_moves_own(between[0], stray):
            return False
        ahead = [at for at in stray if self.cue and at < self.cue.place[0]]
        if any(line[at].root in english.DOUBTS for at in ahead) or (line[first].raw in ("not", "or") and not set_off):
            return False
        if self.has_dice:
            doubts = any(line[at].root in english.DOUBTS or line[at].raw == "?" for at in stray)
            doubts |= all(line[at].root in english.SORRY for at in stray)
            doubts |= talk.counts_something(line, self.used, stray, cued=bool(self.cue or self.parts.terms))
            someone_else = before < 0 and any(each.place[0] == first for each in self.typed.mentions)
            return not doubts and not (someone_else and not self.cue)
        if self.counts and (first < max(self.used) or self._is_earned_by_a_move()):
            return False
        if not set_off and self.cue and line[self.cue.place[0]].article and self._is_unexpected() and not titled:
            return False
        small_cue = self.cue and len(self.cue.place) == 1 and line[self.cue.place[0]].is_filler  # "next to the door"
        if not set_off and (small_cue or (self.said.befalls and between[0].root in ("to", "of"))):
            return False
        if set_off or between[0].raw.lower() in ("is", "was", "called", "that", "saying"):
            return True
        if self.filled.guessed and not needed:
            return False
        if needed or not self.filled.used:
            return self.said.tells or (len(stray) <= 3 and not self.typed.mentions)
        return self.said.tells and (between[0].root in english.PREPOSITIONS or between[0].raw.endswith("ing"))


def link_names(text: str, position: Position) -> str:
    """The text with a link on each character in play that it names."""
    state = position.state
    names = [state.called(seat.character) for seat in state.seats if seat.character]
    words = [word for name in names for word in name.split()]
    known = sorted({*names, *(word for word in words if words.count(word) == 1 and word[:1].isupper())}, key=len)
    pattern = "|".join(map(re.escape, filter(lambda name: "[" not in name and "]" not in name, reversed(known))))
    return (
        re.sub(rf"(\[\[.*?\]\]|\S+://\S+)|(?<!\w)(?:{pattern})(?!\w)", lambda m: m[1] or f"[[{m[0]}]]", text)
        if pattern
        else text
    )
