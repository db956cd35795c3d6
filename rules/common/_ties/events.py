"""The events of standings, factions and ties, and what holds after a run of them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, TypeVar

from rules.model.events import NOTABLE, Event
from rules.model.state import Id

TOPIC = "ties"
T = TypeVar("T")


class StandingSet(Event, frozen=True):
    who: Id
    fate: str = ""  # what the game had made of a character by then; a later fate ends this standing
    says = "{who}'s standing"
    weight = NOTABLE
    topic = TOPIC
    quotes = wordy = True


class Affiliated(Event, frozen=True):
    who: Id
    other: Id  # the faction
    says = "{who} joins {other}."
    weight = NOTABLE
    topic = TOPIC
    quotes = True

    def tags(self) -> Iterator[str]:
        yield from Event.tags(self)
        yield members_tag(self.other)


class Tied(Event, frozen=True):
    who: Id
    other: Id
    says = "{who}'s tie to {other}"
    weight = NOTABLE
    topic = TOPIC
    quotes = wordy = True


class Untied(Event, frozen=True):
    who: Id
    other: Id
    merged: tuple[tuple[Id, Id], ...] = ()  # the names that had been merged into either, each with which
    says = "{who}'s tie to {other} ends."
    weight = NOTABLE
    topic = TOPIC
    quotes = True


Fact = StandingSet | Affiliated | Tied
Change = Fact | Untied


def change_in(events: Sequence[Event]) -> Change | None:
    return next((event for event in events if isinstance(event, Change)), None)


def tag_of(who: Id) -> str:
    return f"@{who}:{TOPIC}"


def members_tag(faction: Id) -> str:
    return f"members:{faction}"


class Holding(Generic[T]):
    """What holds, each with a value of the caller's. `final` says who a merged name turned out to be."""

    def __init__(self, final: Callable[[Id], Id]) -> None:
        self.final = final
        self.held: dict[tuple[object, ...], tuple[Fact, T]] = {}

    def slot(self, fact: Fact) -> tuple[object, ...]:
        """A later fact with the same slot takes an earlier one's place."""
        return type(fact), self.final(fact.who), self.final(fact.other) if isinstance(fact, Tied) else 0

    def add(self, fact: Fact, value: T) -> None:
        self.held[self.slot(fact)] = fact, value

    def get(self, fact: Fact) -> T | None:
        found = self.held.get(self.slot(fact))
        return found[1] if found else None

    def end(self, event: Untied) -> list[T]:
        """Ends one thing: the first's membership of the second, or tie to them, or else the same the other way."""
        pair = self.final(event.who), self.final(event.other)
        for who, other in (pair, pair[::-1]):
            for slot in ((Affiliated, who, 0), (Tied, who, other)):
                fact = self.held[slot][0] if slot in self.held else None
                if isinstance(fact, Affiliated | Tied) and self.final(fact.other) == other:
                    return [self.held.pop(slot)[1]]
        return []
