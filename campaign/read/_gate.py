"""The one gate for secrets: what the players may see of an entry, and of the state."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import compress, count
from operator import ne
from typing import Any, NewType
from weakref import WeakKeyDictionary

import msgspec
from msgspec import structs

from campaign.read import _touched
from campaign.store import _queries, log
from campaign.store.entries import END, Entries, Standing, Wording
from rules.base.text import key
from rules.common._pictures import attachment
from rules.common._ties.events import TOPIC as TIES
from rules.common._ties.events import Affiliated, Change, Holding, Untied, members_tag, tag_of
from rules.common.world import Sorted
from rules.model._house_rules import Followed, RuleWrote
from rules.model.events import NOTABLE, Event
from rules.model.state import WORLD, Figure, Id, Tracker
from rules.parse import _links

WITHHELD = "withheld"  # the kind of a figure whose name the players haven't heard; no list of figures has it
# For each campaign: its last row, its figures, and those as the players knew them.
_latest = WeakKeyDictionary[Entries, tuple[list[log.Row], tuple[Figure, ...], tuple[Figure, ...]]]()
Marked = NewType("Marked", Standing)  # an entry that `marked` has been over


def public(standing: Standing) -> Standing | None:
    """An entry without its secret or struck text, its line as typed, and the GM's housekeeping. None if that is all."""
    facts, wording = standing.facts, standing.wording
    if (wording.secret or wording.struck) and attachment(facts.events):
        return None
    text, links = ("", ()) if wording.secret or wording.struck else _links.openly(wording.text, wording.links)
    events = tuple(event for event in facts.events if not event.private and (text or not event.wordy))
    events = openly(events)
    if wording.secret or wording.struck:
        events = tuple(event for event in events if not isinstance(event, Change))
    if not events:
        return None
    return standing._replace(
        facts=structs.replace(facts, line="", events=events, text=text, links=links, secret=False),
        wording=Wording(text, links, pinned=wording.pinned, omitted=wording.omitted),
    )


def openly(events: Iterable[Event]) -> tuple[Event, ...]:
    """Without those of a secret tracker, which a public line may have moved."""
    return tuple(event for event in events if not event.is_secret)


def public_trackers(state: Any) -> Any:
    """A secret tracker keeps its place, so that the others keep their numbers, but is nameless and retired."""
    if not any(tracker.secret for tracker in state.trackers):
        return state
    blank = Tracker("", retired=True)
    return structs.replace(state, trackers=tuple(blank if each.secret else each for each in state.trackers))


def public_to(standing: Marked, knows: Callable[[Id], bool]) -> Marked | None:
    """The same, and None for a picture of someone or something that the players haven't heard of."""
    who = _pictured(standing)
    shown = None if who and not knows(who) else public(standing)
    return Marked(shown) if shown else None


def marked(entries: Entries, standing: Standing) -> Marked:
    """An entry with every secret consequence marked as one."""
    facts = standing.facts
    if not any(isinstance(event, RuleWrote) for event in facts.events):
        return Marked(standing)
    events = with_secret_endings(entries, facts.events, standing.place)
    return Marked(standing._replace(facts=structs.replace(facts, events=events)))


def ends_a_secret(entries: Entries, standing: Standing) -> bool:
    """Whether an entry ends a tie, but none that the players know of. It is then a secret itself."""
    untied = next((event for event in standing.facts.events if isinstance(event, Untied)), None)
    return untied is not None and _ends_no_known_tie(entries, untied, standing.place, ())


def with_secret_endings(entries: Entries, events: tuple[Event, ...], place: int = END) -> tuple[Event, ...]:
    """The same for a house rule's `untie`: that consequence is marked as secret."""
    shown = list(events)
    for at, event in enumerate(events):
        held = changes([event]) if isinstance(event, RuleWrote) and not event.secret else []
        if held and isinstance(held[0], Untied) and _ends_no_known_tie(entries, held[0], place, openly(events[:at])):
            cause = max(before for before in range(at) if isinstance(events[before], Followed))
            shown[cause], shown[at] = (structs.replace(each, secret=True) for each in (events[cause], event))
    return tuple(shown)


def changes(events: Iterable[Event]) -> list[Change]:
    """Those of the line itself, and of its house rules."""
    found: list[Change] = []
    for event in events:
        if isinstance(event, RuleWrote) and TIES in event.held_tags:
            found += msgspec.json.decode(event.held, type=list[Change])
        elif isinstance(event, Change):
            found.append(event)
    return found


def _ends_no_known_tie(entries: Entries, untied: Untied, place: int, earlier_in_entry: Sequence[Event]) -> bool:
    merged = dict(untied.merged)
    known = Holding[None](lambda who: merged.get(who, who))
    tags = map(tag_of, (untied.who, untied.other, *merged))
    earlier = filter(None, map(public, _all_tagged(entries, tags, place)))
    for event in changes([*(event for shown in earlier for event in shown.facts.events), *earlier_in_entry]):
        if isinstance(event, Untied):
            known.end(event)
        else:
            known.add(event, None)
    return not known.end(untied)


def _all_tagged(entries: Entries, tags: Iterable[str], before: int = END) -> list[Standing]:
    """Oldest first."""
    tags, found = list(tags), []
    while places := _queries.tagged_places(entries, tags, 0, before, 500):
        found += _queries.at_places(entries, places)
        before = places[-1]
    return found[::-1]


