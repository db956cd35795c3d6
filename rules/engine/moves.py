"""How a game declares its rules, moves and options. Parsing, help, pickers and the reference pages all read these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

Decide = TypeVar("Decide", bound=Callable[[Any], None])


class Rule(NamedTuple):
    """A rule in our own words. It is cited by its id, or by "ID*" where only our part of it is meant."""

    id: str
    title: str
    book: str = ""
    ours: str = ""


@dataclass(frozen=True)
class Move:
    verb: str
    form: str
    help: str
    decide: Callable[[Any], None]
    group: str
    rule: str = ""
    aliases: tuple[str, ...] = ()
    live: bool = False  # part of play: it opens a session if none is open
    aside: bool = False  # not part of play: the last roll can still be changed after it
    shortest: int = 1  # the fewest letters that may stand for it
    shelved: bool = False  # kept in the GM's preferences, for use in other campaigns
    caution: str = ""  # for the preview of a line that is easily taken for a milder one
    _is_note: bool = False  # it keeps the GM's own words, whatever moves they seem to hold
    _amends: bool = False  # it is about an earlier line
    _yields: bool = False  # it is newer than the lines that start with a name, and a name that reads like it still may
    # Once there are trackers, it is asked about each line, and again if that is refused. It gives the words to read.
    _takes_over: Callable[[Any, Any, Any, bool], Any] | None = None


class Moves(list[Move]):
    """One part of play's moves. Used as a decorator on the function that decides each."""

    def __init__(self, group: str, **shared: Any) -> None:
        super().__init__()
        self.group = group
        self.shared = shared

    def __call__(self, form: str, help: str, rule: str = "", **flags: Any) -> Callable[[Decide], Decide]:
        def declare(decide: Decide) -> Decide:
            verb = form.split()[0].split(":")[0].rstrip("[")
            self.append(Move(verb, form, help, decide, self.group, rule, **(self.shared | flags)))
            return decide

        return declare


class Option(NamedTuple):
    """A switch or a number that `rule KEY VALUE` changes. The first value is the default."""

    key: str
    values: tuple[str, ...]
    help: str
    book: bool = False
    numbers: tuple[int, int, int] | None = None  # takes numbers: the lowest, the highest, and how many at most
    title: str = ""  # where the key's own words are not enough

    @property
    def _called(self) -> str:
        return self.title or self.key.replace("-", " ").capitalize()

    @property
    def default(self) -> str:
        return self.values[0]


class Step(NamedTuple):
    """Something that can happen now: the start of a line, and what it is called."""

    line: str
    label: str
    rule: str = ""


class Question(NamedTuple):
    """One thing that set-up asks for. The answer goes in place of `{}` in `line`."""

    label: str
    prompt: str
    line: str
    answer: str = ""
    quoted: bool = False  # the answer is a name among the line's words
    needed: bool = False
    repeats: bool = False  # it stays in front until it is skipped
    then: str = ""  # the prompt for a second answer, picked from what the line wants next
    settled: bool = False  # an earlier answer gave this one, so set-up passes over it
    declined: str = ""  # what to call a first choice that leaves it unanswered
    names: bool = False  # the answer is a character's name, and any words after that describe him
