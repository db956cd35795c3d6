"""Reference pages, made from the same declarations that the app plays by."""

import re
from typing import Any

from campaign.document.blocks import Block, Details, Grid, Page, Para, filled_rows, section
from rules.base.text import capital
from rules.common import declarations
from rules.engine.game import Game
from rules.engine.moves import Move, Rule

_BARE_DIGITS = ", and bare digits are the dice that the app is waiting for"
SHORT_WAYS = (
    "A line is a verb, its words, then any free text after a colon. Any start of a word will do while it can mean only "
    f"one thing{_BARE_DIGITS}. A ! in front overrules a rule."
)


def _short_ways(has_dice: bool) -> str:
    return SHORT_WAYS if has_dice else SHORT_WAYS.replace(_BARE_DIGITS, "")


def rule_blocks(game: Game[Any], rule: Rule) -> list[Block]:
    moves = [move for move in game.moves if move.rule.rstrip("*") == rule.id]
    return [_wording(game, rule), *section("Lines", [Details([(move.form, move.help) for move in moves])], 2)]


def cited(game: Game[Any], citation: str) -> list[Block]:
    """The rule that a step or a line cites, under its title."""
    rule = game.rule_by_id.get(citation.rstrip("*"))
    return section(f"{rule.id} · {rule.title}", [_wording(game, rule)]) if rule else []


def crib(game: Game[Any]) -> Page:
    """The lines of an evening, to print on one page."""
    verbs = ["session", "end", "note", "secret", "set", "away", "undo"]
    verbs += [] if game.rules else ["counter", "countdown", "condition", "tick", "whenever", "tie"]
    everyday = [move for move in declarations.MOVES if move.verb in verbs]
    moves = [move for move in own_moves(game) if move.live or move.aside or move.rule or not game.rules] + everyday
    rows = [[move.form, re.sub("`(.+?)`", r"“\1”", move.help), game.mark(move.rule)] for move in moves]
    width = 3 if game.rules else 2
    table = Grid(["Line", "Does", "Rule"][:width], [row[:width] for row in rows])
    return Page(f"{game.title}: crib", "", [Para(_short_ways(game._has_dice), "aside"), table])


def own_moves(game: Game[Any]) -> list[Move]:
    return [move for move in game.moves if move not in declarations.MOVES]


def _wording(game: Game[Any], rule: Rule) -> Details:
    return Details(filled_rows(("The book", rule.book), (capital(game.ruling), rule.ours)))
