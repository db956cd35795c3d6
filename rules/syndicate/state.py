"""A syndicate campaign as it stands."""

from typing import ClassVar

from msgspec import Struct

from rules.model._counts import Counts
from rules.model.state import Id, Ref, State

CARDS = ("bulge", "rap", "berries")
PILE = ("sticks", "stones")


class Dope(Struct, frozen=True, omit_defaults=True):
    """A dope sheet: all that there is to know about a player before play."""

    name: str
    real_name: str
    taste: str
    specialty: str
    note: str = ""
    special: str = ""


class Player(Counts, omit_defaults=True):
    who: Id
    bulge: int = 0
    rap: int = 0
    berries: int = 0
    sticks: int = 0
    stones: int = 0
    presence: int = 0
    tails: int = 0
    hardships: list[Ref] = []


class Boss(Counts, omit_defaults=True):
    who: Id = 0
    wine: int = 0
    promises: int = 0
    lies: int = 0
    sticks: int = 0
    stones: int = 0
    hardships: list[Ref] = []


class Promise(Struct, frozen=True, omit_defaults=True):
    number: int
    parties: tuple[Id, Id]
    text: Ref
    connection: Ref = 0
    broken: bool = False


class Reign(Struct, frozen=True, omit_defaults=True):
    who: Id
    rose: str  # founded, mitt, named, word or paper
    session: int = 0
    story: int = 0
    entry: Ref = 0
    fell: str = ""  # whacked, jailed or quit


class Gone(Struct, frozen=True, omit_defaults=True):
    who: Id
    fate: str  # whacked or jailed
    cause: str
    session: int = 0
    story: int = 0
    entry: Ref = 0
    by: Id = 0
    present: tuple[Id, ...] = ()


class Die(Struct, omit_defaults=True):
    face: int
    sides: int
    stick: bool = False
    helped: int = 0
    opposed: int = 0

    @property
    def total(self) -> int:
        return max(self.face, self.helped) - self.stick

    @property
    def failed(self) -> bool:
        return self.total < 5

    @property
    def earns(self) -> bool:
        return not self.failed and self.opposed < self.total


class Fall(Struct, omit_defaults=True):
    """One count that a fallout moved, kept so that it can be taken back."""

    who: Id
    field: str
    by: int


class Unsettled(Struct, omit_defaults=True):
    """The dice of the principal's last line, while a meddle or a stick can still change them."""

    dice: list[Die] = []  # none, where the run's result was given by hand
    fallout: list[Fall] = []


class Run(Struct, omit_defaults=True):
    angle: str
    open: bool = True
    begun: bool = False
    specialty: bool = False
    advantage: bool = False


class Cameo(Struct, omit_defaults=True):
    who: Id
    helps: bool
    open: bool = True
    begun: bool = False
    pressed: bool = False
    advantage: bool = False


class FaceOff(Struct, omit_defaults=True):
    who: Id
    rope: int = 0  # above zero is the principal's side


class WrapUp(Struct, omit_defaults=True):
    step: str = "spotlight"  # then tails, tests, pay, exposed, end
    tailed: list[Id] = []
    fingered: list[Id] = []


class Story(Counts, omit_defaults=True):
    of: ClassVar[str] = "story"
    signed: ClassVar[tuple[str, ...]] = ("progress",)

    principal: Id
    turn: Id  # the person whose turn it uses
    lay: Ref = 0
    agenda: str = ""
    target: Id = 0
    progress: int = 0
    used: list[str] = []
    derailed: list[str] = []
    run: Run | None = None
    cameos: list[Cameo] = []
    named: Id = 0  # whose cameo was named last; 0 for the principal's run
    unsettled: Unsettled | None = None
    specialty_spent: bool = False
    daring: int = 0
    drinks: int = 0
    cliches: list[str] = []
    meddles: list[Id] = []
    face_off: FaceOff | None = None
    beaten: bool = False  # the principal lost a face off
    wrap_up: WrapUp | None = None
    pile_left: int = 0  # the hardships of a principal who has left play


class Spotlight(Struct, omit_defaults=True):
    """The boss's spotlight, on offer or under way."""

    who: Id = 0


class Spread(Struct, omit_defaults=True):
    """The odd rap of a player who has left, waiting for the boss to place it."""

    rap: int
    among: list[Id]


class Syndicate(State, omit_defaults=True):
    boss: Boss | None = None
    players: list[Player] = []
    story: Story | None = None
    stories: int = 0
    last_turn: Id = 0  # the person who had the last turn; 0 at the start of a lap
    lap_wine: int = 0
    opening_wine: int = 0
    spotlight: Spotlight | None = None
    spread: Spread | None = None
    offered: Ref = 0  # a lay that nobody has taken yet
    earner: Id = 0  # who may still bury a lie
    earned: int = 0
    promises: list[Promise] = []
    promises_made: int = 0
    reigns: tuple[Reign, ...] = ()
    gone: tuple[Gone, ...] = ()
    own_players: tuple[Dope, ...] = ()
    own_cliches: tuple[str, ...] = ()
    city: Ref = 0
    newsflash: Ref = 0

    _fate_verbs: ClassVar[dict[str, str]] = {"dead": "whacked", "jailed": "jailed"}

    def _fate(self, who: Id) -> str:
        fate = "" if self.holder(who) else next((each.fate for each in self.gone if each.who == who), "")
        return "dead" if fate == "whacked" else fate

    def player(self, who: Id) -> Player | None:
        return next((player for player in self.players if player.who == who), None)

    def holder(self, who: Id) -> Player | Boss | None:
        return self.boss if self.boss and self.boss.who == who else self.player(who)

    @property
    def seated(self) -> list[Player]:
        """The players in seat order."""
        return [player for seat in self.seats if (player := self.player(seat.character))]

    @property
    def present(self) -> list[Player]:
        return [player for seat in self.seats if not seat.away and (player := self.player(seat.character))]

    @property
    def principal(self) -> Player | None:
        return self.player(self.story.principal) if self.story else None

    @property
    def cast(self) -> list[Player]:
        return [player for player in self.present if self.story and player.who != self.story.principal]

    @property
    def boss_person(self) -> Id:
        return self.figure(self.boss.who).person if self.boss else 0

    @property
    def next_in_lap(self) -> Id:
        """The person with the next turn, or 0 where the turns have come round to the boss."""
        for seat in self.clockwise_from(self.last_turn or self.boss_person):
            if seat.person == self.boss_person:
                break
            if not seat.away:
                return seat.person
        return 0

    @property
    def turn(self) -> Id:
        return self.story.turn if self.story else self.next_in_lap

    def role(self, who: Id) -> str:
        return self.figure(who).role
