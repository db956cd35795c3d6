"""The entries that stand after every undo and correction, with their tags and search text.

All of it is derived from the log, and `rebuild` makes it again.
"""

import sqlite3
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from campaign.store import _pictures, _stored, log, search_index, snapshots
from campaign.store.log import Facts, Row
from rules.common.amendments import Amended
from rules.engine.game import Game
from rules.model.events import NOTABLE, Event
from rules.model.state import Id

END = snapshots.END
_SELECT = "SELECT place, seq, facts, amended, at FROM timeline JOIN entry USING (seq)"


class Wording(msgspec.Struct, frozen=True, omit_defaults=True):
    """How an entry reads after its amendments."""

    text: str = ""
    links: tuple[Id, ...] = ()
    secret: bool = False
    edited: bool = False
    struck: bool = False
    pinned: bool = False
    omitted: bool = False


class Standing(NamedTuple):
    place: int
    seq: int
    facts: Facts[Event]
    wording: Wording
    at: str = ""


_AMENDS: dict[str, dict[str, bool]] = {
    "hide": {"secret": True},
    "reveal": {"secret": False},
    "strike": {"struck": True},
    "unstrike": {"struck": False},
    "pin": {"pinned": True, "omitted": False},
    "omit": {"pinned": False, "omitted": True},
    "unpin": {"pinned": False, "omitted": False},
}


def amendment(facts: Facts[Event]) -> Amended | None:
    first = facts.events[0] if facts.events else None
    return first if isinstance(first, Amended) else None


