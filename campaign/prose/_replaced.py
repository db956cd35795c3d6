"""Texts that a later line replaces, of which a recap tells only the latest."""

from collections.abc import Hashable, Sequence
from typing import Any

from msgspec import structs

from campaign.prose.chronicle import Chronicle
from rules.common._ties.events import Tied, Untied
from rules.common.world import Described
from rules.model.moments import Moment


def latest_only(moments: Sequence[Moment], chronicle: Chronicle[Any]) -> list[Moment]:
    """The same moments, with no text on those that a later one replaces. A pinned one keeps its text."""
    kept = list(moments)
    latest: dict[tuple[Hashable, bool], int] = {}
    for at, moment in enumerate(moments):
        if untied := moment.first(Untied):  # its end is told, so its start must be
            pair = {untied.who, untied.other}
            ended = [each for each in latest if isinstance(each[0], Tied) and {each[0].who, each[0].other} == pair]
            latest = {each: was for each, was in latest.items() if each not in ended or each[1] != moment.secret}
        if not moment.text or not (subject := _subject(moment, chronicle)):
            continue
        before = latest.get((subject, moment.secret))
        latest[subject, moment.secret] = at
        if before is None or kept[before].pinned:
            continue
        kept[before] = structs.replace(kept[before], text="")
        kept[at] = chronicle._in_place_of(kept[before], moment)
    return kept


def _subject(moment: Moment, chronicle: Chronicle[Any]) -> Hashable:
    if described := moment.first(Described):
        return Described, described.who
    if tied := moment.first(Tied):
        return tied
    return next(filter(None, (chronicle._subject(event, moment) for event in moment.events)), None)
