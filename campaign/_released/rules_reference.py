"""A game's whole reference as pages. The app shows none of them; the reference in the docs is made from them."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from campaign.document.blocks import Block, Grid, Page, Para, section
from campaign.pages.rules_reference import own_moves
from rules.base.text import capital
from rules.common import declarations
from rules.engine.game import Game
from rules.engine.moves import Move


def rules_page(game: Game[Any]) -> Page:
    rows = [[rule.id, rule.title, rule.book, rule.ours] for rule in game.rules]
    options = [
        [option.key, " | ".join(option.values), option.help, "book" if option.book else "ours"]
        for option in game.options
    ]
    return Page(
        f"{game.title}: rules and lines",
        game.credit,
        [
            Para(game.preface),
            *section("Rules", [Grid(["", "Rule", "The book", capital(game.ruling)], rows)]),
            *section("Options", [Grid(["Key", "Values, default first", "Effect", "Whose"], options)]),
            *_grouped(game, own_moves(game)),
        ],
    )


def shared_page(game: Game[Any]) -> Page:
    return Page("Lines in every game", "", _grouped(game, declarations.MOVES))


def _grouped(game: Game[Any], moves: Iterable[Move]) -> list[Block]:
    blocks: list[Block] = []
    for group, each in groupby(moves, lambda move: move.group):
        rows = [[move.form, move.help, game.mark(move.rule)] for move in each]
        width = 3 if any(row[2] for row in rows) else 2
        blocks += section(group, [Grid(["Line", "Does", "Rule"][:width], [row[:width] for row in rows])])
    return blocks
