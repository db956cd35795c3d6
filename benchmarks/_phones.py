"""What the players' phones cost the GM, and what a long campaign costs them: `uv run python -m benchmarks phones`."""

import os
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.app import ESCAPE, _copy, _medians, _next_lines
from benchmarks.store import TEN_YEARS, Figure, _timed
from benchmarks.terminal import Terminal
from campaign._sharing.gm import Sharing
from campaign.campaign import Campaign
from tests.support.phones import Phone

PHONES, LINES, PAGES = 12, 40, 15
PAUSE = 0.25  # seconds after a line, by when the server has seen it
SHARE = "\x1b[21~"


def measure(keys: Sequence[str] = ("syndicate", "war")) -> Iterator[Figure]:
    for game in keys:
        with TemporaryDirectory() as scratch, chdir(scratch), patch.dict(os.environ, TABLEBOOK_HOME=scratch):
            for part in (_entering, _first_page):
                yield from ((f"{game}: {what}", figure, goal) for what, figure, goal in part(game))


def _entering(game: str) -> Iterator[Figure]:
    """Two apps take turns at the same lines, each on its own copy. One of them doesn't share at all."""
    alone = _copy(game, TEN_YEARS).rename("away/alone.tablebook").absolute()
    shared = _copy(game, TEN_YEARS)
    lines = _next_lines(shared)[:LINES]
    os.sync()
    with ExitStack() as stack:
        quiet, busy = (stack.enter_context(Terminal("benchmarks._on_loopback", path)) for path in (alone, shared))
        quiet.shows("saved"), busy.shows("saved")
        busy.answers(SHARE), busy.shows("tv.html")
        address = re.findall(rb"http://[\d.:]+/[a-z-]+/", busy.written)[0].decode()
        busy.answers(ESCAPE, 0.3)
        streams = [phone.follow() for phone in _phones(address, shared)]
        for stream in streams:
            stack.callback(stream.close)
            assert stream.next()[0] == "parts"
        quiet.settles(1), busy.settles(1)
        times: dict[Terminal, list[float]] = {quiet: [], busy: []}
        for line in lines:
            for terminal, taken in times.items():
                terminal.answers(line, PAUSE)
                taken.append(terminal.answers("\r"))
            time.sleep(PAUSE)
        quiet.settles(1), busy.settles(1)
        if not all(stream.next()[0] == "parts" for stream in streams):
            raise SystemExit("A phone didn't follow play.")
    with Campaign.peek(shared) as campaign:
        if campaign.head != TEN_YEARS + LINES:
            raise SystemExit(f"Only {campaign.head - TEN_YEARS} of {LINES} lines were recorded.")
    none, twelve = map(median, times.values())
    what = f"Enter to board, {PHONES} phones against none: {twelve * 1000:.0f} ms against {none * 1000:.0f}"
    yield what, twelve / none, 1.2


def _phones(address: str, path: Path) -> list[Phone]:
    """Every seat has one, and the rest watch."""
    phones = [Phone(address) for _ in range(PHONES)]
    with Campaign.peek(path) as campaign:
        for phone, seat in zip(phones, campaign.state.seats, strict=False):
            phone.sit(campaign.state.called(seat.person), Sharing(campaign))
    return phones


def _first_page(game: str) -> Iterator[Figure]:
    """Each is asked for after a new line, so that the server has no finished page to give."""

    def opening(campaign: Campaign, phone: Phone) -> float:
        campaign.record("note: The rain kept on.")
        time.sleep(PAUSE)
        return _timed(_open, phone)

    with ExitStack() as stack:
        tables = []
        for entries in (TEN_YEARS, 1_000):
            campaign = stack.enter_context(Campaign.open(_copy(game, entries)))
            server = Sharing(campaign).server("127.0.0.1", 0)
            stack.callback(server.stop)
            server.start()
            phones = _phones(server.wait().address, campaign.path)
            tables.append((campaign, phones))
        for whose, at in (("with no seat", -1), ("with a seat", 0)):
            works = (lambda c=campaign, p=phones[at]: opening(c, p) for campaign, phones in tables)
            old, young = _medians(PAGES, *works)
            what = f"a phone's first page {whose}, 100,000 entries against 1,000"
            yield f"{what}: {old * 1000:.1f} ms against {young * 1000:.1f}", old / young, 1.5


def _open(phone: Phone) -> None:
    if phone.get().status != 200:
        raise SystemExit("The table's page was refused.")
