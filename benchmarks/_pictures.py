"""What 200 pictures cost a campaign: `uv run python -m benchmarks pictures`."""

import io
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PIL import Image

import sample_campaigns
from benchmarks.store import Figure, _ratio, _timed
from campaign.campaign import Campaign
from campaign.imports.scripts import numbered_lines
from campaign.safety import backups
from campaign.store._pictures import Stored, digest_of
from campaign.write._pictures import line_for, prepare

PICTURES = 200
PAUSE = 0.4  # seconds between lines during a backup
_LINE = "note: The rain kept on."


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as scratch, chdir(scratch), patch.dict(os.environ, TABLEBOOK_HOME=scratch):
        Image.effect_noise((1000, 750), 20).convert("RGB").resize((4000, 3000)).save(file := io.BytesIO(), "JPEG")
        yield "preparing a photograph of 12 million pixels, in seconds", _timed(prepare, file.getvalue()), None
        full, bare = _campaigns(prepare(file.getvalue()))
        yield "the file with 200 pictures, in MB", full.stat().st_size / 1e6, None
        yield (
            "opening, 200 pictures against none",
            _ratio(lambda path: Campaign.open(path).close(), full, bare, 31),
            1.5,
        )
        yield "show --json, 200 pictures against none", _ratio(_show, full, bare, 5), 1.5
        with Campaign.open(full) as heavy, Campaign.open(bare) as light:
            yield "a line, 200 pictures against none", _ratio(lambda each: each.record(_LINE), heavy, light, 61), 1.5
            yield "a backup with 200 pictures, in seconds", _timed(backups.take, full), None
            during, quiet = zip(*_during_backups(heavy), strict=True)
            yield "a line during that backup against one after it", median(during) / median(quiet), 3
            yield "the slowest line during a backup, in ms", max(during) * 1000, None


def _campaigns(photograph: Stored) -> tuple[Path, Path]:
    """The second has a note in place of each picture."""
    lines = [line for _, line in numbered_lines(sample_campaigns.script("war"))]
    copies = (photograph.data + bytes([number]) for number in range(PICTURES))  # a byte after its end changes no pixel
    pictures = [photograph._replace(digest=digest_of(data), data=data) for data in copies]
    full, bare = Path("Full.tablebook"), Path("Bare.tablebook")
    Campaign.create(full, [*lines, *map(line_for, pictures)], backup=False, pictures=pictures)
    Campaign.create(bare, [*lines, *[_LINE] * PICTURES], backup=False)
    return full, bare


def _show(path: Path) -> None:
    subprocess.run([sys.executable, "-m", "screens", "show", path, "--json"], check=True, capture_output=True)


def _during_backups(campaign: Campaign) -> list[tuple[float, float]]:
    """Each backup runs in a thread, as in the app. Its first line comes a little later each time."""
    times: list[tuple[float, float]] = []
    with ThreadPoolExecutor(1) as thread:
        for run in range(1, 9):
            backup, pause, during = thread.submit(backups.take, campaign.path), run * PAUSE / 8, list[float]()
            while wait([backup], pause).not_done and len(during) < 20:
                during.append(_timed(campaign.record, _LINE))
                pause = PAUSE
            backup.result().path.unlink()
            times += [(each, _timed(campaign.record, _LINE)) for each in during]
    return times
