"""Files that are empty, cut off, foreign, newer or damaged: what is said, what is found, and what is saved."""

import sqlite3
from contextlib import closing
from random import Random

import pytest

from campaign.campaign import Campaign
from campaign.errors import Trouble
from campaign.manage import library, salvage_bytes
from campaign.manage.restore import restore
from campaign.manage.salvage import UNAPPLIED, salvage
from campaign.safety import backups
from campaign.safety.check import check, rebuild
from campaign.store import log
from tests.support.campaigns import START, cli, notes, play, rows, state, tamper, texts

LONG = "note: " + "A long tale. " * 1400


@pytest.fixture
def path(home):
    """157 entries, one of them over several pages, and no backup."""
    home.mkdir()
    path = home / "Outfit.tablebook"
    Campaign.create(path, [*START, "set bruno bulge 2", LONG, *notes(150)], backup=False)
    return path


def spoil(path, text):
    """Flips a byte in the row that holds a text."""
    path.write_bytes(path.read_bytes().replace(text.encode(), text.upper().encode()))


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE songs (title)")


DAMAGES = {
    "is empty": lambda path: path.write_bytes(b""),
    "is cut off": lambda path: path.write_bytes(path.read_bytes()[:70_000]),
    "cut off, and": lambda path: path.write_bytes(path.read_bytes()[:50]),
    "cut off, and has": lambda path: path.write_bytes(path.read_bytes()[:-1]),
    "isn't a Tablebook campaign": lambda path: path.write_text("A shopping list.\n" * 99),
    "isn't a Tablebook": lambda path: path.write_text("x"),
    "another program's database": foreign,
    "newer version": lambda path: tamper(path, "PRAGMA user_version = 99"),
    "is damaged": lambda path: spoil(path, "note: Note 150."),
}


@pytest.mark.parametrize("said", DAMAGES)
def test_an_unreadable_file_is_named_left_untouched_and_can_be_restored(path, said):
    good, before = backups.take(path), rows(path)
    DAMAGES[said](path)
    damage = path.read_bytes()
    for words in (["show", path], ["play", path, "-"], ["check", path], ["backup", path], ["check", path, "--rebuild"]):
        refusal = cli(*words, text="session", status=1)
        assert said in refusal or words[0] == "check"
        assert "tablebook restore" in refusal
    assert (path.read_bytes(), backups.listed(path)) == (damage, [good])
    assert "157 entries" in cli("restore", "Outfit")
    kept = cli("restore", "Outfit", "1").partition("kept as ")[2].strip()
    assert (rows(path), check(path), type(path)(kept).read_bytes()) == (before, [], damage)


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("UPDATE timeline SET session = 7 WHERE number = 20", "The timeline"),
        ("DELETE FROM timeline WHERE number = 157", "The timeline"),
        ("DELETE FROM tag WHERE name = 'sessions'", "tags"),
        ("DROP TABLE tag", "tags"),
        ("DELETE FROM search WHERE rowid = 20", "search index"),
        ("UPDATE search SET text = 'other' WHERE rowid = 20", "search index"),
        ("DELETE FROM search_data WHERE id > 10", "search index"),
        ("UPDATE snapshot SET state = x'00'", "snapshot"),
        ("UPDATE snapshot SET place = 3 << 32", "snapshot"),
        ("UPDATE snapshot SET place = place + 1", "snapshot"),
        ("DROP TABLE snapshot", "snapshot"),
    ],
)
def test_check_finds_what_disagrees_with_the_log_and_rebuild_mends_it(path, statement, problem):
    before = state(path)
    tamper(path, statement)
    spoilt = path.read_bytes()
    assert problem in cli("check", path, status=1)
    assert path.read_bytes() == spoilt
    assert "rebuilt and sound" in cli("check", path, "--rebuild")
    assert state(path) == before


@pytest.mark.parametrize(
    "statement", ["UPDATE entry SET typed = 'x' WHERE seq = 20", "DELETE FROM entry WHERE seq = 20"]
)
def test_a_changed_log_is_found_and_nothing_is_rebuilt_from_it(path, statement):
    with closing(sqlite3.connect(path)) as db, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        db.execute(statement)
    tamper(path, statement)
    assert "Entry 20 " in check(path)[0]
    with pytest.raises(Trouble, match="itself damaged"):
        rebuild(path)


