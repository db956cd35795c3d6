"""Counts over time, for charts."""

from rules.model.events import Counted
from rules.model.moments import Record, happenings


def trend(record: Record, count: str, first: int, last: int) -> list[int | None]:
    """A count, such as "7.rap", as each chapter from `first` to `last` ended. It is None until it first moves."""
    moves = happenings(record.tagged(count, since=first), Counted)
    moves = [(moment, event) for moment, event in moves if event.count == count]
    earlier = happenings(record.tagged(count, until=first, limit=1), Counted)
    value = next((event.now for _, event in reversed(earlier) if event.count == count), None)
    ends = {moment.begun: event.now for moment, event in moves}
    return [value := ends.get(chapter, value) for chapter in range(first, last + 1)]
