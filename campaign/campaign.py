"""An open campaign: lines go in, and each is on the disk before its result comes back. See docs/api.md."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from campaign.read import _memory, _unveiled
from campaign.read.reader import Reader, reader_for
from campaign.read.secrecy import FoldedView
from campaign.safety import _opening, backups, sync_conflict
from campaign.safety._watcher import FileWatcher
from campaign.store import _sqlite, database, log, search_index
from campaign.store._pictures import Stored
from campaign.store.entries import Entries
from campaign.write import _jotted, _pictures, corrections
from campaign.write.recorder import BackupFirst, Receipt, Recorder, local_time
from rules import games
from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import key
from rules.common._pictures import Attached
from rules.common.amendments import Amended
from rules.common.sessions import SessionEnded, SessionOpened
from rules.engine.decide import Outcome
from rules.engine.game import Game
from rules.engine.turn import Context, Order
from rules.model._trackers import as_json
from rules.parse.tokens import split

__all__ = ["Campaign", "LineRefused", "Receipt", "founds", "local_time"]


class LineRefused(Refusal):
    """One line of several was refused, so none was recorded."""

    def __init__(self, index: int, cause: Refusal) -> None:
        super().__init__(cause.message, cause.rule, overrulable=cause.overrulable, mended=cause.mended)
        self.index = index


class _Rehearsed(Exception):
    """Rolls a rehearsal back."""


class Campaign:
    """A recorder that writes the log, readers of it, and a watcher of its file."""

    clock: Callable[[], datetime] = staticmethod(local_time)

    def __init__(self, path: Path, db: _sqlite.Connection, recorder: Recorder | None = None) -> None:
        self.path = path
        self.notices: list[str] = []  # things the GM should hear that refused no line
        self.background: Callable[[Callable[[], None]], object] = lambda job: job()  # runs automatic backups
        self.backs_up = True
        self.recorder = recorder or Recorder(db, database.game_of(db, path))
        self.recorder.clock = lambda: self.clock()
        self._memory = _memory.Memory()
        self._watcher = FileWatcher(path, self.recorder, lambda notice: self.notices.append(notice))

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls._open(path, upgrade=True)

    @classmethod
    def _open(cls, path: Path, *, upgrade: bool) -> Self:
        stamp = sync_conflict.stamp(path)
        recorder = _opening.for_writing(path, upgrade=upgrade)
        campaign = cls(path, recorder.db, recorder)
        campaign._watcher.stamp = stamp
        return campaign

    @classmethod
    def peek(cls, path: Path) -> Self:
        """Opens a campaign only to read it. The file is never changed."""
        recorder = _opening.for_reading(path)
        return cls(path, recorder.db, recorder)

    @classmethod
    def public_of(cls, path: Path) -> dict[str, Any]:
        with cls.peek(path) as campaign:
            return campaign.public()

    @classmethod
    def create(
        cls,
        path: Path,
        lines: Iterable[str],
        *,
        backup: bool = True,
        loose: bool = False,
        pictures: Iterable[Stored] = (),
    ) -> list[Receipt]:
        """A new campaign from lines that start with a `game` line. The file appears whole or not at all."""
        if not (game := founds(next(iter(lines), ""))):
            ways = " or ".join(f"`game {each}: NAME`" for each in games.GAMES)
            raise LineRefused(0, Refusal(f"A new campaign starts with {ways}."))
        with cls.building(path, game) as campaign:
            receipts = campaign._write_all(lines, True, loose, pictures)
        if backup and (reason := _backup_reason(receipts)):
            backups.take_quietly(path, reason)
        return receipts

    @classmethod
    @contextmanager
    def building(cls, path: Path, game: str) -> Iterator[Self]:
        """An empty campaign, which gets its name only if the block ends well."""
        with _sqlite.new_file(path, game) as (temporary, db):
            campaign = cls(temporary, db)
            campaign.backs_up = False
            campaign.recorder.load()
            yield campaign

    def close(self) -> None:
        self._watcher.close()
        self.recorder.db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    @property
    def game(self) -> Game[Any]:
        return self.recorder.game

    @property
    def state(self) -> Any:
        return self.recorder.state

    @property
    def entries(self) -> Entries:
        """The entries that stand, secrets included. Whatever is shown goes through `reader`."""
        return self.recorder.entries

    @property
    def head(self) -> int:
        """The number of rows in the log."""
        return self.recorder.head

    @property
    def digest(self) -> str:
        """A checksum of the whole log."""
        return self.recorder.digest

    def context(self) -> Context:
        """What the rules need to judge the next line, besides the state."""
        return self.recorder.context()

    def public(self) -> dict[str, Any]:
        """The state as `--json` prints it."""
        state = self.state
        head = {"game": self.game.key, "name": state.name, "session": state.session}
        trackers = as_json(self.reader().state) if state.trackers else {}
        return (
            head | self.game.public(state) | {"trackers": trackers, "over": state.over, "in_session": state.in_session}
        )

    def reader(self, *, gm: bool = False, links: bool = False) -> Reader:
        """The players' view, which holds no secret, or with `gm` the whole campaign."""
        return reader_for(self.entries, self.state, gm=gm, links=links)

    def folded_view(self) -> FoldedView:
        """The players' view, with a placeholder for each entry that it leaves out."""
        return FoldedView(self.entries, self.state)

    def _live_readers(self, *, gm: bool) -> _memory.Readers:
        """For a screen that draws the latest entries again after every line."""
        return self._memory.readers(self.entries, self.state, gm=gm)

    def record(self, typed: str) -> Receipt:
        return self.record_all([typed])[0]

    def record_all(
        self, lines: Iterable[str], *, rehearse: bool = False, loose: bool = False, pictures: Iterable[Stored] = ()
    ) -> list[Receipt]:
        """All of the lines or none, which may be read twice. A rehearsal says what they would do.

        With `loose`, they are read as the entry line reads them, and one may make several entries.
        `pictures` are those that `attach` lines among them name.
        """
        pictures = list(pictures)
        try:
            receipts = self._commit(lines, rehearse, loose, pictures, backed_up=rehearse or not self.backs_up)
        except BackupFirst:
            self._back_up("before correction")
            receipts = self._commit(lines, rehearse, loose, pictures, backed_up=True)
        if self.backs_up and not rehearse and (reason := _backup_reason(receipts)):
            self.background(lambda: self._back_up(reason))
        return receipts

    def attach(
        self, data: bytes, *, to: str = "", caption: str = "", secret: bool = False, session: int = 0
    ) -> Receipt:
        """Adds a picture, from the bytes of its file, to a name or to a session. By default that is the latest."""
        picture = _pictures.prepare(data)
        line = _pictures.line_for(picture, to=to, caption=caption, secret=secret, session=session)
        return self.record_all([line], pictures=[picture])[0]

    def _rehearse(
        self, lines: Iterable[str], *, loose: bool = False, pictures: Iterable[Stored] = ()
    ) -> tuple[list[Receipt], str]:
        """What the lines would do, and a warning if they would make a secret name public."""
        self.refresh()
        with suppress(_Rehearsed), self._watcher.writing():
            secret, known = _unveiled.secret_names(self.entries, self.state), len(self.state.figures)
            receipts = self._write_all(lines, backed_up=True, loose=loose, pictures=pictures)
            born_secret = {who: each.secret for each in reversed(receipts) for who in each.facts.links}
            new = enumerate(self.state.figures[known:], known + 1)
            secret |= {key(figure.name) for who, figure in new if born_secret.get(who)}
            count = len(secret & _unveiled.heard_names(self.entries, self.state))
            raise _Rehearsed
        return receipts, _unveiled.warning(count)

    def _line_after(self, place: int, typed: str) -> str:
        return _jotted.after_place(self.recorder, place, typed)

    def _understand(self, typed: str) -> _jotted.Understood:
        return _jotted.understand(self.recorder, typed)

    def check_line(self, outcome: Outcome) -> None:
        """Raises the refusals that depend on the log, which the rules don't see."""
        if outcome.order and outcome.order.target:
            corrections.check_target(self.entries, outcome.order)
        for event in outcome.events:
            if isinstance(event, Amended):
                corrections.check_amendment(self.entries, event)
            elif isinstance(event, Attached):
                corrections._check_picture(self.entries, event)

    def plan_correction(self, order: Order) -> corrections.Plan:
        """What a correction would change. Nothing is written."""
        return corrections.plan(self.entries, self.state, order, self.context())

    def refresh(self) -> bool:
        """Catches up with other windows, and saves this version if something else has taken the file's place."""
        return self._watcher.refresh()

    def _is_disturbed(self) -> bool:
        return self._watcher.is_disturbed()

    def _save_no_copies(self) -> None:
        """For a window that only shows the campaign, and so holds nothing of its own."""
        self._watcher.saves_copy = False

    def _commit(
        self, lines: Iterable[str], rehearse: bool, loose: bool, pictures: list[Stored], *, backed_up: bool
    ) -> list[Receipt]:
        self.refresh()
        with suppress(_Rehearsed), self._watcher.writing():
            head, receipts = self.head, self._write_all(lines, backed_up, loose, pictures)
            if rehearse:
                raise _Rehearsed
            if self.head - head >= search_index.BULK:
                search_index.merge(self.recorder.db)
        return receipts

    def _write_all(
        self, lines: Iterable[str], backed_up: bool, loose: bool = False, pictures: Iterable[Stored] = ()
    ) -> list[Receipt]:
        for picture in pictures:
            self.entries._pictures.add(picture)
        receipts = []
        for index, typed in enumerate(lines):
            try:
                for line in _jotted.in_full(self.recorder, typed) if loose and self.head else (typed,):
                    receipts.append(self.recorder.write(line, backed_up=backed_up))
            except Refusal as refusal:
                raise LineRefused(index, refusal) from refusal
        return receipts

    def _back_up(self, reason: str) -> None:
        if problem := backups.take_quietly(self.path, reason):
            self.notices.append(problem)


def founds(line: str) -> str:
    """The game that a `game` line names, or nothing."""
    words = [key(word.raw) for word in split(line[: limits.LINE]).words[:2]]
    return words[1] if len(words) == 2 and words[0] == "game" and words[1] in games.GAMES else ""


def _backup_reason(receipts: Iterable[Receipt]) -> str:
    """Why these lines call for a backup, if they do."""
    events = (event for receipt in receipts if receipt.kind == log.LINE for event in receipt.facts.events)
    reasons = {SessionOpened: "session start", SessionEnded: "session end"}
    return ["", *(reasons[type(event)] for event in events if type(event) in reasons)][-1]
