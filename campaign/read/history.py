"""History as an outline that folds: sessions, then stories or Missions, then scenes, then entries.

A session's entries are read only when it is unfolded, so the outline costs the same in a campaign of any length.
"""

from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from campaign.read.reader import Reader
from campaign.store.entries import END
from rules.common.sessions import SessionEnded
from rules.model import _session_keys
from rules.model.events import NOTABLE
from rules.model.moments import Moment
from rules.model.state import CHARACTER, PERSON, Id

LEVELS = ("highlights", "everything", "every count")
_EVERYTHING = LEVELS.index("everything")
Fold = tuple[int, ...]  # a session, a chapter in it, or a scene in that


class HistoryRow(NamedTuple):
    depth: int
    fold: Fold = ()  # for a heading
    moment: Moment | None = None
    moments: tuple[Moment, ...] = ()  # what a chapter's or a scene's heading stands over
    undone: bool = False
    routine: int = 0  # how many of them the highlights leave out


@dataclass
class Outline:
    reader: Reader
    level: int = 0
    who: Id = 0
    topic: str = ""
    session: int | None = None
    undone: bool = False
    toggled: set[Fold] = field(default_factory=set)  # sessions start folded, and their parts unfolded
    always: int = 0  # an entry that is shown whatever the level
    compact: bool = False  # chapters start folded too, unless a filter or a level of detail asks for what is in them

    def is_open(self, fold: Fold) -> bool:
        narrowed = self.who or self.topic or self.undone or self.level != _EVERYTHING
        starts_folded = len(fold) == 1 or (len(fold) == 2 and self.compact and not narrowed)
        return (fold in self.toggled) == starts_folded

    def unfold(self, fold: Fold) -> None:
        if not self.is_open(fold):
            self.toggled ^= {fold}

    def reset_parts(self) -> None:
        """Folds every chapter and scene as it starts."""
        self.toggled = {fold for fold in self.toggled if len(fold) == 1}

    def reveal(self, moment: Moment) -> None:
        self.reset_parts()
        self.who, self.topic, self.session, self.always = 0, "", None, moment.number
        self.unfold((self._filed(moment.session),))
        self.unfold((self._filed(moment.session), moment.chapter))

    def sessions(self) -> list[int]:
        state = self.reader.state
        numbers = [0, *[_session_keys.PAGES] * state.has_pages, *state._all_sessions]
        for tags in self._filters():
            found = set(map(self._filed, self.reader.sessions_tagged(*tags)))
            numbers = [number for number in numbers if number in found]
        return [number for number in numbers if self.session in (None, number)]

    def lines(self) -> list[HistoryRow]:
        lines = []
        for number in self.sessions():
            lines.append(HistoryRow(0, (number,)))
            if self.is_open((number,)):
                lines += self._session(number)
        return lines

    def _filed(self, session: int) -> int:
        return session if session < 0 or session > self.reader.state.on_paper else 0

    def _filters(self) -> list[list[str]]:
        """An entry must bear one tag from each of these lists."""
        return [tags for tags in (self._whose(), [self.topic] if self.topic else []) if tags]

    def _whose(self) -> list[str]:
        state, about = self.reader.state, self.reader.aliases(self.who) if self.who else []
        if self.who and state.figure(self.who).kind == PERSON:
            about += [each for each in state.everyone(CHARACTER) if state.figure(each).person == self.who]
        return [tag for each in about for tag in (f"@{each}", f"link:{each}")]

    def _session(self, number: int) -> list[HistoryRow]:
        numbers = [number] if number else range(self.reader.state.on_paper + 1)
        moments = [moment for each in numbers for moment in self.reader.session(each)]
        shown = self._shown(moments)
        if self.undone and moments:
            later = self.reader.following(max((m.place for m in moments if not m.late), default=moments[-1].place), 1)
            undone = self.reader.undone(moments[0], later[0].place if later else END)
            shown |= {moment.place - 1 for moment in undone}
            undone = [structs.replace(moment, place=moment.place - 1) for moment in undone]
            moments = sorted(moments + undone, key=lambda moment: moment.place)
        lines = []
        for chapter, each in groupby(moments, lambda moment: 0 if _ends_the_session(moment) else moment.chapter):
            whole = tuple(each)
            kept = [moment for moment in whole if moment.place in shown]
            if chapter and (kept or not (self.who or self.topic)):
                routine = 0 if self.who or self.topic else len(whole) - len(kept)
                lines.append(HistoryRow(1, (number, chapter), moments=whole, routine=routine))
            if not chapter or self.is_open((number, chapter)):
                lines += self._scenes(number, chapter, kept, whole)
        return lines

    def _scenes(self, session: int, chapter: int, moments: list[Moment], whole: tuple[Moment, ...]) -> list[HistoryRow]:
        lines = []
        for scene, each in groupby(moments, lambda moment: moment.scene if chapter else 0):
            fold = (session, chapter, scene)
            if scene:
                lines.append(HistoryRow(2, fold, moments=tuple(moment for moment in whole if moment.scene == scene)))
            if not scene or self.is_open(fold):
                depth = 1 + bool(chapter) + bool(scene)
                lines += [
                    HistoryRow(depth, moment=moment, undone=not moment.events and not moment.struck) for moment in each
                ]
        return lines

    def _shown(self, moments: list[Moment]) -> set[int]:
        """The places of the entries that pass the filters."""
        places = {moment.place for moment in moments}
        for tags in self._filters():
            places &= self.reader.places_tagged(tags, min(places, default=0), max(places, default=0))
        if self.level or self.topic:
            return places
        return places & {
            moment.place
            for moment in moments
            if moment.weight >= NOTABLE
            or moment.pinned
            or moment.number == self.always
            or (moment.text and moment.chapter)
            or (self.undone and moment.overruled)
        }


def _ends_the_session(moment: Moment) -> bool:
    """Such a line stands under its session, even where a story or a scene was left open."""
    return moment.first(SessionEnded) is not None and len(moment.events) == 1
