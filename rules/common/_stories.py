"""Stories: what someone at the table tells of what happened, true or not."""

from msgspec import Struct

from rules.base.spans import fill
from rules.engine._speech import Said
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import Id, Ref

SAID = Said("story|tell story|tell how|version|tale|war story|tell it", beside="tell|say", of_player=True, tells=True)


class Tale(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    teller: Id
    text: Ref


class StoryTold(Event, frozen=True):
    who: Id
    number: int
    weight = NOTABLE
    topic = "tales"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return fill("{} tells Story S{}", words.name(self.who), self.number)
