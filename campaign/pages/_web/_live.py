"""The table's page and each seat's own, as play stands."""

from collections import Counter
from collections.abc import Iterable, Mapping

from campaign.document._live import Board, Count, Meter, OwnPage, Result, Tile, pips
from campaign.pages import dossiers, overview
from campaign.prose._live import live_of
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.text import capital, counted, plural
from rules.engine.game import Holder
from rules.model._trackers import CONDITION, COUNTDOWN, COUNTER, Tally, held_by, tallies
from rules.model.events import Counted
from rules.model.state import CHARACTER, Id, Seat

_LOOKED_AT = 20  # how many entries back the last roll may be
_LARGE, _TOLD = 3, 4  # how many of a holder's counts are large, and how many entries are told


class LivePages:
    """`paths` are those of the dossiers."""

    def __init__(self, reader: Reader, paths: Mapping[Id, str]) -> None:
        self._reader, self._paths, self._live = reader, paths, live_of(reader.game)
        self._moments = reader.latest(_LOOKED_AT)
        self._moved = Counter[str]()
        for count in self._moments[-1].each(Counted) if self._moments else ():
            self._moved[count.count] += count.by

    def board(self) -> Board:
        reader, state, live = self._reader, self._reader.state, self._live
        playing = {seat.character for seat in state.seats if seat.character}
        told = (each.story or each.counts for each in map(reader.told, reversed(self._moments[-_TOLD:])))
        shared = [Tile(f"The {holder.of}", "", *self._counts(holder)) for holder in live.shared(state)]
        return Board(
            session=overview.session_title(reader, state.session),
            turn=self._turn(),
            stake=live.stake(state, reader),
            result=self._result(),
            latest=list(filter(None, told)),
            tiles=[*map(self.tile, state.seats), *shared],
            meters=[*live.meters(state), *(self._meter(each) for each in tallies(state) if each.who not in playing)],
            alarm=live.alarm(state),
        )

    def own_page(self, seat: Seat) -> OwnPage:
        reader, who = self._reader, seat.character
        options = [each for each in self._live.options(reader.state, seat, reader) if each.options]
        blocks = [*self._live.sheet(reader.state, who, reader), *dossiers._descriptions(reader, who)] if who else []
        return OwnPage(self.tile(seat), options, blocks)

    def tile(self, seat: Seat) -> Tile:
        reader, state, who = self._reader, self._reader.state, seat.character or seat.person
        holder = self._live.holder_of(state, seat)
        counts, lesser = self._counts(holder) if holder else ([], [])
        held = held_by(state, who) if seat.character else []
        for each in held:
            if each.tracker.kind == COUNTER and len(counts) < _LARGE:
                counts.append(Count(capital(each.tracker.name), each.value, self._moved[each.tag]))
            elif each.tracker.kind != CONDITION:
                lesser.append(f"{each.tracker.name} {each.shown}")
        if not seat.character and not holder:
            lesser += self._last_played(seat.person)
        aside = (reader.name(seat.person) * bool(seat.character), self._live.role(state, seat), "Away" * seat.away)
        pictures = reader.pictures(who) or reader.pictures(seat.person)
        return Tile(
            reader.name(who),
            " · ".join(filter(None, aside)),
            counts,
            lesser,
            [each.tracker.name for each in held if each.tracker.kind == CONDITION and each.value],
            up=state.in_session and self._live.up(state) in (who, seat.person),
            path=self._paths.get(who, ""),
            portrait=pictures[-1] if pictures else None,
        )

    def _last_played(self, person: Id) -> list[str]:
        """So that a player whose character has just fallen is told so."""
        reader, state = self._reader, self._reader.state
        played = [who for who in state.everyone(CHARACTER) if state.figure(who).person == person and who in self._paths]
        status = chronicle_of(reader.game).status
        return [f"Last played {reader.name(who)} ({status(state, who)})" for who in played[-1:]]

    def _turn(self) -> str:
        state = self._reader.state
        if state.in_session or state.over:
            return self._live.turn(state, self._reader)
        return f"Session {state.session} is over." if state.sessions else "Play hasn't begun."

    def _result(self) -> Result | None:
        """The last roll of this story or scene."""
        here = [(each.session, each.chapter, each.scene) for each in self._moments[-1:]]
        recent = (each for each in reversed(self._moments) if (each.session, each.chapter, each.scene) in here)
        return next(filter(None, (self._live.result(each, self._reader) for each in recent)), None)

    def _counts(self, holder: Holder) -> tuple[list[Count], list[str]]:
        values, nouns = holder.values(), self._reader.game.nouns
        large = [field for field, value in values.items() if isinstance(value, int)][:_LARGE]
        lesser = [
            counted(value, nouns[field]) if isinstance(value, int) else _listed(nouns[field], value)
            for field, value in values.items()
            if value and field not in large
        ]
        return [Count(capital(each), values[each], self._moved[f"{holder.key}.{each}"]) for each in large], lesser

    def _meter(self, tally: Tally) -> Meter:
        tracker = tally.tracker
        label = f"{self._reader.name(tally.who)}: {tracker.name}" if tally.who else capital(tracker.name)
        marks = pips(tally.value, tracker.high) if tracker.high and tracker.kind == COUNTDOWN else []
        return Meter(label, tally.shown, marks)


def _listed(noun: str, values: Iterable[object]) -> str:
    return f"{plural(noun)} {' '.join(map(str, values))}"
