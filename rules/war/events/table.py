"""Set-up, tales and the clock."""

from collections.abc import Iterator

from rules.base.spans import fill
from rules.common import _epitaphs, _stories
from rules.model.events import DETAIL, HIGHLIGHT, NOTABLE, Event, Words
from rules.model.state import Id
from rules.war import cards


class FoeNamed(Event, frozen=True):
    who: Id
    says = "{who} is the Foe."
    topic = "table"
    basis = "U1"


class TrooperHandedOver(Event, frozen=True):
    who: Id
    other: Id
    says = "{other} takes over {who}."
    topic = "table"


class SeatMoved(Event, frozen=True):
    who: Id
    says = "{who} sits in another place."
    topic = "table"


class Coloured(Event, frozen=True):
    who: Id
    colour: str
    says = "{who} has the {colour} chips."
    topic = "table"
    basis = "U3"


class SettingWritten(Event, frozen=True):
    part: str
    says = "The {part}"
    topic = "notes"
    basis = "U2"
    quotes = wordy = True


class Enlisted(Event, frozen=True):
    who: Id
    other: Id
    writers: tuple[Id, Id]
    replacement: bool = False
    says = "{who} joins the squad, played by {other}."
    weight = NOTABLE
    topic = "fates"
    basis = "U3"

    def chore(self, words: Words) -> str:
        first, second = map(words.name, self.writers)
        return fill(
            "{} writes his next of kin, {} his background and {} his last night", words.name(self.other), first, second
        )


class Written(_epitaphs.Written, frozen=True):
    """Its part may also be kin, background, lastnight or deed."""

    called = {"kin": "next of kin", "lastnight": "last night at home", "cause": "fate", "deed": "citation"}

    def cites(self) -> str:
        return "U3" if self.part in ("kin", "background", "lastnight") else "Q5*"


class MissionsOnPaper(Event, frozen=True):
    missions: int
    says = "The record here starts after Mission {missions}."
    topic = "table"


class Drew(Event, frozen=True):
    drawn: tuple[str, ...]
    topic = "table"
    basis = "U5"

    def say(self, words: Words) -> str:
        return f"{cards.shown(self.drawn)} suggest a Rumour: {cards.inspiration(*self.drawn)}."


class RumourStarted(Event, frozen=True):
    who: Id
    number: int
    drawn: tuple[str, ...] = ()
    weight = NOTABLE
    topic = "tales"
    basis = "U5"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        prompt = f" ({cards.inspiration(*self.drawn)})" if self.drawn else ""
        return fill("{} starts Rumour R{}{}", words.name(self.who), self.number, prompt)


class StoryTold(_stories.StoryTold, frozen=True):
    mission: int = 0
    basis = "Q7"

    def say(self, words: Words) -> str:
        return super().say(words) + (f", of Mission {self.mission}" if self.mission else "")


class BoxesChanged(Event, frozen=True):
    who: Id
    boxes: tuple[int, ...]
    cause: str
    rule: str = ""
    weight = DETAIL
    topic = "counts"

    def say(self, words: Words) -> str:
        boxes = " ".join(map(str, self.boxes)) or "none"
        return words.name(self.who) + f"'s open Cost Boxes: {boxes} ({self.cause})."

    def tags(self) -> Iterator[str]:
        yield f"{self.who}.boxes"
        yield f"@{self.who}"


class DialSet(Event, frozen=True):
    filled: int
    segments: int
    says = "The Blood Clock stands at {filled} of {segments}."
    topic = "table"
    basis = "K1"
    quotes = True


class DialFilled(Event, frozen=True):
    says = "The Blood Clock is full: this squad's war has run its course."
    weight = HIGHLIGHT
    topic = "fates"
    basis = "K1"

    def chore(self, words: Words) -> str:
        return "type “end campaign”, or “clock 0” to go on"


class AlarmSet(Event, frozen=True):
    at: str = ""
    topic = "table"
    basis = "K2"

    def say(self, words: Words) -> str:
        return f"The alarm is set for {self.at[11:16]}." if self.at else "The alarm is off."


class Remembered(Event, frozen=True):
    who: Id
    memory: int
    says = "{who} has Memory M{memory}, from paper."
    quotes = True
