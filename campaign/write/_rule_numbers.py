"""Keeps each `house-rule` line on its own rule, when a correction adds or removes an earlier one."""

import re
from collections.abc import Sequence

from rules.base.refusal import Refusal
from rules.model._house_rules import HouseRuleChanged
from rules.model.events import Event

_NUMBERED = re.compile(r"^(!?house-rule H)(\d+)")


class RuleNumbers:
    def __init__(self) -> None:
        self._now: dict[int, int] = {}  # by the number that a rule had. 0 if it is gone.

    def note(self, before: Sequence[Event], after: Sequence[Event]) -> None:
        """Takes in one entry's events, as they were and as they are after the correction."""
        made = iter(_made(after))
        self._now |= {number: next(made, 0) for number in _made(before)}

    def line(self, line: str) -> str:
        if not (found := _NUMBERED.match(line)):
            return line
        if not (number := self._now.get(int(found[2]), int(found[2]))):
            raise Refusal(f"There would be no house rule H{found[2]}.")
        return f"{found[1]}{number}{line[found.end() :]}"


def _made(events: Sequence[Event]) -> list[int]:
    return [event.number for event in events if isinstance(event, HouseRuleChanged) and event.how == "made"]
