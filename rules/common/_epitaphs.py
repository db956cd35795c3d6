"""A death, and the words that go on a roll of the fallen."""

from typing import ClassVar

from rules.base.spans import fill
from rules.engine._speech import Said
from rules.model.events import Event, Words
from rules.model.state import Id

WRITES = "write|add|say|describe|give|sketch|read"
DIES = Said(
    (
        "=dies|=died|=die|dead|=killed|kia|buy it|buy farm|bite it|?is lost|?=fallen|doesnt make it|"
        "didnt make it|=kill|perish|bleed out|shot dead|?dead set|?=rip"
    ),
    beside="mark|action|off|trooper|character",
    befalls=True,
    each=True,
    tells=True,
)
SAID = {
    "epitaph": Said(
        "epitaph|=rip|honour roll:|grave:|gravestone|headstone|tombstone", beside=WRITES, infers=True, tells=True
    ),
    "cause": Said("=cause|cause of death", infers=True, tells=True),
}


class Written(Event, frozen=True):
    """A text on a character's record."""

    who: Id
    part: str  # epitaph, cause, or a game's own
    topic = "notes"
    quotes = wordy = True
    called: ClassVar[dict[str, str]] = {"cause": "fate"}

    def say(self, words: Words) -> str:
        return fill("{}'s {}", words.name(self.who), self.called.get(self.part, self.part))
