"""The real app in a pseudo-terminal, against a bare Textual app and against itself on a small campaign."""

import os
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, chdir
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.store import SEED, TEN_YEARS, Figure, build
from benchmarks.terminal import Terminal
from campaign.campaign import Campaign
from campaign.disk.preferences import Shelf
from campaign.manage import library
from campaign.safety import backups
from rules import games
from tests.support.autoplay import Paced

STARTS, LINES, VISITS, DURING = 11, 100, 7, 20
F3, F6, ESCAPE, HOME, DOWN, SEARCH = "\x1bOR", "\x1b[17~", "\x1b", "\x1b[H", "\x1b[B", "\x06"
JOTTED = {
    "syndicate": "The boss gave the principal a rap, then he rolled six and 4 inside",
    "war": "Next he took Valour and rolled four 4 2 against the Foe's 6 3",
    "freeform": "Then Sam failed to get the gate open, and Wren took over",
}
FIRST_ROLL = {
    "syndicate": f"n\rOutfit\rAna\r\rBen\r\rCleo\r\rDev\r\r{ESCAPE}story\rlay\rinside 6\r",
    "war": f"nw\rWinter\r\rAna\rBen\rCleo\rDev\r{ESCAPE}trooper ben: Pike\rtrooper cleo: Ash\rtrooper dev: Orr\r"
    "mission\rgoal\rvalour 442 v 61\r",
}


def measure(keys: Sequence[str] = tuple(games.GAMES)) -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, chdir(scratch), patch.dict(os.environ, TABLEBOOK_HOME=scratch):
        Shelf().prefer(odds=True, warnings=True)
        bare, ours = _medians(
            STARTS, lambda: _start("benchmarks.bare", "Ready"), lambda: _start("screens", "T A B L E")
        )
        yield "a bare app's first frame, in ms", bare * 1000, None
        yield "the library's first frame, against the bare app", ours / bare, 1.2
        for game in keys:
            for part in (_first_roll, _starting, _entering, _backing_up, _looking_back):
                yield from ((f"{game}: {what}", figure, goal) for what, figure, goal in part(game))


def _first_roll(game: str) -> Iterator[Figure]:
    """A new table of four, by a slow typist who skips whatever can wait."""
    if not games.load(game)._has_dice:
        return
    keys = FIRST_ROLL[game]
    with patch.dict(os.environ, TABLEBOOK_HOME=f"first-{game}"):
        with Terminal("screens") as app:
            app.shows("Welcome")
            for key in keys:
                app.answers(key, 0.5)
            taken = time.perf_counter() - app.started
        with Campaign.open(library.paths()[0]) as campaign:
            if not any(event.throws() for event in campaign.reader().latest(1)[0].events):
                raise SystemExit("The keys for a new campaign no longer end in a roll.")
    yield f"from the start to a new campaign's first roll, {len(keys)} keys, in seconds", taken, 120


def _starting(game: str) -> Iterator[Figure]:
    big, small = _copy(game, TEN_YEARS), _copy(game, 100)
    bare, old, young = _medians(
        STARTS,
        lambda: _start("benchmarks.bare", "Ready"),
        lambda: _start("screens", "saved", big),
        lambda: _start("screens", "saved", small),
    )
    yield "the board from a cold start, 100,000 entries, against the bare app", old / bare, 2.5
    yield "that start, 100,000 entries against 100", old / young, 1.5


def _entering(game: str) -> Iterator[Figure]:
    peaks = []
    for entries, size in ((100, (80, 24)), (TEN_YEARS, (80, 24)), (TEN_YEARS, (160, 45))):
        path = _copy(game, entries)
        os.sync()  # or the first commits would wait for the copy to reach the disk
        with Terminal("benchmarks.bare", size=size) as bare, Terminal("screens", path, size=size) as app:
            bare.shows("Ready"), app.shows("saved"), bare.settles(1), app.settles(1)
            times: dict[Terminal, list[float]] = {bare: [], app: []}
            previews: dict[Terminal, list[float]] = {bare: [], app: []}
            for line in _next_lines(path):
                for terminal, taken in times.items():
                    terminal.answers(line[:-1])
                    previews[terminal].append(terminal.answers(line[-1]))
                    taken.append(terminal.answers("\r"))
            echo, board = (quantiles(taken, n=20)[-1] for taken in times.values())
            what = f"Enter to board, {entries:,} entries, {size[0]}×{size[1]}"
            yield f"{what}, 95th percentile: {board * 1000:.0f} ms against {echo * 1000:.0f}", board / echo, None
            yield f"{what}, median", median(times[app]) / median(times[bare]), 3
            what = what.replace("Enter to board", "A key to its preview")
            yield f"{what}, median", median(previews[app]) / median(previews[bare]), 3
            yield f"{what}, in everyday words, median", _jotting(game, bare, app), 3
            for keys in (F6, F3, ESCAPE, SEARCH, "lantern", ESCAPE):
                app.answers(keys, 0.3)
            peaks.append(app.peak_megabytes())
        with Campaign.open(path) as campaign:
            if campaign.head != entries + LINES:
                raise SystemExit(f"Only {campaign.head - entries} of {LINES} lines were recorded.")
    yield "peak memory, 100,000 entries, in MB", peaks[1], 150
    yield "peak memory, 100,000 entries against 100", peaks[1] / peaks[0], 1.25


