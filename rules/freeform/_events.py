"""What can happen in the freeform game."""

from collections.abc import Callable

from rules.base.spans import fill
from rules.base.text import capital, key
from rules.common import sessions
from rules.common._epitaphs import Written as Written
from rules.common._stories import StoryTold as StoryTold
from rules.engine._triggers import DEATH, Trigger
from rules.freeform._state import DEAD, Freeform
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


class SceneEnded(Event, frozen=True):
    number: int
    says = "Scene {number} ends."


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


def _came_out(words: str) -> Callable[[Resulted], bool]:
    return lambda event: key(event.outcome) in map(key, words.split("|"))


def _scene(state: Freeform) -> tuple[int, Id] | None:
    return (state.scene, 0) if state.scene else None


_WON = _came_out("won|win|success|victory|hit|strong hit|full success|crit|critical|critical success")
_LOST = _came_out("lost|loss|failure|fail|defeat|miss|fumble|botch|critical failure")
_PARTIAL = _came_out("partial|partial success|mixed|mixed success|weak hit|success with a cost|success at a cost")
TRIGGERS = (
    Trigger("death", "a character dies", Fell, DEATH, lambda event: event.fate == DEAD),
    Trigger(
        "fate",
        "a character meets another fate",
        Fell,
        "other fate",
        lambda event: event.fate != DEAD,
        own_word=lambda event: event.fate,
    ),
    Trigger("succession", "one leader follows another", Led, "new leader|leader changes", lambda e: bool(e.other)),
    Trigger("character joins", "a character joins", Joined, "new character|replacement"),
    Trigger("scene begins", "a scene begins", SceneOpened, "scene|new scene"),
    Trigger("scene ends", "a scene ends", (SceneOpened, SceneEnded, sessions.SessionEnded), under_way=_scene),
    Trigger("result", "there is any result", Resulted, own_word=lambda event: event.outcome),
    Trigger("result won", "a result is “won” or “success”", Resulted, "won|success|result success", _WON),
    Trigger("result lost", "a result is “lost” or “failure”", Resulted, "lost|failure|result failure", _LOST),
    Trigger("result partial", "a result is “partial”", Resulted, "partial", _PARTIAL),
    Trigger("story told", "a Story is told", StoryTold, "tells story"),
)
