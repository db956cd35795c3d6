"""Backups follow a file that is renamed or moved outside the app."""

import shutil

import pytest

from campaign.manage import library, restore
from campaign.safety import backups
from tests.support.campaigns import START, cli, notes, play, texts


@pytest.fixture
def path():
    play("Outfit", *START)
    play("Outfit", *notes(60), "end session")
    return library.find("Outfit")


@pytest.fixture(params=["with a note of the owner", "without one"])
def noted(request, path, home):
    if request.param == "without one":
        shutil.rmtree(home / "backup owners")


@pytest.mark.parametrize("to", ["home/Mob", "Outfit", "Mob"])
def test_backups_follow_a_file(path, noted, tmp_path, to):
    before = backups.listed(path)
    moved = path.rename(tmp_path / f"{to}.tablebook")
    assert (len(before), backups.listed(moved)) == (2, before)
    cli("restore", moved, "2")
    assert (texts(moved), backups.listed(moved)[1:]) == ([], before)
    again = moved.rename(tmp_path / "Again.tablebook")
    assert backups.listed(again)[1:] == before


def test_a_namesake_in_the_old_place_hides_nothing(path, tmp_path):
    before = backups.listed(path)
    moved = path.rename(tmp_path / "Mob.tablebook")
    play("Outfit", "game war: Another")
    assert backups.listed(moved) == before


@pytest.mark.parametrize("damage", [lambda data: data[:-4096], lambda data: b"x" * 100 + data[100:]])
def test_a_moved_file_that_is_damaged_is_known_by_its_bytes(path, noted, tmp_path, damage):
    before = backups.listed(path)
    (moved := tmp_path / "Mob.tablebook").write_bytes(damage(path.read_bytes()))
    path.unlink()
    assert backups.listed(moved) == before


def test_a_renamed_file_that_is_emptied_is_restored(path):
    (moved := path.rename(path.with_stem("Mob"))).write_bytes(b"")
    cli("restore", "Mob", "latest")
    assert len(texts(moved)) == 60


def test_a_copy_is_not_offered_and_does_not_thin_the_originals_backups(path, noted, tmp_path):
    shared, copy = backups.listed(path), library.duplicate(path, "Copy")
    play(path, "session")
    theirs = backups.listed(path)
    assert backups.listed(copy) == []
    moved = path.rename(tmp_path / "Mob.tablebook")
    assert backups.listed(copy) == shared
    for _ in range(10):
        backups.take(copy, "session end")
    assert backups.listed(moved) == theirs


def test_a_copy_that_takes_the_originals_name_spares_its_later_backups(path, tmp_path):
    copy = library.duplicate(path, "Copy")
    play(path, "session")
    later = backups.listed(path)[0]
    path.rename(tmp_path / "Mob.tablebook")
    copy.rename(path)
    for _ in range(10):
        backups.take(path, "session end")
    assert restore.holds(later).sessions == 2


def test_a_second_copy_of_a_sample_has_no_backups_of_the_first():
    first, second = library.from_lines(list(START)), library.from_lines(list(START))
    backups.take(first)
    first.rename(first.with_stem("Mob"))
    assert backups.listed(second) == []


def test_renaming_a_copy_takes_only_its_own_backups_along(path, tmp_path):
    theirs, copy = backups.listed(path), library.duplicate(path, "Copy")
    moved = path.rename(tmp_path / "Mob.tablebook")
    own = backups.take(copy)
    renamed = library.rename(copy, "Second")
    assert [each.name for each in backups.folder(renamed).iterdir()] == [own.path.name]
    assert (backups.listed(moved), backups.listed(renamed)[1:]) == (theirs, theirs)


def test_a_moved_file_that_is_then_renamed_keeps_its_backups(path):
    before = backups.listed(path)
    assert backups.listed(library.rename(path.rename(path.with_stem("Mob")), "Second")) == before
