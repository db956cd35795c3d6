"""`rules.decide`, whose refusals carry hints."""

from rules.assist.repair import decide_or_hint as decide
from rules.engine.decide import Names, Outcome

__all__ = ["Names", "Outcome", "decide"]
