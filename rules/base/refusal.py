"""Why a line is not recorded, and what it still wants."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.base.text import key


class Choice(NamedTuple):
    """Something that can be picked in place of typing it."""

    word: str
    label: str = ""
    detail: str = ""


class Want(NamedTuple):
    """What may come next on a line. Pickers and completion are built from these."""

    prompt: str
    choices: Callable[[], Sequence[Choice]] = tuple
    kind: Literal["word", "number", "free", "text"] = "word"


class Refusal(Exception):
    """A line that is not recorded. `mended` is the line with its typo put right, where one is likely."""

    def __init__(self, message: str, rule: str = "", *, overrulable: bool = False, mended: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.rule = rule
        self.overrulable = overrulable
        self.mended = mended


class Incomplete(Refusal):
    """A line that is right so far, and stops too soon."""

    def __init__(self, want: Want) -> None:
        super().__init__(f"The line still needs {want.prompt}.")
        self.want = want
        self.offers: list[Want] = []


class Misspelt(Refusal):
    """A word that means nothing where it stands."""

    def __init__(self, word: str, problem: str, known: Iterable[str], otherwise: str) -> None:
        self.word = word
        self.nearest = nearest(word, known)
        super().__init__(f"{problem} Did you mean {self.nearest}?" if self.nearest else f"{problem} {otherwise}")


def nearest(word: str, known: Iterable[str]) -> str:
    by_key = {key(each): each for each in known}
    close = _close_matches(key(word)[:60], tuple(by_key))
    close = close or [each for each in by_key if len(word) > 3 and key(word) in each]
    return by_key[close[0]] if close else ""


@lru_cache(maxsize=64)  # each key of a sentence asks again about its first word
def _close_matches(word: str, known: tuple[str, ...]) -> list[str]:
    return get_close_matches(word, known, n=1, cutoff=0.6)


def quoted(word: str) -> str:
    return f"“{word if len(word) <= 40 else word[:39] + '…'}”"
