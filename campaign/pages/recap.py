"""A session's recap, as a page.

The story is always told from the players' reader. The GM's version is that page with the secrets laid in beside it,
so no secret can pass for common knowledge.
"""

from collections.abc import Collection
from functools import cached_property
from itertools import chain, islice
from typing import Any

from campaign.document.blocks import Block, Details, Heading, Items, Page, Para, section
from campaign.pages import _imported, _pictures, _recap_opening, _recap_story, _trackers
from campaign.pages._rewriting import _paragraphs, _rewritten
from campaign.pages._rewriting._layout import Layout
from campaign.pages._rewriting._paragraphs import TOLD, Generated
from campaign.prose._replaced import latest_only
from campaign.prose.chronicle import chronicle_of
from campaign.read import _rewrites
from campaign.read._consequences import with_texts
from campaign.read.reader import Reader
from rules.base.refusal import Refusal
from rules.base.spans import unlinked
from rules.base.text import clean
from rules.common._rewriting import CLOSING
from rules.common.notes import Noted, RecapChosen
from rules.model._session_keys import is_imported, label, rank, value
from rules.model.moments import Moment
from rules.parse.dates import long_date

FOR_THE_GM = "This is the GM's version. It holds secrets, so keep it from the players."
SESSIONS = "Sessions"
_ZERO = -1  # asks for session 0, since 0 asks for the latest


def session_page(
    reader: Reader, session: int = 0, *, first: int = 0, length: str = "", generated: bool = False
) -> Page:
    """The recap of one session, or of `first` to `session`. What is not given comes from the GM's `recap` line.

    With `generated`, the GM's rewriting is left out.
    """
    recap = chosen(reader, session, first, length)
    if generated:
        recap._layouts = {}
    return recap.page()


def opening(reader: Reader, session: int = 0) -> list[str]:
    """What to read aloud before the next session."""
    return chosen(reader, session).opening


def chosen(reader: Reader, session: int = 0, first: int = 0, length: str = "") -> "Recap":
    state = reader.state
    if state.zero and (session == _ZERO or not (session or state._all_sessions)):
        return Recap(reader, 0, 0, short=length == "short")
    if _ZERO in (session, first):
        zero = state._session_called(0)
        if not (zero or state.zero):
            raise Refusal("There is no session 0. Sessions count from 1, and the set-up is told in the first.")
        zero = zero or next((each for each in state._all_sessions if rank(each)[0] > 0), 1)
        session, first = (zero if each == _ZERO else each for each in (session, first))
    last = _checked(state, session or _latest(state))
    choice = reader.recap_choice(last) or RecapChosen("full", last)
    if rank(first := _checked(state, first or choice.first)) > rank(last):
        raise Refusal(
            f"A recap can't run from session {label(first)} back to session {label(last)}. Put the earlier one first."
        )
    return Recap(reader, first, last, short=(length or choice.length) == "short")


