"""The ways in which a line could be one move, each with a cost: the more that has to be assumed, the higher."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.assist._loose import english, parts
from rules.assist._loose.context import Mention, Position
from rules.assist._loose.filling import Filled, Filler
from rules.assist._loose.parts import Cue, Parts
from rules.assist._loose.words import Token
from rules.base.refusal import Incomplete, Refusal
from rules.engine.decide import Outcome
from rules.engine.moves import Move
from rules.model.state import Id

TEXT, LEFT_OVER, UNCUED, UNLIKELY, IMPLIED, BROKEN, UNFINISHED, IMPOSSIBLE = 1.0, 0.6, 0.7, 0.5, 0.4, 2.0, 2.5, 6.0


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


def fits(position: Position, move: Move, typed: Typed) -> list[Fit]:
    said, found = position.said(move), parts.cues(move, position.said(move), typed.line)
    answers_prompt = bool(typed.text) and move.verb == position.awaited
    if not (found or said.anytime or answers_prompt or (said.bare and move.verb in position.likely)):
        return []
    sorted_parts = parts.sort(position, move, typed.line, typed.mentions, found)
    if not found and not answers_prompt and not said.each and not _has_things(sorted_parts):
        return []
    made = list(_in_position(position, move, typed, sorted_parts, found))
    if said.after and (found or sorted_parts.terms) and not any(fit.outcome for fit in made):
        made += _after_implied_steps(position, move, typed, found)
    return made


def _has_things(found: Parts) -> bool:
    return bool(found.terms or found.runs or found.extras) or any(token.card for token in found.line)


def _after_implied_steps(position: Position, move: Move, typed: Typed, found: list[Cue]) -> Iterator[Fit]:
    """A text that the move can't take goes to the first step, as the job does to the story in "takes the lay: …"."""
    name = next((typed.source[typed.line[m.place[0]].start :].split()[0] for m in typed.mentions[::-1]), "")
    done: list[Outcome] = []
    for step in position.said(move).after:
        step = step.format(re.sub(r"['’]s\b|\W+$", "", name))
        if typed.text and ":" not in move.form and not _takes_text(position, move):
            if position.attempt(f"{step}: {typed.text}").outcome:
                step, typed = f"{step}: {typed.text}", typed._replace(text="")
        if outcome := position.attempt(step).outcome:
            done.append(outcome)
            position = position.after(outcome)
    if done:
        typed = typed._replace(mentions=position.mentions(typed.line))
        sorted_parts = parts.sort(position, move, typed.line, typed.mentions, found)
        for fit in _in_position(position, move, typed, sorted_parts, found):
            if fit.cost < IMPOSSIBLE:
                yield replace(fit, before=tuple(done), cost=fit.cost + IMPLIED * len(done))


def _takes_text(position: Position, move: Move) -> bool:
    """Whether any line of this move might: a move with dice, or one with no words at all, says so only once it can."""
    return "DICE" in move.form or move.verb not in ("lay", "mitt", "screws")


def _in_position(position: Position, move: Move, typed: Typed, found: Parts, cues: list[Cue]) -> Iterator[Fit]:
    """First with free text from the first unknown word on, and then with the words that come after such a text."""
    unknown = next(filter(found.is_unknown, range(len(typed.line))), len(typed.line))
    said = position.said(move)
    for limit in dict.fromkeys((len(typed.line) if said.each else unknown, len(typed.line))):
        ends = list(Filler(position, said, found, limit).fill(Filled(move.verb)))
        made = [_Judge(position, move, typed, found, cues, filled).fit(trial.refusal) for filled, trial in ends]
        if kept := [fit for fit in made if fit]:
            yield from kept
            if any(fit.outcome for fit in kept):
                return


