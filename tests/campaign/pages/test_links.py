"""A name that the app writes on a page is a link. An f-string or `str.join` on the way would make it plain words."""

import pytest

from campaign.campaign import Campaign
from campaign.document.blocks import Items, Para
from campaign.pages import book, overview
from rules.base.spans import Name, Plain, spans_of
from rules.model.state import CHARACTER
from tests.support.autoplay import Autoplay


def texts(pages):
    for block in (block for page in pages for block in page.blocks):
        if isinstance(block, Items):
            yield from block.items
        elif isinstance(block, Para) and block.tone == "plain":
            yield block.text


@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
def test_every_characters_name_in_the_prose_is_a_link(game, tmp_path):
    Campaign.create(tmp_path / "a.tablebook", list(Autoplay(game, 5).lines(400)), backup=False)
    with Campaign.open(tmp_path / "a.tablebook") as campaign:
        reader = campaign.reader(links=True)
        names = {campaign.state.called(who) for who in campaign.state.everyone(CHARACTER)}
        pages = [*book.book(reader).pages, overview.packing_up(reader)]
    spans = [span for text in texts(pages) for span in spans_of(text)]
    assert names <= {span.text for span in spans if isinstance(span, Name)}
    assert [span for span in spans if isinstance(span, Plain) and any(name in span.text for name in names)] == []
