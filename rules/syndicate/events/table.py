"""Setting up, turns and laps."""

from rules.base.spans import fill
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import Id


class Joined(Event, frozen=True):
    who: Id
    other: Id
    boss: bool = False
    released: bool = False
    weight = NOTABLE
    topic = "fates"
    basis = "T6"

    def say(self, words: Words) -> str:
        aside = ", the boss" if self.boss else ", just out of jail" if self.released else ""
        return fill("{} plays {}{}.", words.name(self.other), words.name(self.who), aside)


class Invented(Event, frozen=True):
    name: str
    says = "The table adds {name} to the known players"
    topic = "table"
    quotes = True


class ClicheAdded(Event, frozen=True):
    cliche: str
    says = "The table adds the cliché “{cliche}”."
    topic = "table"
    quotes = True


class Opening(Event, frozen=True):
    part: str
    topic = "notes"
    weight = NOTABLE
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return self.part.capitalize()


class Introduced(Event, frozen=True):
    who: Id
    says = "{who} introduces himself"
    topic = "notes"
    weight = NOTABLE
    quotes = wordy = True


class Dealt(Event, frozen=True):
    who: Id
    trashed: int
    topic = "cards"
    basis = "T2"

    def chore(self, words: Words) -> str:
        return fill("everyone else writes a wine for {}, who trashes {} unseen", words.name(self.who), self.trashed)


class TurnGiven(Event, frozen=True):
    who: Id
    says = "The next turn is {who}'s."
    topic = "table"


class Recalled(Event, frozen=True):
    says = "From the paper records."
    topic = "table"
    quotes = True


class LapEnded(Event, frozen=True):
    who: Id
    how: str  # spotlight, pressure, absent or waived
    topic = "table"

    def say(self, words: Words) -> str:
        boss = words.name(self.who)
        return {
            "spotlight": fill("The lap is over: {} has his spotlight, unless the next story opens first.", boss),
            "pressure": fill("The lap earned too little wine. Under outside pressure, {} has no spotlight.", boss),
            "absent": fill("The lap is over. {} is away, so there is no spotlight.", boss),
            "waived": fill("{} waives his spotlight.", boss),
        }[self.how]

    def cites(self) -> str:
        return {"pressure": "V3", "absent": "T7", "waived": "T5*"}.get(self.how, "T3")


class BossActed(Event, frozen=True):
    who: Id
    other: Id
    how: str
    card: str
    basis = "T5"
    weight = NOTABLE
    topic = "cards"
    quotes = True

    def say(self, words: Words) -> str:
        him = words.name(self.other)
        deed = fill("gives {}", him) if self.how == "give" else fill("has {} {}", him, self.how)
        return fill("In his spotlight, {} {} a {}.", words.name(self.who), deed, self.card)
