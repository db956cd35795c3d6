"""A house rule's note, or any other text of a consequence, read as if it had been typed on a line of its own."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Union

import msgspec
from msgspec import structs

from rules.model._house_rules import RuleWrote, worded
from rules.model.moments import Moment

if TYPE_CHECKING:
    from campaign.read.reader import Reader


def texts(reader: "Reader", moment: Moment | None) -> dict[int, Moment]:
    """By which of the entry's consequences each is. The moment has been through the reader's gate."""
    if not moment:
        return {}
    return {wrote.consequence: _alone(reader, moment, wrote) for wrote in moment.each(RuleWrote)}


def with_texts(reader: "Reader", moments: Iterable[Moment]) -> Iterator[Moment]:
    for moment in moments:
        yield moment
        yield from (each for each in texts(reader, moment).values() if each.events)


def _alone(reader: "Reader", moment: Moment, wrote: RuleWrote) -> Moment:
    kinds: Any = tuple
    events = msgspec.json.decode(wrote.held, type=kinds[Union[tuple(reader.game.events)], ...])  # noqa: UP007
    text = worded(wrote.text, reader.name)
    return structs.replace(moment, events=events, text=text, line="", secret=wrote.secret, struck=False, pinned=False)
