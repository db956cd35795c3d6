"""The shared moves and events, gathered for the games to add to their own."""

from rules.common import _importing, _pictures, _rewriting, amendments, counts, notes, people, sessions, world
from rules.common._house_rules import lines as house_rules
from rules.common._ties import events as tie_events
from rules.common._ties import lines as tie_lines
from rules.common._trackers import changing, declaring, moving
from rules.engine.game import events_in
from rules.model import _house_rules, _trackers, events

MOVES = [
    *sessions.move,
    *notes.move,
    *_pictures.move,
    *_importing.move,
    *people.move,
    *counts.move,
    *declaring.move,
    *moving.move,
    *changing.move,
    *world.move,
    *tie_lines.move,
    *house_rules.move,
    *amendments.move,
]
EVENTS = events_in(
    events,
    _house_rules,
    sessions,
    notes,
    _pictures,
    people,
    counts,
    world,
    amendments,
    _rewriting,
    tie_events,
    _trackers,
    _importing,
)
