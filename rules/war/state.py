"""A war campaign as it stands."""

from bisect import bisect_left
from typing import Any, ClassVar

from msgspec import Struct, field

from rules.model._counts import Counts
from rules.model.state import Id, Ref, State, replaced
from rules.war._switches import SWITCHES, option_key
from rules.war.records import Memory, Mission, Owed, Service, Tale

STRAINS = ("valour", "horror", "hubris")
TROOPERS, FOE = "troopers", "foe"  # the two sides, as winners
TOKENS = 3
HAND = 3
COLOURS = ("blue", "green", "yellow", "purple", "orange", "pink", "red", "white", "black", "grey")


class Trooper(Counts, omit_defaults=True):
    """The counts of a Trooper who is serving."""

    who: Id
    valour: int = 0
    horror: int = 0
    hubris: int = 0
    mettle: int = 0
    boxes: tuple[int, ...] = ()  # the prices of his open Cost Boxes, cheapest first
    memories: int = 0
    cards: int = 0  # bought this Mission
    helped: int = 0  # uses of his Mettle this Mission
    recalled: tuple[int, ...] = ()  # the Memories that have served this Mission
    went: int = 0  # which of the Mission's Gos was his last

    @property
    def strain(self) -> int:
        return self.valour + self.horror + self.hubris

    @property
    def mettle_left(self) -> int:
        return max(self.mettle - self.helped, 0)


class Squad(Counts, omit_defaults=True):
    of: ClassVar[str] = "squad"

    red: int = 0
    tokens: int = 0
    blood: int = 0


class Foe(Counts, omit_defaults=True):
    of: ClassVar[str] = "foe"

    person: Id = 0
    red: int = 0
    tokens: int = 0
    banked: int = 0


class Clock(Counts, omit_defaults=True):
    of: ClassVar[str] = "clock"

    filled: int = 0
    names: tuple[Id, ...] = ()  # who filled each segment; 0 where nobody was named


class Chip(Struct, frozen=True):
    person: Id
    colour: str


class Roll(Struct, frozen=True, omit_defaults=True):
    faces: tuple[int, ...]
    wild: tuple[int, ...]  # the faces that were wild
    size: int  # of the best match
    face: int


class Go(Struct, frozen=True, omit_defaults=True):
    who: Id
    strain: str
    ally: Roll | None = None
    foe: Roll | None = None
    white: int = 0  # the Ally's dice, as they were counted
    red: int = 0
    foe_red: int = 0
    death: bool = False
    blood: int = 0
    helpers: tuple[Id, ...] = ()
    memory: int = 0
    tale: str = ""  # S2 or R1
    banked: int = 0
    house: bool = True  # whether the house rules moved the counts
    tiebreaks: tuple[tuple[int, int], ...] = ()
    reading: str = ""  # the side that the dice favour; none while they are level
    winner: str = ""
    why: str = ""  # size, face, tiebreak or hand
    waiting: str = ""  # tiebreak or result
    token: str = ""  # where the winner's token came from: middle or other
    off: tuple[str, ...] = ()  # the house rules that were switched off

    def _follows(self, switch: str) -> bool:
        return self.house and switch not in self.off

    @property
    def _is_advice(self) -> bool:
        """Whether the dice only advise. A Go that is level, or was, turns on the rule for ties."""
        tied = bool(self.tiebreaks) or not self.reading
        return not self._follows("matches") or (tied and not self._follows("ties"))


class Conflict(Struct, omit_defaults=True):
    moment: int = 1
    gone: list[Id] = []  # who has had his Go in this Moment
    begun: bool = False  # it has had a Go


class Scene(Struct, omit_defaults=True):
    number: int
    frame: Ref = 0
    goal: Ref = 0
    conflict: Conflict | None = None
    winner: str = ""
    unconfirmed: bool = False  # won by tokens set by hand, so that a `conflict` line may only repeat it


class Hand(Struct, frozen=True):
    who: Id
    cards: tuple[str, ...]


class Answer(Struct, frozen=True, omit_defaults=True):
    """One of the Big Three Questions, answered."""

    question: str  # lives, distinguished or home
    foe: tuple[str, ...]  # the Foe's deciding cards
    shown: tuple[Hand, ...]  # each Trooper's
    contenders: tuple[Id, ...]  # those whom the Foe beat (lives), or who beat the Foe
    chosen: tuple[Id, ...]  # who dies, is cited or goes home
    why: str = ""  # what chose among several contenders: card, strain, level or all
    advice: bool = False  # nothing was applied
    off: tuple[str, ...] = ()  # the house rules that were switched off


class Endgame(Struct, omit_defaults=True):
    dealt: list[Id] = []  # who was serving when it began
    hands: list[Hand] = []
    foe: tuple[str, ...] = ()
    taken: list[Trooper] = []  # those whom the answers took, kept in case a hand is entered again
    reserves: list[Trooper] = []  # replacements for men who then turned out to be staying


class Play(Struct, omit_defaults=True):
    """The Mission under way."""

    scene: Scene | None = None
    gos: int = 0
    endgame: Endgame | None = None


