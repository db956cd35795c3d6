"""Released ways to read a campaign."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from campaign.export.script import script_lines
from campaign.progress import Progress
from campaign.read import secrecy
from campaign.read.reader import Reader
from campaign.store.entries import END, Entries, Standing
from rules.model.moments import Moment
from rules.model.sentences import Told
from rules.model.state import Ref, State


class PublicEntries:
    """What a players' reader has for its `timeline`: the same look-ups, through the gate."""

    def __init__(self, reader: Reader) -> None:
        self.game, self.state_at, self._entries = reader.game, reader.state_at, reader._entries
        self._gate = reader._public

    def select(self, where: str, *values: object) -> list[Standing]:
        return self._public(self._entries.select(where, *values))

    def numbered(self, number: int) -> Standing | None:
        return next(iter(self.select("number = ?", number)), None)

    def latest(self, count: int, before: int = END) -> list[Standing]:
        return self._public(self._entries.latest(count, before))

    def following(self, place: int, count: int) -> list[Standing]:
        return self._public(self._entries.following(place, count))

    def walk(self, after: int = 0) -> Iterator[Standing]:
        return filter(None, map(self._gate, self._entries.walk(after)))

    def _public(self, standings: Sequence[Standing]) -> list[Standing]:
        return list(filter(None, map(self._gate, standings)))


timeline = property(lambda reader: reader._entries if reader.gm else PublicEntries(reader))


class Ahead(Reader):
    """The latest entries and their texts, as they will be once one more line is recorded."""

    def __init__(self, timeline: Entries, state: Any, coming: Standing, *, gm: bool = False) -> None:
        super().__init__(timeline, state, gm=gm)
        self._coming = coming

    def moment(self, number: Ref) -> Moment | None:
        return self._moment(self._coming) if number == self._coming.facts.number else super().moment(number)

    def latest(self, count: int, before: int = END) -> list[Moment]:
        if before <= self._coming.place:
            return super().latest(count, before)
        return super().latest(count - 1) + self.seen([self._coming])


def lines(reader: Reader, progress: Progress) -> Iterator[str]:
    """A script is a complete copy, whoever asks."""
    return script_lines(reader._entries, progress)


def is_folded(moment: Moment, state: State) -> bool:
    return moment.secret or secrecy._names_the_world(moment.events, state)


def told(reader: Reader, moment: Moment, *, secrets: bool) -> Told:
    if secrets:
        return reader.told(moment)
    folded = secrecy.FoldedView(reader._entries, reader._state).moment(moment.number)
    return reader.told(folded or structs.replace(moment, text=""))


class Results:
    def told(self, reader: Reader, moments: Sequence[Moment], *, secrets: bool) -> list[tuple[Moment, Told]]:
        return [(moment, told(reader, moment, secrets=secrets)) for moment in moments]
