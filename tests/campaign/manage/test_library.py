import os
from pathlib import PureWindowsPath

import pytest
from pathvalidate import is_valid_filename

from campaign.disk import files
from campaign.errors import Exists, Trouble
from campaign.manage import library
from campaign.safety import backups
from campaign.store import database
from rules.base.refusal import Refusal
from tests.support.campaigns import START, cli, play, posix, rows, state

AWKWARD = [
    'Kira "Ghost" Vale',
    "Kira Ghost Vale",
    "A/B",
    "A-B",
    "A\\B",
    "..",
    ".",
    "CON",
    "con.txt",
    "NUL",
    ".hack",
    ".con",
]
AWKWARD += ["hack", "Kira", "kira", "KIRA", "a:b", "end.", "*", "50% #1?", "李" * 200, "李" * 199, "../../up"]


def test_awkward_names_get_distinct_visible_files_that_every_system_takes(home):
    for name in AWKWARD:
        play(name, f"game syndicate: {name}")
    found = [library.find(name) for name in AWKWARD]
    assert [state(path).name for path in found] == AWKWARD
    assert len({path.name.casefold() for path in found}) == len(AWKWARD)
    for path in found:
        assert path.parent == home
        assert not path.name.startswith(".")
        assert is_valid_filename(path.name, platform="universal")
        assert backups.take(path).path.parents[1] == home / "backups"


def test_a_name_that_looks_like_a_path_stays_in_the_library(home):
    assert library.new("syndicate", "x.tablebook").parent == home
    with pytest.raises(Exists):
        library.new("syndicate", "x.tablebook")


def test_a_campaign_is_found_by_its_own_name_unless_two_share_it():
    play("First", *START)
    assert library.find("outfit").stem == "First"
    play("Second", *START)
    assert "Several campaigns" in cli("show", "Outfit", status=1)


def test_a_rename_moves_the_file_and_its_backups():
    play("Outfit", *START)
    moved = library.rename(library.find("Outfit"), "The Mob")
    assert (library.paths(), state(moved).name) == ([moved], "The Mob")
    assert [each.reason for each in backups.listed(moved)] == ["session start"]
    assert state(library.rename(moved, "the mob")).name == "the mob"
    assert len(library.paths()) == len(backups.listed(library.find("the mob"))) == 1


@pytest.mark.parametrize("change", [library.rename, library.duplicate])
@pytest.mark.parametrize("name", ["Other", " ", "x" * 201])
def test_a_taken_or_impossible_name_changes_nothing(change, name):
    paths = [library.new("syndicate", each) for each in ("Other", "Outfit")]
    with pytest.raises(Refusal):
        change(paths[1], name)
    assert library.paths() == paths
    assert [len(rows(path)) for path in paths] == [1, 1]


def test_a_duplicate_goes_its_own_way():
    play("Outfit", *START)
    first = library.find("Outfit")
    copy = library.duplicate(first, "What if")
    assert (state(first).name, state(copy).name) == ("Outfit", "What if")
    assert rows(copy)[:-1] == rows(first)


def test_an_archived_campaign_is_listed_last_and_keeps_its_backups(tmp_path):
    play("Outfit", *START)
    play("Older", "game syndicate: Older", *START[1:4], "session 2020-01-01")
    assert [card.name for card in library.cards()] == ["Outfit", "Older"]
    archived = library.toggle_archived(library.find("Outfit"))
    assert [(card.name, card.archived) for card in library.cards()] == [("Older", False), ("Outfit", True)]
    assert backups.listed(archived)
    assert library.toggle_archived(archived) == library.find("Outfit") != archived
    with pytest.raises(Trouble, match="outside the library"):
        library.toggle_archived(tmp_path / "Loose.tablebook")


def test_a_sample_is_copied_under_a_free_name():
    assert [state(library.from_lines(list(START))).name for _ in range(2)] == ["Outfit", "Outfit 2"]


def test_a_broken_file_is_listed_with_its_problem(home):
    play("Outfit", *START)
    (home / "Broken.tablebook").write_bytes(b"")
    assert "Broken.tablebook is empty" in cli("list")


def test_a_windows_drive_and_a_network_share_can_be_opened():
    assert database.uri(PureWindowsPath("C:/My games/a#1.tablebook")) == "file:///C:/My%20games/a%231.tablebook?mode=rw"
    assert database.uri(PureWindowsPath("//nas/games/a.tablebook")) == "file:////nas/games/a.tablebook?mode=rw"


def test_a_file_in_the_way_needs_force(tmp_path):
    play("Outfit", *START)
    (mine := tmp_path / "mine.json").write_text("Mine.")
    assert "--force" in cli("export", "Outfit", "--format", "json", "-o", mine, status=1)
    assert mine.read_text() == "Mine."
    cli("export", "Outfit", "--format", "json", "-o", mine, "--force")
    assert '"entries"' in mine.read_text()


def test_a_file_that_appears_meanwhile_is_not_overwritten(tmp_path):
    with pytest.raises(Exists), files.staged(tmp_path / "a.txt") as temporary:
        temporary.write_text("Ours.")
        (tmp_path / "a.txt").write_text("Theirs.")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Theirs."]


def test_a_file_that_is_briefly_held_open_is_replaced_in_the_end(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], os.replace

    def as_on_windows(source, to):
        if refusals:
            raise refusals.pop()
        replace(source, to)

    monkeypatch.setattr(os, "replace", as_on_windows)
    files.write_whole(tmp_path / "a.txt", "New.", replace=True)
    assert (tmp_path / "a.txt").read_text() == "New."


@posix
def test_a_link_stays_a_link_and_a_pipe_is_not_replaced(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    files.write_whole(tmp_path / "link", "Text.")
    assert (tmp_path / "real").read_text() == "Text."
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Trouble, match="ordinary file"):
        files.write_whole(tmp_path / "pipe", "Text.", replace=True)


def test_what_a_kill_left_half_written_is_cleared_away_once_it_is_stale(tmp_path):
    stale, fresh = (tmp_path / f".tablebook-{digit * 12}.partial" for digit in "01")
    for path in (stale, fresh, theirs := tmp_path / ".download.partial"):
        path.touch()
    for path in (stale, theirs):
        os.utime(path, (0, 0))
    files.write_whole(tmp_path / "a.txt", "Text.")
    assert (stale.exists(), fresh.exists(), theirs.exists()) == (False, True, True)
