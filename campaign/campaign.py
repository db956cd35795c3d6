"""An open campaign: lines go in, and each is on the disk before its result comes back."""

import sqlite3
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, Self

import msgspec

from campaign import backups, corrections, database, files, log, migrations, rescue
from campaign.errors import Trouble, Unreadable, damaged, explained, read_only
from campaign.log import Facts, Row
from campaign.reading import Reader
from campaign.timeline import SNAPSHOT_EVERY, Timeline, Wording, amendment
from rules import games
from rules.common.sessions import SessionEnded, SessionOpened
from rules.decide import Outcome, decide
from rules.events import Event
from rules.game import Game
from rules.line import split
from rules.patch import Patch, diff, evolve, revert
from rules.refusal import Refusal
from rules.telling import Told, tell
from rules.text import clean, key
from rules.turn import Context

# What a damaged row raises as it is decoded or applied.
GARBLED = (msgspec.MsgspecError, zlib.error, LookupError, TypeError, AttributeError, ValueError)


def local_time() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


class Receipt(NamedTuple):
    """What one line did. For an undo or a redo, `facts` are those of the line that it acted on."""

    kind: str
    facts: Facts[Event]
    told: Told
    secret: bool
    shelved: bool = False

    def __str__(self) -> str:
        lead = {log.UNDO: "Undone: ", log.REDO: "Redone: "}.get(self.kind, "")
        return lead + "Secret: " * self.secret + "Overruled: " * self.facts.overruled + str(self.told)


class LineRefused(Refusal):
    """One line of several was refused, so none was recorded."""

    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.message, cause.rule, overrulable=cause.overrulable, mended=cause.mended)
        self.index = index


class _BackupFirst(Exception):
    pass