class _Judge:
    """Sees that every typed word is accounted for by a filled line, as part of it, as its text, or as filler."""

    def __init__(self, position: Position, move: Move, typed: Typed, found: Parts, cues: list[Cue], filled: Filled):
        self.position, self.move, self.typed, self.parts, self.filled = position, move, typed, found, filled
        self.said, self.line = position.said(move), typed.line
        unknown = next((at for at in range(len(self.line)) if found.is_unknown(at) and at not in filled.used), None)
        early = [cue for cue in cues if unknown is None or cue.place[0] < unknown]
        self.cue = next(iter(early or cues), None)
        self.has_dice = bool(filled.runs) or any(self.line[at].card for at in filled.used)
        self.used = filled.used | {at for cue in early or cues[:1] for at in cue.place}
        self.left = [at for at in range(len(self.line)) if at not in self.used and at not in found.spare]
        self.cost = 0.0 if move.verb in position.likely else UNLIKELY
        self.cost += -0.2 * len(self.cue.place) if self.cue else UNCUED
        self.doubtful = bool(self.cue and "?" in self.cue.flags)

    def fit(self, refusal: Refusal | None) -> Fit | None:
        filled, text, cue = self.filled, self.typed.text, self.cue
        if not cue and not filled.things and not (text and filled.used and self.move.verb == self.position.awaited):
            return None
        if cue and "~" in cue.flags and len({each.person for each in self.typed.mentions}) < 2:
            return None
        if refusal and not isinstance(refusal, Incomplete):
            plain = not any(map(self.parts.is_unknown, self.left)) and (cue or not self.left)
            return self._made(IMPOSSIBLE - 0.1 * len(filled.used), filled.line, refusal=refusal) if plain else None
        wants = self.position.attempt(f"!{filled.line}").wants
        outcome = self.position.attempt(f"!{filled.line}" + (f": {text}" if text else "")).outcome
        needs_text = isinstance(refusal, Incomplete) and refusal.want.kind == "text"
        stray = [at for at in self.left if not self._is_repeated(at, outcome, needs_text and not text)]
        self.cost += LEFT_OVER * len([at for at in self.left if at not in stray])
        runs_on = ""
        if stray:
            takes_numbers = any(want.kind == "number" for want in wants) or self.has_dice
            if text or not any(want.kind == "text" for want in wants) or not (runs_on := self._text(stray, takes_numbers)):
                return None
            self.cost += TEXT + 0.05 * len(stray)
            self.doubtful |= not self._is_plainly_text(stray, needs_text)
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

    def _made(
        self, cost: float, line: str, outcome: Outcome | None = None, *, refusal: Refusal | None = None, runs_on: bool = False
    ) -> Fit:
        lead = self.typed.source[: self.line[self.cue.place[-1]].end] if self.cue else ""
        answer = self.filled.guessed.word if self.filled.guessed else ""
        return Fit(
            self.move, self.cost + cost, line, outcome, refusal, (), self.doubtful, answer, self.filled.asked, lead, runs_on
        )

    def _is_repeated(self, at: int, outcome: Outcome | None, text_to_come: bool) -> bool:
        """Whether a word that the line has no place for only repeats what the line does anyway."""
        events = outcome.events if outcome else []
        if any(self.parts.is_unknown(each) for each in self.left if each < at):
            return False
        if mention := next((each for each in self.parts.mentions if at in each.place), None):
            if text_to_come and at > max(self.used, default=0):
                return False
            return mention.person in self._concerned(outcome) or (not outcome and not text_to_come)
        token = self.line[at]
        number = token.number or token.root[1:]
        after_cue = bool(self.cue and at == self.cue.place[-1] + 1)
        if after_cue and number.isdigit() and not self.has_dice and (token.number or token.is_id):
            return any(getattr(event, "number", None) == int(number) for event in events)
        return False

    def _concerned(self, outcome: Outcome | None) -> set[Id]:
        position = self.position
        named = {position.person(who) for event in (outcome.events if outcome else ()) for who in event.figures() if who <= len(position.state.figures)}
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
        if (before < 0 and not self.has_dice) or not named.issuperset(inner):
            return ""
        end, stop = len(source), len(line)
        if later and (not named.issuperset(later) or line[min(later) - 1].root in ("by", "for", "from") or line[min(later)].gap):
            end, stop = line[last].end, last + 1
        inside = line[before + 1 : stop]
        if any(token.number[:1] in ("+", "-") or (token.number and takes_numbers) for token in inside):
            return ""
        if any(token.card and token.root not in english.FILLERS and token.raw != "ah" for token in inside if not token.number):
            return ""
        if all(line[at].root in english.NO_TEXT or not self.parts.is_unknown(at) for at in stray) and self.move.verb != "note":
            return ""
        start = line[before].end if before >= 0 else 0
        if before >= 0 and not takes_numbers and self.move.verb in ("note", "secret"):
            return source[start:end].lstrip(" ,;.–—-")
        connector = english.CONNECTORS.match(source, start)
        text = source[connector.end() if connector else start : end].strip(" ,;")
        if text.endswith(")") and text.count("(") <= 1 and (text.startswith("(") or "(" not in text):
            text = text.strip("()")
        return _linked(text, self.position) if self.said.links else text

    def _is_plainly_text(self, stray: list[int], needed: bool) -> bool:
        """Otherwise the line could as well be narration that happens to hold one of the move's words."""
        line, first = self.line, stray[0]
        if self.has_dice:
            return not any(line[at].root in english.DOUBTS for at in stray)
        before = max((at for at in self.used if at < first), default=-1)
        between = line[before + 1 : first + 1]
        if any(token.gap.strip("' ’") for token in between) or between[0].raw.lower() in ("is", "was", "called"):
            return True
        if self.filled.guessed and not needed:
            return False
        if needed or not self.filled.used:
            return self.said.tells or len(stray) <= 3 and not self.typed.mentions
        return self.said.tells and (between[0].root in english.PREPOSITIONS or between[0].raw.endswith("ing"))


def _linked(text: str, position: Position) -> str:
    return link_names(text, position)


def link_names(text: str, position: Position) -> str:
    """The text with a link on each character in play that it names."""
    state = position.state
    names = [state.called(seat.character) for seat in state.seats if seat.character]
    words = [word for name in names for word in name.split()]
    known = sorted({*names, *(word for word in words if words.count(word) == 1 and word[:1].isupper())}, key=len)
    pattern = "|".join(map(re.escape, filter(lambda name: "[" not in name and "]" not in name, reversed(known))))
    return re.sub(rf"(\[\[.*?\]\]|\S+://\S+)|(?<!\w)(?:{pattern})(?!\w)", lambda m: m[1] or f"[[{m[0]}]]", text) if pattern else text
