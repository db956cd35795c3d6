"""What a game must provide. Shared code knows games only through this."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from rules.events import Event
from rules.line import Word
from rules.moves import Move, Option, Question, Rule, Step
from rules.pages import Block, Page, Table
from rules.record import Moment, Record, Words
from rules.state import Id, Seat, State
from rules.text import stem

if TYPE_CHECKING:
    from rules.turn import Turn

S = TypeVar("S", bound=State)


class Holder(NamedTuple):
    """Someone or something with counts: a character (`who`), or the story or squad (`of`)."""

    counts: Any
    fields: tuple[str, ...]
    who: Id = 0
    of: str = ""

    @property
    def key(self) -> str:
        return self.of or str(self.who)


class Lesson(NamedTuple):
    """One step of the guided first game: what to tell the GM, and the step's line or the start of it."""

    advice: str
    line: str


class Guide(ABC, Generic[S]):
    """What the game tells the table while it plays."""

    practice: ClassVar[tuple[str, ...]]  # the lines that set up the guided first game

    @abstractmethod
    def prompt(self, state: S, words: Words) -> Step:
        """What the table is waiting for, in a sentence, with its rule."""

    @abstractmethod
    def now(self, state: S, words: Words) -> list[Step]:
        """What can happen now, likeliest first. It also settles abbreviations, so a new step can change an old line."""

    def also(self, state: S, words: Words) -> list[Step]:
        """Rarer steps for the end of the Now list, which have no say in what an abbreviation means."""
        return []

    @abstractmethod
    def implied(self, state: S, first: Word) -> list[str]:
        """The starts that a line with no verb may stand for."""

    @abstractmethod
    def warnings(self, state: S, words: Words) -> list[str]: ...

    @abstractmethod
    def odds(self, state: S, words: Words) -> list[Block]: ...

    @abstractmethod
    def questions(self, state: S, words: Words) -> list[Question]:
        """What set-up asks for, in order."""

    @abstractmethod
    def lesson(self, state: S) -> Lesson | None:
        """The next step of the guided first game, or None when it is done."""


class Chronicle(ABC, Generic[S]):
    """How the game reads on the page."""

    @abstractmethod
    def headlines(self, moments: Sequence[Moment], before: S, after: S, record: Record) -> list[str]:
        """What mattered in some sessions, in sentences, the weightiest first."""

    @abstractmethod
    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        """One story or Mission, or the lines between two, as prose."""

    def highlight(self, moment: Moment, among: Sequence[Moment], record: Record) -> list[Block]:
        """One entry as prose that stands alone, or nothing if the game has none for it."""
        return []

    def in_dossier(self, event: Event, moment: Moment, state: S) -> bool:
        """Whether an event belongs in the dossier of someone whom it names."""
        return True

    @abstractmethod
    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str: ...

    @abstractmethod
    def standings(self, before: S, after: S, words: Words) -> list[Block]: ...

    @abstractmethod
    def threads(self, state: S, words: Words) -> list[str]:
        """What is still open."""

    @abstractmethod
    def kit(self, state: S, words: Words) -> list[tuple[str, str]]:
        """What each person should have in front of them."""

    @abstractmethod
    def status(self, state: S, who: Id) -> str:
        """One word for where a character stands."""

    @abstractmethod
    def sheet(self, who: Id, record: Record) -> list[Block]:
        """A character's sheet, and how they left play if they did."""

    @abstractmethod
    def pages(self, record: Record, *names: str) -> list[Page]:
        """The game's own pages, by the names in `Game.pages`."""

    @abstractmethod
    def charts(self, record: Record, first: int) -> list[Block]:
        """Pictures of the chapters from `first` on."""

    def spares(self, state: S) -> list[Page]:
        """Ready-made characters that nobody plays."""
        return []