class Campaign:
    game: Game[Any]
    state: Any
    clock: Callable[[], datetime] = staticmethod(local_time)

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        self.path, self.db = path, db
        self.notices: list[str] = []  # things the GM should hear that refused no line
        self.background: Callable[[Callable[[], None]], object] = lambda job: job()
        self.backs_up = True
        self._tail: deque[Row] = deque(maxlen=rescue.KEPT)
        self._previous = self._unsnapped = 0
        self._stamp = rescue.stamp(path)
        self._rescued: Path | None = None
        self._bind(db)

    @classmethod
    def open(cls, path: Path) -> Self:
        db = database.open_checked(path)
        try:
            with cls._reading(path):
                migrations.migrate(db, path)
                campaign = cls(path, db)
                if database.meta(db, "caches") != database.CACHES:
                    with database.transaction(db):
                        campaign.timeline.rebuild()
                campaign._load()
                if not campaign.state.name:
                    raise damaged(path)
                return campaign
        except BaseException:
            db.close()
            raise

    @classmethod
    def create(cls, path: Path, lines: Sequence[str], *, backup: bool = True) -> list[Receipt]:
        """A new campaign from lines that start with a `game` line. The file appears whole or not at all."""
        if not (game := founds(lines[0])):
            raise LineRefused(0, Refusal(f"A new campaign starts with `game {'|'.join(games.GAMES)}: NAME`."))
        with cls.building(path, game) as campaign:
            receipts = campaign.record_all(lines)
        if backup and (reason := _occasion(receipts)):
            backups.take_quietly(path, reason)
        return receipts

    @classmethod
    @contextmanager
    def building(cls, path: Path, game: str) -> Iterator[Self]:
        """An empty campaign, which gets its name only if the block ends well."""
        from campaign import schema

        with files.staged(path) as temporary, closing(database.connect(temporary, new=True)) as db:
            with database.transaction(db):
                schema.create(db, game)
            campaign = cls(temporary, db)
            campaign.backs_up = False
            campaign._load()
            yield campaign

    def close(self) -> None:
        self.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def reader(self, *, gm: bool = False, links: bool = False) -> Reader:
        return Reader(self.timeline, self.state, gm=gm, links=links)

    def public(self) -> dict[str, Any]:
        """The state as `--json` prints it."""
        state = self.state
        head = {"game": self.game.key, "name": state.name, "session": state.session}
        return head | self.game.public(state) | {"over": state.over, "in_session": state.in_session}

    @property
    def head(self) -> int:
        """The number of rows in the log."""
        return self._tail[-1].seq if self._tail else 0

    def context(self) -> Context:
        return Context(self.head + 1, self.clock(), self._previous)

    def record(self, typed: str) -> Receipt:
        return self.record_all([typed])[0]

    def record_all(self, lines: Sequence[str], *, rehearse: bool = False) -> list[Receipt]:
        """All of the lines or none. A rehearsal says what they would do, and records nothing."""
        self.refresh()
        try:
            receipts = self._commit(lines, rehearse, backed_up=rehearse or not self.backs_up)
        except _BackupFirst:
            self._back_up("before correction")
            receipts = self._commit(lines, rehearse, backed_up=True)
        if self.backs_up and not rehearse and (reason := _occasion(receipts)):
            self.background(lambda: self._back_up(reason))
        return receipts

    def refresh(self) -> bool:
        """Catches up with other windows, and saves this version if something else has taken the file's place."""
        with self._reading(self.path):
            stamp = rescue.stamp(self.path)
            if stamp == self._stamp:
                return self._catch_up()
            try:
                fresh = database.open_checked(self.path)
            except Unreadable as error:
                raise Trouble(f"{error.message} What this window holds is saved as {self._rescue()}.") from error
            if self._tail and log.get(fresh, self.head) != self._tail[-1]:
                self.notices.append(
                    f"Something else has replaced {self.path.name}, and this window now shows that version. "
                    f"The one you were playing is saved as {self._rescue()}."
                )
            self.db.close()
            self.db, self._stamp, self._rescued = fresh, stamp, None
            self._bind(fresh)
            self._load()
            return True

    def _commit(self, lines: Sequence[str], rehearse: bool, *, backed_up: bool) -> list[Receipt]:
        receipts: list[Receipt] = []
        with explained(self.path):
            if not self.path.stat().st_mode & 0o222:
                raise read_only(self.path)
            kept = None
            try:
                with database.transaction(self.db):
                    self._catch_up()
                    kept = self.state, self._tail.copy(), self._previous, self._unsnapped
                    for index, typed in enumerate(lines):
                        try:
                            receipts.append(self._record(typed, backed_up))
                        except Refusal as refusal:
                            raise LineRefused(index, refusal) from refusal
                    if rehearse:
                        raise _Rehearsed
            except BaseException as error:
                if kept:
                    self.state, self._tail, self._previous, self._unsnapped = kept
                if not isinstance(error, _Rehearsed):
                    raise
        self._stamp = rescue.stamp(self.path)
        return receipts

    def _record(self, typed: str, backed_up: bool) -> Receipt:
        context = self.context()
        outcome = decide(self.game, self.state, typed, context)
        at, typed = context.now.isoformat(), clean(typed).strip()
        if not outcome.order:
            return self._enter(outcome, at, typed)
        if outcome.order.verb in (log.UNDO, log.REDO):
            return self._undo(at, typed) if outcome.order.verb == log.UNDO else self._redo(at, typed)
        plan = corrections.plan(self.timeline, self.state, outcome.order, context)
        plan.refuse_if_blocked()
        if not backed_up:
            raise _BackupFirst
        swaps = []
        for place, old, new in plan.revisions:
            seq = self._append(log.REVISION, *new) if new else 0
            swaps.append((place or seq * log.SPACING, old, seq))
        facts = plan.marker(self.head + 1, outcome.line, tuple(swaps))
        self.timeline.enter(self._append(log.LINE, at, typed, facts, []), facts)
        self._recount()
        return self._receipt(log.LINE, facts, self.state)

    def _enter(self, outcome: Outcome, at: str, typed: str) -> Receipt:
        facts = log.facts_of(self.game, self.state, outcome, self.head + 1)
        if amends := amendment(facts):
            corrections.check_amendment(self.timeline, amends)
        self.timeline.enter(self._append(log.LINE, at, typed, facts, diff(self.state, outcome.state)), facts)
        self.state, self._unsnapped = outcome.state, self._unsnapped + 1
        self._previous = amends.target if amends else facts.number
        if self._unsnapped >= SNAPSHOT_EVERY:
            self.timeline.keep_snapshot(self.head * log.SPACING, self.state)
            self._unsnapped = 0
        return self._receipt(log.LINE, facts, self.state)._replace(shelved=outcome.move.shelved)

    def _undo(self, at: str, typed: str) -> Receipt:
        latest = self.timeline.latest(1)[0]
        if latest.seq == 1:
            raise Refusal("There is nothing to undo: this is the campaign's start.")
        receipt = self._receipt(log.UNDO, latest.facts, self.state)
        self._append(log.UNDO, at, typed, Facts(target=latest.seq), [])
        self.timeline.withdraw(latest)
        patch = log.decode_patch(self.timeline.row(latest.seq).patch)
        self._recount(None if latest.facts.swaps else revert(self.state, patch))
        return receipt

    def _redo(self, at: str, typed: str) -> Receipt:
        seq, redone = self.head, 0
        while (row := self.timeline.row(seq)).kind == log.REDO or (row.kind == log.UNDO and redone):
            seq, redone = seq - 1, redone + (1 if row.kind == log.REDO else -1)
        if row.kind != log.UNDO:
            raise Refusal("There is nothing to redo. A new line ends what could be redone.")
        target = self.timeline.row(self.timeline.decode(row.facts).target)
        facts = self.timeline.decode(target.facts)
        self._append(log.REDO, at, typed, Facts(target=target.seq), [])
        self.timeline.enter(target.seq, facts)
        self._recount(None if facts.swaps else evolve(self.state, log.decode_patch(target.patch)))
        return self._receipt(log.REDO, facts, self.state)

    def _append(self, kind: str, at: str, typed: str, facts: Facts[Event], patch: Patch) -> int:
        row = log.sealed(self._tail[-1] if self._tail else None, kind, at, typed, log.encode(facts), log.encode(patch))
        log.append(self.db, row)
        self._tail.append(row)
        return row.seq

    def _receipt(self, kind: str, facts: Facts[Event], state: Any) -> Receipt:
        words = Reader(self.timeline, state, gm=True)
        text = words.linked(Wording(facts.text, facts.links)) if facts.text else ""
        amends = amendment(facts)
        target = self.timeline.numbered(amends.target) if amends and text else None
        return Receipt(
            kind, facts, tell(facts.events, text, words), facts.secret or bool(target and target.wording.secret)
        )

    def _recount(self, state: Any = None) -> None:
        """Finds the end of the timeline again, and the state there unless it is given."""
        self.state = state or self.timeline.fill_snapshots()
        self._find_end()

    def _find_end(self) -> None:
        self._unsnapped = self.timeline.since_snapshot()
        query = "SELECT CASE WHEN target THEN target ELSE number END FROM timeline ORDER BY place DESC LIMIT 1"
        self._previous = next(iter(self.db.execute(query).fetchall()), (0,))[0]

    def _bind(self, db: sqlite3.Connection) -> None:
        if (game := database.meta(db, "game")) not in games.GAMES:
            raise Trouble(
                f"{self.path.name} is a campaign of a game that this version doesn't know. Upgrade Tablebook."
            )
        self.game = games.load(game)
        self.timeline = Timeline(db, self.game)

    def _load(self) -> None:
        with database.transaction(self.db, "DEFERRED"):
            tail = log.last(self.db, rescue.KEPT)
            if not all(map(log.intact, tail[-SNAPSHOT_EVERY:])):
                raise damaged(self.path)
            self.state = self.timeline.state_at()
            self._tail = deque(tail, maxlen=rescue.KEPT)
            self._find_end()

    def _catch_up(self) -> bool:
        behind = bool(self.db.execute("SELECT coalesce(max(seq), 0) FROM entry").fetchone()[0] != self.head)
        if behind:
            self._load()
        return behind

    def _rescue(self) -> Path:
        self._rescued = self._rescued or rescue.save(self, list(self._tail))
        return self._rescued

    def _back_up(self, reason: str) -> None:
        if problem := backups.take_quietly(self.path, reason):
            self.notices.append(problem)

    @staticmethod
    @contextmanager
    def _reading(path: Path) -> Iterator[None]:
        try:
            with explained(path):
                yield
        except GARBLED as error:
            raise damaged(path) from error


class _Rehearsed(Exception):
    pass


def founds(line: str) -> str:
    """The game that a `game` line names, or nothing."""
    words = [key(word.raw) for word in split(line).words[:2]]
    return words[1] if len(words) == 2 and words[0] == "game" and words[1] in games.GAMES else ""


def _occasion(receipts: Iterable[Receipt]) -> str:
    """Why these lines call for a backup, if they do."""
    events = (event for receipt in receipts if receipt.kind == log.LINE for event in receipt.facts.events)
    reasons = {SessionOpened: "session start", SessionEnded: "session end"}
    return ["", *(reasons[type(event)] for event in events if type(event) in reasons)][-1]
