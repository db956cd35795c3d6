"""The freeform game's state."""

from typing import Any, ClassVar

from msgspec import Struct

from rules.common._stories import Tale
from rules.model.state import Id, Ref, State, replaced

DEAD, REPLACED = "dead", "replaced"


class Life(Struct, frozen=True, omit_defaults=True, gc=False):
    """A character's record, which is kept after they have gone."""

    who: Id
    first: int  # the session in which they joined; 0 is the set-up
    fate: str = ""  # DEAD or the table's own word; empty while they are in play
    last: int = 0  # the session of that fate
    cause: Ref = 0
    epitaph: Ref = 0


class Term(Struct, frozen=True, omit_defaults=True, gc=False):
    """One leader's time."""

    who: Id
    first: int
    how: Ref = 0
    ended: str = ""  # their fate, or REPLACED; empty while they lead
    last: int = 0


class Scene(Struct, frozen=True, omit_defaults=True, gc=False):
    session: int
    text: Ref = 0
    over: bool = False  # ended by a line of its own


class Freeform(State):
    setting: Ref = 0
    lives: tuple[Life, ...] = ()
    gone: tuple[Id, ...] = ()  # in the order of their fates
    terms: tuple[Term, ...] = ()
    scenes: tuple[Scene, ...] = ()
    stories: tuple[Tale, ...] = ()
    outcomes: tuple[str, ...] = ()  # the table's latest words for a result
    results: tuple[tuple[Id, str], ...] = ()  # the latest in this scene, and whose
    _fate_verbs: ClassVar[dict[str, str]] = {DEAD: "dies"}

    @property
    def leader(self) -> Id:
        return self.terms[-1].who if self.terms and not self.terms[-1].ended else 0

    @property
    def title(self) -> str:
        """What the table calls its leader."""
        return self.options.get("leader", "leader")

    @property
    def scene(self) -> int:
        """The number of the scene under way, or 0. No scene outlasts its session."""
        tonight = self.in_session and self.scenes and self.scenes[-1].session == self.session
        return len(self.scenes) if tonight and not self.scenes[-1].over else 0

    @property
    def playing(self) -> list[Id]:
        return [seat.character for seat in self.seats if seat.character]

    @property
    def is_leaderless(self) -> bool:
        """Whether a leader has gone, and someone could follow."""
        return bool(self.terms and not self.leader and self.playing)

    @property
    def bereft(self) -> list[Id]:
        """Those here who have lost a character. Someone who never had one may be the GM."""
        empty = (seat.person for seat in self.seats if not seat.character and not seat.away)
        return [person for person in empty if any(self.figure(who).person == person for who in reversed(self.gone))]

    def _fate(self, who: Id) -> str:
        return self.life(who).fate

    def life(self, who: Id) -> Life:
        return next((life for life in reversed(self.lives) if life.who == who), Life(who, 0))

    def revise_life(self, who: Id, **fields: Any) -> None:
        self.lives = replaced(self.lives, self.lives.index(self.life(who)), **fields)
