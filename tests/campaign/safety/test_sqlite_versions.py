"""What differs between versions of SQLite. These are worth running on several."""

import sqlite3
from contextlib import closing

import pytest

from campaign.manage import library
from campaign.store import database
from tests.support.campaigns import START, cli, play, tamper, texts


@pytest.fixture
def path():
    play("Outfit", *START, "note: A map.")
    return library.find("Outfit")


def test_a_commit_is_synced_to_the_end(path):
    with closing(database.connect(path)) as db:
        assert [db.execute(f"PRAGMA {name}").fetchone() for name in ("synchronous", "fullfsync")] == [(3,), (1,)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE search_content SET c0 = 'other words' WHERE id = 6",
        "DELETE FROM search_content WHERE id = 6",
        "DELETE FROM search_data WHERE id > 10",
        "UPDATE search_data SET block = zeroblob(40) WHERE id > 10",
    ],
)
def test_a_bad_index_row_stops_no_backup_or_restore_and_is_rebuilt(path, damage):
    tamper(path, damage)
    cli("backup", path)
    cli("restore", path, "latest")
    said = cli("check", path, status=1)
    assert "--rebuild" in said
    assert "salvage" not in said
    assert "rebuilt and sound" in cli("check", path, "--rebuild")
    assert ("A map." in cli("search", path, "map"), texts(path)) == (True, ["A map."])


def test_an_old_sqlite_is_blamed_and_the_file_is_not(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    for command in (["check", path], ["search", path, "map"]):
        said = cli(*command, status=1)
        assert "too old: Tablebook needs 3.34" in said
        assert "damaged" not in said
