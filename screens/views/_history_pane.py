"""What History's second pane says: the whole of an entry, or what a session, a chapter or a scene came to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from msgspec import structs
from textual.content import Content

from campaign.document.blocks import Items, Para
from campaign.pages import recap
from campaign.read.history import HistoryRow
from campaign.read.reader import Reader
from rules.base.spans import is_long, lines, one_line, without_outer_breaks
from rules.base.text import capital
from rules.model import _session_keys
from rules.model.events import NOTABLE, Counted, Event
from rules.model.moments import Moment, happenings
from rules.model.sentences import quoting, tell
from screens.board import _record_rows as draw
from screens.board.look import Look, View
from screens.draw import page_text, styled

_DICE_ROWS = 16
_LABELS = 8  # the width of their column


def _short(line: str) -> str:
    words, long_text, _ = line.partition("\n")
    return f"{words}: (a long text)" if long_text else line


@dataclass
class Whole:
    record: Reader  # has a row for every entry
    words: Reader  # has none for what is folded
    look: Look
    width: int
    roomy: bool  # whether to leave a row between the parts
    listed: bool = False  # the heading is unfolded just above, so its parts are not named again

    def of(self, row: HistoryRow) -> list[Content]:
        if row.moment:
            parts = self._undone(row.moment) if row.undone else self._entry(row.moment)
        else:
            parts = self._session(row.fold[0]) if len(row.fold) == 1 else self._part(row)
        gap = [Content()] if self.roomy else []
        return [each for part in parts if part for each in (*gap, *part)][len(gap) :]

    def _entry(self, moment: Moment) -> list[list[Content]]:
        record = self.record
        view = View(record.game, record.state_at(moment.place), self.words, self.width, _DICE_ROWS, odds=False)
        flags = {"pinned to its recap": moment.pinned, "left out of its recap": moment.omitted, "struck": moment.struck}
        flags |= {"overruled": moment.overruled, "secret": moment.secret and record.gm}
        flags |= {"edited": moment.edited, "added later": moment.late}
        marks = capital(", ".join(flag for flag, on in flags.items() if on))
        return [
            self._wrap(styled.line((f"{marks}.", "warn"))) if marks else [],
            page_text.block(picture, self.width) if (picture := record.picture(moment)) else self._story(moment),
            self.look.result(view, moment),
            self._labelled("Counts", map(self._count, moment.each(Counted)), "  "),
            self._labelled("Line", [styled.line(_short(moment.line))] if moment.line else []),
            self._labelled("Rule", self._rules(moment)),
        ]

    def _undone(self, moment: Moment) -> list[list[Content]]:
        said = "This line was undone, removed or replaced. It counts for nothing."
        return [self._wrap(styled.line((_short(moment.line), "typed"))), self._wrap(styled.line((said, "aside")))]

    def _story(self, moment: Moment) -> list[Content]:
        """What happened, with the table's own words set apart where they belong."""
        events, speaker = moment.events, quoting(moment.events) if moment.text else None
        if not speaker:
            return self._told(events)
        at = events.index(speaker) + 1
        bar, style = ("│ ", "accent"), "secret" if moment.secret else "quote"
        typed = lines(without_outer_breaks(moment.text))
        if is_long(moment.text):
            said = [styled.line(bar, row) for row in page_text.blocks([Para(moment.text)], self.width - 2)]
        else:
            said = [row for each in typed for row in styled.wrap(styled.prose(each, style), self.width, bar, bar)]
        return self._told(events[:at]) + said + self._told(events[at:])

    def _told(self, events: Sequence[Event]) -> list[Content]:
        story = tell(events, "", self.record, as_typed=True).story
        return self._wrap(styled.prose(story)) if story else []

    def _count(self, event: Counted) -> Content:
        mark = self.record.game.mark(event.rule)
        change = styled.line(event.holder(self.record), " ", (event.change(), "strong"), f" → {event.now}")
        return styled.line(change, (f"  {event.cause}" + (f" ({mark})" if mark else ""), "dim"))

    def _rules(self, moment: Moment) -> list[Content]:
        """Those behind what happened or, where only counts moved, those behind the counts."""
        events = [event for event in moment.events if not isinstance(event, Counted)] or list(moment.events)
        wordings = dict.fromkeys(self.record.game.wording(event.cites()) for event in events)
        return [styled.message(wording, "dim") for wording in wordings if wording]

    def _labelled(self, label: str, texts: Iterable[Content], hang: str = "") -> list[Content]:
        rows = [row for text in texts for row in styled.wrap(text, self.width - _LABELS - len(hang), "", hang)]
        return [styled.line(styled.fit(("" if at else label, "accent"), _LABELS), row) for at, row in enumerate(rows)]

    def _session(self, number: int) -> list[list[Content]]:
        record = self.record
        title = self._wrap(draw.session_heading(record, number))
        if not number:
            cast = [moment for moment in record.session(0) if moment.weight >= NOTABLE]
            return [title, self._sentences(cast)]
        if number == _session_keys.PAGES:
            return [title, self._wrap(styled.line(("The Roster shows each page in its dossier.", "aside")))]
        told = recap.Recap(self.words, number, number)
        chapters: list[Content] = []
        for chapter, each in groupby(record.session(number), lambda moment: moment.chapter):
            moments = list(each)
            if chapter and not self.listed:
                summary = (f"  {one_line(self.look.summary(record, moments))}", "dim")
                chapters += styled.wrap(
                    styled.line(draw.chapter_heading(record, moments), summary), self.width, "", "  "
                )
        standings = page_text.blocks(told._standings(), self.width) if told._played else []
        headlines = page_text.block(Items(told.opening), self.width)
        return [self._unless_in_view(title), headlines, chapters, standings]

    def _part(self, row: HistoryRow) -> list[list[Content]]:
        record, moments = self.record, row.moments
        is_scene = len(row.fold) == 3
        title = self._wrap((draw.scene_heading if is_scene else draw.chapter_heading)(record, moments))
        summary = self.look.summary(record, moments)
        notable = [
            moment
            for moment in moments
            if moment.weight >= NOTABLE and not draw.is_in_heading(record, moment, title[0].plain, opens=True)
        ]
        return [
            self._unless_in_view(title) + (self._wrap(styled.prose(capital(summary), "dim")) if summary else []),
            self._sentences(notable, by_scene=not is_scene),
            self._labelled("In all", self._net(moments), "  "),
        ]

    def _unless_in_view(self, title: list[Content]) -> list[Content]:
        """Under the list, a heading is given again only if the list may have cut it short."""
        return title if self.roomy or not self.listed or title[0].cell_length > self.width - 8 or title[1:] else []

    def _sentences(self, moments: Iterable[Moment], *, by_scene: bool = False) -> list[Content]:
        """What mattered in each entry. With `by_scene`, the first of each scene says which that is."""
        rows, scene = [], 0
        for moment in moments:
            for event in (event for event in moment.events if event.weight >= NOTABLE):
                said = draw.sentence(self.record, moment, [event], draw.text_of(moment, event))
                if by_scene and said.plain and moment.scene not in (0, scene):
                    said, scene = styled.line((f"Scene {moment.scene}: ", "dim"), said), moment.scene
                lead = (draw.GRAVE, "heading") if draw.is_grave(event) else ("• ", "dim")
                rows += styled.wrap(said, self.width, lead) if said.plain else []
        return rows

    def _net(self, moments: Sequence[Moment]) -> list[Content]:
        """How far each character's counts moved, from first to last."""
        net: dict[str, Counted] = {}
        for _, event in happenings(moments, Counted):
            if event.who:
                earlier = net[event.count].by if event.count in net else 0
                net[event.count] = structs.replace(event, by=earlier + event.by, how="")
        moved: dict[int, list[str]] = {}
        for event in net.values():
            if event.by:
                moved.setdefault(event.who, []).append(event.change())
        return [styled.line(self.record.name(who), " ", (", ".join(each), "strong")) for who, each in moved.items()]

    def _wrap(self, text: Content) -> list[Content]:
        return styled.wrap(text, self.width)
