"""A full disk, a failed write and a kill, at every point where something is written."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from itertools import count

import pytest

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.disk.preferences import Shelf
from campaign.errors import Trouble
from campaign.imports import json_copy
from campaign.manage import library, salvage
from campaign.manage.restore import restore
from campaign.safety import backups, check
from campaign.store import database, migrations
from tests.support.campaigns import ROOT, START, notes, posix, process, rows, state

LINES = ["note: [[Kyle]] came.", "undo", "redo", "hide 7", "replace 6: set bruno bulge 2", "remove 6 adjust"]


class Disk:
    """Fails the nth write, whether SQLite's or Python's."""

    def __init__(self, monkeypatch):
        self.left, disk = -1, self

        class Connection(database._Connection):
            reading = False

            def execute(self, statement, *values):
                if statement.startswith("BEGIN"):
                    self.reading = "DEFERRED" in statement
                if not self.reading and not statement.startswith(("SELECT", "PRAGMA", "ROLLBACK")):
                    disk.write(_sqlite_error)
                return super().execute(statement, *values)

            def executemany(self, *arguments):
                disk.write(_sqlite_error)
                return super().executemany(*arguments)

            def backup(self, *arguments, **options):
                disk.write(_sqlite_error)
                return super().backup(*arguments, **options)

        def failing(call):
            return lambda *arguments: self.write(_os_error) or call(*arguments)

        connect = sqlite3.connect
        monkeypatch.setattr(sqlite3, "connect", lambda *a, **options: connect(*a, **options | {"factory": Connection}))
        monkeypatch.setattr(files, "_sync_folder", lambda folder: None)  # its failure is rightly ignored
        monkeypatch.setattr(os, "fsync", failing(lambda descriptor: None))
        monkeypatch.setattr(os, "replace", failing(os.replace))

    def write(self, error):
        self.left -= 1
        if self.left == -1:
            raise error(full=self.nth % 2)

    def failures(self, work):
        """Fails each write in turn, until the work gets through."""
        for self.nth in count():
            self.left = self.nth
            try:
                work()
            except Trouble as trouble:
                assert "damaged" not in trouble.message
            else:
                assert self.nth > 0 == self.left, "a failed write was passed over"
                self.left = -1
                return
            yield


def _sqlite_error(full):
    error = sqlite3.OperationalError("injected")
    error.sqlite_errorname = "SQLITE_FULL" if full else "SQLITE_IOERR_WRITE"
    return error


def _os_error(full):
    return OSError(errno.ENOSPC if full else errno.EIO, "injected")


@pytest.fixture
def disk(monkeypatch):
    return Disk(monkeypatch)


@pytest.fixture
def campaign(disk, played):
    """The next line is the hundredth, so it takes a snapshot."""
    campaign = played(*START, "set bruno bulge 1", *notes(93), "note: Undone.", "undo")
    campaign.backs_up = False
    return campaign


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and " before " not in path.name}


@pytest.mark.parametrize("line", LINES)
def test_a_line_that_cannot_be_stored_is_refused_and_never_shown(disk, campaign, line):
    before = campaign.state, campaign.head, campaign.path.read_bytes()
    for _ in disk.failures(lambda: campaign.record(line)):
        assert (campaign.state, campaign.head, campaign.path.read_bytes()) == before
    assert campaign.head > before[1]
    assert (state(campaign.path), check.check(campaign.path)) == (campaign.state, [])


@pytest.mark.parametrize(
    "job", ["create", "backup", "restore", "migrate", "rebuild", "salvage", "import", "duplicate", "write", "shelf"]
)
def test_a_job_that_fails_leaves_every_file_as_it_was(disk, played, job, tmp_path, monkeypatch):
    campaign = played(*START)
    path, backup = campaign.path, backups.take(campaign.path).path
    campaign.record("note: Since the backup.")
    files.write_whole(export := tmp_path / "export.json", "".join(json_copy.export_json(campaign)))
    Shelf().prefer(theme="light")
    if job == "migrate":
        monkeypatch.setitem(migrations.STEPS, database.FORMAT, lambda db: db.execute("CREATE TABLE made_up (x)"))
        monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    work = {
        "create": lambda: library.new("syndicate", "New"),
        "backup": lambda: backups.take(path),
        "restore": lambda: restore(path, backup),
        "migrate": lambda: Campaign.open(path).close(),
        "rebuild": lambda: check.rebuild(path),
        "salvage": lambda: salvage.salvage(path),
        "import": lambda: json_copy.import_json(export, "New"),
        "duplicate": lambda: library.duplicate(path, "New"),
        "write": lambda: files.write_whole(export, "New.", replace=True),
        "shelf": lambda: Shelf().prefer(theme="dark"),
    }[job]
    before = everything(tmp_path)
    for _ in disk.failures(work):
        assert everything(tmp_path) == before


def test_a_really_full_file_refuses_the_line_and_play_goes_on_once_there_is_room(played):
    campaign = played(*START)
    campaign.entries.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(Trouble, match="disk is full"):
        campaign.record_all(["set bruno bulge 1", "note: " + "x" * 9000])
    assert (campaign.head, campaign.state) == (5, state(campaign.path))
    campaign.entries.db.execute("PRAGMA max_page_count = 9999")
    assert campaign.record("note: " + "x" * 9000).facts.number == 6


def test_a_read_only_file_can_be_read_and_refuses_lines(played):
    campaign = played(*START)
    campaign.path.chmod(0o444)
    with pytest.raises(Trouble, match="read-only"):
        campaign.record("note: x")
    assert check.check(campaign.path) == []
    campaign.path.chmod(0o644)
    assert campaign.record("note: x").facts.number == 6


@posix
@pytest.mark.parametrize("room", [2_000, 80_000])
def test_the_system_refuses_a_write_to_the_real_process(played, room):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    path = played(*START).path
    before = rows(path)
    done = process("play", path, "-", text="\n".join(notes(400)), before=small_disk)
    assert (done.returncode, done.stdout, "full" in done.stderr) == (1, "", True)
    assert (check.check(path), rows(path)) == ([], before)


def test_a_journal_left_by_a_kill_follows_a_move_and_never_enters_another_file(played, tmp_path):
    campaign = played(*START, *notes(50))
    path, before = campaign.path, rows(campaign.path)
    campaign.entries.db.execute("PRAGMA cache_size = 1")
    campaign.entries.db.execute("BEGIN")
    for line in notes(200):
        campaign.recorder.write(line)
    killed = path.with_stem("Killed")
    shutil.copyfile(path, killed)
    for each in (killed, path.with_stem("Gone")):
        shutil.copyfile(files.journal(path), files.journal(each))
    campaign.entries.db.execute("ROLLBACK")
    assert rows(library.toggle_archived(killed)) == before
    assert len(rows(library.new("syndicate", "Gone"))) == 1


@posix
def test_a_few_real_kills_lose_nothing():
    command = [sys.executable, "-c", "from tests.support.kills import run; print(run(8, keys=['syndicate']))"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    assert "'restore': 1" in done.stdout
