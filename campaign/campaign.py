"""An open campaign: lines go in, and each is on the disk before its result comes back."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from campaign.disk import files
from campaign.errors import Trouble, Unreadable, damaged, decoding, explained, read_only
from campaign.safety import backups, sync_conflict
from campaign.store import database, log, migrations, search_index, snapshots
from campaign.store.entries import Entries
from campaign.write import corrections
from campaign.write.recorder import KEPT, BackupFirst, Ledger, Receipt, local_time
from rules import games
from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import key
from rules.common.amendments import Amended
from rules.common.sessions import SessionEnded, SessionOpened
from rules.engine.decide import Outcome
from rules.engine.turn import Order
from rules.parse.tokens import split

__all__ = ["Campaign", "LineRefused", "Receipt", "founds", "local_time"]


class LineRefused(Refusal):
    """One line of several was refused, so none was recorded."""

    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.message, cause.rule, overrulable=cause.overrulable, mended=cause.mended)
        self.index = index


class _Rehearsed(Exception):
    pass


class Campaign(Ledger):
    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        super().__init__(db, database.game_of(db, path))
        self.path = path
        self.notices: list[str] = []  # things the GM should hear that refused no line
        self.background: Callable[[Callable[[], None]], object] = lambda job: job()
        self.pause: database.Pause | None = None  # between the steps of such a job
        self.backs_up = True
        self._stamp: tuple[int, ...] | None = None  # None where nothing else can touch the file
        self._rescued: Path | None = None
        self._wrote = False

    @classmethod
    def open(cls, path: Path) -> Self:
        stamp = sync_conflict.stamp(path)
        db = database.open_checked(path)
        with database.closed_on_error(db), decoding(path):
            migrations.migrate(db, path)
            campaign = cls._loaded(path, db)
        campaign._reword()
        campaign._stamp = stamp
        return campaign

    @classmethod
    def peek(cls, path: Path) -> Self:
        """Opens a campaign only to read it. An older file is brought up to date in a scratch copy."""
        return cls._peeked(path, whole=True)

    @classmethod
    def public_of(cls, path: Path) -> dict[str, Any]:
        """The state as `--json` prints it, from no more of the file than that takes."""
        with cls._peeked(path, whole=False) as campaign:
            return campaign.public()

    @classmethod
    def _peeked(cls, path: Path, *, whole: bool) -> Self:
        db = database.open_checked(path)
        with database.closed_on_error(db), decoding(path):
            if migrations.due(db):
                with closing(db):
                    db = database.scratch_copy(db)
                migrations.migrate(db, path, backup=False)
            db.execute("PRAGMA query_only = ON")
            db.execute("PRAGMA cache_size = -128")  # in KB; a look reads few pages twice
            return cls._loaded(path, db, snapshots.EVERY, whole=whole)  # it will never have a line to rescue

    @classmethod
    def create(cls, path: Path, lines: Iterable[str], *, backup: bool = True) -> list[Receipt]:
        """A new campaign from lines that start with a `game` line. The file appears whole or not at all."""
        if not (game := founds(next(iter(lines), ""))):
            ways = " or ".join(f"`game {each}: NAME`" for each in games.GAMES)
            raise LineRefused(0, Refusal(f"A new campaign starts with {ways}."))
        with cls.building(path, game) as campaign:
            receipts = campaign._write_all(lines, backed_up=True)
        if backup and (reason := _occasion(receipts)):
            backups.take_quietly(path, reason)
        return receipts

    @classmethod
    @contextmanager
    def building(cls, path: Path, game: str) -> Iterator[Self]:
        """An empty campaign, which gets its name only if the block ends well."""
        from campaign.store import schema

        with (
            files.staged(path) as temporary,
            closing(database.connect(temporary, new=True)) as db,
            database.transaction(db),
        ):
            schema.create(db, game)
            campaign = cls(temporary, db)
            campaign.backs_up = False
            campaign.load()
            yield campaign
            search_index.merge(db)

    def close(self) -> None:
        if self._wrote and self.path.exists():  # the last chance to notice that the file was replaced
            with suppress(Trouble):
                self.refresh()
        self._wrote = False
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def record(self, typed: str) -> Receipt:
        return self.record_all([typed])[0]

    def record_all(self, lines: Iterable[str], *, rehearse: bool = False) -> list[Receipt]:
        """All of the lines or none, which may be read twice. A rehearsal says what they would do."""
        try:
            receipts = self._commit(lines, rehearse, backed_up=rehearse or not self.backs_up)
        except BackupFirst:
            self._back_up("before correction")
            receipts = self._commit(lines, rehearse, backed_up=True)
        if self.backs_up and not rehearse and (reason := _occasion(receipts)):
            self.background(lambda: self._back_up(reason, self.pause))
        return receipts

    @property
    def entries(self) -> Entries:
        return self.timeline

    def check_line(self, outcome: Outcome) -> None:
        """Raises the refusals that depend on the log, which the rules don't see."""
        if outcome.order and outcome.order.target:
            corrections.check_target(self.entries, outcome.order)
        for event in outcome.events:
            if isinstance(event, Amended):
                corrections.check_amendment(self.entries, event)

    def plan_correction(self, order: Order) -> corrections.Plan:
        """What a correction would change. Nothing is written."""
        return corrections.plan(self.entries, self.state, order, self.context())

    def refresh(self) -> bool:
        """Catches up with other windows, and saves this version if something else has taken the file's place."""
        if self._stamp is None:
            return False
        with suppress(Unreadable), decoding(self.path):
            if sync_conflict.stamp(self.path) == self._stamp and self._is_current():
                return False
        try:
            fresh = self.open(self.path)
        except Unreadable as error:
            raise Trouble(f"{error.message} What this window holds is saved as {self._rescue()}.") from error
        with database.closed_on_error(fresh.db), decoding(self.path):
            if log.get(fresh.db, self.head) != self._tail[-1]:
                self.notices.append(
                    f"Something else has replaced {self.path.name}, and this window now shows that version. "
                    f"The one you were playing is saved as {self._rescue()}."
                )
        self._adopt(fresh)
        return True

    @classmethod
    def _loaded(cls, path: Path, db: sqlite3.Connection, kept: int = KEPT, *, whole: bool = True) -> Self:
        campaign = cls(path, db)
        if not whole:
            campaign.timeline.snapshots = snapshots.Snapshots(campaign.timeline, campaign.game.public_state)
        campaign.load(kept)
        if not campaign.state.name or not campaign.head:
            raise damaged(path)
        return campaign

    def _reword(self) -> None:
        """An index in older words still serves, so a file that can't be written now is left as it is."""
        with suppress(Trouble), decoding(self.path):
            if not search_index.is_current(self.db) and self._is_writable():
                with database.transaction(self.db):
                    self.timeline.reword()

    def _is_writable(self) -> bool:
        return bool(self.path.stat().st_mode & 0o222)

    def _adopt(self, fresh: Self) -> None:
        self.db.close()
        if fresh.game is not self.game:
            self.game, self.timeline = fresh.game, fresh.timeline
        self.db = self.timeline.db = fresh.db  # readers that are already made go on working
        self.state, self._tail, self._stamp, self._rescued = fresh.state, fresh._tail, fresh._stamp, None
        self._previous, self._unsnapped = fresh._previous, fresh._unsnapped

    def _is_current(self) -> bool:
        found = self.db.execute("SELECT digest FROM entry ORDER BY seq DESC LIMIT 1").fetchall()
        return found == [(self.digest,)] * bool(self.head)

    def _commit(self, lines: Iterable[str], rehearse: bool, *, backed_up: bool) -> list[Receipt]:
        self.refresh()
        receipts: list[Receipt] = []
        with explained(self.path), suppress(_Rehearsed):
            if not self._is_writable():
                raise read_only(self.path)
            with self._tentative(), database.transaction(self.db):
                if not self._is_current():  # another writer came between the refresh and the lock
                    self._catch_up()
                head, receipts = self.head, self._write_all(lines, backed_up)
                if rehearse:
                    raise _Rehearsed
                if self.head - head >= search_index.BULK:
                    search_index.merge(self.db)
            self._wrote = True
        if self._stamp and (stamp := sync_conflict.stamp(self.path))[:1] == self._stamp[:1]:  # the same file
            self._stamp = stamp
        return receipts

    def _catch_up(self) -> None:
        with decoding(self.path):
            if log.get(self.db, self.head) != self._tail[-1]:
                raise Trouble(f"{self.path.name} was replaced just now. Nothing was recorded; try again.")
            self.load()

    def _write_all(self, lines: Iterable[str], backed_up: bool) -> list[Receipt]:
        receipts = []
        for index, typed in enumerate(lines):
            try:
                receipts.append(self.write(typed, backed_up=backed_up))
            except Refusal as refusal:
                raise LineRefused(index, refusal) from refusal
        return receipts

    def _rescue(self) -> Path:
        self._rescued = self._rescued or sync_conflict.save(self, list(self._tail))
        return self._rescued

    def _back_up(self, reason: str, pause: database.Pause | None = None) -> None:
        if problem := backups.take_quietly(self.path, reason, pause):
            self.notices.append(problem)


def founds(line: str) -> str:
    """The game that a `game` line names, or nothing."""
    words = [key(word.raw) for word in split(line[: limits.LINE]).words[:2]]
    return words[1] if len(words) == 2 and words[0] == "game" and words[1] in games.GAMES else ""


def _occasion(receipts: Iterable[Receipt]) -> str:
    """Why these lines call for a backup, if they do."""
    events = (event for receipt in receipts if receipt.kind == log.LINE for event in receipt.facts.events)
    reasons = {SessionOpened: "session start", SessionEnded: "session end"}
    return ["", *(reasons[type(event)] for event in events if type(event) in reasons)][-1]
