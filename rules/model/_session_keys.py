"""The keys that imported sessions are filed under.

A session that is played here is filed under its number. An imported one may be 0, -1, 7.5 or 3b, and may come in later
between two others. Its key is a negative number that holds all of that, so no entry ever has to be filed again.
"""

import re
from string import ascii_lowercase

PAGES = -2  # where imported dossiers are filed, which belong to no session
LOWEST, HIGHEST = -99, 9_999
_FIRST = -3
_LETTERS = ("", *ascii_lowercase)
_LABEL = re.compile(r"([-−]?[0-9]{1,4}(?:\.[0-9]{1,2})?)([a-z]?)")


def key_of(number: float, letter: str = "") -> int:
    return _FIRST - (round((number - LOWEST + 1) * 100) * len(_LETTERS) + _LETTERS.index(letter))


def read(written: str) -> int | None:
    """The key of an imported session that is called so."""
    found = _LABEL.fullmatch(written.lower())
    if not found or (number := float(found[1].replace("−", "-"))) < LOWEST - 1:
        return None
    return key_of(number, found[2])


def is_imported(key: int) -> bool:
    return key <= _FIRST


def rank(key: int) -> tuple[float, int]:
    """Any session's number, and the place of its letter. Sessions sort by it."""
    if not is_imported(key):
        return key, -1
    hundredths, letter = divmod(_FIRST - key, len(_LETTERS))
    return (hundredths + (LOWEST - 1) * 100) / 100, letter


def label(key: int) -> str:
    """Any session's number, as it is shown."""
    if not is_imported(key):
        return str(key)
    number, letter = rank(key)
    return f"{number:g}{_LETTERS[letter]}"


def value(key: int) -> int | str:
    """The same for JSON, CSV and front matter, where a whole number stays a number."""
    shown = "" if key == PAGES else label(key)
    return int(shown) if shown.lstrip("-").isdecimal() else shown


def called(key: int) -> str:
    """What the entries with this key are filed under."""
    return "Imported pages" if key == PAGES else f"Session {label(key)}" if key else "Set-up"


def short(key: int) -> str:
    return "page" if key == PAGES else f"ses. {label(key)}" if key else "set-up"
