"""Small parts that a game hands to the shared screens."""

from typing import NamedTuple

from textual.content import Content


class Row(NamedTuple):
    """A routine entry, in the record's columns."""

    who: str
    what: str
    dice: Content
    outcome: str = ""


class Ask(NamedTuple):
    """What to ask the table for now, and a quieter word on what it may take."""

    question: str
    hint: str = ""
