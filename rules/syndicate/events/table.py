"""Setting up, turns and laps."""

from rules.model.events import NOTABLE, Event
from rules.model.moments import Words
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
        return f"{words.name(self.other)} plays {words.name(self.who)}{aside}."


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
        return f"everyone else writes a wine for {words.name(self.who)}, who trashes {self.trashed} unseen"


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
            "spotlight": f"The lap is over: {boss} has his spotlight, unless the next story opens first.",
            "pressure": f"The lap earned too little wine. Under outside pressure, {boss} has no spotlight.",
            "absent": f"The lap is over. {boss} is away, so there is no spotlight.",
            "waived": f"{boss} waives his spotlight.",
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
        deed = f"gives {him}" if self.how == "give" else f"has {him} {self.how}"
        return f"In his spotlight, {words.name(self.who)} {deed} a {self.card}."