def _jotting(game: str, bare: Terminal, app: Terminal) -> float:
    """Every key of a line that only the loose reader can read. The line is rubbed out afterwards."""
    times = [(bare.answers(key), app.answers(key)) for key in JOTTED[game]]
    bare.answers("\r"), app.answers(ESCAPE, 0.3)
    return median(ours for _, ours in times) / median(echo for echo, _ in times)


def _backing_up(game: str) -> Iterator[Figure]:
    """Only the lines that are entered while a backup is being written are timed."""
    path, chance = _copy(game, TEN_YEARS), Random(SEED)
    os.sync()
    with Terminal("benchmarks.bare") as bare, Terminal("screens", path) as app:
        bare.shows("Ready"), app.shows("saved"), bare.settles(1), app.settles(1)
        app.answers("session\r", 0.3)
        times: dict[Terminal, list[float]] = {bare: [], app: []}
        while len(times[app]) < DURING:
            if not _partial(path):
                for keys in ("end session\r", ESCAPE, "session\r"):
                    app.answers(keys, 0.3)
            for terminal in times:
                terminal.answers(f"note: {len(times[app])}")
            time.sleep(chance.uniform(0, 0.3))
            if _partial(path):
                times[app].append(app.answers("\r"))
                times[bare].append(bare.answers("\r"))
            else:
                bare.answers("\r"), app.answers("\r")
    what = f"Enter during a backup of 100,000 entries, {DURING} lines"
    yield f"{what}, median", median(times[app]) / median(times[bare]), None
    yield f"{what}, the slowest in ms", max(times[app]) * 1000, None


def _partial(path: Path) -> bool:
    return any(backups.folder(path).glob("*.partial"))


def _looking_back(game: str) -> Iterator[Figure]:
    visits = {
        "a search's first screen": ([SEARCH], "lantern", 1),
        "History": ([], F6, 1),
        "a dossier": ([], F3, 1),
        "the board at a past entry": ([F6, HOME, DOWN * 3], "b", 2),
    }
    with ExitStack() as stack:
        old, young = (stack.enter_context(Terminal("screens", _copy(game, n))) for n in (TEN_YEARS, 1_000))
        old.shows("saved"), young.shows("saved"), old.settles(1), young.settles(1)
        for what, steps in visits.items():
            slow, quick = _medians(VISITS, lambda s=steps: _visit(old, *s), lambda s=steps: _visit(young, *s))  # type: ignore[misc]
            yield f"{what}, 100,000 entries against 1,000", slow / quick, 2


def _visit(terminal: Terminal, before: list[str], keys: str, depth: int) -> float:
    for each in before:
        terminal.answers(each, 0.25)
    taken = terminal.answers(keys, 0.3)
    for _ in range(depth):
        terminal.answers(ESCAPE, 0.25)
    return taken


def _next_lines(path: Path) -> list[str]:
    with Campaign.open(path) as campaign:
        player = Paced(campaign.game.key, 2)
        player.state, player.number = campaign.state, campaign.head
    return [player.accept(player.next()).line for _ in range(LINES)]


def _start(module: str, text: str, *arguments: Path) -> float:
    with Terminal(module, *arguments) as terminal:
        return terminal.shows(text)


def _medians(runs: int, *works: Callable[[], float]) -> list[float]:
    """They take turns, so that a busy machine slows all alike."""
    return [median(times) for times in zip(*([work() for work in works] for _ in range(runs)), strict=True)]


def _copy(game: str, entries: int) -> Path:
    Path("away").mkdir(exist_ok=True)  # outside the library
    return Path(shutil.copyfile(build(game, entries), f"away/{entries}.tablebook")).absolute()
