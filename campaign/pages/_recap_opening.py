"""A recap's opening: what to read aloud before the next session."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from campaign.document.blocks import Block, Para
from campaign.pages import _trackers
from campaign.pages._recap_story import sentence
from campaign.prose._own_words import own_words
from campaign.prose._writer import Writer
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.spans import PARAGRAPH, fill, join
from rules.common.notes import Noted
from rules.model.moments import Moment

_A_MINUTE = 150  # words, read aloud


def headlines(public: Reader, moments: Sequence[Moment], before: Any, after: Any) -> list[Para]:
    """A pinned note has the plain tone, and so a paragraph of its own."""
    found: list[Para] = []
    words = 0
    for headline in chronicle_of(public.game)._opening(moments, before, after, public):
        words += len(headline.text.split())
        if found and words > _A_MINUTE:
            break
        found.append(headline)
    found += _trackers.headlines(moments, public)
    for each in (moment for moment in moments if moment.pinned):
        tone: Literal["plain", "lead"] = "plain" if each.first(Noted) else "lead"
        found.append(Para(_aloud(public, each, moments), tone, sources=(each.number,)))
    return [each for each in dict.fromkeys(found) if each.text]


def lead(public: Reader, opening: Sequence[Para]) -> list[Block]:
    """The headlines, run together into paragraphs."""
    pen = Writer(public)
    for each in opening:
        apart = each.tone == "plain"
        pen.add(fill("{} {} {}", PARAGRAPH, each.text, PARAGRAPH) if apart else own_words(each.text), *each.sources)
    pen.close()
    return [replace(each, tone="lead") for each in pen.blocks if isinstance(each, Para)]


def _aloud(public: Reader, pinned: Moment, moments: Sequence[Moment]) -> str:
    """As the recap's body would tell it, since nobody wants to hear the dice read out."""
    among = [moment for moment in moments if moment.chapter == pinned.chapter]
    blocks = [] if pinned.first(Noted) else chronicle_of(public.game).highlight(pinned, among, public)
    prose = [block.text for block in blocks if isinstance(block, Para) and block.tone == "plain"]
    return join(f" {PARAGRAPH} ", prose) or sentence(pinned, public)