class War(State, omit_defaults=True):
    war: Ref = 0
    side: Ref = 0
    front: Ref = 0
    unit: Ref = 0
    foe: Foe = field(default_factory=Foe)
    squad: Squad = field(default_factory=Squad)
    clock: Clock = field(default_factory=Clock)
    alarm: str = ""  # an instant, in ISO form
    chips: tuple[Chip, ...] = ()
    troopers: list[Trooper] = []
    play: Play | None = None
    go: Go | None = None  # the last one, until the next scene
    answers: tuple[Answer, ...] = ()  # the last endgame's, until the next Mission
    missions: tuple[Mission, ...] = ()
    missions_on_paper: int = 0
    services: tuple[Service, ...] = ()
    gone: tuple[Id, ...] = ()  # who died or went home, in order
    memories_made: int = 0
    stories: tuple[Tale, ...] = ()
    rumours: tuple[Tale, ...] = ()
    unused: tuple[int, ...] = ()  # the Rumours not yet used up
    owed: tuple[Owed, ...] = ()

    _fate_verbs: ClassVar[dict[str, str]] = {"dead": "dies", "home": "home"}

    def _fate(self, who: Id) -> str:
        return {"died": "dead", "home": "home"}.get(self.service(who).fate, "")

    @property
    def house(self) -> bool:
        return self.options.get("preset") != "book"

    def _follows(self, switch: str) -> bool:
        """Whether one of our house rules applies."""
        return self.house and not self._is_off(switch)

    def _is_off(self, switch: str) -> bool:
        """Whether the table has switched it off by itself, whatever the preset."""
        return self.options.get(option_key(switch)) == "off"

    @property
    def _off(self) -> tuple[str, ...]:
        return tuple(filter(self._is_off, SWITCHES)) if self.options else ()

    @property
    def mission(self) -> int:
        """The number of the Mission under way, or of the last one."""
        return self.missions_on_paper + len(self.missions)

    def mission_numbered(self, number: int) -> Mission | None:
        return (
            self.missions[number - self.missions_on_paper - 1]
            if self.missions_on_paper < number <= self.mission
            else None
        )

    def revise_mission(self, **fields: Any) -> None:
        self.missions = replaced(self.missions, -1, **fields)

    @property
    def scene(self) -> Scene | None:
        return self.play.scene if self.play else None

    @property
    def conflict(self) -> Conflict | None:
        return self.scene.conflict if self.scene else None

    @property
    def endgame(self) -> Endgame | None:
        return self.play.endgame if self.play else None

    @property
    def waiting(self) -> str:
        """What the last Go still needs: a tiebreak, a result, or nothing."""
        return self.go.waiting if self.go else ""

    @property
    def middle(self) -> int:
        """The Conflict Tokens that neither side holds."""
        return TOKENS - self.squad.tokens - self.foe.tokens

    def trooper(self, who: Id) -> Trooper | None:
        return next((trooper for trooper in self.troopers if trooper.who == who), None)

    @property
    def serving(self) -> list[Trooper]:
        """The Troopers in seat order."""
        return [trooper for seat in self.seats if (trooper := self.trooper(seat.character))]

    @property
    def present(self) -> list[Trooper]:
        return [trooper for seat in self.seats if not seat.away and (trooper := self.trooper(seat.character))]

    @property
    def allies(self) -> list[Id]:
        return [seat.person for seat in self.seats if seat.person != self.foe.person]

    @property
    def empty_seats(self) -> list[Id]:
        """The Allies at the table who have no Trooper."""
        return [s.person for s in self.seats if not (s.character or s.away or s.person == self.foe.person)]

    @property
    def to_go(self) -> list[Trooper]:
        """Who has yet to go in this Moment, the longest waiting first."""
        gone = self.conflict.gone if self.conflict else []
        return sorted((each for each in self.present if each.who not in gone), key=lambda each: each.went)

    @property
    def hands_owed(self) -> list[Id]:
        """Whose hands the endgame is waiting for: Troopers, and last the Foe's person."""
        if not (endgame := self.endgame) or self.answers:
            return []
        shown = {hand.who for hand in endgame.hands}
        owed = [each.who for each in self.present if each.who in endgame.dealt and each.who not in shown]
        return owed if endgame.foe else [*owed, self.foe.person]

    def leads(self, trooper: Trooper, strain: str) -> bool:
        """Whether his stack of a Strain stands above every other at the table."""
        others = (each.get(strain) for each in self.present if each.who != trooper.who)
        return bool(trooper.get(strain) > max(others, default=0))

    def ready(self, trooper: Trooper) -> list[Memory]:
        """His Memories that haven't served in this Mission."""
        return [memory for memory in self.service(trooper.who).memories if memory.number not in trooper.recalled]

    def colour(self, who: Id) -> str:
        """The chip colour of an Ally, or of his Trooper."""
        person = self.figure(who).person or who
        return next((chip.colour for chip in self.chips if chip.person == person), "")

    def service(self, who: Id) -> Service:
        return self.services[self._service_at(who)]

    def revise_service(self, who: Id, **fields: Any) -> None:
        self.services = replaced(self.services, self._service_at(who), **fields)

    def _service_at(self, who: Id) -> int:
        return bisect_left(self.services, who, key=lambda service: service.who)
