"""Dates as people write them. A session keeps a calendar date, never an instant, so no time zone can move it."""

import re
from datetime import date, timedelta

from rules.base.refusal import Refusal, quoted

_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")


def read_date(written: str, today: date) -> date:
    plain = written.casefold().strip()
    if plain in ("today", "yesterday"):
        return today - timedelta(days=plain == "yesterday")
    plain = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", plain))
    parts = [part for part in re.findall(r"[0-9]{1,8}|\w+", plain) if part[:3] not in _WEEKDAYS and part != "of"]
    readings = sorted({day for fields in _orders(parts) if (day := _real(*fields))})
    if len(readings) > 1:
        either = " or ".join(f"{long_date(day.isoformat())} ({day.isoformat()})" for day in readings)
        raise Refusal(f"{quoted(written)} is ambiguous: it could be {either}. Type the one you mean.")
    if not readings:
        raise Refusal(
            f"{quoted(written)} isn't a date. Write it like 2026-01-09 or 9 Jan 2026; a title follows a colon."
        )
    return readings[0]


def long_date(iso: str) -> str:
    if not iso:  # an imported session may have no date
        return ""
    day = date.fromisoformat(iso)
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def short_date(iso: str) -> str:
    if not iso:
        return ""
    day = date.fromisoformat(iso)
    return f"{day.day} {_MONTHS[day.month - 1][:3]} {day.year}"


def _orders(parts: list[str]) -> list[tuple[int, int, int]]:
    """Each (year, month, day) that the parts could stand for."""
    numbers = [part for part in parts if re.fullmatch("[0-9]{1,4}", part)]
    years = [part for part in numbers if len(part) == 4]
    if len(parts) != 3 or len(years) != 1:
        return []
    year, rest = int(years[0]), [int(part) for part in numbers if len(part) < 4]
    if len(rest) == 1:
        word = next(part for part in parts if part not in numbers)
        named = [n for n, month in enumerate(_MONTHS, 1) if len(word) > 2 and month.casefold().startswith(word)]
        return [(year, month, rest[0]) for month in named]
    if len(rest) != 2:
        return []
    first, second = rest
    return [(year, first, second)] + ([] if parts[0] == years[0] else [(year, second, first)])


def _real(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
