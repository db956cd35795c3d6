"""The list of games. Each is loaded only when a campaign needs it."""

from importlib import import_module
from typing import Any

GAMES = {"syndicate": "Beneath a High Pillow", "war": "Black Cadillacs"}


def load(key: str) -> Any:
    """The `Game` of that key. Its type is not named here, because this module is below the engine."""
    if key not in GAMES:
        raise KeyError(key)
    return import_module(f"rules.{key}.game").GAME
