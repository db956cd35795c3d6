"""What a game provides for the screen. Each keeps one `LOOK` in `screens/<game>/look.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from importlib import import_module
from typing import Any, Generic, NamedTuple

from textual.content import Content

from rules.engine.game import Game, Holder, S
from rules.model.events import Event, Reminded
from rules.model.moments import Moment, Words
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

    @cached_property
    def _holders(self) -> list[Holder]:
        return self.game.holders(self.state)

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


def load(game: str) -> Look:
    look: Look = import_module(f"screens.{game}.look").LOOK
    return look
