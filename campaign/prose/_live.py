"""What a game shows on the phones. It may keep a `LIVE` in `campaign/prose/<game>/_live.py`."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic

from campaign.document._live import Meter, Options, Result, Stake
from campaign.document.blocks import Block
from campaign.prose.chronicle import chronicle_of
from rules.base.text import capital
from rules.engine.game import Game, Holder, S
from rules.model.moments import Moment, Record
from rules.model.state import Id, Seat


class Live(Generic[S]):
    """As it stands, it serves a game without dice or turns."""

    def __init__(self, game: Game[S]) -> None:
        self.game = game

    def turn(self, state: S, record: Record) -> str:
        """What the table is waiting for. A game rewords those of its prompts that tell the GM what to type."""
        return self.game.guide.prompt(state, record).label

    def up(self, state: S) -> Id:
        """The character, or the person, whom the table is waiting for."""
        return 0

    def stake(self, state: S, record: Record) -> Stake | None:
        return None

    def result(self, moment: Moment, record: Record) -> Result | None:
        """An entry's dice or cards."""
        return None

    def holder_of(self, state: S, seat: Seat) -> Holder | None:
        return next((each for each in self.game.holders(state) if each.who == seat.character != 0), None)

    def shared(self, state: S) -> list[Holder]:
        """Those who have a tile but no seat."""
        return []

    def role(self, state: S, seat: Seat) -> str:
        """A word or two, if the seat is unlike the others."""
        if not seat.character:
            return f"No {self.game.character} just now"
        status = chronicle_of(self.game).status(state, seat.character)
        return "" if status in ("in play", "away") else capital(status)

    def meters(self, state: S) -> list[Meter]:
        return []

    def alarm(self, state: S) -> str:
        """When it rings, in ISO form."""
        return ""

    def options(self, state: S, seat: Seat, record: Record) -> list[Options]:
        """What a seat's player may do now, and at what odds."""
        return []

    def sheet(self, state: S, who: Id, record: Record) -> list[Block]:
        """What a character has besides counts."""
        return chronicle_of(self.game).sheet(who, record)


def live_of(game: Game[Any]) -> Live[Any]:
    module = f"campaign.prose.{game.key}._live"
    live: Live[Any] = import_module(module).LIVE if find_spec(module) else Live(game)
    return live
