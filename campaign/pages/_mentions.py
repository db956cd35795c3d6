"""What each line says of those whom its text links to."""

import re
from collections import defaultdict
from collections.abc import Iterable
from copy import copy

from campaign.read._consequences import with_texts
from campaign.read.reader import Reader
from rules.base.spans import Name, Plain, RichText, Span, flat, paragraphs, spans_of
from rules.model import _session_keys
from rules.model.moments import Moment
from rules.model.sentences import quoting, tell
from rules.model.state import Id

_LONG, _AROUND = 200, 20  # words: a longer text is cut to so many on each side of the name


def everyone(reader: Reader) -> dict[Id, list[str]]:
    """Each figure's mentions, in one pass, so that a note with many links is read once and not once for each."""
    linking = copy(reader)
    linking.links = True
    found: dict[Id, list[str]] = defaultdict(list)
    for moment in with_texts(linking, linking.everything()):
        if speaker := quoting(moment.events):
            for who, text in excerpts(moment).items():
                found[who].append(dated(moment, tell([speaker], text, reader, as_typed=True).story))
    return found


def dated(moment: Moment, story: str) -> str:
    if moment.session == _session_keys.PAGES:  # its story says whose page it is
        return ("(secret) " if moment.secret else "") + story
    session = _session_keys.called(moment.session)
    return (f"{session} (secret): " if moment.secret else f"{session}: ") + story


def excerpts(moment: Moment) -> dict[Id, str]:
    """For each linked name, the whole text, or of a long one the words around where it first comes.

    An imported note is a page in itself, so of that it is at most the paragraph.
    """
    if moment.session >= 0:
        return _excerpts(moment.text, _LONG)
    parts = reversed(list(paragraphs(flat(moment.text))))
    return {who: text for part in parts for who, text in _excerpts(part, 2 * _AROUND).items()}


def _excerpts(text: str, longest: int) -> dict[Id, str]:
    words = list(_words(flat(text))) if isinstance(text, RichText) else []
    found: dict[Id, str] = {}
    for at, word in enumerate(words):
        if isinstance(word, Name) and word.who not in found:
            found[word.who] = _around(words, at) if len(words) > longest else text
    return found


def _words(text: str) -> Iterable[Span]:
    for span in spans_of(text):
        yield from map(Plain, re.findall(r"\s*\S+|\s+", span.text)) if isinstance(span, Plain) else [span]


def _around(words: list[Span], at: int) -> str:
    start, stop = max(at - _AROUND, 0), at + _AROUND + 1
    return ("… " if start else "") + RichText(words[start:stop]).strip() + (" …" if stop < len(words) else "")