class Game(ABC, Generic[S]):
    key: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    accent: ClassVar[str]  # the game's colour on paper
    ruling: ClassVar[str]  # what our own rules are called
    preface: ClassVar[str]  # how much of the game is the book's
    chapter: ClassVar[str]  # what a session is made of
    character: ClassVar[str]
    pages: ClassVar[Mapping[str, str]]  # the game's own pages, by name
    nouns: ClassVar[Mapping[str, str]]  # what one of each count is called
    rules: ClassVar[Sequence[Rule]]
    options: ClassVar[Sequence[Option]]
    state: type[S]
    moves: Sequence[Move]
    events: Sequence[type[Event]]
    guide: Guide[S]

    @property
    @abstractmethod
    def chronicle(self) -> Chronicle[S]: ...

    @abstractmethod
    def public(self, state: S) -> dict[str, Any]:
        """The game's part of the JSON state."""

    @property
    def public_state(self) -> type[S]:
        """As much of the state as `public` needs, where that is much quicker to read."""
        return self.state

    @abstractmethod
    def standing(self, state: S) -> str:
        """The campaign in a few words, for the library."""

    @abstractmethod
    def holders(self, state: S) -> list[Holder]: ...

    @abstractmethod
    def where(self, state: S) -> tuple[int, int]:
        """The chapter and the scene under way, or 0."""

    @abstractmethod
    def chapters(self, state: S) -> int:
        """How many chapters have begun."""

    @abstractmethod
    def before(self, turn: "Turn[S]", move: Move) -> None: ...

    @abstractmethod
    def after(self, turn: "Turn[S]") -> None:
        """Takes whatever steps follow by themselves."""

    @abstractmethod
    def session_opens(self, turn: "Turn[S]") -> None: ...

    @abstractmethod
    def goes_away(self, turn: "Turn[S]", seat: Seat) -> None: ...

    @abstractmethod
    def leaves(self, turn: "Turn[S]", seat: Seat) -> None:
        """Someone quits. The game reads the rest of the line, and takes the seat away."""

    @abstractmethod
    def set_count(self, turn: "Turn[S]", holder: Holder, field: str) -> None:
        """Reads a `set` line's value, and applies it."""

    def option_changes(self, turn: "Turn[S]", key: str) -> None:
        return

    def option(self, state: S, key: str) -> str:
        return state.options.get(key) or self.option_by_key[key].default

    def mark(self, cited: str) -> str:
        """Whose rule this is: "D7, our ruling"."""
        rule = self.rule_by_id.get(cited.rstrip("*"))
        if rule is None:
            return ""
        return f"{rule.id}, {'book' if rule.book and not cited.endswith('*') else self.ruling}"

    def move_of(self, line: str) -> Move:
        """The move of a line whose verb is written in full."""
        return self.verbs[stem(line.split()[0].rstrip(":"))]

    def wording(self, cited: str) -> str:
        """The part of a rule that is meant, with its title and whose it is."""
        rule = self.rule_by_id.get(cited.rstrip("*"))
        if rule is None:
            return ""
        return f"{rule.title} ({self.mark(cited)}): {rule.book if rule.book and not cited.endswith('*') else rule.ours}"

    def table_of(self, before: S, after: S, holders: Sequence[Holder], fields: Sequence[str], words: Words) -> Table:
        """Counts now, each with its change since `before`."""
        earlier = {holder.key: holder.counts for holder in self.holders(before)}

        def cell(holder: Holder, field: str) -> str:
            now = getattr(holder.counts, field)
            change = now - getattr(earlier.get(holder.key), field, 0)
            return f"{now} ({change:+})".replace("-", "−") if change else str(now)

        rows = [
            [words.name(each.who), words.name(after.figure(each.who).person), *(cell(each, f) for f in fields)]
            for each in holders
        ]
        return Table([self.character.capitalize(), "Played by", *(field.capitalize() for field in fields)], rows)

    @cached_property
    def rule_by_id(self) -> dict[str, Rule]:
        return {rule.id: rule for rule in self.rules}

    @cached_property
    def option_by_key(self) -> dict[str, Option]:
        return {option.key: option for option in self.options}

    @cached_property
    def verbs(self) -> dict[str, Move]:
        return {stem(verb): move for move in self.moves for verb in (move.verb, *move.aliases)}


def events_in(*modules: ModuleType) -> list[type[Event]]:
    found = (each for module in modules for each in vars(module).values())
    return list(dict.fromkeys(e for e in found if isinstance(e, type) and issubclass(e, Event) and e is not Event))
