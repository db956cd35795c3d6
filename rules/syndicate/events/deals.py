"""Trades, hardships, promises and lies."""

from rules.base.spans import fill
from rules.base.text import counted
from rules.model.events import HIGHLIGHT, NOTABLE, Event, Words
from rules.model.state import Id


class Gave(Event, frozen=True):
    who: Id
    other: Id
    count: int
    card: str
    topic = "deals"
    basis = "C6"
    weight = NOTABLE
    quotes = True

    def say(self, words: Words) -> str:
        return fill("{} gives {} {}.", words.name(self.who), words.name(self.other), counted(self.count, self.card))


class Hardship(Event, frozen=True):
    who: Id
    kind: str
    says = "A {kind} for {who}."
    topic = "cards"
    basis = "C3"
    weight = NOTABLE
    quotes = True


class Promised(Event, frozen=True):
    who: Id
    other: Id
    number: int
    says = "{who} and {other} make promise P{number}."
    topic = "deals"
    basis = "C7"
    weight = NOTABLE
    quotes = True


class Connected(Event, frozen=True):
    number: int
    says = "The connection for P{number}"
    topic = "deals"
    basis = "C7"
    quotes = wordy = True


class PromiseEnded(Event, frozen=True):
    who: Id
    other: Id
    number: int
    how: str  # kept, broken, void or buried
    text: int = 0
    topic = "deals"
    weight = HIGHLIGHT
    quotes = True

    def say(self, words: Words) -> str:
        lie = ", and becomes a lie" if self.how == "broken" else ""
        parties = words.name(self.who), words.name(self.other)
        return fill("P{}, between {} and {}, is {}.", self.number, *parties, self.how + lie)

    def cites(self) -> str:
        return {"void": "C8", "buried": "W6"}.get(self.how, "C7")


class Buried(Event, frozen=True):
    who: Id
    says = "{who} gives up a bulge to bury a lie."
    basis = "W6"
    topic = "deals"
    weight = NOTABLE
