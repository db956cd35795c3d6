"""What the reader makes of a line."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.assist._loose.fit.judging import Fit
from rules.assist.completion import Trial
from rules.base.refusal import Refusal
from rules.engine.decide import Outcome
from rules.engine.moves import Step


class Reading(NamedTuple):
    """One thing that a line may mean."""

    outcomes: tuple[Outcome, ...] = ()
    implied: frozenset[int] = frozenset()  # which of them nobody typed
    label: str = ""
    start: str = ""  # a line that is still to be finished, where there are no outcomes
    as_typed: str = ""  # a line that reads strictly is recorded as it was typed

    @property
    def lines(self) -> tuple[str, ...]:
        if self.as_typed:
            return (self.as_typed,)
        return tuple(outcome.line for outcome in self.outcomes)

    def labelled(self) -> "Reading":
        """With its lines for a label, to be offered."""
        return self._replace(label="; ".join(self.lines))


class Understood(NamedTuple):
    meant: Reading | None = None  # what Enter records
    question: str = ""
    options: Sequence[Reading] = ()  # the question's answers, or the nearest readings
    start: str = ""  # the line so far, if dice or a text are still to be typed
    refusal: Refusal | None = None  # why the likeliest reading can't be recorded
    overruled: tuple[str, ...] = ()  # the lines that would overrule it
    note: str = ""  # the line that keeps the words as a note
    is_clear: bool = False  # the refusal is of a move that was understood
    fit: Fit | None = None
    strict: Trial | None = None  # what the entry language alone makes of the line
    steps: Sequence[Step] = ()  # the Now list, if that is nothing
    labelled: str = ""  # and the line, if it starts with a label from that list
    by_shape: bool = False  # it was read as one of the game's whole sentences
    is_skimmed: bool = False  # some of its words were passed over
