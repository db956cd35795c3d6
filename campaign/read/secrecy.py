"""Players can see the laptop, so the GM's own screens show a placeholder for whatever the gate holds back."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from campaign.read import _gate
from campaign.read.reader import Reader
from campaign.store.entries import Entries
from rules.base.text import LINK
from rules.common._pictures import attachment
from rules.common._ties.events import change_in
from rules.common.amendments import Amended
from rules.common.notes import Prepared
from rules.common.world import Merged, Renamed, Sorted
from rules.model._house_rules import RuleReminded
from rules.model._trackers import TrackerFilled
from rules.model.events import NOTABLE, Event
from rules.model.moments import Moment
from rules.model.state import WORLD, State

SECRET = "A secret, folded."
PREP = "Prep, folded."
HOUSEKEEPING = "A change to the world, folded."
_PRESSING = "A secret, folded. Unfold it soon."
_PICTURE = "A picture, folded."
# Their words may name something known only to the GM, or rewrite a secret.
_RISKY = (
    "edit ",
    "replace ",
    "insert ",
    "rename ",
    "merge ",
    "attach ",
    "load-preset",
    "untie ",
    "imported ",
    "recap rewritten ",
    *(f"{kind} " for kind in WORLD),
)


class _Placeholder(Event, frozen=True):
    """It stands for an entry on screen, and is never stored."""

    note: str
    says = "{note}"


class _NotablePlaceholder(_Placeholder, frozen=True):
    weight = NOTABLE


class FoldedView(Reader):
    """The players' view, and a row for every other entry, so that the GM can find and correct it.

    A row that the gate holds back is told as a placeholder, unless it is housekeeping that holds no name and no text.
    """

    def __init__(self, entries: Entries, state: Any, *, links: bool = False) -> None:
        super().__init__(entries, state, links=links)

    def undone(self, first: Moment, until: int) -> list[Moment]:
        return [structs.replace(each, line=_safe_line(each) or SECRET) for each in self._undone(first, until)]

    def taken_back(self, line: str, secret: bool) -> str:
        """What to call a line that was just undone or redone. Empty if it can be told in full."""
        if secret:
            return "a secret"
        return f"the {line.split()[0]} line" if _is_risky(line) else ""

    def _moment_of(self, standing: _gate.Marked) -> Moment:
        whole, shown = self._whole(standing), self._public_of(standing)
        events, text = _gate.openly(whole.events), "" if whole.first(Amended) else whole.text
        if _names_the_world(events, self._state) or (whole.struck and (whole.each(Sorted) or change_in(events))):
            events = (_Placeholder(HOUSEKEEPING),)
        elif not shown and attachment(events) and not whole.secret:
            events, text = (_NotablePlaceholder(_PICTURE),), ""
        elif whole.secret or whole.each(Prepared) or (whole.events and not events):
            kind = _NotablePlaceholder if whole.weight >= NOTABLE else _Placeholder
            note = PREP if whole.first(Prepared) else _PRESSING if whole.first(TrackerFilled) else SECRET
            events, text = shown.facts.events if shown else (kind(note),), ""
        if shown and any(each.secret for each in whole.each(RuleReminded)):
            events = (*events, _Placeholder(_PRESSING))
        return structs.replace(whole, events=events, text=text, line=_safe_line(whole))

    def _bears(self, standing: _gate.Marked, tags: Sequence[str]) -> bool:
        """A filter by kind may find a placeholder. One by name may not, since that would tell who a secret is about."""
        return any(not tag.startswith(("@", "link:")) for tag in tags) or super()._bears(standing, tags)


def _safe_line(moment: Moment) -> str:
    hidden = moment.secret or moment.struck or (moment.events and not _gate.openly(moment.events))
    return "" if hidden or _is_risky(moment.line) else moment.line


def _is_risky(line: str) -> bool:
    return line.lstrip("!").startswith(_RISKY) or any("|" in inside for inside in LINK.findall(line))


def _names_the_world(events: Sequence[Event], state: State) -> bool:
    """Whether these are nothing but the GM's housekeeping of extras, places and factions."""
    return bool(events) and all(
        isinstance(event, Merged | Sorted) or (isinstance(event, Renamed) and state.figure(event.who).kind in WORLD)
        for event in events
    )
