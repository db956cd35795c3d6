"""What each game's prose must provide. A game keeps one `CHRONICLE` in `campaign/prose/<game>/chronicle.py`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from importlib import import_module
from typing import Any, Generic

from campaign.document.blocks import Block, Grid, Heading, Page, Para
from campaign.prose._gaps import Gap
from campaign.prose._writer import Writer, headline, numbers
from rules.base.text import capital, listing
from rules.engine.game import Game, Holder, S
from rules.model.events import HIGHLIGHT, Event, Words
from rules.model.moments import Moment, Record
from rules.model.state import Id


class Chronicle(ABC, Generic[S]):
    """How the game reads on the page."""

    _look = "plain"  # its ornament in print: a file in formats/templates/pdf/looks

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    def headlines(self, moments: Sequence[Moment], before: S, after: S, record: Record) -> list[str]:
        """What mattered in some sessions, in sentences, the weightiest first."""
        return [event.say(record) for moment in moments for event in moment.events if event.weight == HIGHLIGHT]

    def _opening(self, moments: Sequence[Moment], before: S, after: S, record: Record) -> list[Para]:
        """The headlines, each with its sources."""
        return [headline(said, moments) for said in self.headlines(moments, before, after, record)]

    def _heading(self, number: int, moments: Sequence[Moment], record: Record) -> Heading:
        """What stands over a story or Mission in a recap."""
        return Heading(self.chapter_title(number, moments, record), sources=numbers(moments[:1]))

    def _gaps(self, moments: Sequence[Moment], record: Record) -> Iterable[Gap]:
        """The words that a session lacks. The moments are the GM's, so that a hidden text is not asked for again."""
        return ()

    def narrate(self, moments: Sequence[Moment], record: Record) -> list[Block]:
        """One story or Mission, or the lines between two, as prose."""
        pen = Writer(record)
        for moment in moments:
            pen.start_entry(moment)
            for event in moment.events:
                self._tell(event, moment, pen)
        pen.close()
        return pen.blocks

    def _tell(self, event: Event, moment: Moment, pen: Writer) -> None:
        """One event, for a game that leaves `narrate` as it is."""
        pen.tell_common(event)

    def highlight(self, moment: Moment, among: Sequence[Moment], record: Record) -> list[Block]:
        """One entry as prose that stands alone, or nothing if the game has none for it."""
        return []

    def _subject(self, event: Event, moment: Moment) -> Hashable:
        """What an event's text describes, if a later text about the same replaces it."""
        return None

    def _in_place_of(self, earlier: Moment, later: Moment) -> Moment:
        """A line as it is told when the one that it replaces is not."""
        return later

    def in_dossier(self, event: Event, moment: Moment, state: S) -> bool:
        """Whether an event belongs in the dossier of someone whom it names."""
        return True

    def chapter_title(self, number: int, moments: Sequence[Moment], record: Record) -> str:
        return f"{capital(self.game.chapter)} {number}"

    def standings(self, before: S, after: S, words: Words) -> list[Block]:
        return []

    def threads(self, state: S, words: Words) -> list[str]:
        """What is still open. Every game has those who are away."""
        away = [words.name(seat.person) for seat in state.seats if seat.away]
        return [listing(away) + (" are away." if away[1:] else " is away.")] if away else []

    def kit(self, state: S, words: Words) -> list[tuple[str, str]]:
        """What each person should have in front of them."""
        return []

    def status(self, state: S, who: Id) -> str:
        """One word for where a character stands."""
        return "away" if state.is_away(who) else "in play" if state.seat_of(who) else "gone"

    def sheet(self, who: Id, record: Record) -> list[Block]:
        """A character's sheet, and how they left play if they did."""
        return []

    @abstractmethod
    def pages(self, record: Record, *names: str) -> list[Page]:
        """The game's own pages, by the names in `Game.pages`."""

    def charts(self, record: Record, first: int) -> list[Block]:
        """Pictures of the chapters from `first` on."""
        return []

    def odds(self, state: S, words: Words) -> list[Block]:
        """The odds of whatever the table is choosing between now."""
        return []

    def _printed_sheet(self, who: Id, record: Record) -> list[Block]:
        """The sheet of a character in play, to be written on."""
        return self.sheet(who, record)

    def _table_sheets(self, record: Record) -> list[Page]:
        """What the whole table keeps beside its roll, to be written on."""
        return []

    def spares(self, state: S) -> list[Page]:
        """Ready-made characters that nobody plays."""
        return []

    def counts_grid(self, before: S, after: S, holders: Sequence[Holder], fields: Sequence[str], words: Words) -> Grid:
        """Counts now, each with its change since `before`."""
        earlier = {holder.key: holder.values() for holder in self.game.holders(before)}

        def cell(holder: Holder, field: str) -> str:
            now = holder.get(field)
            change = now - earlier.get(holder.key, {}).get(field, 0)
            return f"{now} ({change:+})".replace("-", "−") if change else str(now)

        rows = [
            [words.name(each.who), words.name(after.figure(each.who).person), *(cell(each, f) for f in fields)]
            for each in holders
        ]
        return Grid([self.game.character.capitalize(), "Played by", *(field.capitalize() for field in fields)], rows)


def chronicle_of(game: Game[Any]) -> Chronicle[Any]:
    chronicle: Chronicle[Any] = import_module(f"campaign.prose.{game.key}.chronicle").CHRONICLE
    return chronicle
