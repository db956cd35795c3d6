"""What every game's state holds.

Names stand only in `figures`; everything else holds an `Id`. Free text stands only in the log; the state holds a
`Ref` to its entry, so that an edit or a secret takes effect everywhere at once.

Tuples and frozen structs are shared between copies of a state, so whatever grows with the campaign is kept in them.
"""

from typing import Any, ClassVar, TypeAlias

from msgspec import Struct, structs

from rules.model import _session_keys

Id: TypeAlias = int  # a place in `figures`, from 1; 0 is nobody
Ref: TypeAlias = int  # the number of the entry that holds a text; 0 is none

PERSON, CHARACTER = "person", "character"
WORLD = ("extra", "place", "faction", "lore")


class Figure(Struct, frozen=True, omit_defaults=True, gc=False):
    """Anyone or anything with a name."""

    name: str
    kind: str
    person: Id = 0  # who plays a character
    role: str = ""  # the ready-made sheet that a character was taken from
    former: tuple[str, ...] = ()
    merged: Id = 0
    about: Ref = 0
    hidden: Ref = 0  # the secret description


class Seat(Struct, omit_defaults=True):
    person: Id
    character: Id = 0
    away: bool = False


class Session(Struct, frozen=True, omit_defaults=True, gc=False):
    date: str
    title: Ref = 0
    when: Ref = 0  # the in-world date


class Tracker(Struct, frozen=True, omit_defaults=True, gc=False):
    """One of the table's own counters, countdowns or conditions. Its number is its place in `trackers`, from 1."""

    name: str
    kind: str = "counter"
    each: str = ""  # every figure of this kind has one
    on: tuple[Id, ...] = ()  # or these do; with neither, it is the campaign's
    low: int = 0
    high: int | None = None
    start: int = 0
    secret: bool = False
    retired: bool = False
    former: tuple[str, ...] = ()
    values: tuple[tuple[Id, int], ...] = ()  # of the holders for whom it has moved

    @property
    def is_held(self) -> bool:
        return bool(self.each or self.on)


Phrase: TypeAlias = tuple[str | Id, ...]  # words, with figures among them


class RuleWord(Struct, frozen=True, omit_defaults=True, gc=False):
    """One word of a house rule's line: as typed, or a figure, or a tracker by its number."""

    text: str = ""
    quoted: bool = False
    who: Id = 0
    tracker: int = 0


class HouseRule(Struct, frozen=True, omit_defaults=True, gc=False):
    """Its number is its place in the state's list, from 1."""

    trigger: str
    tracker: int = 0  # the one that it watches
    count: str = ""  # or one of the game's own counts
    value: int = 0
    words: tuple[RuleWord, ...] = ()  # none for a reminder
    text: Phrase = ()
    overruled: bool = False
    secret: bool = False
    off: bool = False
    removed: bool = False


class State(Struct, omit_defaults=True):
    name: str = ""
    figures: tuple[Figure, ...] = ()
    seats: list[Seat] = []
    sessions: tuple[Session, ...] = ()
    on_paper: int = 0  # sessions played before the first one here
    in_session: bool = False
    options: dict[str, str] = {}
    over: bool = False
    zero: Session | None = None  # the set-up, where it was held as a session 0
    zero_ended: bool = False
    house_rules: tuple[HouseRule, ...] = ()
    ties: tuple[tuple[Id, Id], ...] = ()  # whom `untie` may name; which ties hold, and for whom, is read from the log
    trackers: tuple[Tracker, ...] = ()
    imported: tuple[Session, ...] = ()  # sessions from old notes, in the order that they came in
    imported_keys: tuple[int, ...] = ()  # what each of those is filed under
    imported_to: int = 0  # the highest whole number that they reach
    has_pages: bool = False  # whether any dossier was imported

    _fate_verbs: ClassVar[dict[str, str]] = {}  # each standing that only the game gives a character, and its verb

    def _fate(self, who: Id) -> str:
        """Which of those standings a character has, if any."""
        return ""

    @property
    def session(self) -> int:
        """The number of the open session, or of the last one."""
        return self.on_paper + len(self.sessions)

    @property
    def session_numbers(self) -> range:
        return range(self.on_paper + 1, self.session + 1)

    @property
    def _next_session(self) -> int:
        return max(self.session, self.imported_to) + 1

    @property
    def _all_sessions(self) -> list[int]:
        """The keys of those played here and of those imported, in order."""
        if not self.imported:
            return list(self.session_numbers)
        return sorted((*filter(self._is_played, self.session_numbers), *self.imported_keys), key=_session_keys.rank)

    def _is_played(self, number: int) -> bool:
        """Not a number that play skipped because an import had passed it."""
        return number in self.session_numbers and bool(self.sitting(number).date)

    def _session_called(self, number: int) -> int:
        """The key of the session with this number. One that was played here goes before an imported one."""
        if self._is_played(number) or (self.zero and not number) or number > _session_keys.HIGHEST:
            return number
        return key if (key := _session_keys.key_of(number)) in self.imported_keys else number

    def sitting(self, number: int) -> Session:
        if _session_keys.is_imported(number):
            return self.imported[self.imported_keys.index(number)]
        if self.zero and not number:
            return self.zero
        return self.sessions[number - self.on_paper - 1]

    def figure(self, who: Id) -> Figure:
        return self.figures[who - 1]

    def called(self, who: Id) -> str:
        return self.figures[who - 1].name if who else "nobody"

    def final(self, who: Id) -> Id:
        """Who a figure turned out to be, after any merges."""
        while merged := self.figure(who).merged:
            who = merged
        return who

    def add(self, figure: Figure) -> Id:
        self.figures += (figure,)
        return len(self.figures)

    def revise(self, who: Id, **fields: Any) -> None:
        self.figures = replaced(self.figures, who - 1, **fields)

    def everyone(self, *kinds: str) -> list[Id]:
        return [who for who, each in enumerate(self.figures, 1) if each.kind in kinds and not each.merged]

    def seat_of(self, who: Id) -> Seat | None:
        return next((seat for seat in self.seats if who and who in (seat.person, seat.character)), None)

    def is_away(self, who: Id) -> bool:
        seat = self.seat_of(who)
        return bool(seat and seat.away)

    def by_name(self, values: dict[Id, Any]) -> dict[str, Any]:
        """The same, keyed by name. A namesake has his person's name added, so that nobody is lost."""
        named: dict[str, Any] = {}
        for who, value in values.items():
            name = self.called(who)
            named[f"{name} ({self.called(self.figure(who).person)})" if name in named else name] = value
        return named

    def clockwise_from(self, who: Id) -> list[Seat]:
        """Every seat, starting with the next after this one and ending with it."""
        at = next((n for n, seat in enumerate(self.seats) if who in (seat.person, seat.character)), -1)
        return self.seats[at + 1 :] + self.seats[: at + 1]


def replaced(items: tuple[Any, ...], index: int, **fields: Any) -> tuple[Any, ...]:
    """A tuple of frozen structs, with one of them changed."""
    index %= len(items)
    return (*items[:index], structs.replace(items[index], **fields), *items[index + 1 :])
