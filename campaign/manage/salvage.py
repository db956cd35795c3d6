"""Saving every entry that can still be read from a damaged file into a new campaign."""

from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

import msgspec

from campaign.campaign import Campaign, founds
from campaign.disk.paths import SUFFIX
from campaign.errors import Newer, Trouble, Unreadable, explained
from campaign.manage import salvage_bytes
from campaign.safety import backups
from campaign.store import _pictures, _sqlite, database, log
from campaign.store.log import Facts, Row
from rules import games
from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.common._importing import NotesImported
from rules.common.amendments import Amended, Corrected
from rules.model.events import Event

UNAPPLIED = "Salvaged, but it no longer applies"


class Salvaged(NamedTuple):
    path: Path
    saved: int
    lost: int  # at least: a cut-off file doesn't say just where it ended


def salvage(path: Path, to: Path | None = None) -> Salvaged:
    """The damaged file is left as it is."""
    with explained(path):
        if not path.is_file():
            raise Trouble(f"There is no campaign at {path}. `tablebook restore` offers its backups.")
        rows, end = _read(path)
        if not end or len(rows) < end:
            data = path.read_bytes()
            rows = {row.seq: row for row in salvage_bytes.find_rows(data)} | rows
            _fill_from_backups(path, rows, end)
            end = end or salvage_bytes.least_rows(data)
    if not rows:
        raise Trouble(f"No entry can be read from {path.name}, and it has no backup. Look for another copy of it.")
    to = to or _free_place(path)
    with Campaign.building(to, _game(rows)) as campaign, explained(path):
        previous = None
        while (row := rows.get(previous.seq + 1 if previous else 1)) and log.follows(previous, row):
            log.append(campaign.entries.db, previous := row)
        lost = campaign.entries._pictures.gather(_pictures.named_in(rows.values()), _picture_sources(path))
        campaign.entries.rebuild()
        campaign.recorder.load()
        _Replay(campaign, rows).run(path.stem)
        if lost:
            campaign.recorder.write(
                f"secret: The file that this campaign was salvaged from had lost {counted(lost, 'picture')}."
            )
        campaign.recorder.snapshot_if_due()
    return Salvaged(to, len(rows), max(end, *rows) - len(rows))


def _read(path: Path) -> tuple[dict[int, Row], int]:
    """The whole rows that SQLite gives, and the number of the last row if it can tell."""
    from campaign.store import _whole_file

    rows: dict[int, Row] = {}
    end = 0
    try:
        with closing(database.open_checked(path)) as db:
            end = _whole_file.length_of_log(db)
            rows.update((row.seq, row) for row in log.rows(db) if log.intact(row))
    except Newer:
        raise
    except (Unreadable, *_sqlite.DAMAGE):
        pass
    return rows, end


def _picture_sources(path: Path) -> Iterator[_pictures.Source]:
    """A picture is known by its content, so any backup will do."""
    for file in (path, *(backup.path for backup in backups.listed(path))):
        with suppress(Trouble), closing(database.open_checked(file)) as db:
            yield _pictures.source_of(db)
        with suppress(OSError):
            yield salvage_bytes._find_pictures(file.read_bytes()).get


def _fill_from_backups(path: Path, rows: dict[int, Row], end: int) -> None:
    """A backup may be of another line of play, so it is trusted only as far as it agrees with what is known."""
    for at, backup in enumerate(backups.listed(path)):
        if at and len(rows) == max(end, *rows, 0) > 0:
            return
        with suppress(Trouble):
            theirs, _ = _read(backup.path)
            shared = theirs.keys() & rows.keys()
            agreed = {seq for seq in shared if theirs[seq] == rows[seq]}
            until = max(agreed, default=0) if agreed != shared else end or max(theirs, default=0)
            rows.update({seq: row for seq, row in theirs.items() if seq <= until and seq not in rows})


def _free_place(path: Path) -> Path:
    places = (path.with_name(f"{path.stem} (salvaged{f' {n}' if n > 1 else ''}){SUFFIX}") for n in count(1))
    return next(place for place in places if not place.exists())


def _game(rows: dict[int, Row]) -> str:
    """Without its first line, the game is the one whose events these are."""

    def understood(key: str) -> int:
        decode, total = log.facts_decoder(games.load(key)).decode, 0
        for row in rows.values():
            with suppress(msgspec.ValidationError):
                total += bool(decode(row.facts))
        return total

    return (1 in rows and founds(rows[1].typed)) or max(games.GAMES, key=understood)


class _Replay:
    """Plays again the lines that come after a gap, since their patches no longer fit."""

    def __init__(self, campaign: Campaign, rows: dict[int, Row]) -> None:
        self.campaign, self.rows, self.whole = campaign, rows, campaign.head
        self.numbers: dict[int, int] = {}  # each later entry's new number

    def run(self, name: str) -> None:
        campaign, after = self.campaign, self.whole
        for row in (self.rows[seq] for seq in sorted(self.rows) if seq > self.whole):
            campaign.clock = lambda at=row.at: datetime.fromisoformat(at)  # type: ignore[misc]
            if not campaign.head:
                campaign.recorder.write(f"game {campaign.game.key}: {name[: limits.NAME]}")
            facts = campaign.entries.decode(row.facts)
            if row.kind == log.UNDO:
                self._undo(self._number(facts.target))
            if row.seq > after + 1:
                lost = f"Entries {after + 1} to {row.seq - 1} were" if row.seq > after + 2 else f"Entry {after + 1} was"
                campaign.recorder.write(f"secret: {lost} lost from the file that this campaign was salvaged from.")
            if row.kind == log.LINE:
                self._play(facts)
            elif row.kind == log.REDO and (redone := self.rows.get(facts.target)):
                self._play(campaign.entries.decode(redone.facts))
            after = row.seq

    def _number(self, old: int) -> int:
        return self.numbers.get(old, old if old <= self.whole else 0)

    def _undo(self, number: int) -> None:
        while number and self.campaign.entries.numbered(number):  # whatever followed it had been undone too
            self.campaign.recorder.write("undo")

    def _play(self, facts: Facts[Event]) -> None:
        if any(isinstance(event, NotesImported) for event in facts.events):  # its lines are in the rows that it names
            for row in (self.rows[seq] for _, _, seq in facts.swaps if seq in self.rows):
                self._play(self.campaign.entries.decode(row.facts))
            return
        line = facts.line
        if isinstance(about := next(iter(facts.events), None), Amended | Corrected):
            line = line.replace(str(about.target), str(self._number(about.target)), 1)
        for each in (line, f"!{line}"):
            with suppress(Refusal):
                self.numbers[facts.number] = self.campaign.recorder.write(each).facts.number
                return
        self.numbers[facts.number], size = self.campaign.head + 1, limits.LINE // 2
        for start in range(0, len(facts.line), size):
            self.campaign.recorder.write(f"secret: {UNAPPLIED}: {facts.line[start : start + size]}")
