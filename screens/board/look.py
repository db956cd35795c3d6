"""What a game provides for the screen. Each keeps one `LOOK` in `screens/<game>/look.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, NamedTuple

from textual.content import Content

from campaign.read.reader import Reader
from rules.engine.game import Game, Holder, S
from rules.model.events import Counted, Event, Reminded
from rules.model.moments import Moment, Record, Words
from screens.board._parts import Ask, Row
from screens.draw import styled
from screens.draw.colours import Palette


@dataclass
class View(Generic[S]):
    """All that a board is drawn from."""

    game: Game[S]
    state: S
    words: Words
    width: int
    height: int  # the most rows that it may take
    changed: frozenset[str] = frozenset()  # the counts that the last line moved
    odds: bool = True
    at_the_top: str = ""  # the words of the Table's top row, which the matter need not repeat
    side_by_side: bool = False  # whether the board and the matter are both in view, and so share out the counts
    past: Moment | None = None  # on a past board, the entry that it stands after

    @cached_property
    def _holders(self) -> list[Holder]:
        return self.game.holders(self.state)

    @cached_property
    def _last_counts(self) -> list[Counted]:
        if self.past:
            return list(self.past.each(Counted))
        last = self.words.latest(1) if isinstance(self.words, Reader) else []
        return [count for moment in last for count in moment.each(Counted)]

    def _moved_by(self, key: str) -> int:
        """How far the last line moved a count."""
        return sum(count.by for count in self._last_counts if count.count == key)

    def holder(self, counts: Any) -> Holder:
        """The holder of a part of the state, such as a Trooper or the story."""
        listed = next((each for each in self._holders if each.counts is counts), None)
        return listed or Holder(counts, (), counts.who)  # a character who is not in play

    def count(self, holder: Any, field: str, shown: str = "", style: str = "") -> Content:
        """A number that stands out when it has just moved, and says why when clicked."""
        held = self.holder(holder)
        key, value = held.key, held.get(field)
        moved = f"{key}.{field}" in self.changed
        text = shown or str(value or (0 if moved else "·")).replace("-", "−")
        style = "changed" if moved else style or ("strong" if value else "dim")
        return styled.line((text, style, f"!why {key} {field}"))

    def name(self, who: int, width: int, style: str = "strong") -> Content:
        return styled.line((styled.cut(self.words.name(who), width), style, f"!dossier {who}"))


class Alarm(NamedTuple):
    text: str = ""
    rings: bool = False


class Look(NamedTuple):
    palette: Palette
    board: Callable[[View[Any]], list[Content]]
    caption: Callable[[View[Any]], list[Content]]  # what the players' board says under its large counts
    alarm: Callable[[Any, datetime], Alarm] = lambda state, now: Alarm()
    draws: Callable[[Moment], bool] = lambda moment: False  # whether the board itself shows this result
    legend: tuple[tuple[str, str], ...] = ()  # the board's marks, and what each means
    undrawn: tuple[type[Event], ...] = (Reminded,)  # the events of such a result that the board leaves to the list
    # Each of these draws at most `view.height` rows of `view.width` cells.
    people: Callable[[View[Any]], list[Content]] = lambda view: []  # the left column of a wide Table
    matter: Callable[[View[Any]], list[Content]] = lambda view: []  # its right column: the story or the conflict
    focus: Callable[[View[Any]], Content] = lambda view: Content()  # one row: the goal or the job, and how it stands
    result: Callable[[View[Any], Moment], list[Content]] = lambda view, moment: []  # a roll as dice, a hand as cards
    row: Callable[[Words, Moment], Row | None] = lambda words, moment: None  # an entry's short form in the record
    summary: Callable[[Words, Sequence[Moment]], str] = lambda words, moments: ""  # how a chapter or a scene came out
    ask: Callable[[View[Any]], Ask | None] = lambda view: None  # the next step, where the guide's sentence is too long
    set_piece: Callable[[View[Any], Record], list[Content]] = lambda view, record: []  # may be taller: it scrolls
    drawn_threads: tuple[str, ...] = ()  # how the open threads begin that the focus or the matter always shows
    drawn_endings: tuple[str, ...] = ()  # how those end that the board and the people always show
    up: Callable[[Any], str] = lambda state: ""  # the key of the holder whose turn it is
    summed_up: tuple[type[Event], ...] = ()  # the events that a summary tells, so the rows under it need not
    told_apart: tuple[type[Event], ...] = ()  # each of these starts a new passage of its entry in the record


def load(game: str) -> Look:
    look: Look = import_module(f"screens.{game}.look").LOOK
    return look
