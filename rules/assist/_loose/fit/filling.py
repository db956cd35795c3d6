"""Building one move's line from a typed line's parts. The move itself says what it wants next, and the parts answer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Position, is_name
from rules.assist._loose.fit.parts import Parts
from rules.assist._loose.words import Token, places, roots
from rules.assist.completion import Trial
from rules.base.refusal import Choice, Incomplete, Want
from rules.base.text import key
from rules.engine._speech import Said
from rules.parse.tokens import quote

_MOST_ANSWERS = 9  # one key picks each
_CARD = re.compile(r"(10|[2-9JQKA])[SHDC]")
_AND = english.root_set("and plus with also then")
_NAME_JOINERS = ("of", "von", "van", "de")


class Filled(NamedTuple):
    line: str
    used: frozenset[int] = frozenset()
    runs: int = 0  # how many runs of numbers it has taken
    things: int = 0  # how many of its words are not the name of someone at the table
    guessed: Choice | None = None  # a word that nobody typed
    asked: str = ""  # what that word is
    labels: str = ""  # how the choices that it took are described
    coined: int = -1  # where a name that is new to the campaign starts

    def plus(self, words: str, place: Iterable[int] = (), *, runs: int = 0, things: int = 1) -> "Filled":
        used = self.used.union(place)
        return self._replace(line=f"{self.line} {words}", used=used, runs=self.runs + runs, things=self.things + things)

    def has_dice(self, said: Said, line: Sequence[Token]) -> bool:
        """Playing cards count as dice."""
        return (bool(self.runs) and not (said.takes_counts or said.numbered)) or any(line[at].card for at in self.used)

    def described(self, choice: Choice) -> "Filled":
        return self._replace(labels=f"{self.labels} {choice.label} {choice.detail}")


class Filler:
    """Optional words are looked for only before `limit`, where free text may begin."""

    def __init__(self, position: Position, said: Said, parts: Parts, limit: int, *, guesses: bool) -> None:
        self.guesses = guesses  # whether to try each answer to a missing word
        self.position, self.said, self.parts, self.limit = position, said, parts, limit

    def fill(self, so_far: Filled) -> Iterator[tuple[Filled, Trial]]:
        """Each way to end the line. Rules are set aside meanwhile, so that a broken one doesn't hide the form."""
        trial = self.position.attempt(f"!{so_far.line}")
        needed = trial.wants[0] if isinstance(trial.refusal, Incomplete) else None
        if trial.hopeless:
            yield so_far, trial
            return
        for want in (*trial.wants[1:], needed) if needed else trial.wants:
            if longer := self._answer(so_far, want, optional=want is not needed):
                yield from self.fill(longer)
                return
        choices = self.position.choices(needed) if needed and needed.kind == "word" else []
        if needed and needed.kind == "number":
            choices = [Choice(word) for word in self.said.terms if word.isdigit() and word != "0"]
        if choices and self.said.in_turn and " " not in so_far.line and not self._others_named():
            yield from self.fill(so_far.plus(choices[0].word, things=0))
        elif needed and 0 < len(choices) <= _MOST_ANSWERS and self.guesses and not so_far.guessed:
            for choice in choices:
                yield from self.fill(
                    so_far.plus(choice.word, things=0).described(choice)._replace(guessed=choice, asked=needed.prompt)
                )
        elif extra := next((each for each in self.parts.extras if each.place[0] not in so_far.used), None):
            yield from self.fill(so_far.plus(extra.word, extra.place))
        else:
            yield so_far, trial

    def _others_named(self) -> bool:
        return any(each.person not in self.position.roles.values() for each in self.parts.mentions)

    def _answer(self, so_far: Filled, want: Want, *, optional: bool) -> Filled | None:
        limit = self.limit if optional else len(self.parts.line)
        free = [at for at in range(limit) if at not in so_far.used]
        if want.kind == "text" or not free:
            return None
        if self.said.verbatim:
            return None if " " in so_far.line else self._verbatim(so_far)
        if want.kind == "number":
            return self._numbers(so_far, want, free, optional)
        if want.kind == "free":
            return self._new_name(so_far, free) or (
                None if self.said.each else self._numbers(so_far, want, free, optional)
            )
        choices = self.position.choices(want)
        return (
            self._cards(so_far, choices, free)
            or self._someone(so_far, choices, free, optional)
            or self._keyword(so_far, choices, free, optional)
        )

    def _numbers(self, so_far: Filled, want: Want, free: list[int], optional: bool) -> Filled | None:
        run = next(iter(self.parts.runs[so_far.runs :]), None)
        both_sides = so_far.runs and any(choice.word == "v" for choice in self.position.choices(want))
        if not run or (run.place[0] not in free and not self.said.counts):
            return None
        if optional and so_far.runs and self.said.extras:
            return None
        words = ["v", *run.words] if both_sides else run.words
        things = [term.place[0] for term in self.parts.terms if self.said.counts]
        return so_far.plus(" ".join(words), [at for at in run.place if at not in things], runs=1)

    def _cards(self, so_far: Filled, choices: list[Choice], free: list[int]) -> Filled | None:
        line = self.parts.line
        if not choices or not _CARD.fullmatch(choices[-1].word) or any(line[at].card for at in so_far.used):
            return None
        cards = [at for at in free if line[at].card]
        cards = [at for at in cards if line[at].raw not in ("as", "As") or at + 1 == len(line) or at + 1 in cards]
        others = [at for at in free if cards and at > cards[0] and not line[at].card and line[at].root not in _AND]
        cards = [at for at in cards if at < min(others, default=len(line))]  # the rest may be someone else's
        return so_far.plus(" ".join(line[at].card for at in cards), cards) if cards else None

    def _someone(self, so_far: Filled, choices: list[Choice], free: list[int], optional: bool) -> Filled | None:
        line = self.parts.line
        for mention in self.parts.mentions:
            after = mention.place[-1] + 1
            if mention.place[0] not in free or (optional and after == self.limit < len(line) and line[after - 1].owns):
                continue
            as_typed = key(line[mention.place[0]].raw)
            for choice in sorted(choices, key=lambda each: as_typed not in map(key, each.word.strip('"').split())):
                if choice.word in self.position.roles and self.said.each and so_far.coined >= 0:
                    continue  # a new player's role isn't given by naming the one who has it
                if {key(choice.word.partition("#")[0]), key(choice.label)} & mention.keys:
                    in_role = mention.person in self.position.roles.values()
                    if in_role and self.position.attempt(f"!{so_far.line} {choice.word}").hopeless:
                        break  # they are only the sentence's subject: "Joe puts the screws on Ice"
                    again = [each for each in self.parts.mentions if each.person == mention.person]
                    again = [each for each in again if each is mention or self._is_before_the_text(each.place)]
                    place = [at for each in again for at in each.place]
                    return so_far.plus(choice.word, place, things=0)
        return None

    def _is_before_the_text(self, place: range) -> bool:
        """A name that runs into a text is part of it: "rename Ira to Ira Blum"."""
        opens = place.stop == self.limit < len(self.parts.line) and not self.parts.line[self.limit].gap
        return place[0] < self.limit and not (opens and self.said.tells)

    def _keyword(self, so_far: Filled, choices: list[Choice], free: list[int], optional: bool) -> Filled | None:
        line, terms = self.parts.line, [*self.parts.terms, *self.parts.extras]
        declared = {at for term in terms for at in term.place} | self.parts.silent
        words = {key(choice.word): choice.word for choice in choices}
        present = {word for token in line for word in (token.root, token.role)}
        found = [(term.place, words[key(term.word)]) for term in terms if key(term.word) in words]
        for word in (each for each in words.values() if not _CARD.fullmatch(each)):
            named = word[:1].isupper() or word[:1] == '"'
            for phrase in dict.fromkeys([word, *word.split()] if named else [word]) | {word.replace("-", ""): None}:
                if not present.issuperset(roots(phrase)):
                    continue
                matching = (place for place in places(phrase, line) if declared.isdisjoint(place))
                found += [(place, word) for place in matching if not named or is_name(line[place[0]], phrase)]
        found += [
            (range(at, at + 1), line[at].root) for at in free if line[at].is_id and line[at].root in words.values()
        ]
        found = [(place, word) for place, word in found if place[0] in free]
        found = [(place, word) for place, word in found if not self._is_the_usual_die(so_far, place, word)]
        if optional:
            found = [(place, word) for place, word in found if self._may_add(place)]
        if not found:
            return None
        place, word = min(found, key=lambda each: (len(each[0]) == 1 and line[each[0][0]].is_filler, each[0][0]))
        same = [at for other, again in found if again == word and not self.said.counts for at in other]
        chosen = next(choice for choice in choices if choice.word == word)
        return so_far.plus(word, [*place, *(at for at in same if at < self.limit)]).described(chosen)

    def _is_the_usual_die(self, so_far: Filled, place: range, word: str) -> bool:
        """A die's size stands for a keyword only where that keyword can be had."""
        return self.parts.line[place[0]].is_die_size and self.position.attempt(f"{so_far.line} {word}").hopeless

    def _may_add(self, place: range) -> bool:
        """A small word such as "in" is a keyword only in front of a number that ends the line's words."""
        line, at = self.parts.line, place[0]
        if len(place) > 1 or not line[at].is_filler:
            return True
        return at + 1 < len(line) and bool(line[at + 1].number) and self.limit == len(line)

    def _new_name(self, so_far: Filled, free: list[int]) -> Filled | None:
        line, named = self.parts.line, {at for mention in self.parts.mentions for at in mention.place}
        roles = {at for at in named if line[at].raw.lower() in self.position.roles}
        names = [at for at in free if at in named - roles or self.parts.is_unknown(at)]
        if self.said.links and len(names) > 1 and names[0] == 0 and 0 in named:
            names = names[1:]  # "Ana introduces an Extra, Lieutenant Marsh"
        if self.said.each and len(names) == 2 and self._is_a_later_word(so_far, names[0], names[1]):
            names.reverse()
        first = next(iter(names), None)
        if first is None or line[first].root in english.DOUBTS:
            return None
        last, capital = first, line[first].raw[:1].isupper()
        for at in range(first + 1, first + 1 if self.said.each else len(line)):
            word = line[at].raw
            if line[at].gap.strip(". ") or (line[at].gap and len(line[at - 1].raw) > 4):
                break
            if word[:1].isupper() or (not capital and self.parts.is_unknown(at) and not line[at].article):
                last = at
            elif word not in _NAME_JOINERS:
                break
        name = " ".join(
            ("the " if line[at].article and at > first else "") + line[at].raw for at in range(first, last + 1)
        )
        return so_far.plus(quote(name), range(first, last + 1), things=0)._replace(coined=first)

    def _is_a_later_word(self, so_far: Filled, one: int, other: int) -> bool:
        """Whether two names only work the other way round: "Dutch for Eli"."""
        words = [quote(self.parts.line[at].raw) for at in (one, other)]
        works = [self.position.attempt(f"{so_far.line} {a} {b}").outcome for a, b in (words, words[::-1])]
        return bool(works[1] and not works[0])

    def _verbatim(self, so_far: Filled) -> Filled | None:
        """The longest run of the remaining words that the move can read."""
        line = self.parts.line
        rest = [at for at in range(len(line)) if at not in self.parts.spare or line[at].root == "today"][:6]
        span = range(rest[0], rest[-1] + 1) if rest else range(0)
        if minutes := english.minutes(" ".join(line[at].number or line[at].raw for at in span)):
            return so_far.plus(f"{minutes}m", span)
        for length in range(len(rest), 0, -1):
            longer = so_far.plus(" ".join(line[at].number or line[at].raw for at in rest[:length]), rest[:length])
            if self.position.attempt(f"!{longer.line}").outcome:
                return longer
        return None
