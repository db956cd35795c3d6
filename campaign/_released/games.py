"""A game's way to its prose."""

from collections.abc import Sequence
from typing import Any

from campaign.document.blocks import Block, Grid
from campaign.prose.chronicle import chronicle_of
from rules import games
from rules.engine.game import Game, Guide, Holder
from rules.model.moments import Words

chronicle = property(chronicle_of)


def table_of(
    self: Game[Any], before: Any, after: Any, holders: Sequence[Holder], fields: Sequence[str], words: Words
) -> Grid:
    return chronicle_of(self).counts_grid(before, after, holders, fields, words)


def odds(self: Guide[Any], state: Any, words: Words) -> list[Block]:
    game = next(game for game in map(games.load, games.GAMES) if isinstance(state, game.state))
    return chronicle_of(game).odds(state, words)
