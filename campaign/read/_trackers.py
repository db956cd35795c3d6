"""Trackers under the names that they have today, in old entries and in past states."""

from typing import Any

from msgspec import structs

from rules.model._trackers import AboutTracker, Tracked
from rules.model.events import Event
from rules.model.state import State


def renamed_events(events: tuple[Event, ...], now: State) -> tuple[Event, ...]:
    def renamed(event: Event) -> Event:
        if isinstance(event, Tracked | AboutTracker) and event.tracker <= len(now.trackers):
            return structs.replace(event, noun=now.trackers[event.tracker - 1].name)
        return event

    return tuple(map(renamed, events)) if now.trackers else events


def renamed_state(then: State, now: State) -> Any:
    if then is now or not then.trackers:
        return then
    named = (structs.replace(old, name=new.name) for old, new in zip(then.trackers, now.trackers, strict=False))
    return structs.replace(then, trackers=tuple(named))
