"""Imported notes on the page: they are told as they were written, each secret part after its public one."""

import re
from collections.abc import Sequence

from campaign.document._long_texts import expanded
from campaign.document.blocks import Block, Para
from campaign.pages import _recap_story
from campaign.read.reader import Reader
from rules.common._importing import ImportedHeading, tag_of
from rules.common.notes import Noted
from rules.model.moments import Moment
from rules.model.state import Id


def session(reader: Reader, known: Sequence[Moment], hidden: Sequence[Moment]) -> list[Block]:
    told = [(each, _as_written(each)) for each in known if each.each(Noted) and each.text]
    told += [(each, block) for each in hidden for block in _recap_story.secrets(reader, [each])]
    told.sort(key=lambda each: (each[0].first(ImportedHeading) is None, each[0].place))
    return [block for _, block in told]


def dossier(reader: Reader, who: Id) -> list[Block]:
    return [_as_written(each) for each in reader.tagged(*map(tag_of, reader.aliases(who))) if each.text]


def first_paragraph(blocks: Sequence[Block]) -> str:
    """The first that is prose, and no secret. Rows such as "Date: 3 March" do only where there is no sentence."""
    prose = [each.text for each in expanded(blocks) if isinstance(each, Para) and each.tone in ("lead", "plain")]
    return next((text for text in prose if re.search(r"[.!?…。](?!\w)", text)), prose[0] if prose else "")


def _as_written(moment: Moment) -> Block:
    return Para(moment.text, "secret" if moment.secret else "plain", sources=(moment.number,))
