"""The end of the record, in the rows that there are: finished stories and scenes fold, and the latest stay open."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from msgspec import structs
from textual.content import Content

from campaign.read.reader import Reader
from rules.base.spans import one_line
from rules.common._rewriting import rewriting
from rules.common.sessions import SessionEnded, SessionOpened
from rules.model.moments import Moment
from screens.board import _record_rows as draw
from screens.board.look import Look
from screens.draw import styled

_LONGEST = 150  # how many entries are read to find the start of a chapter
_WORTH_OPENING = 3  # rows
_CHAPTER, _SCENE, _ENTRY = range(3)
_Group = tuple[int, list[Moment]]


def tail(
    reader: Reader, look: Look, width: int, height: int, *, skip_last: bool = False, before: int = 0
) -> list[Content]:
    """At most `height` rows, which end at the latest entry, or the latest before a place. They have no margin."""
    if height < 1:
        return []
    chapters = _chapters(reader, height + 2, before, skip_last=skip_last)
    rows, _ = _Record(reader, look, 3 if height > 12 else 2).parts(chapters, _CHAPTER, width, height, live=True)
    return rows


def _chapters(reader: Reader, count: int, before: int, *, skip_last: bool) -> Iterator[_Group]:
    """Those of so many entries, the latest first. The start of the earliest is read only if it comes into view."""
    for asked in (count, max(count, _LONGEST)):  # further back only if some are rewritings, which aren't drawn
        moments = reader.latest(asked, before) if before else reader.latest(asked)
        if not any(rewriting(each.events) for each in moments):
            break
    groups = _grouped(_each_apart(moments[:-1] if skip_last else moments), _CHAPTER)
    yield from reversed(groups[1:])
    if groups:
        start = _start_of_chapter(reader, moments[0], _LONGEST - count) if len(moments) == count else []
        yield from reversed(_grouped(_each_apart(start) + groups[0][1], _CHAPTER))


def _start_of_chapter(reader: Reader, first: Moment, enough: int) -> list[Moment]:
    """The entries of its chapter that come before this one."""
    moments: list[Moment] = []
    while first.chapter and len(moments) < enough:
        batch = reader.latest(12, (moments[0] if moments else first).place)
        earlier = [moment for moment in batch if moment.chapter == first.chapter]
        moments = earlier + moments
        if not earlier or batch[0].chapter != first.chapter:
            break
    return moments


def _each_apart(moments: Sequence[Moment]) -> list[Moment]:
    """A line that opened its session by the way is drawn as that heading, and then as itself.

    Rewriting a recap is no part of the record, nor is what an import filed in the past.
    """
    parts = []
    for moment in (each for each in moments if each.session >= 0 and not rewriting(each.events)):
        if len(moment.events) > 1 and (opened := tuple(moment.each(SessionOpened))):
            rest = tuple(event for event in moment.events if not isinstance(event, SessionOpened | SessionEnded))
            parts += [structs.replace(moment, events=events) for events in (opened, rest) if events]
        else:
            parts.append(moment)
    return parts


def _opens_session(moment: Moment) -> bool:
    """For an entry that has been taken apart."""
    return bool(moment.events) and isinstance(moment.events[0], SessionOpened)


def _grouped(moments: Sequence[Moment], level: int) -> list[_Group]:
    """Each chapter or scene under its number, and each entry outside one alone, under 0."""

    def number(moment: Moment) -> int:
        if level == _ENTRY or _opens_session(moment):
            return 0
        return moment.scene if level == _SCENE else moment.chapter

    groups: list[_Group] = []
    for key, each in groupby(moments, number):
        run = list(each)
        groups += [(key, run)] if key else [(0, [moment]) for moment in run]
    return groups


class _Heading(NamedTuple):
    title: str
    first: Moment  # the first entry under it
    summary: str


@dataclass
class _Record:
    reader: Reader
    look: Look
    most: int  # the rows that one sentence may take

    def parts(
        self, groups: Iterable[_Group], level: int, width: int, room: int, *, live: bool, under: _Heading | None = None
    ) -> tuple[list[Content], int]:
        """The rows of groups that come the latest first, and how many of the groups were reached.

        The latest is open if it is `live`. The others are folded, then opened from the latest while rows last.
        One that opens pushes older rows off the top, so that its own start is not the first to go.
        """
        drawn: list[list[Content]] = []  # the latest first
        folded: dict[int, Callable[[int], list[Content]]] = {}
        for number, group in groups:
            if not number:
                rows = self._entry(group[0], width, level, under, room)
            elif live and not drawn:
                rows = self._part(group, level, width, live=True)(room)
            else:
                folded[len(drawn)] = self._part(group, level, width, live=False)
                rows = folded[len(drawn)](1)
            drawn.append(rows)
            room -= len(rows)
            if room <= 0:
                break
        for at, part in folded.items():
            if room >= _WORTH_OPENING:
                older = sum(map(len, drawn[at + 1 :]))
                drawn[at] = part(room + older + 1)
                room -= len(drawn[at]) - 1
        while room < 0:
            room += len(drawn.pop())
        return [row for rows in reversed(drawn) for row in rows], len(drawn)

    def _part(self, moments: list[Moment], level: int, width: int, *, live: bool) -> Callable[[int], list[Content]]:
        """What draws a chapter or a scene in so many rows. Its heading stays when its first entries don't fit.

        A live one has no summary, which would lag behind the last result.
        """
        title = (draw.scene_heading if level == _SCENE else draw.chapter_heading)(self.reader, moments)
        which = (moments[0].place, moments[-1].place, len(moments))

        def summed_up() -> str:
            return self.reader._remembered(("summary", which), lambda: draw.summary(self.reader, self.look, moments))

        def within(room: int) -> list[Content]:
            inner: list[Content] = []
            under = _Heading(title.plain, moments[0], "" if live else summed_up())
            if (room := room - (1 if live else 2)) > 0:
                groups = _grouped(moments, level + 1)
                inner, reached = self.parts(reversed(groups), level + 1, width - 2, room, live=live, under=under)
                if inner and reached < len(groups) and not live:
                    inner.insert(0, _indented(styled.line(("  ⋮", "dim")), level + 1))
            return [_indented(draw.heading(title, live or bool(inner), under.summary, width), level), *inner]

        key = ("part", which, title.plain, level, width, live, self.most)
        return lambda room: self.reader._remembered((key, room), lambda: within(room))

    def _entry(self, moment: Moment, width: int, level: int, under: _Heading | None, room: int) -> list[Content]:
        if _opens_session(moment):
            return [_indented(draw.session_heading(self.reader, moment.session).truncate(width, ellipsis=True), level)]
        summary = under.summary if under and under.summary and draw.is_summed_up(self.look, moment) else ""
        key = ("entry", moment.place, width, level, self.most, under and (under.title, moment is under.first), summary)
        rows = self.reader._remembered(
            key, lambda: [_indented(row, level) for row in self._told(moment, width, under, summary)]
        )
        if len(rows) <= room:
            return rows
        if room == 1 and self.look.row(self.reader, moment):
            return rows[:1]  # a sign that there is more would cut into the roll's outcome
        return styled.clipped(rows, room, width + 2 * level)

    def _told(self, moment: Moment, width: int, under: _Heading | None, summary: str) -> list[Content]:
        """Nothing is said again that the heading above has said."""
        if under and draw.is_in_heading(self.reader, moment, under.title, opens=moment is under.first):
            is_told = one_line(moment.text).removesuffix(".").casefold() in under.title.casefold()
            return [] if is_told else draw.words_alone(moment, width, self.most)
        return draw.entry(self.reader, self.look, moment, width, self.most, summary)


def _indented(row: Content, level: int) -> Content:
    return styled.line("  " * level, row) if level else row
