"""Finding the day that a session was played, in any spelling. A date in no real calendar or year is the story's."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rules.base.text import fold
from rules.parse.dates import _real

DAY_FIRST, MONTH_FIRST = ORDERS = ("dmy", "mdy")
_EARLIEST = 1974
_LANGUAGES = ("en", "es", "fr", "de", "it", "pt", "nl", "pl", "sv", "ru")
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|º|\.)?"
_MONTH = r"(?P<month>[^\W\d_]{3,12})\.?"
_GAP = r"(?:[-_/, ]+(?:(?:of|del?) )?)"
_YEAR = r"(?P<year>\d{4}|'\d\d)"
_FORMS = [
    re.compile(rf"(?<!\d){form}(?!\d)", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})(?P<gap>[-/._ ]|年)(?P<month>\d\d?)(?:(?P=gap)|月)(?P<day>\d\d?)(?:日|T[\d:.]+Z?)?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>[01]\d)(?P<day>[0-3]\d)",
        r"(?P<day>\d\d?)(?P<gap>[-/._])(?P<month>\d\d?)(?P=gap)(?P<year>\d{4}|\d\d(?![-/.]\d))",
        rf"{_DAY}{_GAP}?{_MONTH}{_GAP}?{_YEAR}",
        rf"(?<![^\W\d_]){_MONTH}{_GAP}(?:the )?{_DAY}{_GAP}{_YEAR}",
        rf"{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}",
        rf"{_DAY}-{_MONTH}-(?P<year>\d\d)",
        rf"(?<![\w#] )(?<![\w#]){_DAY} {_MONTH} (?P<year>\d\d)(?![:.]\d| ?\w)",  # but not in "Session 3 March 12"
    )
]
_DAY_NAME = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
_WEEKDAY = re.compile(rf"\b{_DAY_NAME}\b[., ]*(?:the )?$", re.I)
_YEARLESS = [
    re.compile(
        rf"(?:^|[-–—:,·] |(?=\())(?P<all>\(?(?:(?:played|date)(?: on)?:? )?(?:{_DAY_NAME},? )?(?:the )?{form}\)?)"
        r"(?:\.?$| [-–—·] |: )",
        re.IGNORECASE,
    )
    for form in (rf"{_DAY}{_GAP}{_MONTH}", rf"{_MONTH} (?:the )?{_DAY}")
]


class Yearless(NamedTuple):
    text: str
    month: int
    day: int

    def within(self, year: int) -> date | None:
        return _real(year, self.month, self.day)


class Written(NamedTuple):
    """A date as it was written, and the day that it is with the day first, and with the month first."""

    text: str
    day_first: date | None
    month_first: date | None

    @property
    def is_ambiguous(self) -> bool:
        return bool(self.day_first and self.month_first and self.day_first != self.month_first)

    def read(self, order: str) -> str:
        days = (self.day_first, self.month_first)[:: -1 if order == MONTH_FIRST else 1]
        return next(day.isoformat() for day in days if day)


def find(text: str) -> Written | None:
    text = text[:300]
    for found in _candidates(text):
        year = int(found["year"].lstrip("'"))
        year, day = year + 2000 * (year < 100 and len(found["year"]) < 4), int(found["day"])
        month = int(found["month"]) if found["month"].isdecimal() else _month(fold(found["month"]))
        either = found.re is _FORMS[2] and (found["gap"] != "." or month > 12)
        first = _real(year, month, day)
        second = _real(year, day, month) if either else first
        if (first or second) and _EARLIEST <= year <= date.today().year + 1:
            weekday = _WEEKDAY.search(text[: found.start()])
            return Written((weekday[0] if weekday else "") + found[0], first, second)
    return None


def without_year(text: str) -> Yearless | None:
    """Only where it stands apart, so not in "The Long March 2"."""
    text = re.sub(r"[*_\\]", "", text[:300]).strip(" >-")
    for found in (found for form in _YEARLESS for found in form.finditer(text)):
        if month := _month(fold(found["month"])):
            return Yearless(found["all"], month, int(found["day"]))
    return None


def in_the_story(text: str) -> str:
    """A date in figures that `find` doesn't take, such as 1492-03-12."""
    found = _FORMS[0].search(text[:300])
    return found[0] if found and not find(found[0]) else ""


def settle(dates: Sequence[Written]) -> str:
    """The order that dates such as 25/01/2024 show, if they agree."""
    shown = {
        DAY_FIRST if each.day_first else MONTH_FIRST for each in dates if not (each.day_first and each.month_first)
    }
    return shown.pop() if len(shown) == 1 else ""


def in_sequence(dates: Sequence[Written]) -> str:
    """The one order under which these dates never go back, if there is just one."""
    fitting = [order for order in ORDERS if all(a.read(order) <= b.read(order) for a, b in pairwise(dates))]
    return fitting[0] if len(fitting) == 1 else ""


def _candidates(text: str) -> Iterator[re.Match[str]]:
    for form in _FORMS if re.search(r"\d\d", text) else ():
        yield from form.finditer(text)


def _month(word: str) -> int:
    return next((names[word] for names in map(_months, _LANGUAGES) if word in names), 0)


@cache
def _months(language: str) -> dict[str, int]:
    from babel.dates import get_month_names

    spellings = (
        get_month_names("wide", "format", language),
        get_month_names("wide", "stand-alone", language),
        get_month_names("abbreviated", "format", language),
    )
    return {fold(name).rstrip("."): month for names in spellings for month, name in names.items()}
