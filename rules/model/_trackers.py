"""The table's own counters, countdowns and conditions: reading them from a state, and the events that move them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.base.spans import fill
from rules.base.text import listing, signed
from rules.model.events import HIGHLIGHT, Counted, Event, Words
from rules.model.state import CHARACTER, Id, State, Tracker

COUNTER, COUNTDOWN, CONDITION = "counter", "countdown", "condition"
CAMPAIGN = "campaign"  # what holds a tracker that nobody does
BY_HAND = "set by hand"
TOPIC = "trackers"


class Tally(NamedTuple):
    """One tracker as one holder has it. `who` is 0 for the campaign."""

    number: int
    tracker: Tracker
    who: Id
    value: int

    @property
    def key(self) -> str:
        return str(self.who or CAMPAIGN)

    @property
    def field(self) -> str:
        return field_of(self.number)

    @property
    def tag(self) -> str:
        """The tag of the entries that moved it."""
        return f"{self.key}.{self.field}"

    @property
    def is_full(self) -> bool:
        return self.tracker.kind == COUNTDOWN and self.value == self.tracker.high

    @property
    def shown(self) -> str:
        return shown(self.tracker.kind, self.value, self.tracker.high)

    @property
    def as_typed(self) -> str:
        return typed_value(self.tracker, self.value)

    def label(self, words: Words) -> str:
        return label(self.tracker.name, self.who, words)


def field_of(number: int) -> str:
    return f"tracker{number}"


def number_of(field: str) -> int:
    """The tracker that a field stands for, or 0 for one of a game's own counts."""
    return int(field.removeprefix("tracker")) if field.startswith("tracker") else 0


def figure(value: int) -> str:
    return str(value).replace("-", "−")


def shown(kind: str, value: int, high: int | None) -> str:
    if kind == CONDITION:
        return "on" if value else "off"
    return f"{value} of {high}" if kind == COUNTDOWN else figure(value)


def typed_value(tracker: Tracker, value: int) -> str:
    """A value as a `set` line gives it outright. A bare minus would adjust."""
    if tracker.kind == CONDITION:
        return "on" if value else "off"
    return f"={value}" if value < 0 else str(value)


def label(name: str, who: Id, words: Words) -> str:
    if not who:
        return name
    holder = words.name(who)
    is_plural = holder.endswith("s") and not holder.endswith(("ss", "is", "us"))
    return fill("{}' {}" if is_plural else "{}'s {}", holder, name)


def in_use(state: State) -> list[tuple[int, Tracker]]:
    return [(number, tracker) for number, tracker in enumerate(state.trackers, 1) if not tracker.retired]


def tally(state: State, number: int, who: Id = 0) -> Tally:
    """A name that was merged into another brings its value along, unless that one has its own."""
    tracker = state.trackers[number - 1]
    values = {_known_as(state, each): value for each, value in tracker.values if each} | dict(tracker.values)
    return Tally(number, tracker, who, values.get(who, tracker.start))


def holders(state: State, tracker: Tracker) -> list[Id]:
    """Those in play, under the names that this state knows."""
    if tracker.each == CHARACTER:
        return [seat.character for seat in state.seats if seat.character]
    if tracker.each:
        alike = (who for who, figure in enumerate(state.figures, 1) if figure.kind == tracker.each)
        return sorted({_known_as(state, who) for who in alike})
    if tracker.on:
        return [who for who in dict.fromkeys(_known_as(state, who) for who in tracker.on) if state.called(who)]
    return [0]


def _known_as(state: State, who: Id) -> Id:
    """Who a name was merged into. One that the players haven't heard is blank in their state, and is passed over."""
    known = who
    while who := state.figure(who).merged:
        known = who if state.called(who) else known
    return known


def tallies(state: State) -> list[Tally]:
    return [tally(state, number, who) for number, tracker in in_use(state) for who in holders(state, tracker)]


def held_by(state: State, who: Id) -> list[Tally]:
    """Also for a character who has left play, whose trackers stay as they last stood."""
    kind, playing = state.figure(who).kind, state.seat_of(who)
    return [
        tally(state, number, who)
        for number, tracker in in_use(state)
        if who in map(state.final, tracker.on)
        or (tracker.each == kind and (kind != CHARACTER or playing or who in dict(tracker.values)))
    ]


