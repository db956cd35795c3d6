"""The list of games. Each is loaded only when a campaign needs it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # the library's first frame needs only the titles
    from rules.engine.game import Game

GAMES = {"syndicate": "Beneath a High Pillow", "war": "Black Cadillacs", "freeform": "Any other game"}
_ABOUT = {  # for the library, where its usual words about a way to start won't do
    ("freeform", "new"): "For any other system. Play by your own rules, and keep the scenes, fates and Stories here.",
    ("freeform", "practice"): "A few guided minutes, for a table that plays another system. The app says what to type.",
}


def load(key: str) -> "Game[Any]":
    if key not in GAMES:
        raise KeyError(key)
    game: Game[Any] = import_module(f"rules.{key}.game").GAME
    return game
