"""Undo and redo in the app, where one step is all that one Enter recorded.

The log has no such steps. They are remembered while the campaign is open, and taken with ordinary lines.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from campaign.campaign import Campaign, Receipt
from campaign.store.log import REDO, UNDO, Facts
from rules.model.events import Event


class Entry(NamedTuple):
    number: int  # the one that it had when it was first recorded
    line: str


class Step(NamedTuple):
    made: tuple[Entry, ...]
    replaced: tuple[Entry, ...] = ()  # what a mend took back first


class Taken(NamedTuple):
    """What an undo or a redo did."""

    receipts: list[Receipt]
    told: list[Receipt]  # those to tell the GM of, in the order of play
    is_mend: bool

    def news(self, order: str, tell: Callable[[Receipt], str]) -> str:
        if self.is_mend:
            lead = "Mend undone. As it was" if order == UNDO else "Mended again"
        else:
            lead = f"{order.capitalize()}ne" + (f", {len(self.told)} lines" if len(self.told) > 1 else "")
        return f"{lead}: {' '.join(map(tell, self.told))}"


class Steps:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self._steps: dict[Entry, Step] = {}  # those of more than one line, by their last entry
        self._first_numbers: dict[int, int] = {}  # of the entries that were recorded again
        self._undone: list[Step] = []
        self._out_of_reach = 0  # how many of those the log can't redo, since a line was recorded after their undo
        self._digest = ""  # the log's, after the last undo or redo

    def note(self, receipts: Sequence[Receipt]) -> None:
        """Makes one step of lines that were recorded together."""
        if len(receipts) < 2:
            return
        made, replaced = list[Entry](), list[Entry]()
        for receipt in receipts:
            if receipt.kind != UNDO:
                made.append(self._entry(receipt.facts))
            elif made:
                made.pop()
            else:
                replaced.insert(0, self._entry(receipt.facts))
        if made:
            self._steps[made[-1]] = Step(tuple(made), tuple(replaced))

    def last(self) -> Step:
        """What undo would take back. A step that has since lost or changed an entry is no longer one."""
        latest = self._latest(1)
        step = self._steps.get(latest[0])
        return step if step and self._latest(len(step.made)) == step.made else Step(latest)

    def next(self) -> Step | None:
        """What redo would bring back, if this window took it back."""
        return self._undone[-1] if self._undone and self._digest == self.campaign.digest else None

    def preview(self, order: str) -> str:
        """What undo or redo would do, where that is more than one line's worth."""
        step = self.last() if order == UNDO else self.next() if order == REDO else None
        if step and step.replaced:
            return "Takes back the mend, and puts back what it changed." if order == UNDO else "Makes the mend again."
        if step and len(step.made) > 1:
            return f"{'Takes' if order == UNDO else 'Brings'} back the {len(step.made)} lines that one Enter recorded."
        return ""

    def undo(self) -> Taken:
        self._catch_up()
        step = self.last()
        receipts = self._swap(step.made, step.replaced)
        self._undone.append(step)
        if step.replaced:
            self._out_of_reach = len(self._undone)
        return Taken(receipts, receipts[len(step.made) :] or receipts[::-1], bool(step.replaced))

    def redo(self) -> Taken:
        self._catch_up()
        step = self.next()
        if step and len(self._undone) <= self._out_of_reach:
            receipts = self._swap(step.replaced, step.made)
            self._out_of_reach -= 1
        else:
            receipts = self._record([REDO] * (len(step.made) if step else 1))
        del self._undone[-1:]
        replaced = len(step.replaced) if step else 0
        return Taken(receipts, receipts[replaced:], bool(replaced))

    def _catch_up(self) -> None:
        self.campaign.refresh()
        if self._digest != self.campaign.digest:
            self._undone, self._out_of_reach = [], 0

    def _swap(self, old: Sequence[Entry], new: Sequence[Entry]) -> list[Receipt]:
        receipts = self._record([UNDO] * len(old) + [entry.line for entry in new])
        for receipt, entry in zip(receipts[len(old) :], new, strict=True):
            self._first_numbers[receipt.facts.number] = entry.number
        return receipts

    def _record(self, lines: list[str]) -> list[Receipt]:
        receipts = self.campaign.record_all(lines)
        self._digest = self.campaign.digest
        return receipts

    def _latest(self, count: int) -> tuple[Entry, ...]:
        return tuple(self._entry(each.facts) for each in self.campaign.entries.latest(count))

    def _entry(self, facts: Facts[Event]) -> Entry:
        return Entry(self._first_numbers.get(facts.number, facts.number), facts.line)
