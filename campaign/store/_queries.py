"""The queries that readers ask of the entries that stand."""

from collections.abc import Iterable, Sequence

from campaign.store import log
from campaign.store.entries import END, Entries, Standing
from campaign.store.log import Facts
from rules.model.events import Event


def in_session(entries: Entries, number: int) -> list[Standing]:
    return entries.select("session = ? ORDER BY place", number)


def in_chapter(entries: Entries, number: int) -> list[Standing]:
    return entries.select("chapter = ? ORDER BY place", number)


def last_session_of(entries: Entries, chapter: int) -> int:
    return sum(each.facts.session for each in entries.select("chapter = ? ORDER BY place DESC LIMIT 1", chapter))


def at_places(entries: Entries, places: Sequence[int]) -> list[Standing]:
    """The latest first."""
    return entries.select(f"place IN ({','.join('?' * len(places))}) ORDER BY place DESC", *places)


def latest_places(entries: Entries, count: int) -> list[int]:
    """Oldest first."""
    query = "SELECT place FROM timeline ORDER BY place DESC LIMIT ?"
    return [place for (place,) in entries.db.execute(query, (count,)).fetchall()][::-1]


def tagged_places(entries: Entries, tags: Iterable[str], low: int, high: int, limit: int) -> list[int]:
    """The latest places from `low` up to, but not including, `high` that bear any of the tags."""
    query = "SELECT place FROM tag WHERE name = ? AND place >= ? AND place < ? ORDER BY place DESC LIMIT ?"
    found = {place for tag in tags for (place,) in entries.db.execute(query, (tag, low, high, limit)).fetchall()}
    return sorted(found, reverse=True)[:limit]


def tagged_by_session(entries: Entries, tags: Iterable[str]) -> dict[int, list[int]]:
    """For each session, the places in it that bear any of the tags."""
    query = "SELECT session, place FROM tag JOIN timeline USING (place) WHERE name = ?"
    found: dict[int, list[int]] = {}
    for tag in tags:
        for session, place in entries.db.execute(query, (tag,)).fetchall():
            found.setdefault(session, []).append(place)
    return found


def start_of_chapter(entries: Entries, chapter: int) -> int:
    return _place(entries, "SELECT place FROM timeline WHERE chapter >= ? ORDER BY chapter, place LIMIT 1", chapter)


def start_of_session(entries: Entries, session: int) -> int:
    return _place(entries, "SELECT place FROM timeline WHERE session >= ? ORDER BY session, place LIMIT 1", session)


def amended_numbers(entries: Entries) -> list[int]:
    query = "SELECT DISTINCT target FROM timeline WHERE target > 0 ORDER BY target"
    return [number for (number,) in entries.db.execute(query).fetchall()]


def secret_or_amended(entries: Entries) -> list[Standing]:
    """It reads every row of the log."""
    return entries.select("amended IS NOT NULL OR instr(facts, ?) ORDER BY place", '"secret":true')


def latest_digest(entries: Entries) -> str:
    return "".join(row.digest for row in log.last(entries.db, 1))


def withdrawn(entries: Entries, low: int, high: int) -> list[tuple[int, Facts[Event]]]:
    """The lines typed between two places that were undone, removed or replaced since, each with its row's number."""
    query = (
        "SELECT seq, facts FROM entry WHERE seq >= ? AND seq < ? AND kind = 'line' "
        "AND NOT EXISTS (SELECT 1 FROM timeline WHERE place = entry.seq * ? AND "
        "(timeline.seq = entry.seq OR (SELECT typed FROM entry AS new WHERE new.seq = timeline.seq) = entry.typed))"
    )
    rows = entries.db.execute(query, (low // log.SPACING, high // log.SPACING, log.SPACING)).fetchall()
    return [(seq, entries.decode(raw)) for seq, raw in rows]


def _place(entries: Entries, query: str, value: int) -> int:
    """END where there is none."""
    return int(next(iter(entries.db.execute(query, (value,)).fetchall()), (END,))[0])
