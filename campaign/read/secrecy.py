"""Players can see the laptop, so the GM's own screens fold whatever might give a secret away."""

from collections.abc import Sequence

from msgspec import structs

from campaign.read.reader import Reader
from rules.common.amendments import Amended
from rules.common.notes import Prepared
from rules.common.world import Merged, Renamed, Sorted
from rules.model.events import Event
from rules.model.moments import Moment
from rules.model.sentences import Told
from rules.model.state import WORLD, State

SECRET = "A secret, folded."
PREP = "Prep, folded."
HOUSEKEEPING = "A change to the world, folded."
# Their words may name something known only to the GM, or rewrite a secret.
_RISKY = ("edit ", "replace ", "insert ", "rename ", "merge ", *(f"{kind} " for kind in WORLD))


def is_risky(line: str) -> bool:
    return line.lstrip("!").startswith(_RISKY)


def names_the_world(events: Sequence[Event], state: State) -> bool:
    """Whether these are nothing but the GM's housekeeping of extras, places and factions."""
    return bool(events) and all(
        isinstance(event, Merged | Sorted) or (isinstance(event, Renamed) and state.figure(event.who).kind in WORLD)
        for event in events
    )


def is_folded(moment: Moment, state: State) -> bool:
    return moment.secret or names_the_world(moment.events, state)


def told(reader: Reader, moment: Moment, *, secrets: bool) -> Told:
    """An entry from the GM's reader, folded unless the secrets are showing."""
    if secrets:
        return reader.told(moment)
    if names_the_world(moment.events, reader.state):
        return Told(HOUSEKEEPING, "", "")
    if moment.secret and all(event.wordy for event in moment.events):
        return Told(PREP if moment.first(Prepared) else SECRET, "", "")
    if moment.secret:
        moment = structs.replace(moment, events=tuple(e for e in moment.events if not (e.wordy or e.private)))
    return reader.told(structs.replace(moment, text="") if moment.secret or moment.line.startswith("edit ") else moment)


class Results:
    """The latest entries in words. From one line to the next, all but one are the same."""

    def __init__(self) -> None:
        self._told: dict[Moment, Told] = {}
        self._given: tuple[object, ...] = ()

    def told(self, reader: Reader, moments: Sequence[Moment], *, secrets: bool) -> list[tuple[Moment, Told]]:
        # A sentence can change with a name, or with a text that an amendment rewrites or hides.
        given = reader.state.figures, secrets, [moment for moment in moments if moment.first(Amended)]
        known, self._given = self._told if given == self._given else {}, given
        self._told = {moment: known.get(moment) or told(reader, moment, secrets=secrets) for moment in moments}
        return list(self._told.items())
