"""One line being decided: a private copy of the state to change, the words to read, and the events so far."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import ClassVar, Generic, Literal, NamedTuple, TypeVar

from rules.base import limits
from rules.base.refusal import Incomplete, Refusal, Want
from rules.base.text import _is_blank, key
from rules.engine._triggers import Trigger
from rules.engine.moves import Move, Option
from rules.model import name_index
from rules.model._counts import Counts, Holder
from rules.model._house_rules import text_ref
from rules.model.events import Counted, Event, Reminded
from rules.model.patch import clone
from rules.model.state import CHARACTER, WORLD, Figure, Id, Ref, Seat, State
from rules.parse import _links, names
from rules.parse.args import Args
from rules.parse.tokens import Line

S = TypeVar("S", bound=State)


class Context(NamedTuple):
    """What a line is told about the world outside the rules."""

    number: int  # the entry's own number
    now: datetime  # local time, with its offset
    previous: int = 0  # the number of the entry before it
    heard: Callable[[str], bool] | None = None  # whether the players know an extra, a place or a faction by this name
    unfolded: bool = False  # the GM has the secrets showing
    today: State | None = None  # given when a stored line is played again, and so must hold as it did
    consequence: int = 0  # which of its entry's consequences the line is. It sets off no house rule by itself.


class Order(NamedTuple):
    """A line that acts on the log, and not on the game."""

    verb: Literal["undo", "redo", "replace", "remove", "insert"]
    target: int = 0
    line: str = ""
    mode: str = ""


class GameHooks(ABC, Generic[S]):
    """The part of a `Game` that is called while a line is decided."""

    nouns: ClassVar[Mapping[str, str]] = {}  # what one of each count is called
    options: ClassVar[Sequence[Option]] = ()
    _triggers: ClassVar[Sequence[Trigger]] = ()  # for house rules, besides those that every game has
    _presets: ClassVar[Sequence[str]] = ()  # its own, each as the text of a preset's file
    _has_dice: ClassVar[bool] = True  # without rules for them, no screen speaks of dice or odds

    def holders(self, state: S) -> list[Holder]:
        return []

    def before(self, turn: "Turn[S]", move: Move) -> None:
        return

    def after(self, turn: "Turn[S]") -> None:
        """Takes whatever steps follow by themselves."""
        return

    def goes_away(self, turn: "Turn[S]", seat: Seat) -> None:
        return

    @abstractmethod
    def leaves(self, turn: "Turn[S]", seat: Seat) -> None:
        """Someone quits. The game reads the rest of the line, and takes the seat away."""

    def set_count(self, turn: "Turn[S]", holder: Holder, field: str) -> None:
        """Reads a `set` line's value, and applies it."""
        turn.set_by_hand(holder.counts, field)

    def session_opens(self, turn: "Turn[S]") -> None:
        return

    def option_changes(self, turn: "Turn[S]", key: str) -> None:
        return

    def option(self, state: S, key: str) -> str:
        return state.options.get(key) or self.option_by_key[key].default

    @cached_property
    def option_by_key(self) -> dict[str, Option]:
        return {option.key: option for option in self.options}


