"""Reading a campaign. Everything that is shown or exported reads the log through a `Reader`.

Unless it is the GM's, a reader passes each entry and each state through the gate in `_gate.py` before it looks at it.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import islice
from types import SimpleNamespace
from typing import Any, TypeVar

from campaign.document import _markdown
from campaign.document.blocks import Picture
from campaign.read import _consequences, _gate, _pictures, _ties, _trackers, _unveiled
from campaign.store import _queries, log, search_index
from campaign.store.entries import END, Entries, Standing, Wording, amendment
from rules.base.spans import flat, join, named
from rules.base.text import clean, key
from rules.common._pictures import TOPIC, attachment, tag_of
from rules.common._rewriting import rewriting
from rules.common._ties.events import change_in
from rules.common.notes import RecapChosen
from rules.engine.decide import Outcome
from rules.model._house_rules import located
from rules.model.moments import Moment
from rules.model.sentences import Told, tell
from rules.model.state import WORLD, Id, Ref, State
from rules.parse import _links
from rules.parse._fence import is_markdown
from rules.parse.tokens import _cleaned

SECRET = "(secret) "
_BATCH = 500
_T = TypeVar("_T")


class Reader:
    """Implements `rules.model.moments.Record`. With `links`, a name links to its figure's page."""

    def __init__(self, timeline: Entries, state: Any, *, gm: bool = False, links: bool = False) -> None:
        self._entries, self._state, self.gm = timeline, state, gm
        self.game, self.links = timeline.game, links
        self._texts: dict[Ref, str] = {0: ""}
        self.state = self._shown(state)

    def for_players(self) -> "Reader":
        return PlayersView(self._entries, self._state, links=self.links)

    def name(self, who: Id) -> str:
        if who and not self.knows(who):
            return ""
        called = clean(self._state.called(who))
        return named(self._state.final(who), called) if self.links and who else called

    def knows(self, who: Id) -> bool:
        """Whether this audience has heard the name."""
        return self.gm or self._state.figure(who).kind not in WORLD or self.state.figure(who).kind != _gate.WITHHELD

    def aliases(self, who: Id) -> list[Id]:
        """A figure, and all that were merged into it."""
        state: State = self.state
        merged = (n for n, each in enumerate(state.figures, 1) if each.merged and state.final(n) == who)
        return [who, *filter(self.knows, merged)]

    def text(self, ref: Ref) -> str:
        if ref not in self._texts:
            moment = self.moment(ref)
            text = moment.text if moment else ""
            self._texts[ref] = SECRET + text if moment and moment.secret and text else text
        return self._texts[ref]

    def source_text(self, number: Ref) -> str | None:
        """An entry's text as it would be typed, links and all. None if the entry has no text of its own to edit."""
        if number < 0:
            return str(written.text) if (written := self.moment(number)) else ""
        standing = self._entries.numbered(number)
        if (
            not standing
            or not (standing.facts.text or attachment(standing.facts.events) or change_in(standing.facts.events))
            or amendment(standing.facts)
            or rewriting(standing.facts.events)
        ):
            return None
        shown = standing if self.gm else self._public(standing)
        return shown.wording.text if shown else ""

    def linked(self, wording: Wording) -> str:
        """A text with its links resolved. A link reads as it was typed, until its figure is renamed."""
        parts = _links.split(wording.text if is_markdown(wording.text) else clean(wording.text))
        targets, masked = iter(wording.links), iter(wording.links[len(parts) // 2 :])

        def resolve(inside: str) -> str:
            who = next(targets, 0)
            if not who and (words := _links.read(inside).shown):
                who = next(masked, 0)
                return named(self._state.final(who), words) if who and self.links and self.gm else words
            if not who:
                return f"[[{inside}]]"
            figure, typed = self._state.figure(who), inside.strip()
            # Without hyphens, since a stored link may spell its figure's number another way.
            spellings = (key(each).replace("-", "") for each in (figure.name, *figure.name.split()))
            part = key(typed).replace("-", "") in spellings and key(typed) not in map(key, figure.former)
            shown = typed if part or key(typed) == key(figure.name) else clean(figure.name)
            shown = _links.read(inside).shown if _links.is_open(inside) else shown
            return named(self._state.final(who), shown) if self.links else shown

        if is_markdown(wording.text):
            return _markdown.text_of(wording.text, resolve)
        parts[1::2] = map(resolve, parts[1::2])
        return join("", parts)

    def told(self, moment: Moment) -> Told:
        return tell(moment.events, moment.text, self)

    def _told_in_full(self, moment: Moment) -> Told:
        """With all the words of a long text, for a search."""
        return tell(moment.events, flat(moment.text), self)

    def told_ahead(self, outcome: Outcome) -> Told:
        """What a line that is not recorded yet would do. It names only those whom the line itself names."""
        words = Reader(self._entries, outcome.state, gm=True)
        ahead = SimpleNamespace(name=words.name, text=self.text)  # earlier texts stay as this audience may read them
        events = _gate.with_secret_endings(self._entries, tuple(outcome.events))
        events = events if self.gm else _gate.openly(events)
        told = tell(events, words.linked(Wording(outcome.text, tuple(outcome.links))), ahead)
        warning = _unveiled.warning(_unveiled.count(self._entries, self._state, outcome))
        return told._replace(story=join(" ", filter(None, (warning, told.story, *_ties.foreseen(self, outcome)))))

    def moment(self, number: Ref) -> Moment | None:
        if number < 0:
            entry, consequence = located(number)
            whole = self.moment(entry)
            return whole and _consequences.alone(whole, consequence, self.game.events, self)
        standing = self._entries.numbered(number)
        return self._moment(standing) if standing else None

    def picture(self, moment: Moment) -> Picture | None:
        """The picture that an entry attached, unless it is struck or lost."""
        return _pictures.block(self._entries._pictures, self.state, moment)

    def pictures(self, who: Id = 0) -> list[Picture]:
        """Those of one figure, or all of them. Oldest first."""
        tags = map(tag_of, self.aliases(who)) if who else [TOPIC]
        return list(filter(None, map(self.picture, self.tagged(*tags))))

    def session(self, number: int) -> list[Moment]:
        return self.seen(_queries.in_session(self._entries, number))

    def chapter(self, number: int) -> list[Moment]:
        return self.seen(_queries.in_chapter(self._entries, number))

    def _last_session_of(self, chapter: int) -> int:
        """No secret can alter it, since the entry that opens a session is public."""
        return _queries.last_session_of(self._entries, chapter)

    def latest(self, count: int, before: int = END) -> list[Moment]:
        """The last few before a place, oldest first."""
        found: list[Moment] = []
        while len(found) < count and (batch := self._entries.latest(count - len(found), before)):
            found, before = self.seen(batch) + found, batch[0].place
        return found

    def following(self, place: int, count: int) -> list[Moment]:
        return list(islice(self._each(self._entries.walk(place)), count))

    def everything(self) -> Iterator[Moment]:
        return self._each(self._entries.walk())

    def tagged(self, *tags: str, limit: int = 0, since: int = 0, until: int = 0) -> list[Moment]:
        low = _queries.start_of_chapter(self._entries, since) if since > 1 else 0
        high = _queries.start_of_chapter(self._entries, until) if until else END
        return list(islice(self._tagged(tags, low, high, min(limit or _BATCH, _BATCH)), limit or None))[::-1]

    def places_tagged(self, tags: Sequence[str], first: int, last: int) -> set[int]:
        return {moment.place for moment in self._tagged(tags, first, last + 1, _BATCH)}

    def sessions_tagged(self, *tags: str) -> set[int]:
        def shows(place: int) -> bool:
            return self.gm or self._bears(self._marked(_queries.at_places(self._entries, [place])[0]), tags)

        by_session = _queries.tagged_by_session(self._entries, tags)
        return {session for session, places in by_session.items() if any(map(shows, places))}

    def search(self, words: str, limit: int | None = None) -> list[Moment]:
        return list(islice(self.hits(words), limit))

    def hits(self, words: str) -> Iterator[Moment]:
        """The latest first."""
        found = map(self._entries.numbered, search_index.numbers(self._entries.db, self.state, words))
        for standing in map(self._marked, filter(None, found)):
            if (self.gm or self._holds(standing, words)) and (moment := self._moment_of(standing)):
                yield moment

    def names_matching(self, words: str) -> set[Id]:
        """Everyone whose name holds every search word."""
        each = [set(search_index.named(self.state, term)) for term in search_index.terms(words)]
        found = {self.state.final(who) for who in set.intersection(*each)} if each else set()
        return set(filter(self.knows, found))

    def state_at(self, place: int) -> Any:
        """The state just after the entry at this place."""
        return self._shown(self._entries.state_at(place))

    def state_after(self, session: int) -> Any:
        """The state as the next session was about to open."""
        opening = _queries.start_of_session(self._entries, session + 1)
        return self.state if opening == END else self.state_at(opening - 1)

    def recap_choice(self, session: int) -> RecapChosen | None:
        """The GM's latest `recap` line for a session. It holds no text, so every reader may know it."""
        events = (event for each in _queries.in_session(self._entries, session) for event in each.facts.events)
        return next(reversed([event for event in events if isinstance(event, RecapChosen)]), None)

    def undone(self, first: Moment, until: int) -> list[Moment]:
        """Lines typed from one entry up to a place that were undone, removed or replaced since. For the GM only."""
        return self._undone(first, until) if self.gm else []

    def seen(self, standings: Sequence[Standing]) -> list[Moment]:
        return list(self._each(standings))

    def _remembered(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """For what is made only of entries, names and texts. The readers in `_memory.py` make it once."""
        return make()

    def _each(self, standings: Iterable[Standing]) -> Iterator[Moment]:
        return filter(None, map(self._moment, standings))

    def _marked(self, standing: Standing) -> _gate.Marked:
        return _gate.marked(self._entries, standing)

    def _moment(self, standing: Standing) -> Moment | None:
        return self._moment_of(self._marked(standing))

    def _moment_of(self, standing: _gate.Marked) -> Moment | None:
        shown = standing if self.gm else self._public_of(standing)
        return self._whole(shown) if shown else None

    def _public(self, standing: Standing) -> Standing | None:
        return self._public_of(self._marked(standing))

    def _public_of(self, standing: _gate.Marked) -> _gate.Marked | None:
        return None if _gate.ends_a_secret(self._entries, standing) else _gate.public_to(standing, self.knows)

    def _whole(self, standing: _gate.Marked) -> Moment:
        facts, wording = standing.facts, standing.wording
        events = tuple(event for event in facts.events if not event.wordy) if wording.struck else facts.events
        events = _trackers.renamed_events(events, self._state)
        text = "" if wording.struck or rewriting(events) else self.linked(wording)  # only a recap shows its rewriting
        secret = wording.secret or _gate.ends_a_secret(self._entries, standing)
        return Moment(
            facts.number, standing.place, facts.session, facts.chapter, facts.scene, facts.begun, events,
            text, _cleaned(facts.line), secret, facts.overruled,
            wording.edited, wording.struck, wording.pinned, wording.omitted, facts.late,
        )  # fmt: skip

    def _shown(self, state: Any) -> Any:
        state = _trackers.renamed_state(state, self._state)
        return state if self.gm else _gate.public_state(self._entries, self._state, state)

    def _tagged(self, tags: Sequence[str], low: int, high: int, batch: int) -> Iterator[Moment]:
        """The latest first."""
        while places := _queries.tagged_places(self._entries, tags, low, high, batch):
            standings = map(self._marked, _queries.at_places(self._entries, places))
            yield from filter(None, (self._moment_of(each) for each in standings if self.gm or self._bears(each, tags)))
            high = places[-1]

    def _bears(self, standing: _gate.Marked, tags: Sequence[str]) -> bool:
        return _gate.bears(standing, tags) and bool(self._public_of(standing))

    def _holds(self, standing: _gate.Marked, words: str) -> bool:
        """The index has secrets too, so a hit on an entry with a secret part is tried again on its public part."""
        shown = self._public_of(standing)
        if not shown or _gate.is_whole(shown, standing):
            return bool(shown)
        told = str(self._told_in_full(self._whole(shown)))
        return all(search_index.highlights(told, term) for term in search_index.terms(words))

    def _undone(self, first: Moment, until: int) -> list[Moment]:
        """Their figures may since have gone to others, so only the line itself can be shown."""
        return [
            Moment(seq, seq * log.SPACING, f.session, f.chapter, f.scene, f.begun, (), "", clean(f.line), f.secret)
            for seq, f in _queries.withdrawn(self._entries, first.place, until)
        ]


class PlayersView(Reader):
    """The campaign as the players may know it. Its every answer is what it would be if there were no secrets."""

    def __init__(self, entries: Entries, state: Any, *, links: bool = False) -> None:
        super().__init__(entries, state, links=links)


def reader_for(entries: Entries, state: Any, *, gm: bool = False, links: bool = False) -> Reader:
    return Reader(entries, state, gm=True, links=links) if gm else PlayersView(entries, state, links=links)
