"""Every word that a game's moves are declared with."""

import re
from functools import cache
from typing import Any

from rules.assist._loose import english
from rules.engine.game import Game


@cache
def words_of(game: Game[Any]) -> list[str]:
    phrases = [f"{move.verb} {move.form}" for move in game.moves]
    for said in game._speech.moves.values():
        phrases += [said.cues, said.beside, *said.terms.values(), *said.marks.values()]
    return sorted(set(re.findall("[a-z]+", " ".join(phrases))))


@cache
def roots_of(game: Game[Any]) -> frozenset[str]:
    return (
        frozenset(map(english.root, words_of(game)))
        | english.FILLERS
        | english.DOUBTS
        | english.DECLINES
        | english.NO_TEXT
    )


@cache
def pieces_of(game: Game[Any]) -> frozenset[str]:
    """The roots of what the table counts or rolls."""
    return english.root_set(" ".join(["die dice card chip", *game._speech.moves["set"].terms]))
