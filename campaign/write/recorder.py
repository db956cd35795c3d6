"""Turning lines into rows of the log, and keeping the state in step with them."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from campaign.read import _gate, _unveiled
from campaign.read.reader import Reader
from campaign.store import _queries, _sqlite, _stored, database, log, snapshots
from campaign.store.entries import Entries, Wording, amendment
from campaign.store.log import Facts, Row
from campaign.write import corrections
from rules.assist.repair import decide_or_hint
from rules.base.refusal import Refusal
from rules.common._pictures import attachment
from rules.engine.decide import Outcome, decide
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.events import Event
from rules.model.patch import Patch, diff
from rules.model.sentences import Told, tell
from rules.parse.tokens import _cleaned

KEPT = 1000  # rows held in memory, about five evenings, to be saved if a sync tool overwrites the file


def local_time() -> datetime:
    return datetime.fromtimestamp(int(time.time()), UTC).astimezone()


class Receipt(NamedTuple):
    """What one line did. For an undo or a redo, `facts` are those of the line that it acted on."""

    kind: str
    facts: Facts[Event]
    told: Told
    secret: bool
    shelved: bool = False  # worth keeping for the GM's other campaigns
    openly: Told | None = None  # without a secret tracker that the line moved

    def __str__(self) -> str:
        lead = {log.UNDO: "Undone: ", log.REDO: "Redone: "}.get(self.kind, "")
        secret, overruled = "Secret: " if self.secret else "", "Overruled: " if self.facts.overruled else ""
        return f"{lead}{secret}{overruled}{self.told}"

    def _folded(self) -> str:
        """For a public line, while the secrets are folded."""
        return str(self._replace(told=self.openly or self.told))


class BackupFirst(Exception):
    """The line is a correction, and no backup has been taken for it."""


class Recorder:
    """A log and its state. Whoever writes to it holds the transaction."""

    state: Any
    unfolded = False  # the GM has the secrets showing, so choices and refusals may name them
    clock: Callable[[], datetime] = staticmethod(local_time)

    def __init__(self, db: _sqlite.Connection, game: Game[Any]) -> None:
        self.db, self.game, self.entries = db, game, Entries(db, game)
        self.tail: deque[Row] = deque(maxlen=KEPT)
        self._previous = 0

    @property
    def head(self) -> int:
        """The number of rows in the log."""
        return self.tail[-1].seq if self.tail else 0

    def context(self) -> Context:
        heard = _gate.heard_names(self.entries, self.state)
        return Context(self.head + 1, self.clock(), self._previous, heard, self.unfolded)

    @property
    def digest(self) -> str:
        """A checksum of the whole log."""
        return self.tail[-1].digest if self.tail else ""

    def load(self, kept: int = KEPT) -> None:
        """Reads the state from the file. No rule runs."""
        with database.transaction(self.db, "DEFERRED"):
            tail = log.last(self.db, kept)
            if not all(map(log.intact, tail[-snapshots.EVERY :])):
                raise _sqlite.StoreError("a recent row is damaged")
            self.state = self.entries.state_at()
            self.tail = deque(tail, maxlen=KEPT)
            self._previous = self.entries.last_subject()

    def is_current(self) -> bool:
        """Whether the file's log ends where this one does."""
        return self.digest == _queries.latest_digest(self.entries)

    def is_held_by(self, db: _sqlite.Connection) -> bool:
        """Whether a file holds every row that this does."""
        return log.get(db, self.head) == self.tail[-1]

    def adopt(self, fresh: "Recorder") -> None:
        """Takes over the connection and the state of a file that was opened again."""
        self.db.close()
        if fresh.game is not self.game:
            self.game, self.entries = fresh.game, fresh.entries
        self.db = self.entries.db = fresh.db  # readers that are already made go on working
        self.state, self.tail = fresh.state, fresh.tail
        self._previous = fresh._previous

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """If the block fails, both the file and the state are put back."""
        kept = self.state, self.tail.copy(), self._previous
        try:
            with database.transaction(self.db):
                yield
        except BaseException:
            self.state, self.tail, self._previous = kept
            raise

    def write(self, typed: str, *, backed_up: bool = True) -> Receipt:
        """Adds one line. A refusal comes before anything is written."""
        context = self.context()
        outcome = self._decide(typed, context)
        at, typed = context.now.isoformat(), _cleaned(typed).strip()
        if not outcome.order:
            return self._enter(outcome, at, typed)
        if outcome.order.verb in (log.UNDO, log.REDO):
            return self._undo(at, typed) if outcome.order.verb == log.UNDO else self._redo(at, typed)
        plan = corrections.plan(self.entries, self.state, outcome.order, context)
        plan.refuse_if_blocked()
        if not backed_up:
            raise BackupFirst
        swaps = []
        for place, old, new in plan.revisions:
            seq = self._append(log.REVISION, *new) if new else 0
            swaps.append((place or seq * log.SPACING, old, seq))
        facts = plan.marker(self.head + 1, outcome.line, tuple(swaps))
        self.entries.enter(self._append(log.LINE, at, typed, facts, []), facts)
        self._recount()
        return self._receipt(log.LINE, facts, self.state)

    def _decide(self, typed: str, context: Context) -> Outcome:
        """A part of a folded name will do in a line that makes no secret name public."""
        try:
            return decide_or_hint(self.game, self.state, typed, context)
        except Refusal:
            with suppress(Refusal):
                outcome = decide(self.game, self.state, typed, context._replace(unfolded=True))
                if not _unveiled.count(self.entries, self.state, outcome):
                    return outcome
            raise

    def _enter(self, outcome: Outcome, at: str, typed: str) -> Receipt:
        facts = log.facts_of(self.game, self.state, outcome, self.head + 1)
        if amends := amendment(facts):
            corrections.check_amendment(self.entries, amends)
        self.entries.enter(self._append(log.LINE, at, typed, facts, diff(self.state, outcome.state)), facts)
        self.state = outcome.state
        self._previous = amends.target if amends else facts.number
        self.snapshot_if_due()
        return self._receipt(log.LINE, facts, self.state)._replace(shelved=outcome.move.shelved)

    def _undo(self, at: str, typed: str) -> Receipt:
        latest = self.entries.latest(1)[0]
        if latest.seq == 1:
            raise Refusal("There is nothing to undo: this is the campaign's start.")
        receipt = self._receipt(log.UNDO, latest.facts, self.state)
        self._append(log.UNDO, at, typed, Facts(target=latest.seq), [])
        self.entries.withdraw(latest)
        patch = _stored.decode_patch(self.entries.row(latest.seq).patch)
        self._recount(None if latest.facts.swaps else _stored.revert(self.state, patch))
        return receipt

    def _redo(self, at: str, typed: str) -> Receipt:
        seq, redone = self.head, 0
        while (row := self.entries.row(seq)).kind == log.REDO or (row.kind == log.UNDO and redone):
            seq, redone = seq - 1, redone + (1 if row.kind == log.REDO else -1)
        if row.kind != log.UNDO:
            raise Refusal("There is nothing to redo. A new line ends what could be redone.")
        target = self.entries.row(self.entries.decode(row.facts).target)
        facts = self.entries.decode(target.facts)
        self._append(log.REDO, at, typed, Facts(target=target.seq), [])
        self.entries.enter(target.seq, facts)
        self._recount(None if facts.swaps else _stored.evolve(self.state, _stored.decode_patch(target.patch)))
        self.snapshot_if_due()
        return self._receipt(log.REDO, facts, self.state)

    def snapshot_if_due(self, every: int = snapshots.EVERY) -> None:
        if self.entries.snapshots.since_last() >= every:
            self.entries.snapshots.keep(self.entries.latest(1)[0].place, self.state)

    def _append(self, kind: str, at: str, typed: str, facts: Facts[Event], patch: Patch) -> int:
        if attached := attachment(facts.events):
            corrections._check_picture(self.entries, attached)
        row = log.sealed(self.tail[-1] if self.tail else None, kind, at, typed, log.encode(facts), log.encode(patch))
        log.append(self.db, row)
        self.tail.append(row)
        return row.seq

    def _receipt(self, kind: str, facts: Facts[Event], state: Any) -> Receipt:
        words = Reader(self.entries, state, gm=True)
        text = words.linked(Wording(facts.text, facts.links)) if facts.text else ""
        amends = amendment(facts)
        target = self.entries.numbered(amends.target) if amends and text else None
        secret, shown = facts.secret or bool(target and target.wording.secret), _gate.openly(facts.events)
        openly = tell(shown, text, words) if len(shown) < len(facts.events) else None
        return Receipt(kind, facts, tell(facts.events, text, words), secret, openly=openly)

    def _recount(self, state: Any = None) -> None:
        """Finds the end of the timeline again, and the state there unless it is given."""
        self.state = state or self.entries.snapshots.fill()
        self._previous = self.entries.last_subject()
