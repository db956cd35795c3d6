"""Which house rules a line's events set off, in the order that things happened."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules.base.text import key
from rules.engine._sessions import SessionEnded, SessionOpened
from rules.engine._triggers import Trigger
from rules.engine.turn import GameHooks
from rules.model._house_rules import FALLS, FILLS, REACHES
from rules.model._trackers import Tracked, TrackerFilled
from rules.model.events import Counted, Event
from rules.model.state import HouseRule, Id, State

_SHARED = (
    Trigger("session begins", "a session begins", SessionOpened, "", lambda event: bool(event.number)),
    Trigger("session ends", "a session ends", SessionEnded, "", lambda event: bool(event.number)),
    Trigger("countdown fills", "any countdown fills", TrackerFilled, "clock fills"),
)


class Cause(NamedTuple):
    at: float  # its place among the events
    number: int  # the rule's
    who: Id
    other: Id = 0
    secret: bool = False
    each: Id = 0  # whom `everyone` means this time


def triggers(game: GameHooks[Any]) -> dict[str, Trigger]:
    return {each.words: each for each in (*game._triggers, *_SHARED)}


def trigger_named(game: GameHooks[Any], words: str) -> Trigger | None:
    """Also one that is narrowed to a word of the table's: `result "triumph"`."""
    head, _, rest = words.partition(' "')
    found, word = triggers(game).get(head), rest.removesuffix('"')
    if not (found and word):
        return found
    if not (word_in := found.own_word):
        return None
    return found._replace(words=words, label=f"a {head} is “{word}”", fits=lambda e: key(word_in(e)) == key(word))


def causes(game: GameHooks[Any], before: State, after: State, events: Sequence[Event]) -> list[Cause]:
    found = list[Cause]()
    for number, rule in enumerate(before.house_rules, 1):
        if rule.off or rule.removed:
            continue
        trigger = trigger_named(game, rule.trigger)
        if trigger and trigger.under_way:
            found += _ending(number, trigger, before, after, events)
            continue
        for at, event in enumerate(events):
            if _is_met(trigger, before, event) if trigger else _is_reached(rule, event):
                found.append(Cause(at, number, getattr(event, "who", 0), getattr(event, "other", 0), event.is_secret))
    return sorted(found)


def _is_met(trigger: Trigger, before: State, event: Event) -> bool:
    return isinstance(event, trigger.event) and trigger.fits(event) and not trigger.repeats(before, event)


def _ending(number: int, trigger: Trigger, before: State, after: State, events: Sequence[Event]) -> Iterator[Cause]:
    assert trigger.under_way
    was, now = trigger.under_way(before), trigger.under_way(after)
    if was and (not now or now[0] != was[0]):
        following = next((at for at, event in enumerate(events) if isinstance(event, trigger.event)), len(events))
        yield Cause(following - 0.5, number, was[1])


def _is_reached(rule: HouseRule, event: Event) -> bool:
    if rule.trigger == FILLS:
        return isinstance(event, TrackerFilled) and event.tracker == rule.tracker
    if not isinstance(event, Counted):
        return False
    if not (event.tracker == rule.tracker if isinstance(event, Tracked) else event.field == rule.count):
        return False
    was = event.now - event.by
    if rule.trigger == REACHES:
        return was < rule.value <= event.now
    return rule.trigger == FALLS and event.now <= rule.value < was
