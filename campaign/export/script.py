"""The campaign as lines that `play` reads: what stands after every undo and correction, secrets included."""

import re
from collections.abc import Iterator

from campaign.export import _renumbering
from campaign.export._rereading import Rereading
from campaign.imports import _script_pictures
from campaign.progress import Progress
from campaign.store.entries import Entries, Standing, amendment
from rules.base import limits
from rules.common._pictures import attachment
from rules.common._rewriting import rewriting
from rules.common.amendments import Corrected
from rules.common.sessions import SessionOpened
from rules.parse import _fence

_WARNING = "# The whole campaign, secrets included. `tablebook play NAME FILE` makes it again."


def script_lines(entries: Entries, progress: Progress) -> Iterator[str]:
    end = entries.latest(1)[0].place
    numbers: dict[int, int] = {}  # each entry's number here, and what it will be when the script is played
    written, rereading = 0, Rereading(entries)
    pictures, held = [], _renumbering.held_back(entries)
    for standing in entries.walk():
        facts = standing.facts
        if any(isinstance(event, Corrected) for event in facts.events):
            continue
        if len(numbers) % 200 == 0:
            progress(standing.place * 100 // end, 100)
        if opened := next((event for event in facts.events if isinstance(event, SessionOpened)), None):
            yield "\n"
            if not re.match(r"!?session\b", facts.line):  # or it would take the day it is played
                written += 1
                yield f"session {opened.date}\n"
        if rewriting(facts.events) and facts.text:
            lines = [_renumbering.line(facts, numbers, held)]
        else:
            lines = rereading.lines_for(standing, _line(entries, standing, numbers))
        for line in lines:
            written += 1
            yield line + "\n"
        numbers[facts.number] = written
        if written == 1:
            yield _WARNING + "\n"
        if attached := attachment(facts.events):
            pictures.append(attached.picture)
    yield from _script_pictures.written(entries._pictures, pictures)


def _line(entries: Entries, standing: Standing, numbers: dict[int, int]) -> str:
    facts = standing.facts
    if amends := amendment(facts):
        return _fence.written(f"{amends.how} {numbers[amends.target]}", facts.text)
    # A line typed short may be over the limit once it is written in full.
    return (
        facts.line
        if len(facts.line) <= limits.LINE or _fence.is_markdown(facts.text)
        else entries.row(standing.seq).typed
    )
