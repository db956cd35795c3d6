"""How a long job says how far it has come."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int, int], object]


def quietly(done: int, total: int) -> None:
    """Progress that nobody watches."""


def share(progress: Progress, start: int, end: int) -> Progress:
    """Progress through one stage, as hundredths of the whole."""
    return lambda done, total: progress(start + (end - start) * done // max(total, 1), 100)
