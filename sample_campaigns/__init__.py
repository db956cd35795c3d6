"""Made-up campaigns, one script for each game, which the library opens as copies."""

from importlib.resources import files


def script(game: str) -> str:
    return (files(__name__) / f"{game}.txt").read_text(encoding="utf-8")
