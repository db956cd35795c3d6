"""How the store holds up over ten years of play: `uv run python -m benchmarks.store [--cpu] [GAME...]`."""

import os
import shutil
import subprocess
import sys
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import chdir, suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import msgspec
from filelock import FileLock

from campaign.campaign import Campaign, LineRefused
from campaign.disk import files
from campaign.imports import scripts
from campaign.safety import check
from campaign.store import database
from rules import games
from tests.support.autoplay import EVENING, Paced

CACHE = Path(__file__).parent.parent / ".benchmarks"
SEED = 1
TEN_YEARS = 100_000
Figure = tuple[str, float, float | None]
clock = time.perf_counter
# A process of its own, whose peak is added to that of its largest child.
_PEAK = """
import sys
from pathlib import Path
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage
from campaign.campaign import Campaign
from campaign.export.jobs import Job, write

with Campaign.open(path := Path(sys.argv[1])) as campaign:
    write(campaign, Job("book", "pdf"), path.with_suffix(".pdf"))
print(getrusage(RUSAGE_SELF).ru_maxrss + getrusage(RUSAGE_CHILDREN).ru_maxrss)
"""


def build(game: str, entries: int) -> Path:
    """A campaign of random legal play. It is cached, so copy it before changing it."""
    CACHE.mkdir(exist_ok=True)
    path = CACHE / f"{game}-{entries}-{_shape(game)}.tablebook"
    with FileLock(CACHE / f"{game}-{entries}.lock"):
        if not path.exists():
            for stale in CACHE.glob(f"{game}-{entries}-*.tablebook"):
                stale.unlink()
            try:
                Campaign.create(path, script(game, entries), backup=False)
            except LineRefused:  # the rules have changed since the script was made
                Campaign.create(path, script(game, entries, afresh=True), backup=False)
    return path


def script(game: str, entries: int, *, afresh: bool = False) -> list[str]:
    path = CACHE / f"{game}-{entries}.txt"
    if afresh or not path.exists():
        CACHE.mkdir(exist_ok=True)
        files.write_whole(path, "\n".join(Paced(game, SEED).lines(entries)), replace=True)
    return path.read_text(encoding="utf-8").split("\n")


def measure(keys: Sequence[str] = tuple(games.GAMES)) -> Iterator[Figure]:
    """What was measured, its ratio or figure, and the goal: at most that, except for lines a second."""
    for game in keys:
        with TemporaryDirectory() as scratch, chdir(scratch), patch.dict(os.environ, TABLEBOOK_HOME=scratch):
            for part in (_opening, _playing, _reading, _printing, _memory):
                yield from ((f"{game}: {what}", figure, goal) for what, figure, goal in part(game))


def _opening(game: str) -> Iterator[Figure]:
    big, small = _copy(game, TEN_YEARS), _copy(game, 100)

    def show(path: Path) -> None:
        subprocess.run([sys.executable, "-m", "screens", "show", path, "--json"], check=True, capture_output=True)

    yield "show --json, 100,000 entries against 100", _ratio(show, big, small, 61), 1.5
    with Campaign.open(big) as old, Campaign.open(small) as young:
        yield "undo, 100,000 entries against 100", _ratio(lambda each: each.record("undo"), old, young, 61), 1.5


def _playing(game: str) -> Iterator[Figure]:
    lines, names, speeds = list(Paced(game, SEED).lines(10_000)), count(), []

    def play(length: int) -> None:
        taken = _timed(scripts.play, f"{next(names)}.tablebook", "\n".join(lines[:length]).encode())
        if length == len(lines):
            speeds.append(length / taken)

    play(100)  # the first pays for the imports
    yield "play, 10,000 lines against 1,000", _tenfold(play, 10_000, 1_000, 3), 12
    yield "play, lines a second (at least)", max(speeds), 2_000
    small, middling, big = (build(game, entries) for entries in (1_000, 10_000, TEN_YEARS))
    for path in (small, middling, big):
        if check.check(path):  # the wording has changed since the cached search index was made
            check.rebuild(path)
    yield "check, 10,000 entries against 1,000", _tenfold(_verify, middling, small, 3), 12
    yield "check, 100,000 entries against 10,000", _tenfold(_verify, big, middling, 1), 12


