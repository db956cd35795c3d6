"""Events: what a line did, and why. They name figures by id, and are worded only when read.

An event's class name and fields are part of the file format.
"""

from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple, Protocol

from msgspec import Struct

from rules.base.spans import fill
from rules.base.text import capital, counted, listing, signed
from rules.model.state import Id, Ref

DETAIL, ROUTINE, NOTABLE, HIGHLIGHT = range(4)


class Words(Protocol):
    """The names and texts that an event refers to, as one audience may read them."""

    def name(self, who: Id) -> str: ...

    def text(self, ref: Ref) -> str: ...


class Throw(NamedTuple):
    """A roll set against its odds."""

    who: Id
    made: bool
    chance: float


class Event(Struct, frozen=True, tag=True, tag_field="is", omit_defaults=True):
    """Fields called `who`, `other` and `others` hold the figures that an event is about."""

    says: ClassVar[str] = ""
    weight: ClassVar[int] = ROUTINE
    topic: ClassVar[str] = "play"
    basis: ClassVar[str] = ""  # the rule behind it, unless a field called `rule` holds that
    quotes: ClassVar[bool] = False  # the entry's free text follows this event's sentence
    incidental: ClassVar[bool] = False  # another line may bring it about, and then the text is that line's
    wordy: ClassVar[bool] = False  # it is nothing without that text
    private: ClassVar[bool] = False  # the GM's housekeeping, never shown to the players

    @property
    def is_secret(self) -> bool:
        """Whether it has a true field called `secret`. It is then the GM's alone, even on a public line."""
        return getattr(self, "secret", False)

    def say(self, words: Words) -> str:
        fields: dict[str, Any] = {field: getattr(self, field) for field in self.__struct_fields__}
        for field in ("who", "other"):
            if field in fields:
                fields[field] = words.name(fields[field])
        if "others" in fields:
            fields["others"] = listing(map(words.name, fields["others"]))
        return fill(self.says, **fields)

    def brief(self, words: Words) -> str:
        """For a row that its sentence won't fit, if it has a shorter way to say what matters."""
        return ""

    def chore(self, words: Words) -> str:
        """What to do with the physical pieces."""
        return ""

    def cites(self) -> str:
        return getattr(self, "rule", self.basis)

    def throws(self) -> list[Throw]:
        return []

    def figures(self) -> Iterator[Id]:
        for field in ("who", "other", "others"):
            value = getattr(self, field, 0)
            yield from value if isinstance(value, tuple) else filter(None, (value,))

    def tags(self) -> Iterator[str]:
        """What History, dossiers and pages can look this event up by."""
        yield self.topic
        for who in self.figures():
            yield f"@{who}"
            if self.weight >= NOTABLE:
                yield f"@{who}:{self.topic}"


class Counted(Event, frozen=True):
    """A count moved. `who` holds it, or `of` does: the story, the squad."""

    field: str
    noun: str
    by: int
    now: int
    cause: str
    rule: str = ""
    who: Id = 0
    of: str = ""
    how: str = ""  # the game's own word for the move: played, trashed
    writer: Id = 0  # who writes the new card
    weight = DETAIL
    topic = "counts"

    @property
    def count(self) -> str:
        return f"{self.of or self.who}.{self.field}"

    def holder(self, words: Words) -> str:
        return words.name(self.who) if self.who else capital(self.of)

    def change(self) -> str:
        return signed(self.by)[0] + counted(abs(self.by), self.noun) + (f" ({self.how})" if self.how else "")

    def say(self, words: Words) -> str:
        return fill("{} {}: {}.", self.holder(words), self.change(), self.cause)

    def chore(self, words: Words) -> str:
        if not self.writer:
            return ""
        whom = "" if self.writer == self.who else fill(" for {}", self.holder(words))
        return fill("{} writes {}{}", words.name(self.writer), counted(self.by, self.noun), whom)

    def tags(self) -> Iterator[str]:
        yield self.count
        if self.who:
            yield f"@{self.who}"


class Reminded(Event, frozen=True):
    """The line is recorded, and the table should know something. `note` holds no names."""

    note: str
    rule: str = ""
    says = "{note}"
    topic = "table"
