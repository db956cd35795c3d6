"""What a game must provide. Shared code knows games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic, NamedTuple

from rules.base.refusal import Refusal
from rules.base.text import stem
from rules.engine._offers import Offer
from rules.engine._speech import Speech
from rules.engine.moves import Move, Question, Rule, Step
from rules.engine.turn import GameHooks
from rules.engine.turn import S as S
from rules.model._counts import Holder as Holder
from rules.model.events import Event, Words
from rules.model.state import Seat
from rules.parse.tokens import Word


class Lesson(NamedTuple):
    """One step of the guided first game: what to tell the GM, and the step's line or the start of it."""

    advice: str
    line: str


class Guide(ABC, Generic[S]):
    """What the game tells the table while it plays."""

    practice: ClassVar[tuple[str, ...]]  # the lines that set up the guided first game
    _describes = "about"  # the move that keeps what is said of a character as set-up names him

    @abstractmethod
    def prompt(self, state: S, words: Words) -> Step:
        """What the table is waiting for, in a sentence, with its rule."""

    @abstractmethod
    def now(self, state: S, words: Words) -> list[Step]:
        """What can happen now, likeliest first. Abbreviations are read by it, so a new step can change them."""

    def also(self, state: S, words: Words) -> list[Step]:
        """Rarer steps for the end of the Now list, which have no say in what an abbreviation means."""
        return []

    def _offers(self, state: S, seat: Seat) -> list[Offer]:
        """What a seat's player may write from a phone now, besides what every game allows."""
        return []

    def implied(self, state: S, first: Word) -> list[str]:
        """The starts that a line with no verb may stand for."""
        return []

    def warnings(self, state: S, words: Words) -> list[str]:
        return []

    @abstractmethod
    def questions(self, state: S, words: Words) -> list[Question]:
        """What set-up asks for, in order."""

    @abstractmethod
    def lesson(self, state: S) -> Lesson | None:
        """The next step of the guided first game, or None when it is done."""


class Game(GameHooks[S]):
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    accent: ClassVar[str]  # the game's colour on paper
    ruling: ClassVar[str] = "house rule"  # what our own rules are called
    preface: ClassVar[str]  # how much of the game is the book's
    chapter: ClassVar[str]  # what a session is made of
    character: ClassVar[str] = "character"
    pages: ClassVar[Mapping[str, str]]  # the game's own pages, by name
    rules: ClassVar[Sequence[Rule]] = ()
    state: type[S]
    moves: Sequence[Move]
    events: Sequence[type[Event]]
    guide: Guide[S]
    _speech: ClassVar[Speech] = Speech()  # everyday words for its moves

    @abstractmethod
    def public(self, state: S) -> dict[str, Any]:
        """The game's part of the JSON state."""

    @abstractmethod
    def standing(self, state: S) -> str:
        """The campaign in a few words, for the library."""

    def _side_of(self, state: S, seat: Seat) -> Holder | None:
        """What a seat plays in place of a character, such as the war's Foe."""
        return None

    @abstractmethod
    def where(self, state: S) -> tuple[int, int]:
        """The chapter and the scene under way, or 0."""

    @abstractmethod
    def chapters(self, state: S) -> int:
        """How many chapters have begun."""

    def mark(self, cited: str) -> str:
        """Whose rule this is: "D7, our ruling"."""
        rule = self.rule_by_id.get(cited.rstrip("*"))
        if rule is None:
            return ""
        return f"{rule.id}, {'book' if rule.book and not cited.endswith('*') else self.ruling}"

    def explain(self, refusal: Refusal) -> str:
        """A refusal's message, and whose rule it is."""
        mark = self.mark(refusal.rule)
        return f"{refusal.message} ({mark})" if mark else refusal.message

    def move_of(self, line: str) -> Move:
        """The move of a line whose verb is written in full."""
        return self.verbs[stem(line.split()[0].rstrip(":"))]

    def wording(self, cited: str) -> str:
        """The part of a rule that is meant, with its title and whose it is."""
        rule = self.rule_by_id.get(cited.rstrip("*"))
        if rule is None:
            return ""
        return f"{rule.title} ({self.mark(cited)}): {rule.book if rule.book and not cited.endswith('*') else rule.ours}"

    @cached_property
    def rule_by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.rules}

    @cached_property
    def verbs(self) -> dict[str, Move]:
        return {stem(verb): move for move in self.moves for verb in (move.verb, *move.aliases)}


def events_in(*modules: ModuleType) -> list[type[Event]]:
    found = (each for module in modules for each in vars(module).values())
    return list(dict.fromkeys(e for e in found if isinstance(e, type) and issubclass(e, Event) and e is not Event))
