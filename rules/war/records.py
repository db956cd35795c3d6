"""The parts of the state that grow as the campaign goes on.

They are frozen, so copies of a state share them. They can hold no cycle, so the garbage collector need not track them.
"""

from msgspec import Struct

from rules.common import _stories
from rules.model.state import Id, Ref

ELEMENTS = ("the place", "the orders", "the enemy", "the weather", "what is lacking", "what goes wrong")


class Memory(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    text: Ref = 0
    mission: int = 0


class Citation(Struct, frozen=True, omit_defaults=True, gc=False):
    mission: int
    how: str  # cards, hand or paper
    deed: Ref = 0


class Fate(Struct, frozen=True, omit_defaults=True, gc=False):
    """How a Trooper's service ended."""

    fate: str  # died or home; posted, where he lost his Ally
    how: str  # cards, hand or paper
    mission: int = 0
    session: int = 0
    cause: Ref = 0
    present: tuple[Id, ...] = ()
    strain: tuple[int, ...] = ()  # his three stacks at the end
    cards: tuple[str, ...] = ()  # those that decided it
    against: tuple[str, ...] = ()  # the Foe's


class Service(Struct, frozen=True, omit_defaults=True, gc=False):
    """A Trooper's record, which is kept after he has gone."""

    who: Id
    mission: int = 0  # his first; 0 for a man known only from paper
    session: int = 0
    kin: Ref = 0
    background: Ref = 0
    lastnight: Ref = 0
    epitaph: Ref = 0
    memories: tuple[Memory, ...] = ()
    citations: tuple[Citation, ...] = ()
    end: Fate | None = None

    @property
    def fate(self) -> str:
        return self.end.fate if self.end else ""

    @property
    def on_roll(self) -> bool:
        return self.fate in ("died", "home") or bool(self.citations)


class Use(Struct, frozen=True, gc=False):
    who: Id
    mission: int


class Tale(_stories.Tale, frozen=True):
    """A Story or a Rumour. A Rumour is used up once it has been drawn on."""

    mission: int = 0  # the one that a Story is about, or the latest when a Rumour started
    cards: tuple[str, ...] = ()
    uses: tuple[Use, ...] = ()


class Owed(Struct, frozen=True, gc=False):
    """A Story still to be told."""

    person: Id
    mission: int


class Mission(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    session: int
    title: Ref = 0
    elements: tuple[Ref, ...] = (0,) * len(ELEMENTS)
    conflicts: tuple[str, ...] = ()  # the winners
    answered: Ref = 0  # the entry whose answers to the Big Three Questions stand
    tellers: tuple[Id, ...] = ()  # who told their Story before it ended
