"""What macOS and Windows do with files, as mocks."""

import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from campaign.campaign import Campaign
from campaign.disk import _system, files, folders
from campaign.errors import Trouble, read_only
from campaign.manage import library
from campaign.safety import backups
from tests.support.campaigns import START, play, posix, rows

F_FULLFSYNC = 51
MOVES = [lambda path: library.rename(path, "The Mob"), library.toggle_archived]


@pytest.fixture
def macos(monkeypatch):
    fcntl = SimpleNamespace(F_FULLFSYNC=F_FULLFSYNC, calls=[])
    fcntl.fcntl = lambda descriptor, command: fcntl.calls.append((os.fstat(descriptor).st_ino, command))
    monkeypatch.setattr(_system, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    return fcntl


@pytest.fixture
def held(monkeypatch):
    """The paths that another program has open."""
    paths = set()

    def as_on_windows(move):
        def moved(source, to):
            if paths & {Path(source), Path(to)}:
                error = PermissionError(errno.EACCES, "In use")
                error.winerror = 32
                raise error
            return move(source, to)

        return moved

    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, as_on_windows(getattr(os, name)))
    return paths


@pytest.fixture
def outfit():
    play("Outfit", *START)
    return library.find("Outfit")


def kept(path):
    return library.paths(), rows(path), backups.listed(path)


@posix
def test_macos_flushes_the_drive_for_a_file_and_then_its_folder(macos, tmp_path):
    files.write_whole(tmp_path / "a.txt", "Text.")
    assert macos.calls == [(path.stat().st_ino, F_FULLFSYNC) for path in (tmp_path / "a.txt", tmp_path)]


@posix
@pytest.mark.parametrize("new", [True, False])
def test_macos_flushes_the_drive_before_and_after_several_files_move(macos, tmp_path, new):
    folder = tmp_path / "vault" if new else tmp_path
    with folders.staged(folder) as stage:
        (stage / "a.txt").write_text("Text.")
        staged = stage.stat().st_ino
    assert macos.calls == [(staged, F_FULLFSYNC), (tmp_path.stat().st_ino, F_FULLFSYNC)]


def test_a_disk_without_the_full_flush_gets_the_plain_one(macos, tmp_path, monkeypatch):
    def unsupported(descriptor, command):
        raise OSError(errno.ENOTSUP, "Not supported")

    macos.fcntl, synced = unsupported, []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_size))
    files.write_whole(tmp_path / "a.txt", "Text.")
    assert synced[0] == len("Text.")


@pytest.mark.parametrize("move", MOVES)
def test_a_campaign_that_is_held_open_is_left_as_it_was(outfit, held, move):
    before = kept(outfit)
    held.add(outfit)
    with pytest.raises(Trouble, match=r"Outfit\.tablebook is open in another window"):
        move(outfit)
    assert kept(outfit) == before


@pytest.mark.skipif(os.name != "nt", reason="only Windows holds an open file in place")
@pytest.mark.parametrize("move", MOVES)
def test_a_campaign_that_is_really_open_is_left_as_it_was(outfit, move):
    before = kept(outfit)
    with Campaign.peek(outfit), pytest.raises(Trouble, match="is open in another window"):
        move(outfit)
    assert kept(outfit) == before


def test_a_rename_that_cannot_be_recorded_moves_nothing(outfit, monkeypatch):
    def refuse(campaign, line):
        raise read_only(campaign.path)

    before = kept(outfit)
    monkeypatch.setattr(Campaign, "record", refuse)
    with pytest.raises(Trouble, match=r"Outfit\.tablebook or its folder is read-only"):
        library.rename(outfit, "The Mob")
    assert kept(outfit) == before


def test_one_open_file_stops_an_export_of_several_before_any_is_replaced(tmp_path, held):
    for name in "ab":
        (tmp_path / name).write_text("Old.")
    held.add(tmp_path / "b")
    with pytest.raises(Trouble, match="b is open in another"), folders.staged(tmp_path) as stage:
        for name in "ab":
            (stage / name).write_text("New.")
    with pytest.raises(Trouble, match="b is open in another"):
        files.write_whole(tmp_path / "b", "New.", replace=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Old.", "Old."]
