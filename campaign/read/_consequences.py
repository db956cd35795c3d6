"""A house rule's note, or any other text of a consequence, read as if it had been typed on a line of its own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Union

import msgspec
from msgspec import structs

from rules.model._house_rules import RuleWrote, text_ref, worded
from rules.model.events import Event, Words
from rules.model.moments import Moment, Record


def alone(moment: Moment, consequence: int, kinds: Sequence[type[Event]], words: Words) -> Moment | None:
    """One consequence of an entry that has been through the reader's gate."""
    wrote = next((each for each in moment.each(RuleWrote) if each.consequence == consequence), None)
    if not wrote:
        return None
    many: Any = tuple
    events = msgspec.json.decode(wrote.held, type=many[Union[tuple(kinds)], ...])  # noqa: UP007
    text = worded(wrote.text, words.name)
    return structs.replace(moment, events=events, text=text, line="", secret=wrote.secret, struck=False, pinned=False)


def with_texts(record: Record, moments: Iterable[Moment], *, by_text: bool = False) -> Iterator[Moment]:
    """Each entry, and after it what its house rules wrote: under the entry's number, or `by_text` under their own."""
    for moment in moments:
        yield moment
        for ref in (text_ref(moment.number, each.consequence) for each in moment.each(RuleWrote)):
            if (written := record.moment(ref)) and written.events:
                yield structs.replace(written, number=ref) if by_text else written
