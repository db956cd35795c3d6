"""An entry in plain sentences."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from rules.base.spans import PARAGRAPH, Address, fill, join, lines, paragraphs, shortened, with_addresses
from rules.base.text import sentence
from rules.model._house_rules import Consequence, RuleSkipped, RuleWrote, apart
from rules.model.events import Counted, Event, Words

_LIST_ITEM = re.compile(r"(?:[-–*+•]|\d+[.)])\s")


class Told(NamedTuple):
    story: str  # what happened
    counts: str  # the numbers that moved
    chores: str  # what to do with the pieces

    def __str__(self) -> str:
        return " ".join(filter(None, (self.story, self.counts and f"[{self.counts}]")))


def tell(events: Sequence[Event], text: str, words: Words, *, as_typed: bool = False) -> Told:
    """With `as_typed`, for a page, the text gains no stop and keeps its breaks. The search index has the other."""
    sentences, open_ended = list[str](), -1
    text = _as_typed(text) if as_typed else join(" ", lines(shortened(text)))
    moved: dict[str, list[str]] = {}
    own, consequences = apart(events)
    skipped = [event for event in own if isinstance(event, RuleSkipped)]
    events, speaker = _summed([event for event in own if event not in skipped]), quoting(own) if text else None
    for event in events:
        if isinstance(event, Counted):
            moved.setdefault(event.holder(words), []).append(event.change())
        elif event is speaker and text:
            lead = event.say(words).removesuffix(".")
            if as_typed and not _is_closed(text):
                open_ended = len(sentences)
            said = text if as_typed else sentence(text)
            sentences.append(lead + (" — " if ":" in lead else ": ") + said if lead else text)
            text = ""
        elif said := event.say(words):
            sentences.append(said)
    followed = [_followed(list(run), words) for _, run in groupby(consequences, lambda each: each.cause.trigger)]
    sentences += (*(each.story for each in followed), *(each.say(words) for each in skipped))
    if 0 <= open_ended < len(sentences) - 1:
        sentences[open_ended] = fill("{} {}", sentences[open_ended], PARAGRAPH)
    counts = join("; ", (holder + " " + ", ".join(changes) for holder, changes in moved.items()))
    chores = join("; ", filter(None, (*(event.chore(words) for event in events), *(each.chores for each in followed))))
    return Told(join(" ", sentences), counts, chores)


def _followed(consequences: list[Consequence], words: Words) -> Told:
    """Those of one trigger. Their counts are in their sentences, so that they are seen to be the house rule's."""
    chores = (event.chore(words) for each in consequences for event in _summed(each.events))
    several = len({each.cause.number for each in consequences}) > 1
    lead = f"House rules ({consequences[0].cause.trigger}):" if several else consequences[0].cause.say(words)
    said = (_one_consequence(each, words) for each in consequences)
    return Told(join(" ", (lead, *said)), "", join("; ", filter(None, chores)))


def _one_consequence(consequence: Consequence, words: Words) -> str:
    """A reason follows what it is the reason for, as on a line of its own."""
    events, reason = consequence.events, ""
    if len(events) > 1 and isinstance(last := events[-1], RuleWrote) and not (last.lead or last.secret):
        events, reason = events[:-1], last.say(words)
    told = tell(events, "", words)
    said = join(" ", filter(None, (sentence(told.counts), told.story)))
    return fill("{}: {}", said.removesuffix("."), reason) if said and reason else said or reason


def _as_typed(text: str) -> str:
    """With its breaks, apart from any that stand around nothing."""
    return join(f" {PARAGRAPH} ", paragraphs(text))


def _is_closed(text: str) -> bool:
    """Whether another sentence can follow on the same line."""
    return sentence(text) == text and not _ends_in_a_list(text)


def _takes_a_stop(text: str) -> bool:
    """Whether a stop of ours may follow, outside quotation marks."""
    address = any(isinstance(span, Address) for span in with_addresses(str(text))[-1:])
    return not (address or text.endswith((":", ";", ",")) or _ends_in_a_list(text))


def _ends_in_a_list(text: str) -> bool:
    return bool(_LIST_ITEM.match(lines(text)[-1]))


def quoting(events: Sequence[Event]) -> Event | None:
    """The event that an entry's text belongs to."""
    able = [event for event in apart(events)[0] if event.quotes]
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
