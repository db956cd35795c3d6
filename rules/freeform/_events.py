"""What can happen in the freeform game."""

from rules.base.spans import fill
from rules.base.text import capital
from rules.common._epitaphs import Written as Written
from rules.common._stories import StoryTold as StoryTold
from rules.freeform._state import DEAD
from rules.model.events import HIGHLIGHT, NOTABLE, Event, Words
from rules.model.state import Id


class SettingWritten(Event, frozen=True):
    says = "The setting"
    topic = "notes"
    quotes = wordy = True


class Joined(Event, frozen=True):
    who: Id
    other: Id
    again: bool = False
    weight = NOTABLE
    topic = "fates"

    def say(self, words: Words) -> str:
        does = "returns" if self.again else "joins"
        return fill("{} {}, played by {}.", words.name(self.who), does, words.name(self.other))


class SceneOpened(Event, frozen=True):
    number: int
    says = "Scene {number} opens."
    weight = NOTABLE
    quotes = True


class Resulted(Event, frozen=True):
    who: Id = 0
    outcome: str = ""  # in the table's words
    weight = NOTABLE
    quotes = True

    def say(self, words: Words) -> str:
        if not self.who:
            return f"{capital(self.outcome) or 'Result'}."
        return fill("{} ({}).", words.name(self.who), self.outcome) if self.outcome else words.name(self.who) + "."


class Fell(Event, frozen=True):
    who: Id
    fate: str
    weight = HIGHLIGHT
    topic = "fates"
    quotes = True

    def say(self, words: Words) -> str:
        name = words.name(self.who)
        return fill("{} dies.", name) if self.fate == DEAD else fill("{} is out of play, {}.", name, self.fate)


class Led(Event, frozen=True):
    who: Id
    title: str
    other: Id = 0  # the leader before
    weight = HIGHLIGHT
    topic = "fates"
    quotes = True

    def say(self, words: Words) -> str:
        if self.other in (0, self.who):
            return fill("{} is the {}.", words.name(self.who), self.title)
        return fill("{} follows {} as {}.", words.name(self.who), words.name(self.other), self.title)
