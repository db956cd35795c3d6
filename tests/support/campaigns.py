"""What the store's tests share."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from campaign.campaign import Campaign
from campaign.store import log
from screens.cli.commands import tablebook

ROOT = Path(__file__).parents[2]
START = ("game syndicate: Outfit", "seat Ana red", "seat Ben bruno", "seat Cleo ice", "session 2026-01-09")
ASCII_LOCALE = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, limits or replacing an open file")


def cli(*words, text=None, status=0):
    """The command line, in this process. Gives what it printed."""
    done = CliRunner().invoke(tablebook, list(map(str, words)), input=text, catch_exceptions=False)
    assert done.exit_code == status, done.output
    assert "fault of its own" not in done.output
    return done.stderr if status else done.stdout


def process(*words, text="", env=None, before=None):
    """The command line, as a process of its own."""
    command = [sys.executable, "-m", "screens", *(str(word).encode() if os.name == "posix" else word for word in words)]
    done = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", env=os.environ | (env or {}), cwd=ROOT,
        preexec_fn=before, timeout=100,
    )  # fmt: skip
    assert "Traceback" not in done.stderr
    assert "fault of its own" not in done.stderr
    return done


def play(name, *lines, status=0):
    return cli("play", name, "-", text="\n".join(lines), status=status)


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        return list(log.rows(db))


def state(path):
    with Campaign.peek(path) as campaign:
        return campaign.state


def texts(path, *, gm=True):
    with Campaign.peek(path) as campaign:
        return [moment.text for moment in campaign.reader(gm=gm).everything() if moment.text]


def tamper(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("DROP TRIGGER IF EXISTS entry_no_update")
        db.execute("DROP TRIGGER IF EXISTS entry_no_delete")
        db.execute(statement, values)


def notes(count, first=1):
    return [f"note: Note {number}." for number in range(first, first + count)]
