"""Whether lines changed how the past reads."""

from collections.abc import Iterable

from campaign.write.recorder import Receipt
from rules.common._rewriting import RecapRewritten
from rules.common.amendments import Amended, Corrected


def changes_the_past(receipts: Iterable[Receipt]) -> bool:
    """Any of these, or undoing one, may leave a rewritten recap out of date or bring it up to date."""
    kinds = (Amended, Corrected, RecapRewritten)
    return any(isinstance(event, kinds) for each in receipts for event in each.facts.events)
