"""What a game may ask of the log, when it words an event or writes a page."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from rules.model.events import Event
from rules.model.events import Words as Words
from rules.model.state import Ref

E = TypeVar("E")


class Moment(Struct, frozen=True):
    """An entry as one audience sees it: edited, and without what is not theirs to see."""

    number: int
    place: int
    session: int
    chapter: int  # the story or Mission; 0 between them
    scene: int
    begun: int  # how many chapters had begun by then
    events: tuple[Event, ...]
    text: str = ""
    line: str = ""
    secret: bool = False
    overruled: bool = False
    edited: bool = False
    struck: bool = False
    pinned: bool = False
    omitted: bool = False
    late: bool = False  # written after its session was over

    @property
    def weight(self) -> int:
        return max((event.weight for event in self.events), default=0)

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)


class Record(Words, Protocol):
    """The campaign as one audience may read it."""

    state: Any
    gm: bool

    def tagged(self, *tags: str, limit: int = 0, since: int = 0, until: int = 0) -> Sequence[Moment]:
        """Entries that bear any of these tags (see `Event.tags`), oldest first; with a limit, only the latest.

        `since` and `until` keep those from the start of one chapter to just before the start of another.
        """

    def chapter(self, number: int) -> Sequence[Moment]: ...

    def _last_session_of(self, chapter: int) -> int: ...

    def state_at(self, place: int) -> Any: ...

    def moment(self, number: Ref) -> Moment | None: ...


def happenings(moments: Sequence[Moment], kind: type[E]) -> list[tuple[Moment, E]]:
    return [(moment, event) for moment in moments for event in moment.each(kind)]