class Entries:
    def __init__(self, db: sqlite3.Connection, game: Game[Any]) -> None:
        self.db, self.game = db, game
        self.decode = _stored.guarded(log.facts_decoder(game).decode)
        self.snapshots = snapshots.Snapshots(self)
        self._pictures = _pictures.Pictures(lambda: self.db)

    def select(self, where: str, *values: object) -> list[Standing]:
        """For the store's own queries. Other folders call those by name."""
        return [
            Standing(place, seq, facts := self.decode(raw), _wording(facts, amended), at)
            for place, seq, raw, amended, at in self.db.execute(f"{_SELECT} WHERE {where}", values).fetchall()
        ]

    def numbered(self, number: int) -> Standing | None:
        return next(iter(self.select("number = ?", number)), None)

    def latest(self, count: int, before: int = END) -> list[Standing]:
        return self.select("place < ? ORDER BY place DESC LIMIT ?", before, count)[::-1]

    def following(self, place: int, count: int) -> list[Standing]:
        return self.select("place > ? ORDER BY place LIMIT ?", place, count)

    def amendments_to(self, number: int) -> list[Standing]:
        return self.select("target > 0 AND target = ? ORDER BY place", number)

    def last_subject(self) -> int:
        """The entry that a bare `hide` or `edit` means: the last one, or the one that it amends."""
        query = "SELECT CASE WHEN target THEN target ELSE number END FROM timeline ORDER BY place DESC LIMIT 1"
        return next((number for (number,) in self.db.execute(query).fetchall()), 0)

    def walk(self, after: int = 0) -> Iterator[Standing]:
        while batch := self.following(after, 200):
            yield from batch
            after = batch[-1].place

    def row(self, seq: int) -> Row:
        row = log.get(self.db, seq)
        if row is None or not log.intact(row):
            raise sqlite3.DatabaseError(f"row {seq} is missing or damaged")
        return row

    def state_at(self, place: int = END) -> Any:
        """The state just after the entry at this place."""
        return self.snapshots.at(place)

    def add(self, place: int, seq: int, facts: Facts[Event]) -> None:
        amends = amendment(facts)
        self.db.execute(
            "INSERT INTO timeline VALUES (?, ?, ?, ?, ?, ?, NULL)",
            (place, facts.number, seq, facts.session, facts.chapter, amends.target if amends else 0),
        )
        if amends:
            self._amend(amends.target)
        else:
            self._index(Standing(place, seq, facts, _wording(facts, None)))

    def remove(self, standing: Standing) -> None:
        self.db.execute("DELETE FROM timeline WHERE place = ?", (standing.place,))
        self.snapshots.drop_from(standing.place)
        if amends := amendment(standing.facts):
            self._amend(amends.target)
        else:
            self._unindex(standing)

    def enter(self, seq: int, facts: Facts[Event]) -> None:
        """Makes a typed line stand, along with whatever it corrects."""
        self._swap([(place, old, new) for place, old, new in facts.swaps])
        self.add(seq * log.SPACING, seq, facts)

    def withdraw(self, standing: Standing) -> None:
        self.remove(standing)
        self._swap([(place, new, old) for place, old, new in standing.facts.swaps])

    def rebuild(self) -> Any:
        """Derives everything again from the log, inside the caller's transaction, and gives the state now."""
        self.reindex()
        search_index.merge(self.db)
        return self.snapshots.fill()

    def reword(self) -> None:
        """Makes the search index again, if it is in an older wording."""
        if not search_index.is_current(self.db):
            self.db.execute("DELETE FROM search")
            for standing in self.walk():
                if not amendment(standing.facts):
                    self._index_text(standing)
            search_index.prepare(self.db)
            search_index.merge(self.db)

    def reindex(self, *, searchable: bool = True) -> None:
        from campaign.store import schema

        schema.empty_caches(self.db, searchable=searchable)
        for row in log.rows(self.db):
            self._apply(row)

    def _apply(self, row: Row) -> None:
        facts = self.decode(row.facts)
        if row.kind == log.LINE:
            self.enter(row.seq, facts)
        elif row.kind == log.UNDO:
            self.withdraw(self._at(facts.target * log.SPACING))
        elif row.kind == log.REDO:
            self.enter(facts.target, self.decode(self.row(facts.target).facts))

    def _at(self, place: int) -> Standing:
        if not (found := self.select("place = ?", place)):
            raise sqlite3.DatabaseError("an entry that the log names is missing")
        return found[0]

    def _swap(self, swaps: list[tuple[int, int, int]]) -> None:
        for place, old, new in swaps:
            if old:
                self.remove(self._at(place))
            if new:
                facts = self.decode(self.row(new).facts)
                self.snapshots.drop_from(place)
                self.add(place, new, facts)
                self._amend(facts.number)

    def _amend(self, number: int) -> None:
        """Works out afresh how an entry reads, from the amendments to it that stand."""
        standing = self.numbered(number)
        if standing is None or amendment(standing.facts):
            return
        wording = plain = _wording(standing.facts, None)
        for each in self.amendments_to(number):
            how = amends.how if (amends := amendment(each.facts)) else ""
            edit = {"text": each.facts.text, "links": each.facts.links, "edited": True, "struck": False}
            wording = structs.replace(wording, **_AMENDS.get(how, edit))
        if wording != standing.wording:
            self._unindex(standing)
            stored = None if wording == plain else msgspec.json.encode(wording).decode()
            self.db.execute("UPDATE timeline SET amended = ? WHERE place = ?", (stored, standing.place))
            self._index(standing._replace(wording=wording))

    def _index(self, standing: Standing) -> None:
        self.db.executemany("INSERT INTO tag VALUES (?, ?)", _tags(standing))
        self._index_text(standing)

    def _index_text(self, standing: Standing) -> None:
        facts, wording = standing.facts, standing.wording
        text, links = ("", ()) if wording.struck else (wording.text, wording.links)
        self.db.execute(
            "INSERT INTO search (rowid, text) VALUES (?, ?)",
            (facts.number, search_index.indexed(facts.events, text, links)),
        )

    def _unindex(self, standing: Standing) -> None:
        self.db.executemany("DELETE FROM tag WHERE name = ? AND place = ?", _tags(standing))
        self.db.execute("DELETE FROM search WHERE rowid = ?", (standing.facts.number,))


def _wording(facts: Facts[Event], amended: str | None) -> Wording:
    return _stored.decode_json(amended, type=Wording) if amended else Wording(facts.text, facts.links, facts.secret)


def _tags(standing: Standing) -> list[tuple[str, int]]:
    names = {name for event in standing.facts.events for name in event.tags()}
    if not standing.wording.struck:
        names.update(f"link:{who}" for who in standing.wording.links)
    if any(event.weight >= NOTABLE for event in standing.facts.events):
        names.add("notable")
    if standing.facts.overruled:
        names.add("overruled")
    return [(name, standing.place) for name in names]
