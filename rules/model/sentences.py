"""An entry in plain sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rules.base.spans import join, lines
from rules.base.text import sentence
from rules.model.events import Counted, Event, Words


class Told(NamedTuple):
    story: str  # what happened
    counts: str  # the numbers that moved
    chores: str  # what to do with the pieces

    def __str__(self) -> str:
        return " ".join(filter(None, (self.story, self.counts and f"[{self.counts}]")))


def tell(events: Sequence[Event], text: str, words: Words) -> Told:
    sentences = []
    text = join(" ", lines(text))
    moved: dict[str, list[str]] = {}
    events, speaker = _summed(events), quoting(events) if text else None
    for event in events:
        if isinstance(event, Counted):
            moved.setdefault(event.holder(words), []).append(event.change())
        elif event is speaker and text:
            lead = event.say(words).removesuffix(".")
            sentences.append(lead + (" — " if ":" in lead else ": ") + sentence(text) if lead else text)
            text = ""
        elif said := event.say(words):
            sentences.append(said)
    counts = join("; ", (holder + " " + ", ".join(changes) for holder, changes in moved.items()))
    chores = join("; ", filter(None, (event.chore(words) for event in events)))
    return Told(join(" ", sentences), counts, chores)


def quoting(events: Sequence[Event]) -> Event | None:
    """The event that an entry's text belongs to."""
    able = [event for event in events if event.quotes]
    return next((event for event in able if not event.incidental), able[0] if able else None)


def _summed(events: Sequence[Event]) -> list[Event]:
    """Two tails earned for two reasons are told as +2 tails."""
    kept: dict[object, Event] = {}
    for at, event in enumerate(events):
        if not isinstance(event, Counted):
            kept[at] = event
            continue
        alike = (event.count, event.by > 0, event.how, event.writer)
        earlier = kept.get(alike)
        kept[alike] = structs.replace(event, by=event.by + earlier.by) if isinstance(earlier, Counted) else event
    return list(kept.values())


def vary(turn: int, *wordings: str) -> str:
    """One of several wordings. Neighbours get different ones, and the same place always gets the same."""
    return wordings[turn % len(wordings)]
