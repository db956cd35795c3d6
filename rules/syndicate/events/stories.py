"""A story's opening, its agenda and its colour."""

from rules.base.spans import fill
from rules.base.text import sentence
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import Id
from rules.syndicate.players import CLICHES


class StoryOpened(Event, frozen=True):
    who: Id
    number: int
    other: Id = 0  # who handed him the turn
    lay: int = 0  # an earlier lay, offered again
    topic = "stories"
    basis = "T3"
    quotes = True

    def say(self, words: Words) -> str:
        handed = fill(", standing in for {}", words.name(self.other)) if self.other else ""
        again = fill(" The job still on offer: {}", sentence(job)) if (job := words.text(self.lay)) else ""
        return fill("Story {} is {}'s{}.{}", self.number, words.name(self.who), handed, again)


class Chose(Event, frozen=True):
    who: Id
    agenda: str
    other: Id = 0
    topic = "stories"
    weight = NOTABLE

    def say(self, words: Words) -> str:
        deed = {"lay": "takes the lay", "screws": "puts the screws on ", "mitt": "tips his mitt against "}
        return words.name(self.who) + " " + deed[self.agenda] + (words.name(self.other) if self.other else "") + "."

    def cites(self) -> str:
        return {"lay": "A1", "screws": "A2", "mitt": "A3"}[self.agenda]


class Passed(Event, frozen=True):
    who: Id
    says = "{who} passes."
    topic = "stories"
    basis = "A4*"
    weight = NOTABLE
    quotes = True


class ClicheUsed(Event, frozen=True):
    who: Id
    cliche: str
    repeat: bool = False
    basis = "A5"
    quotes = True

    @property
    def phrase(self) -> str:
        return CLICHES.get(self.cliche, f"“{self.cliche}”")

    def say(self, words: Words) -> str:
        again = ", already used in this story" if self.repeat else ""
        return words.name(self.who) + f" works in {self.phrase}{again}."


class Clashed(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} gets the better of {other}."
    basis = "A6"
    quotes = True


class Drank(Event, frozen=True):
    who: Id
    says = "{who} drinks deeply."
    basis = "A7"
    quotes = True


class Resisted(Event, frozen=True):
    who: Id
    face: int
    basis = "K3"
    topic = "dice"

    def say(self, words: Words) -> str:
        verb = "resists" if self.face >= 5 else "gives in to"
        return words.name(self.who) + f" rolls {self.face}, and {verb} his taste."
