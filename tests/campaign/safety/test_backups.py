import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from campaign.campaign import Campaign
from campaign.disk.preferences import Shelf
from campaign.errors import Trouble
from campaign.manage import library, restore
from campaign.safety import backups
from campaign.safety.backups import Backup
from campaign.safety.check import check
from campaign.store import database, migrations
from tests.support.campaigns import START, cli, notes, play, rows, tamper, texts


@pytest.fixture
def path():
    play("Outfit", *START)
    return library.find("Outfit")


@pytest.fixture
def later_version(path, monkeypatch):
    monkeypatch.setitem(migrations.STEPS, database.FORMAT, lambda db: db.execute("CREATE TABLE made_up (x)"))
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)


def held(path):
    return [(each.reason, restore.holds(each).entries) for each in reversed(backups.listed(path))]


def version(path):
    with closing(sqlite3.connect(path)) as db:
        return database.version(db)


def test_backups_are_taken_when_they_matter(path):
    for line in ("note: A", "remove 6", "end session", "undo", "redo"):
        play(path, line)
    cli("backup", path)
    cli("restore", path, "4")
    assert held(path) == [
        ("session start", 5), ("before correction", 6), ("session end", 8), ("by hand", 10), ("before restore", 10),
    ]  # fmt: skip
    assert len(rows(path)) == 5


def test_a_restore_can_itself_be_taken_back(path):
    play(path, "note: Later.")
    cli("restore", "Outfit", "latest")
    assert texts(path) == []
    cli("restore", "Outfit", "latest")
    assert texts(path) == ["Later."]


def test_a_campaign_that_is_gone_is_restored_by_its_name_and_its_twin_is_spared(path):
    play("outfit", *START, "note: The twin.")
    twin = library.find("outfit")
    twin.unlink()
    cli("restore", "outfit", "latest")
    assert (texts(twin), texts(path)) == (["The twin."], [])
    path.unlink()
    cli("restore", "Outfit", "1")
    assert len(rows(path)) == 5


def test_a_backup_can_be_restored_under_a_new_name(path):
    cli("restore", "As it was", backups.listed(path)[0].path)
    assert rows(library.find("As it was")) == rows(path)


def test_a_damaged_backup_is_never_restored(path):
    tamper(backups.listed(path)[0].path, "UPDATE entry SET typed = 'x' WHERE seq = 2")
    before = path.read_bytes()
    assert "is damaged" in cli("restore", path, "latest", status=1)
    assert "campaign itself" in cli("restore", path, path, status=1)
    assert path.read_bytes() == before


def test_the_folder_can_be_set_and_earlier_backups_are_still_found(path, tmp_path):
    cli("backup", "Outfit", "--folder", tmp_path / "stick")
    play(path, "end session")
    assert [tmp_path / "stick" in each.path.parents for each in backups.listed(path)] == [True, True, False]
    assert len(cli("backup", "Outfit", "--list").splitlines()) == 4


def test_a_folder_that_cannot_be_written_is_not_set_and_never_holds_up_play(path, tmp_path):
    (blocked := tmp_path / "file").touch()
    cli("backup", "Outfit", "--folder", blocked, status=1)
    assert Shelf().preferences.backup_folder == ""
    Shelf().prefer(backup_folder=str(blocked))
    with Campaign.open(path) as campaign:
        campaign.record("end session")
        assert "No backup was taken" in campaign.notices[0]


def test_generations_keep_the_latest_and_the_last_of_each_week_month_and_year():
    days = [datetime(2026, 6, 30) - timedelta(days=n) for n in range(1000)]
    kept = {each.taken.date().isoformat() for each in backups.generations([Backup(Path(), d, "", "") for d in days])}
    assert kept == {
        *(f"2026-06-{day}" for day in range(23, 31)), "2026-06-21", "2026-06-14",
        "2026-05-31", "2026-04-30", "2026-03-31", "2026-02-28", "2026-01-31", "2025-12-31", "2024-12-31", "2023-12-31",
    }  # fmt: skip


def test_thinning_spares_what_was_kept_on_purpose_and_another_campaigns_backups(path):
    path.unlink()
    play("Outfit", "game syndicate: A namesake")
    restore.restore(path, backups.take(path).path)
    for _ in range(12):
        backups.take(path, "session end")
    assert [reason for reason, _ in held(path)] == ["session start", "by hand", "before restore"] + ["session end"] * 8


def test_a_damaged_campaign_played_again_and_again_rotates_no_good_backup_away(path):
    play(path, *notes(150))
    good = backups.listed(path)
    tamper(path, "UPDATE entry SET typed = 'x' WHERE seq = 2")
    for _ in range(12):
        with Campaign.open(path) as campaign:
            campaign.record("session")
            assert "is damaged" in campaign.notices[0]
    assert backups.listed(path) == good


def test_a_migration_comes_after_a_backup(path, later_version):
    before = rows(path)
    Campaign.open(path).close()
    backup = backups.listed(path)[0]
    assert (backup.reason, version(backup.path), version(path)) == (
        "before migration",
        database.FORMAT - 1,
        database.FORMAT,
    )
    assert (rows(path), check(path)) == (before, [])


def test_a_failed_migration_leaves_the_old_file_whole(path, later_version, monkeypatch):
    monkeypatch.setitem(migrations.STEPS, database.FORMAT, lambda db: db.execute("DROP TABLE missing"))
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    before = path.read_bytes()
    with pytest.raises(Trouble):
        Campaign.open(path)
    assert path.read_bytes() == before


def test_listing_and_checking_never_migrate(path, later_version):
    files = [path, backups.listed(path)[0].path]
    before = [each.read_bytes() for each in files]
    assert "5 entries" in cli("restore", "Outfit")
    assert "Outfit: syndicate" in cli("list")
    cli("check", path)
    assert [each.read_bytes() for each in files] == before


def test_caches_of_another_version_are_made_again_on_opening(path):
    tamper(path, "UPDATE meta SET value = 'older' WHERE key = 'caches'")
    tamper(path, "DROP TABLE tag")
    with Campaign.open(path) as campaign:
        assert [each.number for each in campaign.reader().tagged("sessions")] == [5]


def test_an_automatic_backup_is_handed_to_the_background(path):
    jobs, before = [], backups.listed(path)
    with Campaign.open(path) as campaign:
        campaign.background = jobs.append
        campaign.record_all(["session", "note: First."])
        assert backups.listed(path) == before
        jobs.pop()()
    assert (texts(backups.listed(path)[0].path), jobs) == (["First."], [])


def test_a_line_can_be_recorded_in_the_middle_of_a_backup(path, monkeypatch):
    play(path, *[f"note: {'A long tale. ' * 1400}"] * 20)
    waiting = notes(1)

    class Interrupted(sqlite3.Connection):
        def backup(self, target, *, pages, progress):
            def between_steps(status, remaining, total):
                if remaining and waiting:
                    campaign.record(waiting.pop())

            super().backup(target, pages=pages, progress=between_steps)

    monkeypatch.setattr(database, "PATIENCE", 0)  # so a line that had to wait would be refused
    with Campaign.open(path) as campaign, closing(sqlite3.connect(path, factory=Interrupted)) as source:
        backup = backups.take_from(source, path, backups.BY_HAND, backups.folder(path))
    assert (texts(backup.path)[-1], check(backup.path)) == ("Note 1.", [])