def _is_known_as_a_faction(entries: Entries, who: Id) -> bool:
    """Not if it is only a secret member that made it one."""
    joinings = _all_tagged(entries, [members_tag(who)])
    shown = (event for each in map(public, joinings) if each for event in changes(each.facts.events))
    if not joinings or any(isinstance(event, Affiliated) for event in shown):
        return True
    return any(isinstance(event, Sorted) for each in _all_tagged(entries, [f"@{who}"]) for event in each.facts.events)


def _pictured(standing: Standing) -> Id:
    attached = attachment(standing.facts.events)
    return attached.who if attached else 0


def is_whole(shown: Standing, standing: Standing) -> bool:
    """Whether the public part of an entry is all that the indexes hold of it."""
    if shown.wording.text not in ("", standing.wording.text):
        return False
    return not standing.wording.secret and len(shown.facts.events) == len(standing.facts.events)


def bears(standing: Marked, tags: Sequence[str]) -> bool:
    """Whether the public part of an entry accounts for one of the tags that found it."""
    shown = public(standing)
    if not shown or is_whole(shown, standing):
        return bool(shown)
    own = {tag for event in shown.facts.events for tag in event.tags()} | {f"link:{who}" for who in shown.wording.links}
    notable = any(event.weight >= NOTABLE for event in openly(standing.facts.events))
    return not own.isdisjoint(tags) or ("notable" in tags and notable) or "overruled" in tags


def is_heard(entries: Entries, who: Id, _asked: tuple[Id, ...] = ()) -> bool:
    """Whether the players have heard of an extra, a place or a faction. A name known only from secrets is a secret.

    A picture doesn't make its subject known, and its caption is read only once that subject is.
    """
    asked = (*_asked, who)

    def tells(standing: Standing) -> bool:
        if ends_a_secret(entries, standing):
            return False
        shown = _pictured(standing)
        return bears(marked(entries, standing), tags) and (
            not shown or (shown not in asked and is_heard(entries, shown, asked))
        )

    tags, before = (f"link:{who}", f"@{who}"), END
    while places := _queries.tagged_places(entries, tags, 0, before, 2):
        if any(map(tells, _queries.at_places(entries, places))):
            return True
        before = places[-1]
    return False


def heard_names(entries: Entries, now: Any) -> Callable[[str], bool]:
    """Whether the players know an extra, a place or a faction by a name. Nothing is read until it is asked."""

    @cache
    def known() -> set[str]:
        figures = public_state(entries, now, now).figures
        return {key(figure.name) for figure in figures if figure.kind in WORLD and not figure.merged}

    return lambda name: key(name) in known()


def is_only_filed(entries: Entries, state: Any, who: Id) -> bool:
    """Whether a name was given by a bare `extra`, `place` or `faction` line, and stands in no text."""
    figure = state.figure(who)
    used = ([f"link:{who}", tag_of(who)], [f"@{who}"])
    linked, filed = (_queries.tagged_places(entries, tags, 0, END, 1) for tags in used)
    return bool(filed) and not (linked or figure.about or figure.hidden or figure.former)


def public_state(entries: Entries, now: Any, then: Any) -> Any:
    """A state, of now or of the past, with every name as the players know it now."""
    figures = _public_figures(entries, now.figures)

    def past(old: Figure, new: Figure) -> Figure:
        if old.kind not in WORLD:
            return structs.replace(old, hidden=0)
        is_later = new.merged > len(then.figures)  # merged into a name that this state doesn't have yet
        return structs.replace(new, merged=old.merged) if is_later else new

    if then is not now:
        figures = tuple(map(past, then.figures, figures))
    return structs.replace(public_trackers(then), figures=figures, ties=(), house_rules=())


def _public_figures(entries: Entries, figures: tuple[Figure, ...]) -> tuple[Figure, ...]:
    """Each extra costs a query, so only those that the latest lines concern are asked about again."""

    def shown(who: Id, figure: Figure) -> Figure:
        if figure.kind not in WORLD:
            return structs.replace(figure, hidden=0) if figure.hidden else figure
        if not is_heard(entries, who):
            return Figure("", WITHHELD, merged=figure.merged)
        kind = "extra" if figure.kind == "faction" and not _is_known_as_a_faction(entries, who) else figure.kind
        return structs.replace(figure, kind=kind, former=(), hidden=0)  # an extra's old name may have been a secret

    last, (then, before, found) = log.last(entries.db, 1), _latest.get(entries, ([], (), ()))
    if last == then and figures is before:
        return found
    touched = _touched.since(entries, then, last) if len(figures) >= len(before) else None
    if touched is not None and figures is not before:
        touched.update(compress(count(1), map(ne, before, figures)))
    asked = {who: shown(who, figures[who - 1]) for who in touched or () if 0 < who <= len(before)}
    changed = {who: figure for who, figure in asked.items() if figure != found[who - 1]}
    # Once a name is heard, the captions of its pictures are too, and those may name others.
    if touched is None or any(
        (new.kind == WITHHELD) != (found[who - 1].kind == WITHHELD) for who, new in changed.items()
    ):
        found = ()
    elif changed:
        found = tuple(map(changed.get, count(1), found))
    found += tuple(map(shown, count(len(found) + 1), figures[len(found) :]))
    _latest[entries] = (last, figures, found)
    return found
