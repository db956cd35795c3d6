import json
from datetime import datetime, timedelta, timezone

import pytest

from campaign.campaign import Campaign
from campaign.disk import files
from campaign.manage import library
from tests.support.campaigns import START, cli, play, rows, state, texts

CLEAN = "\n".join([*START, 'extra "Zoë Vale": A café’s owner.', "story", "lay", "inside 6 7 2", ""])
SAVED = {
    "mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "cp1252")},
    "UTF-16 from a blank line": f"\r\n{CLEAN}".encode("utf-16-be"),
    "tabs": CLEAN.replace(" ", "\t").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "curly quotes": CLEAN.replace('"Zoë Vale"', "“Zoë Vale”").encode(),
    "commas": CLEAN.replace("inside 6 7 2", "Inside 6, 7, 2").encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "indented": CLEAN.replace("\n", "  \n\n  # A remark.\n\t").encode(),
    "DOS end mark": CLEAN.encode() + b"\x1a",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_script_reads_the_same_however_it_was_saved(how, tmp_path):
    play("Clean", CLEAN)
    (tmp_path / "script.txt").write_bytes(SAVED[how])
    cli("play", "Saved", tmp_path / "script.txt")
    assert [row.facts for row in rows(library.find("Saved"))] == [row.facts for row in rows(library.find("Clean"))]
    assert texts(library.find("Saved")) == ["A café’s owner."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("script", ["seat Zoë", "seat Åsa", "note: Zoë\n", "note: José.\r\n", "note: O’Dell", "undo"])
def test_a_short_script_keeps_its_one_accent(script, encoding):
    assert files.decode(script.encode(encoding), "script") == script


@pytest.mark.parametrize(
    "script", ["game war: Иван\nseat Ana foe\n", "note: 李明", "note: ¶¶—…€\n", "# coding: cp1252 é"]
)
def test_utf_8_is_never_taken_for_another_encoding(script):
    assert files.decode(script.encode(), "script") == script


def test_dates_are_read_as_people_write_them():
    dates = ["9 Jan 2026", "Jan 9, 2026", "2026/01/09", "25.12.2026"]
    play("Outfit", *START[:4], *(f"session {each}" for each in dates))
    assert [each.date for each in state(library.find("Outfit")).sessions] == ["2026-01-09"] * 3 + ["2026-12-25"]
    refusal = play("Outfit", "session 03/04/2026", status=1)
    assert "4 March 2026" in refusal
    assert "3 April 2026" in refusal


def test_a_session_keeps_its_date_past_midnight_and_in_another_zone(played, monkeypatch):
    campaign = played(*START[:4])
    late = datetime(2026, 1, 9, 23, 50, tzinfo=timezone(timedelta(hours=-8)))
    monkeypatch.setattr(Campaign, "clock", staticmethod(lambda: late))
    campaign.record("story")
    monkeypatch.setattr(Campaign, "clock", staticmethod(lambda: late.astimezone(timezone(timedelta(hours=13)))))
    campaign.record_all(["note: Past midnight.", "insert after 4: note: [[Kyle]] came early."])
    assert [each.date for each in state(campaign.path).sessions] == ["2026-01-09"]


def test_a_script_is_recorded_whole_or_not_at_all(home):
    assert "Line 8: set nobody rap 1" in play("Outfit", *START, "", "# A remark.", "set nobody rap 1", status=1)
    assert list(home.iterdir()) == []
    play("Outfit", *START)
    assert "Line 3" in play("Outfit", "note: Fine.", "replace 6: note: Finer.", "nonsense", status=1)
    assert len(rows(library.find("Outfit"))) == len(START)


def test_a_script_with_a_correction_is_played_once():
    play("Outfit", *START)
    assert len(play("Outfit", "note: A", "note: B", "remove 6").splitlines()) == 3
    assert texts(library.find("Outfit"), gm=False) == ["B"]


def test_json_is_all_that_play_prints_when_asked():
    assert json.loads(cli("play", "Outfit", "-", "--json", text="\n".join(START)))["boss"]["player"] == "Red"


@pytest.mark.parametrize(
    ("words", "text", "status", "said"),
    [
        (["play", "Outfit", "-"], START[0], 1, "already exists"),
        (["play", "New", "-"], "game chess: New", 1, "game war: NAME"),
        (["play", "New", "-"], "note: No game line.", 1, "no campaign called New"),
        (["play", "Outfit", "-"], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 1, "isn't a text file"),
        (["play", "Outfit", "missing.txt"], "", 1, "no script"),
        (["play", "missing/New.tablebook", "-"], START[0], 1, "no folder"),
        (["play", "New", "-"], "Title\ngame war: New", 1, "starts with “Title”"),
        (["play", "Outfit", "-"], "", 0, ""),
        (["show", "Outfot"], "", 1, "Did you mean Outfit?"),
        (["show", "missing.tablebook"], "", 1, "no campaign at"),
        (["show", "x" * 400 + ".tablebook"], "", 1, "xxx"),
        (["play", "x" * 400 + ".tablebook", "-"], START[0], 1, "xxx"),
        (["restore", "x" * 400 + ".tablebook", "latest"], "", 1, "xxx"),
        (["search", "Outfit", "nothing", "--json"], "", 0, "[]"),
        (["check", "Outfit"], "", 0, "sound"),
        (["restore", "Outfit", "7"], "", 1, "no backup 7"),
        (["restore", "Outfit", "²"], "", 1, "isn't a backup"),
        (["import", "missing.json", "New"], "", 1, "no file"),
        (["check", "Outfit", "--rebuild", "--salvage"], "", 2, "not both"),
        (["play", "Outfit"], "", 2, "Missing argument"),
        (["backup", "Outfit", "--wrong"], "", 2, "No such option"),
    ],
)
def test_exit_statuses(words, text, status, said):
    play("Outfit", *START)
    assert said in cli(*words, text=text, status=status)