def test_undo_stops_at_a_damaged_row(path):
    spoil(path, "Note 10.")
    assert "is damaged" in play(path, *["undo"] * 150, status=1)
    assert len(rows(path)) == 157


def test_every_row_is_found_in_a_file_that_sqlite_refuses(path):
    before = rows(path)
    path.write_bytes(bytes(4096) + path.read_bytes()[4096:])
    assert sorted(set(salvage_bytes.find_rows(path.read_bytes()))) == before
    done = salvage(path)
    assert (done.saved, done.lost, rows(done.path), check(done.path)) == (157, 0, before, [])


def test_a_cut_off_file_gives_what_comes_before_the_cut(path):
    before, data = rows(path), path.read_bytes()
    path.write_bytes(data[: (data.index(b"note: Note 90.") // 4096 + 1) * 4096])
    done = salvage(path)
    assert 97 <= done.saved < done.saved + done.lost <= 157
    assert rows(done.path) == before[: done.saved]


def test_a_gap_is_filled_from_a_backup_but_not_from_another_line_of_play(path):
    start = backups.take(path)
    play(path, "note: Abandoned.", "note: Abandoned too.", "note: And this.")
    restore(path, start.path)
    play(path, "note: Spoilt.", "note: Kept.")
    spoil(path, "Note 10.")
    spoil(path, "Spoilt.")
    done = salvage(path)
    assert (done.saved, done.lost) == (158, 1)
    assert texts(done.path, gm=False)[1:] == [f"Note {n}." for n in range(1, 151)] + ["Kept."]


def test_lines_after_a_gap_are_played_again_overruled_or_kept_as_secrets(path):
    lines = [
        "set ice bulge 3: spoilt",
        "seat Spoilt joe",
        "give ice 2 bulge to bruno",
        "set joe rap 1",
        "note: Private.",
    ]
    with Campaign.open(path) as campaign:
        campaign.backs_up = False
        campaign.record_all([*lines, "hide", "note: Undone.", "undo", "note: Redone.", "undo", "redo"])
    spoil(path, "poilt")
    damage = path.read_bytes()
    assert "Lost: at least 2 entries" in cli("check", path, "--salvage")
    saved = library.find("Outfit (salvaged)")
    assert (path.read_bytes(), check(saved)) == (damage, [])
    assert texts(saved, gm=False)[-2:] == ["Note 150.", "Redone."]
    assert texts(saved)[-4:-1] == [
        "Entries 158 to 159 were lost from the file that this campaign was salvaged from.",
        f"{UNAPPLIED}: set Joe rap 1",
        "Private.",
    ]
    assert [row.typed[:5] for row in rows(saved) if '"overruled":true' in row.facts] == ["!give"]


def test_the_game_is_known_without_the_first_line(path):
    spoil(path, "game syndicate")
    done = salvage(path)
    assert (done.lost, state(done.path).name, len(state(done.path).players)) == (1, "Outfit", 2)
    assert len(texts(done.path, gm=False)) == 151


def test_with_nothing_to_read_nothing_is_made(path):
    path.write_text("A shopping list.")
    assert "No entry can be read" in cli("check", path, "--salvage", status=1)
    assert library.paths() == [path]


def test_random_damage_is_only_ever_refused_and_salvage_always_gives_a_sound_campaign(path):
    whole, before, random = path.read_bytes(), rows(path), Random(1)
    for trial in range(40):
        data, at = bytearray(whole), random.randrange(len(whole) if trial % 2 else 6000)
        size = random.choice([1, 30, 5000])
        data[at : at + size] = random.randbytes(size)
        path.write_bytes(data)
        problems = check(path)
        library.card(path)
        if not problems:
            assert rows(path) == before
        elif "newer" not in problems[0]:
            done = salvage(path)
            assert done.saved >= 120
            assert not log.first_break(rows(done.path))
