"""The audience filter. Everything that is shown or exported reads the log through a `Reader`.

A players' reader never hands out a secret, a struck text or the GM's housekeeping, so nothing built from one can.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from campaign.document.links import marked
from campaign.store import log, search_index
from campaign.store.entries import END, Entries, Standing, Wording
from rules.base.text import LINK, clean, key
from rules.model.moments import Moment
from rules.model.sentences import Told, tell
from rules.model.state import WORLD, Id, Ref, State

SECRET = "(secret) "


class Reader:
    """Implements `rules.record.Record`. With `links`, names come marked for a page to link them."""

    def __init__(self, timeline: Entries, state: Any, *, gm: bool = False, links: bool = False) -> None:
        self.timeline, self.game, self.state = timeline, timeline.game, state
        self.gm, self.links = gm, links
        self._texts: dict[Ref, str] = {0: ""}

    def name(self, who: Id) -> str:
        name = clean(self.state.called(who))
        return marked(self.state.final(who), name) if self.links and who else name

    def text(self, ref: Ref) -> str:
        if ref not in self._texts:
            moment = self.moment(ref)
            self._texts[ref] = SECRET * moment.secret + moment.text if moment and moment.text else ""
        return self._texts[ref]

    def told(self, moment: Moment) -> Told:
        return tell(moment.events, moment.text, self)

    def moment(self, number: Ref) -> Moment | None:
        return next(iter(self._where("number = ?", number)), None)

    def session(self, number: int) -> list[Moment]:
        return self._where("session = ? ORDER BY place", number)

    def chapter(self, number: int) -> list[Moment]:
        return self._where("chapter = ? ORDER BY place", number)

    def latest(self, count: int, before: int = END) -> list[Moment]:
        return self.seen(self.timeline.latest(count, before))

    def everything(self) -> Iterator[Moment]:
        for standing in self.timeline.walk():
            yield from self.seen([standing])

    def tagged(self, *tags: str, limit: int = 0, since: int = 0, until: int = 0) -> list[Moment]:
        low, high = self._start_of(since) if since > 1 else 0, self._start_of(until) if until else END
        found: list[Moment] = []
        query = "SELECT place FROM tag WHERE name = ? AND place >= ? AND place < ? ORDER BY place DESC LIMIT ?"
        batch = min(limit or 500, 500)
        while not limit or len(found) < limit:
            each = (self.timeline.db.execute(query, (tag, low, high, batch)).fetchall() for tag in tags)
            places = sorted({place for rows in each for (place,) in rows}, reverse=True)[:batch]
            moments = self._where(f"place IN ({','.join('?' * len(places))}) ORDER BY place DESC", *places)
            found += (moment for moment in moments if self.gm or moment.text or not _only_linked(moment, tags))
            if len(places) < batch:
                break
            high = places[-1]
        return found[: limit or None][::-1]

    def sessions_tagged(self, *tags: str) -> set[int]:
        query = "SELECT DISTINCT session FROM tag JOIN timeline USING (place) WHERE name = ?"
        return {session for tag in tags for (session,) in self.timeline.db.execute(query, (tag,)).fetchall()}

    def search(self, words: str, limit: int | None = None) -> list[Moment]:
        return list(islice(self.hits(words), limit))

    def hits(self, words: str) -> Iterator[Moment]:
        """The latest first."""
        return filter(None, map(self.moment, search_index.numbers(self.timeline.db, self.state, words)))

    def state_after(self, session: int) -> Any:
        """The state as the next session was about to open."""
        query = "SELECT place FROM timeline WHERE session > ? ORDER BY session, place LIMIT 1"
        opening = self.timeline.db.execute(query, (session,)).fetchall()
        return self.timeline.state_at(opening[0][0] - 1) if opening else self.state

    def aliases(self, who: Id) -> list[Id]:
        """A figure, and all that were merged into it."""
        state: State = self.state
        return [who, *(n for n, each in enumerate(state.figures, 1) if each.merged and state.final(n) == who)]

    def knows(self, who: Id) -> bool:
        """Whether this audience has heard the name. One that stands only in secrets is itself a secret."""
        return (
            self.gm or self.state.figure(who).kind not in WORLD or bool(self.tagged(f"link:{who}", f"@{who}", limit=1))
        )

    def undone(self, first: Moment, until: int) -> list[Moment]:
        """Lines typed from one entry up to a place that were undone, removed or replaced since. For the GM only."""
        query = (
            "SELECT seq, facts FROM entry WHERE seq >= ? AND seq < ? AND kind = 'line' "
            "AND NOT EXISTS (SELECT 1 FROM timeline WHERE place = entry.seq * ? AND "
            "(timeline.seq = entry.seq OR (SELECT typed FROM entry AS new WHERE new.seq = timeline.seq) = entry.typed))"
        )
        rows = self.timeline.db.execute(query, (first.place // log.SPACING, until // log.SPACING, log.SPACING))
        lines = ((seq, self.timeline.decode(raw)) for seq, raw in rows.fetchall() if self.gm)
        # Their figures may since have gone to others, so only the line itself can be shown.
        return [
            Moment(
                seq, seq * log.SPACING, f.session, f.chapter, f.scene, f.begun, (), line=clean(f.line), secret=f.secret
            )
            for seq, f in lines
        ]

    def seen(self, standings: Sequence[Standing]) -> list[Moment]:
        moments = []
        for place, _, facts, wording, _ in standings:
            shown = not wording.struck and (self.gm or not wording.secret)
            text = self.linked(wording) if shown else ""
            events = facts.events
            if not self.gm:
                events = tuple(event for event in events if not event.private and (text or not event.wordy))
            elif wording.struck:
                events = tuple(event for event in events if not event.wordy)
            if events or self.gm:
                moments.append(
                    Moment(
                        facts.number, place, facts.session, facts.chapter, facts.scene, facts.begun, events, text,
                        clean(facts.line) if self.gm else "", wording.secret and self.gm, facts.overruled,
                        wording.edited and self.gm, wording.struck and self.gm, wording.pinned, wording.omitted,
                        facts.late,
                    )
                )  # fmt: skip
        return moments

    def linked(self, wording: Wording) -> str:
        """A text with its links resolved. A link reads as it was typed, until its figure is renamed."""
        links = iter(wording.links)

        def resolve(link: re.Match[str]) -> str:
            who = next(links, 0)
            if not who:
                return link[0]
            figure, typed = self.state.figure(who), link[1].strip()
            part = key(typed) in map(key, figure.name.split()) and key(typed) not in map(key, figure.former)
            current = part or key(typed) == key(figure.name)
            name = typed if current else clean(figure.name)
            return marked(self.state.final(who), name) if self.links else name

        return LINK.sub(resolve, clean(wording.text))

    def _where(self, where: str, *values: object) -> list[Moment]:
        return self.seen(self.timeline.select(where, *values))

    def _start_of(self, chapter: int) -> int:
        query = "SELECT place FROM timeline WHERE chapter >= ? ORDER BY chapter, place LIMIT 1"
        return int(next(iter(self.timeline.db.execute(query, (chapter,)).fetchall()), (END,))[0])


class Ahead(Reader):
    """The latest entries and their texts, as they will be once one more line is recorded."""

    def __init__(self, timeline: Entries, state: Any, coming: Standing, *, gm: bool = False) -> None:
        super().__init__(timeline, state, gm=gm)
        self._coming = coming

    def moment(self, number: Ref) -> Moment | None:
        return next(iter(self.latest(1)), None) if number == self._coming.facts.number else super().moment(number)

    def latest(self, count: int, before: int = END) -> list[Moment]:
        if before <= self._coming.place:
            return super().latest(count, before)
        return super().latest(count - 1) + self.seen([self._coming])


def _only_linked(moment: Moment, tags: Sequence[str]) -> bool:
    """Whether nothing but a link in its text can have found an entry. A hidden text's links are hidden with it."""
    linked = any(tag.startswith("link:") for tag in tags)
    return linked and not any(tag in tags for event in moment.events for tag in event.tags())
