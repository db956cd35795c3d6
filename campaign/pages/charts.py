"""The campaign in charts, and each person's luck against the odds."""

from collections import defaultdict
from math import sqrt

from campaign.document.blocks import Block, Grid, Page, Para, section
from campaign.pages import _trackers
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.text import counted
from rules.model.events import Throw
from rules.model.state import Id


def page(reader: Reader, *, recent: int = 0) -> Page:
    """With `recent`, only that many of the latest stories or Missions."""
    begun = reader.game.chapters(reader.state)
    first = max(begun - recent + 1, 1) if recent else 1
    blocks = chronicle_of(reader.game).charts(reader, first) if begun else []
    blocks += _trackers.charts(reader, recent) + (_luck(reader, first) if begun else [])
    subtitle = f"The last {counted(recent, reader.game.chapter)}" if first > 1 else ""
    return Page("Charts", subtitle, blocks or [Para(f"Charts appear after the first {reader.game.chapter}.", "aside")])


def _luck(reader: Reader, first: int) -> list[Block]:
    throws: dict[Id, list[Throw]] = defaultdict(list)
    for moment in reader.tagged("dice", since=first):
        for throw in (throw for event in moment.events for throw in event.throws()):
            throws[reader.state.figure(throw.who).person or throw.who].append(throw)
    rows = [[reader.name(person), *_tally(each)] for person, each in throws.items()]
    note = "Luck is how far the successes stand from what the odds give, in standard deviations."
    table = Grid(["Person", "Rolls", "Made", "Expected", "Luck"], rows)
    return section("Luck against the odds", [table, Para(note if rows else "", "aside")])


def _tally(throws: list[Throw]) -> list[str]:
    made, expected = sum(throw.made for throw in throws), sum(throw.chance for throw in throws)
    spread = sqrt(sum(throw.chance * (1 - throw.chance) for throw in throws))
    luck = round((made - expected) / spread, 1) + 0.0 if spread else 0.0
    verdict = "lucky" if luck >= 1 else "unlucky" if luck <= -1 else "about even"
    return [str(len(throws)), str(made), f"{expected:.1f}", f"{luck:+.1f} {verdict}".replace("-", "−")]
