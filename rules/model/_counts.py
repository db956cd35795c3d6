"""Counts, read and set by name. No other code treats a count's name as an attribute."""

from typing import Any, ClassVar, NamedTuple

from msgspec import Struct

from rules.model.state import Id


class Counts(Struct):
    """The base of each part of a state that holds counts. It has no fields, so it adds nothing to a file."""

    of: ClassVar[str] = ""  # what holds them, where that isn't a character
    signed: ClassVar[tuple[str, ...]] = ()  # those that may go below zero

    @property
    def owner(self) -> Id:
        """The character who holds them, or 0."""
        return getattr(self, "who", 0)

    def get(self, field: str) -> Any:
        """A number, or a tuple of numbers for a count such as a Trooper's Cost Boxes."""
        return getattr(self, field)

    def set(self, field: str, value: int) -> None:
        """Sets it with no event and no limits. A move calls `Turn.count`."""
        setattr(self, field, value)

    def has_any(self, *fields: str) -> bool:
        """Whether one of these is not zero. They need not be counts that this holder keeps."""
        return any(field in self.__struct_fields__ and self.get(field) for field in fields)


class Holder(NamedTuple):
    """Someone or something with counts, and which to show: a character (`who`), or the story or squad (`of`)."""

    counts: Counts
    fields: tuple[str, ...]
    who: Id = 0
    of: str = ""

    @property
    def key(self) -> str:
        return self.of or str(self.who)

    def get(self, field: str) -> Any:
        return self.counts.get(field)

    def values(self) -> dict[str, Any]:
        """Every count, in the order of `fields`."""
        return {field: self.get(field) for field in self.fields}