class Recap:
    def __init__(self, reader: Reader, first: int, last: int, *, short: bool = False) -> None:
        self.reader, self.public = reader, reader.for_players()
        self.first, self.last, self.short = first, last, short
        self.chronicle = chronicle_of(reader.game)
        self.sessions = self._read_all(self.public)
        everything = self._read_all(reader) if reader.gm else {}
        self.hidden = {
            number: list(filter(_recap_story.is_hidden, everything.get(number, []))) for number in self.sessions
        }

    @cached_property
    def before(self) -> Any:
        """The table as the first of these sessions opened."""
        return self.public.state_after(max(self._played[0] - 1, 0)) if self._played else self.public.state

    @cached_property
    def after(self) -> Any:
        return self.public.state_after(self._played[-1]) if self._played else self.public.state

    @cached_property
    def _played(self) -> list[int]:
        """An imported session changes nothing at the table, so it has no headlines and no standings."""
        return [number for number in self.sessions if not is_imported(number)]

    @cached_property
    def opening(self) -> list[str]:
        if not self._played and self._own_opening is None:
            return list(filter(None, [_imported.first_paragraph(self._alone(self.last).page().blocks)]))
        return [each.text for each in (self._opening if self._own_opening is None else self._own_opening)]

    @cached_property
    def _opening(self) -> list[Para]:
        if not self._played:
            return []
        moments = [each for n in self._played for each in self.sessions[n] if not _recap_story.is_foreword(each)]
        return _recap_opening.headlines(self.public, moments, self.before, self.after)

    def page(self, *, in_book: bool = False) -> Page:
        """In the book, only the latest session looks ahead."""
        left_out = ["kit", *(["threads"] if self.last != self.reader.state.session else [])] if in_book else []
        title, subtitle = self._title(), self._subtitle(in_book)
        if self.first == self.last and (layout := self._layouts.get(self.last)):
            whole = list(chain(*self._parts(left_out).values())) if self.reader.gm else None
            blocks = _rewritten.blocks(layout, [*left_out, *([TOLD] if self._is_cut else [])], whole)
            title, subtitle = _rewritten.head(layout, "title", title), _rewritten.head(layout, "subtitle", subtitle)
        else:
            parts = self._parts(left_out)
            if self._layouts:
                parts |= self._own_parts(parts)
            if not any(blocks for part, blocks in parts.items() if part not in CLOSING):
                parts[TOLD] = [Para("The record of this evening holds nothing to tell.", "aside")]
            blocks = list(chain(*parts.values()))
        warning = [Para(FOR_THE_GM, "secret")] if self.reader.gm and not in_book else []
        details: dict[str, str | int] = {"session": value(self.last)}
        details |= {"date": day} if (day := self.reader.state.sitting(self.last).date) else {}
        prep = _recap_story.prep(list(chain(*self.hidden.values())))
        return Page(title, subtitle, [*warning, *blocks, *prep], part=SESSIONS, details=details)

    def _parts(self, left_out: Collection[str] = ()) -> dict[str, list[Block]]:
        parts = {"foreword": self._foreword(self.last), "opening": self._lead(), TOLD: self._body()}
        if not self._played:
            return parts
        parts["standings"] = section("Standings", self._standings())
        if "threads" not in left_out:
            parts["threads"] = section("Open threads", [Items(self.chronicle.threads(self.after, self.public))])
        if "kit" not in left_out and not self.after.over:
            kit = self.chronicle.kit(self.after, self.public)
            parts["kit"] = section("Setting the table next time", [Details(kit)])
        return parts

    def _standings(self) -> list[Block]:
        public = (
            each(self.before, self.after, self.public) for each in (self.chronicle.standings, _trackers.standings)
        )
        return [*chain(*public), *_trackers.secret_standings(self.reader, self.first, self.last)]

    @cached_property
    def _layouts(self) -> dict[int, Layout]:
        """Those of the sessions that the GM has rewritten."""
        rewritten = _rewrites.sessions(self.reader)
        return {number: self._alone(number)._layout for number in self.sessions if number in rewritten}

    @cached_property
    def _layout(self) -> Layout:
        return Layout(_rewrites.Gate(self.public, self.last), self._generated, len(self.after.figures))

    def _alone(self, number: int) -> "Recap":
        return self if self.first == self.last else Recap(self.public, number, number)

    def _generated(self, without: Collection[int]) -> list[Generated]:
        """The players' recap of this one session, in full, and without some entries."""
        plain = Recap(self.public, self.last, self.last)
        plain.before, plain.after = self.before, self.after
        plain.sessions = {self.last: [each for each in plain.sessions[self.last] if each.number not in without]}
        sitting = self.public.state.sitting(self.last)
        title = Heading(plain._title(), 0, sources=(sitting.title,))
        subtitle = Para(plain._subtitle(False), "aside", sources=(sitting.when,))
        return _paragraphs.keyed({"title": [title], "subtitle": [subtitle], **plain._parts()})

    @cached_property
    def _own_opening(self) -> list[Para] | None:
        """Once the GM has rewritten one session's opening, that of a range is each session's in turn."""
        if not any(map(_rewritten.has_own_opening, self._layouts.values())):
            return None
        leads = (
            _rewritten.part(self._layouts[number], "opening")
            if number in self._layouts
            else self._alone(number)._lead()
            for number in self.sessions
        )
        return [block for lead in leads for block in lead if isinstance(block, Para) and block.tone == "lead"]

    def _own_parts(self, parts: Collection[str]) -> dict[str, list[Block]]:
        """What a range takes from rewritten sessions, besides their stories."""
        own: dict[str, list[Block]] = {} if self._own_opening is None else {"opening": list(self._own_opening)}
        if last := self._layouts.get(self.last):
            own |= {part: _rewritten.part(last, part) for part in ("foreword", "threads", "kit") if part in parts}
        return own

    def _read_all(self, reader: Reader) -> dict[int, list[Moment]]:
        numbers = [self.first] if self.first == self.last else reader.state._all_sessions
        numbers = numbers[numbers.index(self.first) : numbers.index(self.last) + 1]
        read = {number: self._read(reader, number) for number in numbers}
        kept = iter(latest_only([moment for each in read.values() for moment in each], self.chronicle))
        return {number: list(islice(kept, len(each))) for number, each in read.items()}

    def _read(self, reader: Reader, number: int) -> list[Moment]:
        """A session's entries. The first one takes in the set-up."""
        paper = reader.state.on_paper
        numbers = range(number + 1) if number == paper + 1 else [number]
        moments = (moment for each in numbers for moment in with_texts(reader, reader.session(each)))
        return [moment for moment in moments if not (moment.omitted or _pictures.is_picture(moment))]

    def _title(self) -> str:
        if self.first != self.last:
            return f"Sessions {label(self.first)}–{label(self.last)}"
        return self._name(self.last)

    def _name(self, number: int) -> str:
        title = unlinked(self.public.text(self.reader.state.sitting(number).title))
        return f"Session {label(number)}: {title}" if title else f"Session {label(number)}"

    def _subtitle(self, in_book: bool) -> str:
        state = self.reader.state
        dates = (long_date(state.sitting(each).date) for each in (self.first, self.last))
        days = " to ".join(dict.fromkeys(filter(None, dates)))
        when = unlinked(self.public.text(state.sitting(self.first).when))
        return " · ".join(filter(None, ("" if in_book else clean(state.name), days, when)))

    def _foreword(self, number: int) -> list[Block]:
        forewords = [moment for moment in self.sessions[number] if _recap_story.is_foreword(moment)]
        return [Para(moment.text, "aside", sources=(moment.number,)) for moment in forewords[-1:]]

    def _lead(self) -> list[Block]:
        return _recap_opening.lead(self.public, self._opening)

    @property
    def _is_cut(self) -> bool:
        """Where no story or Mission was played, the notes are all there is to tell, even in a short recap."""
        told = self.short and len(self._played) == len(self.sessions)
        return told and any(moment.chapter for each in self.sessions.values() for moment in each)

    def _body(self) -> list[Block]:
        if self._is_cut:
            secrets = section("Secrets", _recap_story.secrets(self.reader, chain(*self.hidden.values())))
            blocks = _pictures.in_recap(self.reader, self.first, self.last, secrets)
            return _rewritten.with_own_pictures(blocks, self._layouts.values())
        if self.first == self.last:
            return self._story(self.last, 1)
        return [block for number in self.sessions for block in self._in_range(number)]

    def _story(self, number: int, level: int) -> list[Block]:
        public = [moment for moment in self.sessions[number] if not self._told_above(moment)]
        if is_imported(number):
            told = _imported.session(self.reader, public, self.hidden[number])
        else:
            told = list(_recap_story.chapters(self.reader, self.public, number, public, self.hidden[number], level))
        return _pictures.in_recap(self.reader, number, number, told)

    def _in_range(self, number: int) -> list[Block]:
        if not (layout := self._layouts.get(number)):
            foreword = self._foreword(number) if number != self.last else []
            return section(self._name(number), [*foreword, *self._story(number, 2)])
        above = ["opening", *CLOSING, *(["foreword"] if number == self.last else [])]
        blocks = _rewritten.blocks(layout, above, self._story(number, 1) if self.reader.gm else None)
        return section(_rewritten.head(layout, "title", self._name(number)), _rewritten.lowered(blocks))

    def _told_above(self, moment: Moment) -> bool:
        """The foreword, a pinned note and the date in the subtitle are not told twice."""
        dateline = moment.number == self.reader.state.sitting(self.first).when and not moment.chapter
        return dateline or _recap_story.is_foreword(moment) or (moment.pinned and moment.first(Noted) is not None)


def _latest(state: Any) -> int:
    """The session under way, or else the last of all."""
    return int(state.session if state.in_session or not state.imported else state._all_sessions[-1])


def _checked(state: Any, number: int) -> int:
    """The key of the session that has this number, or this key."""
    numbers = state._all_sessions
    if not numbers:
        raise Refusal("No session has been played yet, so there is nothing to recap. `session` opens the first.")
    if (found := state._session_called(number) if number > 0 else number) not in numbers:
        first, last = label(numbers[0]), label(numbers[-1])
        span = f"session {first}" if len(numbers) == 1 else f"sessions {first} to {last}"
        raise Refusal(f"There is no session {label(number)} on record. This campaign has {span}.")
    return int(found)