def as_json(state: State) -> dict[str, Any]:
    def of(number: int, tracker: Tracker) -> Any:
        kind = bool if tracker.kind == CONDITION else int
        values = {who: kind(tally(state, number, who).value) for who in holders(state, tracker)}
        return state.by_name(values) if tracker.is_held else values[0]

    return {tracker.name: of(number, tracker) for number, tracker in in_use(state)}


class Tracked(Counted, frozen=True):
    """A tracker moved. `noun` is its name then, and a reader puts today's in its place."""

    tracker: int = 0
    kind: str = COUNTER
    secret: bool = False

    def holder(self, words: Words) -> str:
        return words.name(self.who) if self.who else self.noun

    def change(self) -> str:
        if self.kind == CONDITION and self.who:
            return f"{'now' if self.by > 0 else 'no longer'} {self.noun}"
        if self.kind == CONDITION:
            return "on" if self.by > 0 else "off"
        return f"{signed(self.by)} {self.noun}" if self.who else signed(self.by)


class AboutTracker(Event, frozen=True):
    """The base of the other events, which name their tracker in the same way."""

    tracker: int
    noun: str
    secret: bool = False
    topic = TOPIC


class TrackerDeclared(AboutTracker, frozen=True):
    kind: str = COUNTER
    each: str = ""
    others: tuple[Id, ...] = ()
    low: int = 0
    high: int | None = None
    start: int = 0
    again: bool = False

    def say(self, words: Words) -> str:
        what = self.kind
        if self.kind == COUNTDOWN:
            what += f" of {self.high}"
        elif self.kind == COUNTER and (self.low or self.high is not None):
            what += f" from {figure(self.low)} " + ("up" if self.high is None else f"to {figure(self.high)}")
        whose = f" for each {self.each}" if self.each else ""
        if self.others:
            whose = fill(" on {}", listing(map(words.name, self.others)))
        start = f", starting at {figure(self.start)}" if self.start and not self.again else ""
        lead = f"{self.noun} is now a" if self.again else f"{self.noun} is a new"
        return fill("{} {}{}{}{}.", lead, "secret " if self.secret else "", what, whose, start)


class TrackerSet(AboutTracker, frozen=True):
    """A line moved a tracker, or tried to. `stopped` says that a limit held it back."""

    who: Id = 0
    kind: str = COUNTER
    by: int = 0
    now: int = 0
    high: int | None = None
    stopped: bool = False
    quotes = True

    def say(self, words: Words) -> str:
        if self.kind == CONDITION and self.who:
            way = ("now" if self.by else "still") if self.now else "no longer" if self.by else "not"
            return fill("{} is {} {}.", words.name(self.who), way, self.noun)
        name, now = label(self.noun, self.who, words), shown(self.kind, self.now, self.high)
        if self.kind == CONDITION:
            return fill("{} is {}.", name, now)
        way = "up to" if self.by > 0 else "down to" if self.by else "still at"
        return fill("{} {} {}{}.", name, way, now, ", the limit" if self.stopped else "")


class TrackerFilled(AboutTracker, frozen=True):
    who: Id = 0
    weight = HIGHLIGHT

    def say(self, words: Words) -> str:
        return fill("{} is full!", label(self.noun, self.who, words))


class TrackerRenamed(AboutTracker, frozen=True):
    old: str = ""
    new: str = ""
    says = "The tracker {old} is now called {new}."
    private = True


class TrackerChanged(AboutTracker, frozen=True):
    how: str = ""  # retire or reveal
    values: tuple[tuple[Id, str], ...] = ()  # how it stands for each holder as it is revealed

    def say(self, words: Words) -> str:
        if self.how == "retire":
            return f"The tracker {self.noun} is retired."
        stands = listing(fill("{} for {}", value, words.name(who)) if who else value for who, value in self.values)
        return fill("The tracker {} is revealed{}.", self.noun, fill(", at {}", stands) if stands else "")

    def figures(self) -> Iterator[Id]:
        return (who for who, _ in self.values if who)

    def tags(self) -> Iterator[str]:
        yield from super().tags()
        yield from (f"{who or CAMPAIGN}.{field_of(self.tracker)}" for who, _ in self.values)