def _reading(game: str) -> Iterator[Figure]:
    from campaign.export.jobs import Job, render_text

    def search(campaign: Campaign) -> None:
        for words in ("the", "th", "the an"):  # words that fill a page of hits in both
            assert len(campaign.reader(gm=True).search(words, 20)) == 20

    def recap(campaign: Campaign, *, old: bool = False) -> None:
        last = campaign.state.session - 1  # the last whole evening
        render_text(campaign, Job("recap", "markdown", session=(last + 1) // 2 if old else last))

    with Campaign.open(_copy(game, TEN_YEARS)) as old, Campaign.open(_copy(game, 1_000)) as young:
        yield "a search's first 20 hits, 100,000 entries against 1,000", _ratio(search, old, young, 21), 2
        rare = ("lantern", "river judge", "kyle", "zebra", "the zebra", "李明")
        slowest = max(min(_timed(old.reader(gm=True).search, words, 20) for _ in range(3)) for words in rare)
        yield "the slowest of six rarer searches at 100,000 entries, in ms", slowest * 1000, None
        yield "a session's Markdown recap, 100,000 entries against 1,000", _ratio(recap, old, young, 21), 1.5
        yield "the same for a session in the middle", _ratio(partial(recap, old=True), old, young, 21), 1.5


def _printing(game: str) -> Iterator[Figure]:
    from campaign.export.jobs import Job, write

    def book(sessions: int) -> float:
        with Campaign.open(_copy(game, sessions * EVENING)) as campaign:
            return min(_timed(write, campaign, Job("book", "pdf"), Path(f"{sessions}-{n}.pdf")) for n in range(2))

    short, long = book(5), book(50)
    yield "the book of 50 sessions as PDF, in seconds", long, None
    yield "the book as PDF, 50 sessions against 5", long / short, 12


def _memory(game: str) -> Iterator[Figure]:
    if sys.platform == "linux":
        command = [sys.executable, "-c", _PEAK, str(_copy(game, 20_000).absolute())]
        peak = int(subprocess.run(command, check=True, capture_output=True, cwd=CACHE.parent).stdout)
        yield "the book of 20,000 entries as PDF, peak MB with the typesetter", peak * 1024 / 1e6, 600


def _shape(game: str) -> str:
    """Changes whenever a file made earlier might no longer be read."""
    rules = games.load(game)
    fields: Any = msgspec.json.schema_components([rules.state, *rules.events])[1]
    for each in fields.values():
        each.pop("description", None)
    shape = msgspec.json.encode([database.FORMAT, database.CACHES, SEED, fields], order="sorted")
    return f"{zlib.crc32(shape):08x}"


def _copy(game: str, entries: int) -> Path:
    return Path(shutil.copyfile(build(game, entries), f"{entries}.tablebook"))


def _verify(path: Path) -> None:
    problems = check.check(path)
    assert not problems, problems


def _timed(work: Callable[..., object], *arguments: object) -> float:
    start = clock()
    work(*arguments)
    return clock() - start


def _ratio(work: Callable[[Any], object], big: object, small: object, runs: int) -> float:
    """The two take turns, so that a busy machine slows both alike."""
    return median(_timed(work, big) / _timed(work, small) for _ in range(runs))


def _tenfold(work: Callable[[Any], object], big: object, small: object, runs: int) -> float:
    """Each long run stands among ten short ones, so that both sides see as much of the machine's slow spells."""
    times = [[_timed(work, each) for each in (*[small] * 5, big, *[small] * 5)] for _ in range(runs)]
    return median(run[5] / mean(run[:5] + run[6:]) for run in times)


def _cpu() -> float:
    with suppress(ImportError):
        import resource

        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return time.process_time()


if __name__ == "__main__":
    clock = _cpu if "--cpu" in sys.argv else clock
    for what, figure, goal in measure([key for key in sys.argv if key in games.GAMES] or tuple(games.GAMES)):
        print(f"{what:<72}{figure:>10,.2f}" + (f"   goal {goal:,}" if goal else ""), flush=True)
