"""Turning lines into rows of the log, and keeping the state in step with them."""

import sqlite3
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from campaign.read.reader import Ahead, Reader
from campaign.store import database, log, snapshots
from campaign.store.entries import Entries, Standing, Wording, amendment
from campaign.store.log import Facts, Row
from campaign.write import corrections
from rules.base.refusal import Refusal
from rules.base.text import clean
from rules.engine.decide import Outcome, decide
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.events import Event
from rules.model.patch import Patch, diff, evolve, revert
from rules.model.sentences import Told, tell

KEPT = 1000  # rows held in memory, about five evenings, since a file overwritten in place leaves no other copy


def local_time() -> datetime:
    return _local(int(time.time()))


@lru_cache(maxsize=1)  # a script plays some thousand lines in one second
def _local(second: int) -> datetime:
    return datetime.fromtimestamp(second, UTC).astimezone()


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


class BackupFirst(Exception):
    """The line is a correction, and no backup has been taken for it."""


class Ledger:
    """A log and its state. Whoever writes to it holds the transaction."""

    state: Any
    clock: Callable[[], datetime] = staticmethod(local_time)

    def __init__(self, db: sqlite3.Connection, game: Game[Any]) -> None:
        self.db, self.game, self.timeline = db, game, Entries(db, game)
        self._tail: deque[Row] = deque(maxlen=KEPT)
        self._previous = self._unsnapped = 0

    def reader(self, *, gm: bool = False, links: bool = False) -> Reader:
        self.timeline.snapshots.know(self.digest, self.state)
        return Reader(self.timeline, self.state, gm=gm, links=links)

    def reader_after(self, outcome: Outcome, *, gm: bool = False) -> Ahead | None:
        """For a line that isn't recorded yet. There is none for one that acts on earlier entries."""
        facts = log.facts_of(self.game, self.state, outcome, self.head + 1)
        if outcome.order or amendment(facts):
            return None
        wording = Wording(facts.text, facts.links, facts.secret)
        coming = Standing(facts.number * log.SPACING, facts.number, facts, wording)
        return Ahead(self.timeline, outcome.state, coming, gm=gm)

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

    @property
    def digest(self) -> str:
        """Stands for the whole log so far."""
        return self._tail[-1].digest if self._tail else ""

    def load(self, kept: int = KEPT) -> None:
        """Reads the state from the file. No rule runs."""
        with database.transaction(self.db, "DEFERRED"):
            tail = log.last(self.db, kept)
            if not all(map(log.intact, tail[-snapshots.EVERY :])):
                raise sqlite3.DatabaseError("a recent row is damaged")
            self.state = self.timeline.state_at()
            self._tail = deque(tail, maxlen=KEPT)
            self._find_end()

    @contextmanager
    def _tentative(self) -> Iterator[None]:
        """Puts the memory back if the block fails, as a rollback does the file."""
        kept = self.state, self._tail.copy(), self._previous, self._unsnapped
        try:
            yield
        except BaseException:
            self.state, self._tail, self._previous, self._unsnapped = kept
            raise

    def write(self, typed: str, *, backed_up: bool = True) -> Receipt:
        """Adds one line. A refusal comes before anything is written."""
        context = self.context()
        outcome = decide(self.game, self.state, typed, context)
        at, typed = context.now.isoformat(), clean(typed).strip()
        if not outcome.order:
            return self._enter(outcome, at, typed)
        if outcome.order.verb in (log.UNDO, log.REDO):
            return self._undo(at, typed) if outcome.order.verb == log.UNDO else self._redo(at, typed)
        self.timeline.snapshots.know(self.digest, self.state)
        plan = corrections.plan(self.timeline, self.state, outcome.order, context)
        plan.refuse_if_blocked()
        if not backed_up:
            raise BackupFirst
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
        self.settle()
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
        self.settle()
        return self._receipt(log.REDO, facts, self.state)

    def settle(self, every: int = snapshots.EVERY) -> None:
        """Takes a snapshot if one is due."""
        if self._unsnapped >= every:
            behind = snapshots.EVERY // 2 if self._tail[-1].kind == log.UNDO else 0  # or the next undo would drop it
            place, kept = self.timeline.latest(behind + 1)[0].place, self.timeline.snapshots
            kept.know(self.digest, self.state)
            kept.keep(place, kept.at(place) if behind else self.state)
            self._unsnapped = behind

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
        self.state = state or self.timeline.snapshots.fill()
        self._find_end()

    def _find_end(self) -> None:
        self._unsnapped = self.timeline.snapshots.since_last()
        query = "SELECT CASE WHEN target THEN target ELSE number END FROM timeline ORDER BY place DESC LIMIT 1"
        self._previous = next(iter(self.db.execute(query).fetchall()), (0,))[0]
