"""What a game provides for the screen. Each keeps one `LOOK` in `screens/<game>/look.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from typing import Any, Generic, NamedTuple

from textual.content import Content

from rules.engine.game import Game, S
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

    def count(self, holder: Any, field: str, shown: str = "", style: str = "") -> Content:
        """A number that stands out when it has just moved, and says why when clicked."""
        key, value = getattr(holder, "of", "") or holder.who, getattr(holder, field)
        moved = f"{key}.{field}" in self.changed
        text = shown or str(value or (0 if moved else "·")).replace("-", "−")
        return styled.line(
            (text, "changed" if moved else style or ("strong" if value else "dim"), f"!why {key} {field}")
        )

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
    draws: Callable[[Moment], bool] = lambda moment: False  # the board shows this result, so the list need not
    legend: tuple[tuple[str, str], ...] = ()  # the board's marks, and what each means
    undrawn: tuple[type[Event], ...] = (Reminded,)  # what the list still tells of a result that the board shows


def load(game: str) -> Look:
    look: Look = import_module(f"screens.{game}.look").LOOK
    return look
