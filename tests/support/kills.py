"""Kills Tablebook at random moments, and looks at what is left.

Each child is forked from a parent that has loaded everything, and runs the real commands, so the kills fall in the
work and not in Python's start. It needs `fork`, so not Windows.
"""

import io
import os
import shutil
import signal
import sqlite3
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, closing, contextmanager, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.safety import backups, check
from campaign.store import database, migrations
from rules import games
from screens.cli.commands import tablebook
from tests.support.autoplay import START, Brisk

PLAYED = 120
WORK = Path("work")
FILE, EXPORT = WORK / "Killed.tablebook", WORK / "export.json"
Step = Callable[[], object]


class Outcome(NamedTuple):
    """All that a step may change."""

    log: str
    state: Any
    format: int
    tables: int
    export: bytes


@dataclass
class Activity:
    name: str
    start: Path  # the folder as it is beforehand
    steps: Sequence[Step]
    outcomes: list[Outcome]  # before the first step, and after each
    seconds: float


def run(kills: int, seed: int = 1, keys: Sequence[str] = tuple(games.GAMES)) -> Counter[str]:
    """Counts the kills in each activity, and raises AssertionError at the first loss."""
    random, tally = Random(seed), Counter[str]()
    with (
        TemporaryDirectory() as scratch,
        chdir(scratch),
        patch.dict(os.environ, TABLEBOOK_HOME=str(WORK.absolute())),
        patch.object(Campaign, "clock", staticmethod(lambda: START)),
    ):
        activities = [each for key in keys for each in _activities(key, seed)]
        for number in range(kills):
            activity = activities[number % len(activities)]
            with _later_version(activity.name == "migration"):
                shown = _interrupt(activity, random)
                tally[activity.name] += 1
                tally["left a journal"] += files.journal(FILE).exists()
                tally["left a half-written file"] += any(WORK.rglob("*.partial"))
                _inspect(activity, shown)
    return tally


def _activities(key: str, seed: int) -> Iterator[Activity]:
    lines = list(Brisk(key, seed).lines(PLAYED + 12))
    later, start = lines[PLAYED:], Path(key)
    _reset(None)
    Campaign.create(FILE, lines[: PLAYED - 20], backup=False)
    early = backups.take(FILE).path
    _type(*lines[PLAYED - 20 : PLAYED], "note: The last line.")
    late = backups.take(FILE).path
    EXPORT.write_text("An earlier export.", encoding="utf-8")
    shutil.copytree(WORK, start)
    corrections = ["insert after 30: note: [[Nell]] was there.", "undo", "redo", f"remove {PLAYED - 15} drop"]
    plans: dict[str, Sequence[Step]] = {
        "entry": [partial(_type, line) for line in (*later, "end session", "session")],
        "script": [partial(_play, *later[at : at + 4]) for at in range(0, len(later), 4)],
        "undo": [partial(_type, line) for line in ["undo"] * 8 + ["redo"] * 4],
        "correction": [partial(_play, line) for line in corrections],
        "backup": [partial(_command, "backup", FILE)] * 3,
        "restore": [partial(_command, "restore", FILE, each) for each in (early, late, early)],
        "migration": [partial(_command, "search", FILE, "the", "--json")],
        "export": [partial(_command, "export", FILE, "--format", "json", "-o", EXPORT, "--force")],
    }
    for name, steps in plans.items():
        with _later_version(name == "migration"):
            _reset(start)
            outcomes, seconds = [_look()], 0.0
            for step in steps:
                began = time.perf_counter()
                step()
                seconds += time.perf_counter() - began
                outcomes.append(_look())
        yield Activity(name, start, steps, outcomes, seconds * 1.3)  # a fresh fork is a little slower


def _type(*lines: str) -> None:
    with Campaign.open(FILE) as campaign:
        for line in lines:
            campaign.record(line)


def _play(*lines: str) -> None:
    (script := WORK / "script.txt").write_text("\n".join(lines), encoding="utf-8")
    _command("play", FILE, script)


def _command(*words: object) -> None:
    with redirect_stdout(io.StringIO()):
        status = tablebook.main(list(map(str, words)), standalone_mode=False)
    assert not status, f"{words} was refused"


@contextmanager
def _later_version(wanted: bool) -> Iterator[None]:
    """No real migration exists while there is one format, so this makes one up."""

    def step(db: sqlite3.Connection) -> None:
        db.execute("CREATE TABLE made_up AS SELECT * FROM entry")

    with (
        patch.dict(migrations.STEPS, {database.FORMAT: step}),
        patch.object(database, "FORMAT", database.FORMAT + wanted),
    ):
        yield


def _reset(start: Path | None) -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    if start:
        shutil.copytree(start, WORK)
    WORK.mkdir(exist_ok=True)


def _interrupt(activity: Activity, random: Random) -> int:
    """A kill that comes after the end doesn't count, and narrows the time in which the next may fall."""
    while (shown := _kill(activity, after := random.uniform(0, activity.seconds))) == len(activity.steps):
        activity.seconds = after
    activity.seconds *= 1.03  # so that it keeps reaching the very end
    return shown


def _kill(activity: Activity, after: float) -> int:
    """Says how many steps had shown their result."""
    _reset(activity.start)
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            for step in activity.steps:
                step()
                os.write(writing, b".")
        except BaseException:
            traceback.print_exc()
            os.write(writing, b"!")
        finally:
            os._exit(0)
    os.close(writing)
    time.sleep(after)
    os.kill(child, signal.SIGKILL)
    os.waitpid(child, 0)
    with os.fdopen(reading, "rb") as pipe:
        shown = pipe.read()
    assert b"!" not in shown, f"{activity.name} failed by itself"
    return len(shown)


def _look() -> Outcome:
    with Campaign.peek(FILE) as campaign, closing(database.connect(FILE)) as db:
        tables = db.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
        return Outcome(campaign.digest, campaign.state, database.version(db), tables, EXPORT.read_bytes())


def _inspect(activity: Activity, shown: int) -> None:
    where = f"Killed during {activity.name}, after {shown} steps"
    assert not (problems := check.check(FILE)), f"{where}: {problems}"
    assert _look() in activity.outcomes[shown : shown + 2], f"{where}: a step is lost or half done"
    for backup in backups.listed(FILE):
        with closing(database.open_checked(backup.path)) as db:
            assert backups.is_sound(db), f"{where}: {backup.path.name} is damaged"
    _type("note: Play goes on.")
