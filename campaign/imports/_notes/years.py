"""Giving a session whose date has no year, such as "March 3", the year that the sessions around it show."""

from collections.abc import Sequence
from datetime import date
from itertools import takewhile

from campaign.imports._notes.note import Note
from campaign.imports._notes.text import dates

_FURTHEST = 270  # days from its only dated neighbour


def supply(sessions: Sequence[Note]) -> None:
    """One that fits no year stays undated, since it may be a date in the story."""
    order = dates.settle([each.session.date for each in sessions if each.session.date])

    def day(note: Note) -> date | None:
        return date.fromisoformat(note.session.date.read(order)) if note.session.date else None

    numbered = [each for each in sessions if each.session.number is not None and not each.is_prep]
    numbered.sort(key=lambda each: (each.session.number, each.session.letter))
    later: list[date | None] = [None]
    for note in reversed(numbered):
        later.append(day(note) or later[-1])
    before = None
    for note, after in zip(numbered, reversed(later[1:]), strict=True):
        if before:
            _date(note, before.toordinal(), after.toordinal() if after else before.toordinal() + _FURTHEST)
        before = day(note) or before
    after = later[-1]
    for note in reversed(list(takewhile(lambda each: not each.session.date, numbered))):
        if after:
            _date(note, after.toordinal() - _FURTHEST, after.toordinal())
        after = day(note) or after
    years = {found.year for each in sessions if (found := day(each))}
    for year in years if len(years) == 1 else ():
        for note in (each for each in sessions if each.session.number is None):
            _date(note, date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal())


def _date(note: Note, first: int, last: int) -> None:
    """The earliest such day between these two, which are ordinals."""
    if note.session.date or not (written := note.yearless):
        return
    for year in range(date.fromordinal(first).year, date.fromordinal(last).year + 1):
        if (day := written.within(year)) and first <= day.toordinal() <= last:
            title = note.session.title.replace(written.text, "").strip(" -–—:,·")
            note.session = note.session._replace(date=dates.Written(written.text, day, day), title=title)
            return