class Turn(Generic[S]):
    def __init__(self, game: GameHooks[S], state: S, line: Line, context: Context) -> None:
        self.game = game
        self.state = clone(state)
        self.context = context
        self.args = Args(line.words)
        self.events: list[Event] = []
        self.broken: list[Refusal] = []
        self.links: list[Id] = []
        self.typed_text = line.text
        self.text_read = False
        self.text_kept = False
        self.secret = False
        self.filed: int | None = None  # the session that a late line belongs to
        self.order: Order | None = None
        self.followed: list[int] = []  # the house rules that it has set off

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def remind(self, note: str, rule: str = "") -> None:
        self.emit(Reminded(note, rule))

    def require(self, holds: object, rule: str, message: str) -> bool:
        """A rule of the game. Deciding goes on past a broken one, since the table may overrule it."""
        if not holds:
            self.broken.append(Refusal(message, rule, overrulable=True))
        return bool(holds)

    def option(self, key: str) -> str:
        return self.game.option(self.state, key)

    def called(self, who: Id) -> str:
        return self.state.called(who)

    def is_heard(self, who: Id) -> bool:
        figure = self.state.figure(who)
        return figure.kind not in WORLD or not self.context.heard or self.context.heard(figure.name)

    def may_name(self, who: Id) -> bool:
        """Whether a choice or a refusal may show this name."""
        return self.context.unfolded or self.is_heard(who)

    def count(self, holder: Counts, field: str, by: int, rule: str, cause: str, how: str = "", writer: Id = 0) -> int:
        """Moves a count, never below zero unless its holder allows it, and says how far it moved."""
        was: int = holder.get(field)
        now = was + by if field in holder.signed else max(was + by, 0)
        if abs(now) > limits.COUNT:
            raise Refusal(f"That would take a count past the limit of {limits.COUNT:,}. Lower it first, with `set`.")
        if now != was:
            holder.set(field, now)
            who, of = holder.owner, holder.of
            self.emit(Counted(field, self.game.nouns[field], now - was, now, cause, rule, who, of, how, writer))
        return now - was

    def set_by_hand(self, holder: Counts, field: str) -> None:
        was = holder.get(field)
        self.count(holder, field, self.args.amount("the new count", was) - was, "", "set by hand")

    def words_after_colon(self, what: str) -> str:
        """The free text as a plain value, such as a name, which the line must have."""
        self.text_read = True
        if self.typed_text:
            return self.typed_text
        if self.args.more():
            head, rest = " ".join(self.args.said), self.args.rest()
            raise Refusal(f"Put a colon before {what}: {head}: {rest[:40]}", mended=f"{head}: {rest}")
        raise Incomplete(Want(f"{what}, after a colon", kind="text"))

    def text(self, what: str) -> Ref:
        """The free text, which the line must have. Whatever it links to comes into being."""
        found = [self._link(inside) for inside in _links.split(self.words_after_colon(what))[1::2]]
        self.links = [0 if masked else who for who, masked in found] + [who for who, masked in found if masked]
        self.text_kept = True
        return text_ref(self.context.number, self.context.consequence)

    def maybe_text(self, what: str) -> Ref:
        if self.typed_text is None:
            self.args.offer(Want(f"{what}, after a colon", kind="text"))
            return 0
        if not self.typed_text:
            raise Incomplete(Want(f"{what} after its colon, or no colon", kind="text"))
        return self.text(what)

    def new_character(self, name: str, person: Id, role: str = "") -> Id:
        """Adds a character. An extra of the same name is merged into him."""
        who = self.state.add(Figure(name, CHARACTER, person, role))
        for other in name_index.called(self.state, name):
            if (figure := self.state.figure(other)).kind == "extra" and not figure.merged:
                self.state.revise(other, merged=who)
                self.state.revise(who, about=figure.about, hidden=figure.hidden)
        return who

    def _link(self, inside: str) -> tuple[Id, bool]:
        """Whom a link means, and whether it shows other words. A name may itself hold a bar, a # or a slash."""
        link = _links.read(inside)
        if link.name == inside.strip() or name_index.ever_called(self.context.today or self.state, key(inside)):
            return self._linked(inside), False
        who = self._linked(link.name)
        return who, bool(link.shown) and key(link.shown) != key(self.called(who))

    def mask_secret_names(self, text: str) -> str:
        """A link by an old or merged name reads as today's name. Where that is a secret, it keeps the typed words."""
        parts = _links.split(text)
        for at, who in zip(range(1, len(parts), 2), self.links, strict=False):
            name = _links.read(parts[at]).name
            # Hearing is asked last, since it reads up on every name in the campaign.
            if who and key(self.called(who)) not in (key(name), key(parts[at])) and not self.is_heard(who):
                parts[at] = f"{name}|{name}"
        parts[1::2] = (f"[[{inside}]]" for inside in parts[1::2])
        if (masked := "".join(parts)) != text:
            self.typed_text = masked
            self.text("the text")
        return masked

    def _linked(self, name: str) -> Id:
        """A whole name, present or former, wins; then a word of the name of a character in play."""
        state, wanted = self.state, key(name)
        if _is_blank(name):
            return 0
        if named := name_index.called(state, name) or name_index.ever_called(state, wanted):
            return state.final(max(named, key=lambda who: (state.seat_of(who) is not None, who)))
        playing = [seat.character for seat in state.seats if seat.character]
        partly = [who for who in playing if wanted in map(key, state.called(who).split())]
        return partly[0] if len(partly) == 1 else state.add(Figure(names.checked(name), WORLD[0]))
