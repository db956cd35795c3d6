"""What the reader knows of the table as it reads a line: who is named, and what a line would do."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from rules.assist._loose import english, vocabulary
from rules.assist._loose.words import Token, places, roots, tokens
from rules.assist.completion import Trial
from rules.base.refusal import Choice, Incomplete, Refusal, Want
from rules.base.text import key
from rules.engine._speech import Said, Speech
from rules.engine.decide import Names, Outcome, decide
from rules.engine.game import Game
from rules.engine.moves import Move, Step
from rules.engine.turn import Context
from rules.model.moments import Words
from rules.model.state import Id

_UNSAID = Said()
_BEFORE_A_DIE = english.ROLLS | english.VERSUS | {"and", "then"}


class Mention(NamedTuple):
    """Someone at the table, named on the line."""

    place: range
    person: Id
    keys: frozenset[str]  # of every name that they answer to
    as_player: bool = False  # by the player's own name


class Typed(NamedTuple):
    source: str  # what the tokens' offsets count in
    line: Sequence[Token]
    text: str  # after the colon
    mentions: list[Mention]
    present: frozenset[str]  # the roots and roles on the line
    skims: bool = False  # words that a move has no place for are passed over, and not made its text


@dataclass
class Position:
    """The game at one step. It remembers what it has worked out, since each key reads most of the line again."""

    game: Game[Any]
    state: Any
    context: Context
    words: Words
    moves_read: dict[str, Any] = field(default_factory=dict)  # what `one_move` made of each text
    clauses_fitted: dict[object, Any] = field(default_factory=dict)  # and what skimming made of each move's clauses
    _tried: dict[str, Trial] = field(default_factory=dict)
    _choices: dict[object, list[Choice]] = field(default_factory=dict)
    _later: dict[str, "Position"] = field(default_factory=dict)

    @property
    def speech(self) -> Speech:
        return self.game._speech

    def said(self, move: Move) -> Said:
        return self._said.get(move.verb, _UNSAID)

    @cached_property
    def _said(self) -> dict[str, Said]:
        moves = dict(self.speech.moves)
        for word, phrases in self.speech.terms(self.state).items():
            for verb, said in self.speech.moves.items():
                if word in said.terms:
                    moves[verb] = replace(said, terms={**said.terms, word: f"{said.terms[word]}|{phrases}"})
        return moves

    def attempt(self, line: str) -> Trial:
        if line not in self._tried:
            try:
                outcome = decide(self.game, self.state, line, self.context)
                self._tried[line] = Trial(outcome, None, outcome.offers)
            except Incomplete as short:
                self._tried[line] = Trial(None, short, [short.want, *short.offers])
            except Refusal as refusal:
                self._tried[line] = Trial(None, refusal, [])
        return self._tried[line]

    def choices(self, want: Want) -> list[Choice]:
        if want.choices not in self._choices:
            self._choices[want.choices] = list(want.choices())
        return self._choices[want.choices]

    def after(self, outcome: Outcome) -> "Position":
        if outcome.line not in self._later:
            number = self.context.number
            context = self.context._replace(number=number + 1, previous=number)
            self._later[outcome.line] = Position(self.game, outcome.state, context, self.words)
        return self._later[outcome.line]

    @cached_property
    def steps(self) -> list[Step]:
        """The whole Now list, as it is labelled on the screen."""
        return self.game.guide.now(self.state, self.words) + self.game.guide.also(self.state, self.words)

    @cached_property
    def likely(self) -> set[str]:
        """The verbs in the Now list. Between sessions, there is always room for another player."""
        steps = self.game.guide.now(self.state, Names(self.state))
        setting_up = set() if self.state.in_session else {"seat"}
        return setting_up | {self.game.move_of(step.line).verb for step in steps}

    @cached_property
    def awaited(self) -> str:
        return self.game.guide.prompt(self.state, Names(self.state)).line

    @cached_property
    def roles(self) -> dict[str, Id]:
        """The person in each role."""
        return {role: self.person(who) for role, who in self.speech.roles(self.state).items() if who}

    def person(self, who: Id) -> Id:
        return int(self.state.figure(who).person or who)

    def concerned(self, outcome: Outcome | None) -> set[Id]:
        """The people whom a line's events name."""
        named = (who for event in (outcome.events if outcome else ()) for who in event.figures())
        return {self.person(who) for who in named if who <= len(self.state.figures)}

    @cached_property
    def names(self) -> dict[Id, list[str]]:
        """What each person at the table answers to."""
        return {
            seat.person: [self.state.called(who) for who in (seat.character, seat.person) if who]
            + [role for role, person in self.roles.items() if person == seat.person]
            for seat in self.state.seats
        }

    def read(self, source: str, text: str = "") -> Typed:
        line = _with_quantities(tokens(source, self.speech), vocabulary.roots_of(self.game))
        named = self.mentions(line)
        for mention in named:
            if role := next((role for role, person in self.roles.items() if person == mention.person), ""):
                line[mention.place[0]] = replace(line[mention.place[0]], role=english.root(role))
        return Typed(source, line, text, named, frozenset(word for each in line for word in (each.root, each.role)))

    def within(self, typed: Typed, kept: Sequence[int]) -> Typed:
        """Some of its tokens, to be skimmed."""
        line = [typed.line[at] for at in kept]
        named = typed.mentions if len(line) == len(typed.line) else self.mentions(line)
        return typed._replace(line=line, mentions=named, skims=True)

    def mentions(self, line: Sequence[Token]) -> list[Mention]:
        """A whole name wins over a word of one. A word that two people share names neither."""
        found: dict[int, Mention] = {}
        taken: set[int] = set()
        present = {word for token in line for word in (token.root, token.role)}
        for whole in (True, False):
            spans: dict[range, set[Id]] = {}
            for person, names in self.names.items():
                own = [name for name in names if name not in self.roles]
                words = [word for name in own for word in (*name.split(), name.replace("-", ""))]
                for phrase in filter(lambda each: present.issuperset(roots(each)), names if whole else words):
                    for place in places(phrase, line):
                        if taken.isdisjoint(place) and is_name(line[place[0]], phrase):
                            spans.setdefault(place, set()).add(person)
            for place, (person, *others) in sorted(spans.items(), key=lambda span: -len(span[0])):
                if not others and taken.isdisjoint(place):
                    by_player = key(line[place[0]].raw) == key(self.state.called(person))
                    found[place[0]] = Mention(place, person, frozenset(map(key, self.names[person])), by_player)
                    taken.update(place)
        return [found[at] for at in sorted(found)]


def _with_quantities(line: list[Token], known: frozenset[str]) -> list[Token]:
    """Beside dice, a number that counts something else is only a word: "with 3 men"."""

    def counts_things(at: int) -> bool:
        things = list(takewhile(lambda token: token.raw.islower() and not token.gap, line[at + 1 : at + 3]))
        is_plural = any(token.raw.endswith(("s", "men")) and not token.owns for token in things)
        is_a_die = line[at].article or (at and (line[at - 1].number or line[at - 1].root in _BEFORE_A_DIE))
        return is_plural and things[0].root not in known and not (is_a_die or things[0].number or things[0].article)

    numbers = [at for at, token in enumerate(line) if token.number.isdigit()]
    counted = list(filter(counts_things, numbers))
    counted = counted if len(counted) < len(numbers) else []
    return [replace(token, number="") if at in counted else token for at, token in enumerate(line)]


def is_name(token: Token, name: str) -> bool:
    """Names have no tenses: "planted" is not Plant. A name that is also a small word needs its capital."""
    first = key(name.replace("-", " ").split()[0])
    if len(roots(name)) == 1 and key(token.raw) not in (first, first + "s"):
        return False
    return token.root not in english.FILLERS or token.raw[:1].isupper()
