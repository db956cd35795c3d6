"""What a campaign holds already: its names, its sessions, and the notes that were imported before."""

from dataclasses import dataclass, field
from typing import Any

from campaign.campaign import Campaign
from campaign.store._queries import at_places, tagged_places
from campaign.store.entries import END, Standing
from rules.common._importing import TAG, ImportedPage, Listed, SessionImported, Sourced
from rules.common._pictures import Attached
from rules.model.state import Id, State


@dataclass
class Imported:
    """One note, as it was last imported."""

    source: str
    stamp: str
    session: int  # the one that it is filed under
    who: Id = 0
    entries: list[int] = field(default_factory=list)  # those with a text or a picture that stands
    names_its_session: bool = False
    has_public: bool = False
    was_hidden: bool = False  # since, by the GM

    @property
    def is_secret(self) -> bool:
        return self.was_hidden or not self.has_public


@dataclass
class Earlier:
    state: Any = field(default_factory=State)
    notes: dict[str, Imported] = field(default_factory=dict)  # by the digest of their paths


def of(campaign: Campaign) -> Earlier:
    found = Earlier(campaign.state)
    places = tagged_places(campaign.entries, [TAG], 0, END, END)[::-1]
    for at in range(0, len(places), 500):
        for standing in reversed(at_places(campaign.entries, places[at : at + 500])):
            _add(found.notes, standing)
    return found


def _add(notes: dict[str, Imported], standing: Standing) -> None:
    facts, wording = standing.facts, standing.wording
    mark = next(event for event in facts.events if isinstance(event, Sourced))
    if mark.first or mark.source not in notes:
        notes[mark.source] = Imported(mark.source, mark.stamp, facts.session)
    note = notes[mark.source]
    note.who = next((each.who for each in facts.events if isinstance(each, ImportedPage | Listed | Attached)), note.who)
    if any(isinstance(event, SessionImported) for event in facts.events):
        note.names_its_session = True
        return
    note.has_public |= not wording.secret
    note.was_hidden |= wording.secret and not facts.secret
    if not wording.struck and (facts.text or any(isinstance(event, Attached) for event in facts.events)):
        note.entries.append(facts.number)
