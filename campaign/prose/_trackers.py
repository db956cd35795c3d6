"""The table's own trackers, as a recap tells them."""

from collections.abc import Sequence

from rules.base.spans import fill
from rules.base.text import signed
from rules.model._trackers import CONDITION, Tracked, TrackerFilled, TrackerSet, label, shown
from rules.model.events import Words
from rules.model.moments import Moment, happenings


def moved(event: TrackerSet, words: Words) -> str:
    if event.kind == CONDITION and event.who:
        return fill("{} was {}{}.", words.name(event.who), "" if event.now else "no longer ", event.noun)
    way = "was" if event.kind == CONDITION else "rose to" if event.by > 0 else "fell to" if event.by else "stayed at"
    return fill("{} {} {}.", label(event.noun, event.who, words), way, shown(event.kind, event.now, event.high))


def filled(event: TrackerFilled, words: Words) -> str:
    if event.who:
        return fill("The {} countdown filled for {}.", event.noun, words.name(event.who))
    return f"The {event.noun} countdown filled."


def net_changes(moments: Sequence[Moment], words: Words) -> list[str]:
    """How far each tracker moved in all, for a margin."""
    moves: dict[str, list[Tracked]] = {}
    for _, event in happenings(moments, Tracked):
        moves.setdefault(event.count, []).append(event)
    nets = ((each[-1], sum(event.by for event in each)) for each in moves.values())
    return [_net(last, by, words) for last, by in nets if by]


def _net(last: Tracked, by: int, words: Words) -> str:
    if last.kind == CONDITION and last.who:
        return fill("{} {}{}", words.name(last.who), "" if last.now else "no longer ", last.noun)
    change = shown(last.kind, last.now, None) if last.kind == CONDITION else signed(by)
    return fill("{} {}", label(last.noun, last.who, words), change)
