"""Giving each session's note its session: by its number, or else by where its date falls among the others."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import floor, inf
from string import ascii_lowercase

from campaign.errors import Trouble
from campaign.imports._notes.note import Note
from rules.base.text import key
from rules.model import _session_keys
from rules.model.state import State

_LAST = "9999"  # sorts after every date


@dataclass
class Slot:
    """A session that notes are filed under."""

    key: int
    date: str = ""
    title: str = ""
    owner: Note | None = None  # the note that gives it its title and dates
    is_new: bool = False


class Numbering:
    def __init__(self, state: State) -> None:
        self.slots = {each: Slot(each, state.sitting(each).date) for each in state._all_sessions}
        self._by_number: dict[float, list[Slot]] = defaultdict(list)
        self._by_date: dict[str, Slot] = {}
        self._has_zero = state.zero is not None
        for slot in list(self.slots.values()):
            self._keep(slot)

    def numbered(self, note: Note, number: float, date: str, *, secret: bool) -> Slot:
        """Notes of one number share a session, unless they are plainly of different evenings."""
        if note.session.letter:
            found = self.slots.get(_session_keys.key_of(number, note.session.letter))
            return found or self._new(note, number, date)
        for slot in self._by_number[number]:
            titles = {key(slot.title), key(note.session.title)} - {""}
            if secret or (slot.date == date if slot.date and date else len(titles) < 2):
                slot.date = slot.date or (date if slot.is_new else "")
                return slot
        return self._new(note, number, date)

    def existing(self, number: float | None, date: str) -> Slot | None:
        return next(iter(self._by_number[number]), None) if number is not None else self._by_date.get(date)

    def by_date(self, notes: Sequence[tuple[Note, str]]) -> Iterable[tuple[Note, Slot]]:
        """Each goes after the last session that is no later. Those with no date go last, by name."""
        taken = sorted(number for number, slots in self._by_number.items() if slots)
        dated = sorted((slot.date, _session_keys.rank(slot.key)[0]) for slot in self.slots.values() if slot.date)
        days, reached = [day for day, _ in dated], list(accumulate((number for _, number in dated), max))
        gaps: dict[float, dict[object, list[tuple[Note, str]]]] = defaultdict(dict)
        for note, date in sorted(notes, key=lambda each: (each[1] or _LAST, in_turn(each[0]))):
            if slot := self._by_date.get(date):
                yield note, slot
                continue
            if date and dated:
                at = bisect_right(days, date)
                after = reached[at - 1] if at else -inf
            else:
                after = taken[-1] if taken else -inf
            gaps[after].setdefault(date or note.path, []).append((note, date))
        for after, evenings in gaps.items():
            before = next(iter(taken[bisect_right(taken, after) :]), inf)
            for number, evening in zip(_between(after, before, len(evenings)), evenings.values(), strict=True):
                slot = self._new(evening[0][0], number, evening[0][1])
                yield from ((note, slot) for note, _ in evening)

    def _new(self, note: Note, number: float, date: str) -> Slot:
        is_played = any(slot.key > 0 for slot in self._by_number[number]) or (number == 0 and self._has_zero)
        letters = [note.session.letter] if note.session.letter else [*([] if is_played else [""]), *ascii_lowercase[1:]]
        keys = (_session_keys.key_of(number, letter) for letter in letters)
        free = next((each for each in keys if each not in self.slots), None)
        if number > _session_keys.HIGHEST:
            raise Trouble(f"That would number a session past {_session_keys.HIGHEST:,}. Import a part of the notes.")
        if free is None:  # every letter is taken
            return self._by_number[number][-1]
        return self._keep(Slot(free, date, note.session.title, note, is_new=True))

    def _keep(self, slot: Slot) -> Slot:
        self.slots[slot.key] = slot
        self._by_number[_session_keys.rank(slot.key)[0]].append(slot)
        if slot.date:
            self._by_date.setdefault(slot.date, slot)
        return slot


def in_turn(note: Note) -> tuple[list[tuple[int, str]], int]:
    """So that "part 2" comes before "part 10", and a document's parts keep their order."""
    runs = re.findall(r"(\d{0,9})(\D*)", note.file.casefold())
    return [(int(digits or 0), rest) for digits, rest in runs], note.order


def _between(after: float, before: float, count: int) -> list[float]:
    """Whole numbers where there is room for them, and else fractions."""
    if after == -inf:
        after = 0 if before > 0 else floor(before) - 1
    if floor(after) + count < before:
        return [floor(after) + n for n in range(1, count + 1)]
    step = next((step for step in (0.5, 0.1) if round(after + step * count, 2) < before), 0.01)
    return [max(min(round(after + step * n, 2), round(before - 0.01, 2)), after) for n in range(1, count + 1)]
