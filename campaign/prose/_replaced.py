"""Texts that a later line replaces, of which a recap tells only the latest."""

from collections.abc import Hashable, Sequence

from msgspec import structs

from rules.common.world import Described
from rules.model.moments import Moment
from rules.syndicate.events import Connected, Introduced, Opening
from rules.war.events.scenes import ElementStated
from rules.war.events.table import SettingWritten


def latest_only(moments: Sequence[Moment]) -> list[Moment]:
    """The same moments, with no text on those that a later one replaces. A pinned one keeps its text."""
    kept = list(moments)
    latest: dict[Hashable, int] = {}
    for at, moment in enumerate(moments):
        if not moment.text or not (subject := _subject(moment)):
            continue
        before = latest.get((subject, moment.secret))
        latest[subject, moment.secret] = at
        if before is None or kept[before].pinned:
            continue
        kept[before] = structs.replace(kept[before], text="")
        if element := kept[before].first(ElementStated):  # it is news only if the one that it replaces was
            events = tuple(element if isinstance(each, ElementStated) else each for each in moment.events)
            kept[at] = structs.replace(moment, events=events)
    return kept


def _subject(moment: Moment) -> Hashable:
    for event in moment.events:
        match event:
            case Described(who=what) | Introduced(who=what) | Connected(number=what):
                return type(event), what
            case SettingWritten(part=part) | Opening(part=part):
                return type(event), part
            case ElementStated(number=number):  # one that changes in a later scene is part of the story
                return type(event), number, moment.chapter, moment.scene
    return None
