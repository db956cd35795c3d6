"""Two windows, a window and a script, and a sync tool, on one file."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from campaign.campaign import Campaign
from campaign.errors import Trouble
from campaign.manage import library
from campaign.manage.restore import restore
from campaign.safety import backups
from campaign.safety.check import check
from campaign.store import database
from campaign.write import recorder
from rules.base.refusal import Refusal
from tests.support.campaigns import START, notes, play, posix, process, texts

REPLACE = [pytest.param(shutil.move, marks=posix, id="by rename"), pytest.param(shutil.copyfile, id="in place")]


@pytest.fixture
def window(played):
    return played(*START)


@pytest.fixture
def theirs(window, tmp_path):
    """The same campaign, played on elsewhere for just as many lines as here."""
    copy = shutil.copyfile(window.path, tmp_path / "theirs.tablebook")
    play(copy, "note: Theirs.")
    window.record("note: Ours.")
    return copy


def others(window):
    return [texts(path) for path in library.paths() if path != window.path]


def test_a_line_is_judged_against_what_the_other_window_wrote(window):
    reader = window.reader()
    with Campaign.open(window.path) as other:
        other.record("away ben")
        with pytest.raises(Refusal, match="away already"):
            window.record("away ben")
        window.record("undo")
        assert (other.refresh(), other.refresh()) == (True, False)
        assert other.state == window.state
    assert (window.notices, others(window), len(reader.latest(9))) == ([], [], 5)


def test_a_line_that_slips_in_just_before_the_lock_is_seen(window, monkeypatch):
    play(window.path, "set bruno bulge 2")
    monkeypatch.setattr(window, "refresh", lambda: False)
    window.record("set bruno bulge +1")
    assert window.public()["players"]["Bruno"]["bulge"] == 3


def test_windows_and_scripts_writing_at_once_lose_nothing(window):
    def in_a_window():
        with Campaign.open(window.path) as campaign:
            for _ in range(60):
                campaign.record("set bruno bulge +1")
            return campaign.notices

    def by_script():
        return process("play", window.path, "-", text="set bruno bulge +1\n" * 20).stderr

    with ThreadPoolExecutor(4) as pool:
        jobs = [pool.submit(job) for job in (by_script, by_script, in_a_window, in_a_window)]
    assert not any(job.result() for job in jobs)
    window.refresh()
    assert (window.public()["players"]["Bruno"]["bulge"], check(window.path), others(window)) == (160, [], [])


def test_a_busy_file_refuses_the_line_and_holds_nothing_up_for_ever(window, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with Campaign.open(window.path) as campaign, closing(sqlite3.connect(window.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: campaign.record("note: x"), lambda: check(window.path)):
            with pytest.raises(Trouble, match="busy"):
                attempt()
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            database.scratch_copy(campaign.entries.db)
    assert others(window) == []


@pytest.mark.parametrize("replace", REPLACE)
def test_a_sync_tool_replaces_the_file_and_neither_version_is_lost(window, theirs, replace):
    replace(theirs, window.path)
    window.record("note: Next.")
    assert (texts(window.path), others(window)) == (["Theirs.", "Next."], [["Ours."]])
    assert "has replaced" in window.notices[0]
    assert [check(path) for path in library.paths()] == [[], []]


@pytest.mark.parametrize("replace", REPLACE)
def test_a_replacement_is_noticed_on_closing_too(window, theirs, replace):
    replace(theirs, window.path)
    window.close()
    assert (texts(window.path), others(window)) == (["Theirs."], [["Ours."]])


@pytest.mark.parametrize("replace", REPLACE)
def test_a_version_that_only_goes_further_is_simply_taken_up(window, theirs, replace):
    shutil.copyfile(window.path, theirs)
    play(theirs, "note: Further.")
    replace(theirs, window.path)
    window.record("note: Next.")
    assert (texts(window.path), others(window), window.notices) == (["Ours.", "Further.", "Next."], [], [])


@pytest.mark.parametrize(
    "damage", [pytest.param(lambda path: path.unlink(), marks=posix), lambda path: path.write_bytes(b"half a downl")]
)
def test_a_file_that_is_taken_away_refuses_lines_and_is_saved_once(window, theirs, damage):
    damage(window.path)
    for _ in range(2):
        with pytest.raises(Trouble, match="is saved as"):
            window.record("note: Refused.")
    assert others(window) == [["Ours."]]


def test_rows_older_than_the_memory_come_from_a_backup(played, monkeypatch):
    monkeypatch.setattr(recorder, "KEPT", 10)
    window = played(*START, *notes(30))
    window.record("note: Ours.")
    window.path.write_bytes(b"")
    with pytest.raises(Trouble):
        window.refresh()
    assert others(window) == [[f"Note {n}." for n in range(1, 31)] + ["Ours."]]


def test_a_restore_under_an_open_window_points_to_what_was_kept(window):
    window.record("note: Ours.")
    kept = restore(window.path, backups.listed(window.path)[0].path)
    assert window.refresh()
    assert (window.head, others(window), texts(kept)) == (5, [], ["Ours."])
    assert str(kept) in window.notices[0]
