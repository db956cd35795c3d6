"""The end of the record, in the rows that there are: finished stories and scenes fold, and the latest stay open."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec import structs
from textual.content import Content

from campaign.read.reader import Reader
from rules.base.spans import one_line
from rules.common.sessions import SessionOpened
from rules.model.moments import Moment
from screens.board import _record_rows as draw
from screens.board.look import Look
from screens.draw import styled

_LONGEST = 150  # how many entries are read to find the start of a chapter
_WORTH_OPENING = 3  # rows
_CHAPTER, _SCENE, _ENTRY = range(3)


def tail(
    reader: Reader, look: Look, width: int, height: int, *, skip_last: bool = False, before: int = 0
) -> list[Content]:
    """At most `height` rows, which end at the latest entry, or the latest before a place. They have no margin."""
    if height < 1:
        return []
    moments = _latest(reader, height + 2, before)
    shown = [part for moment in (moments[:-1] if skip_last else moments) for part in _apart(moment)]
    rows, _ = _Record(reader, look, 3 if height > 12 else 2).parts(shown, _CHAPTER, width, height, live=True)
    return rows


def _latest(reader: Reader, count: int, before: int) -> list[Moment]:
    """At least this many, and back to the start of the chapter that the first of them is in."""
    moments = reader.latest(count, before) if before else reader.latest(count)
    chapter = moments[0].chapter if len(moments) == count else 0
    while chapter and len(moments) < _LONGEST:
        batch = reader.latest(12, moments[0].place)
        earlier = [moment for moment in batch if moment.chapter == chapter]
        moments = earlier + moments
        if not earlier or batch[0].chapter != chapter:
            break
    return moments


def _apart(moment: Moment) -> list[Moment]:
    """A line that opened its session by the way is drawn as that heading, and then as itself."""
    opened = tuple(moment.each(SessionOpened))
    if not opened or len(moment.events) == 1:
        return [moment]
    rest = tuple(event for event in moment.events if event not in opened)
    return [structs.replace(moment, events=opened), structs.replace(moment, events=rest)]


def _grouped(moments: Sequence[Moment], level: int) -> list[tuple[int, list[Moment]]]:
    """Each chapter or scene under its number, and each entry outside one alone, under 0."""

    def number(moment: Moment) -> int:
        if level == _ENTRY or moment.each(SessionOpened):
            return 0
        return moment.scene if level == _SCENE else moment.chapter

    groups: list[tuple[int, list[Moment]]] = []
    for key, each in groupby(moments, number):
        run = list(each)
        groups += [(key, run)] if key else [(0, [moment]) for moment in run]
    return groups


@dataclass
class _Record:
    reader: Reader
    look: Look
    most: int  # the rows that one sentence may take

    def parts(
        self, moments: Sequence[Moment], level: int, width: int, room: int, *, live: bool, under: str = ""
    ) -> tuple[list[Content], bool]:
        """The rows, and whether they go back to the first entry.

        The last part is open if it is `live`. The others are folded, then opened from the latest while rows last.
        """
        groups = _grouped(moments, level)
        drawn: list[list[Content]] = []  # the latest first
        folded: dict[int, Callable[[int], list[Content]]] = {}
        for number, group in reversed(groups):
            if room <= 0:
                break
            if not number:
                rows = self._entry(group[0], width, under, opens=group[0] is moments[0])
                rows = styled.clipped(rows, room, width)
            elif live and not drawn:
                rows = self._part(group, level, width, live=True)(room)
            else:
                folded[len(drawn)] = self._part(group, level, width, live=False)
                rows = folded[len(drawn)](1)
            drawn.append(rows)
            room -= len(rows)
        for at, part in folded.items():
            if room >= _WORTH_OPENING:
                drawn[at] = part(room + 1)
                room -= len(drawn[at]) - 1
        return [row for rows in reversed(drawn) for row in rows], len(drawn) == len(groups)

    def _part(self, moments: list[Moment], level: int, width: int, *, live: bool) -> Callable[[int], list[Content]]:
        """What draws a chapter or a scene in so many rows. Its heading stays when its first entries don't fit."""
        title = (draw.scene_heading if level == _SCENE else draw.chapter_heading)(self.reader, moments)
        summary = draw.summary(self.reader, self.look, moments)

        def within(room: int) -> list[Content]:
            inner, whole = self.parts(
                moments, level + 1, width - 2, room - (1 if live else 2), live=live, under=title.plain
            )
            if inner and not (whole or live):
                inner.insert(0, styled.line(("  ⋮", "dim")))
            return [draw.heading(title, live or bool(inner), summary, width), *(styled.line("  ", r) for r in inner)]

        return within

    def _entry(self, moment: Moment, width: int, under: str, *, opens: bool) -> list[Content]:
        """Nothing is said again that the heading above has said."""
        if moment.each(SessionOpened):
            return [draw.session_heading(self.reader, moment.session).truncate(width, ellipsis=True)]
        if under and draw.is_in_heading(self.reader, moment, under, opens=opens):
            is_told = one_line(moment.text).removesuffix(".") in under
            return [] if is_told else draw.words_alone(moment, width, self.most)
        return draw.entry(self.reader, self.look, moment, width, self.most)
