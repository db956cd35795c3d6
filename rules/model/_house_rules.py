"""A table's own house rules: how one reads, and the events that it leaves in the entry that set it off."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.base.spans import fill, join
from rules.base.text import sentence
from rules.model.events import NOTABLE, Event, Words
from rules.model.state import HouseRule, Id, Phrase, Ref, State

WHO, OTHER = -1, -2  # in place of a figure: whom the event was about, and the second that it names
EVERYONE = -3  # each character in play, in turn
PRONOUNS = {WHO: "who", OTHER: "other", EVERYONE: "everyone"}
REACHES, FALLS, FILLS = "reaches", "falls to", "fills"
REMIND = "remind"
CITED = "house"  # the `rule` of a count that a house rule moved
_TEXTS = 1000  # more than one entry can hold


def text_ref(entry: int, consequence: int) -> Ref:
    """An entry's own text is under its number. A consequence's is below zero."""
    return -(entry * _TEXTS + consequence) if consequence else entry


def located(ref: Ref) -> tuple[int, int]:
    """The entry that holds a text, and which of its consequences does, or 0."""
    return divmod(-ref, _TEXTS) if ref < 0 else (ref, 0)


def worded(phrase: Phrase, name: Callable[[Id], str]) -> str:
    return join("", (part if isinstance(part, str) else name(part) for part in phrase))


def in_force(state: State) -> list[tuple[int, HouseRule]]:
    """With their numbers. Those that are switched off are among them."""
    return [(number, rule) for number, rule in enumerate(state.house_rules, 1) if not rule.removed]


def is_secret(state: State, rule: HouseRule) -> bool:
    touched = (rule.tracker, *(word.tracker for word in rule.words))
    return rule.secret or any(state.trackers[number - 1].secret for number in touched if number)


def named_in(rule: HouseRule) -> set[Id]:
    return {word.who for word in rule.words if word.who} | {part for part in rule.text if isinstance(part, int)}


def trigger_of(state: State, rule: HouseRule) -> str:
    """What follows `whenever`."""
    name = state.trackers[rule.tracker - 1].name if rule.tracker else rule.count
    return " ".join(filter(None, (name, rule.trigger, str(rule.value) if rule.trigger in (REACHES, FALLS) else "")))


class HouseRuleChanged(Event, frozen=True):
    number: int
    how: str  # made, changed, on, off or remove
    wording: str  # as it read then
    secret: bool = False
    topic = "table"
    private = True

    def say(self, words: Words) -> str:
        done = {"made": "", "changed": " now reads", "remove": " is removed"}.get(self.how, f" is {self.how}")
        return sentence(f"House rule H{self.number}{done}: {self.wording}")


class PresetLoaded(Event, frozen=True):
    says = "A preset is loaded."
    topic = "table"
    private = True


class Followed(Event, frozen=True):
    """A house rule was set off, and the next `span` events are its doing.

    The players are never told its number, since a gap in those would show a secret rule.
    """

    number: int
    trigger: str
    span: int
    secret: bool = False
    topic = "table"

    def say(self, words: Words) -> str:
        return f"House rule ({self.trigger}):"


class RuleSkipped(Event, frozen=True):
    number: int
    trigger: str
    why: str
    secret: bool = False
    says = "House rule H{number} ({trigger}) is skipped: {why}"
    topic = "table"
    private = True


class RuleReminded(Event, frozen=True):
    text: Phrase
    secret: bool = False
    topic = "table"

    def say(self, words: Words) -> str:
        return sentence(worded(self.text, words.name))

    def figures(self) -> Iterator[Id]:
        return (part for part in self.text if isinstance(part, int))


class RuleWrote(Event, frozen=True):
    """A consequence's own text. It holds the events that would otherwise be given the entry's text, or its secrecy."""

    consequence: int  # which of the entry's, from 1
    text: Phrase = ()
    lead: Phrase = ()  # what those events say
    held: str = "[]"  # those events, as JSON
    held_tags: tuple[str, ...] = ()
    secret: bool = False
    weight = NOTABLE
    topic = "notes"

    def say(self, words: Words) -> str:
        lead, text = worded(self.lead, words.name), sentence(worded(self.text, words.name))
        said = fill("{}: {}", lead.removesuffix("."), text) if lead and text else lead or text
        return fill("(secret) {}", said) if self.secret else said

    def figures(self) -> Iterator[Id]:
        return (part for part in (*self.lead, *self.text) if isinstance(part, int))

    def tags(self) -> Iterator[str]:
        """Those that it would have on a line of its own."""
        yield from self.held_tags or (self.topic,)
        yield from (f"link:{part}" for part in self.text if isinstance(part, int))


class Consequence(NamedTuple):
    cause: Followed
    events: Sequence[Event]


def apart(events: Sequence[Event]) -> tuple[list[Event], list[Consequence]]:
    """What the line itself did, and what each house rule did."""
    own, consequences, at = [], [], 0
    while at < len(events):
        event, at = events[at], at + 1
        if isinstance(event, Followed):
            consequences.append(Consequence(event, events[at : at + event.span]))
            at += event.span
        else:
            own.append(event)
    return own, consequences
