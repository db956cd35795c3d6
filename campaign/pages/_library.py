"""What the library tells of campaigns that are not open. It reads only the players' view, and changes no file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from campaign.campaign import Campaign
from campaign.errors import explained
from campaign.pages import _hits, dossiers, overview, recap
from campaign.prose.chronicle import chronicle_of
from campaign.read.reader import Reader
from rules.base.spans import one_line
from rules.base.text import capital, key
from rules.model import _session_keys
from rules.model.state import Seat

NAMES, ENTRIES = 3, 5  # the most that a search lists from one campaign


class Glance(NamedTuple):
    seats: list[tuple[str, str]]  # each person, and their character if they have one
    session: str  # the title of the session that `evening` tells
    evening: list[str]  # in sentences, the weightiest first
    next: str
    threads: list[str]


class Hit(NamedTuple):
    """A name or an entry. With neither, it stands for the rest of a campaign's hits."""

    path: Path
    text: str = ""
    note: str = ""  # how a figure stands, or an entry's session
    who: int = 0
    entry: int = 0


def glance(path: Path) -> Glance:
    """Raises `Trouble` if the file can't be read."""
    with _players_view(path) as reader:
        state = reader.state
        seats = [(reader.name(s.person), _part(reader, s)) for s in state.seats]
        # A session that has only just opened has nothing to tell yet.
        numbers = state._all_sessions[-2:]
        told = ((number, recap.opening(reader, number)) for number in reversed(numbers))
        number, evening = next((each for each in told if each[1]), (numbers[-1] if numbers else 0, []))
        title = one_line(overview.session_title(reader, number)) if numbers else ""
        threads = chronicle_of(reader.game).threads(state, reader)
        return Glance(seats, title, list(map(one_line, evening)), _next(reader), list(map(one_line, threads)))


def hits(path: Path, words: str) -> list[Hit]:
    """Names first, then the latest entries. Raises `Trouble` if the file can't be read."""
    with _players_view(path) as reader:
        names, entries = best_names(reader, words), reader.search(words, ENTRIES + 1)
        found = [
            Hit(path, _hits.name(reader, who, words), dossiers.status(reader, who), who=who) for who in names[:NAMES]
        ]
        for moment in entries[:ENTRIES]:
            where = _session_keys.short(moment.session)
            found.append(Hit(path, _hits.entry(reader, moment, words), where, entry=moment.number))
        return [*found, Hit(path)] if len(names) > NAMES or len(entries) > ENTRIES else found


def best_names(reader: Reader, words: str) -> list[int]:
    """Whose names hold the words: an exact match, then those at the table, then the newest."""
    state = reader.state
    return sorted(
        reader.names_matching(words),
        key=lambda who: (key(state.called(who)) != key(words), not state.seat_of(who), -who),
    )


@contextmanager
def _players_view(path: Path) -> Iterator[Reader]:
    with explained(path), Campaign.peek(path) as campaign:
        yield campaign.reader()


def _part(reader: Reader, seat: Seat) -> str:
    """The seat's character, or the side that it plays, or what it lacks."""
    if seat.character:
        return reader.name(seat.character)
    side = reader.game._side_of(reader.state, seat)
    return f"the {capital(side.of)}" if side else f"no {reader.game.character}"


def _next(reader: Reader) -> str:
    state = reader.state
    step = one_line(reader.game.guide.prompt(state, reader).label)
    if state.over or not state.sessions:
        return step
    return f"Session {overview.next_session(state)}{' is still open' if state.in_session else ''}. {step}"
