"""What the war's prose shares: full names and surnames, and which results stand."""

from collections import Counter
from collections.abc import Sequence

from rules.base.spans import Name, named, spans_of
from rules.base.text import capital, key
from rules.model.moments import Moment, Record
from rules.model.state import Id
from rules.war.state import War

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_PARTICLES = ("al", "da", "de", "del", "della", "di", "du", "el", "la", "le", "mac", "st", "st.", "ten", "van", "von")
_SUFFIXES = ("jr", "sr", "junior", "senior", "ii", "iii", "iv")


class Phrasing:
    """Chooses each form of a name, by what has been said so far."""

    def __init__(self, moments: Sequence[Moment], record: Record) -> None:
        self.record = record
        self._met: set[Id] = set()
        cast = {who for moment in moments for event in moment.events for who in event.figures()}
        self._surnames = Counter(key(_surname(record.name(who))) for who in cast)

    def full(self, who: Id) -> str:
        self._met.add(who)
        return self.record.name(who)

    def name(self, who: Id) -> str:
        """In full the first time, and then by his surname."""
        return self._short(who) if who in self._met else self.full(who)

    def _short(self, who: Id) -> str:
        """His surname, if nobody shares it."""
        name = self.record.name(who)
        surname, link = _surname(name), spans_of(name)[0]
        if not surname or self._surnames[key(surname)] > 1:
            return name
        return named(link.who, surname) if isinstance(link, Name) else surname


def _surname(name: str) -> str:
    """The last name, with any van or de before it. Empty if the name has no clear surname."""
    words = name.split()[1:]
    if not words or not words[-1][0].isupper() or key(words[-1]).rstrip(".") in _SUFFIXES or "the" in words:
        return ""
    start = next((at for at, word in enumerate(words) if key(word) in _PARTICLES), -1)
    return capital(" ".join(words[start:]))


def ordinal(number: int) -> str:
    if 0 < number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def stands(moment: Moment, state: War) -> bool:
    """Whether an entry's answers to the Big Three Questions were never taken back."""
    mission = state.mission_numbered(moment.chapter)
    return bool(mission and mission.answered == moment.number)


def mission_name(number: int, record: Record, joiner: str = ", ") -> str:
    mission = record.state.mission_numbered(number)
    title = record.text(mission.title).removesuffix(".") if mission else ""
    return f"Mission {number}{joiner}" + title if title else f"Mission {number}"
