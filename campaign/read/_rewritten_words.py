"""Search among the GM's own paragraphs of recaps. The index leaves them out, since any of them may be held back."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from campaign.document import _markdown
from campaign.read import _rewrites
from campaign.read.reader import Reader
from campaign.store import search_index
from rules.base.spans import flat, one_line
from rules.base.text import fold
from rules.common import _rewriting


class Passage(NamedTuple):
    entry: int  # the one that holds the session's rewriting
    session: int
    text: str


def passages(reader: Reader, words: str) -> Iterator[Passage]:
    """Of each session, the first paragraph that holds every word and isn't held back. The latest session first."""
    terms = search_index.terms(words)
    for session, standing in sorted(_rewrites.sessions(reader).items(), reverse=True) if terms else ():
        written = fold(" ".join(change.text for change in _rewriting.read(standing.wording.text)))
        if not all(term in written for term in terms):  # the gate is slow to ask
            continue
        gate = _rewrites.Gate(reader, session)
        link = partial(gate.link, known_by_then=len(reader.state.figures))
        shown = (_markdown.text_of(each.change.text, link) for each in gate.changes() if not each.held)
        for text in (one_line(flat(each)) for each in shown):
            if all(search_index.highlights(text, term) for term in terms):
                yield Passage(standing.facts.number, session, text)
                break
