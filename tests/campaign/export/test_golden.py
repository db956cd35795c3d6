"""Whole outputs, kept as files. TABLEBOOK_GOLDEN=write rewrites them, for reading in the diff."""

import os
import re
from pathlib import Path

import pytest

from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.formats import obsidian
from tests.conftest import evening
from tests.support.outputs import EVENINGS

GOLDEN = Path(__file__).parent / "golden"
MANUAL = Path(__file__).parents[3] / "docs" / "recaps.md"
REWRITE = os.environ.get("TABLEBOOK_GOLDEN") == "write"
JOBS = {
    "recap.md": Job(session=1),
    "recap-gm.txt": Job(format="text", gm=True, session=1),
    "discord.txt": Job(format="discord"),
    "roll.html": Job("roll", "html"),
    "book.md": Job("book"),
    "log.csv": Job("book", "csv"),
    "standings.csv": Job("standings", "csv"),
    "script.txt": Job("book", "script"),
}


def compare(path, text):
    if REWRITE:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    assert text == path.read_bytes().decode()


@pytest.mark.parametrize("game", EVENINGS)
def test_an_evening_in_each_format(played, game):
    campaign = played(evening(EVENINGS[game]))
    for name, job in JOBS.items():
        compare(GOLDEN / game / name, jobs.render_text(campaign, job).replace("\r\n", "\n"))
    notes = obsidian.notes(jobs.document(campaign, Job("book", "obsidian", gm=True)))
    compare(GOLDEN / game / "note.md", notes["Sessions/Session 1.md"])


def test_the_recap_in_the_manual_is_real(played):
    recap = jobs.render_text(played(evening("syndicate-succession")), Job())
    manual, found = re.subn(r"(?s)(?<=```markdown\n).*?(?=```)", lambda _: recap, MANUAL.read_text(encoding="utf-8"))
    assert found == 1
    compare(MANUAL, manual)
