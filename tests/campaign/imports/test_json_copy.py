import json
import unicodedata

import pytest

from campaign.errors import Trouble
from campaign.imports import json_copy
from campaign.manage import library
from campaign.safety.check import check
from tests.support.campaigns import START, cli, notes, play, rows, state, tamper, texts

LINES = ['secret: Zoë said "[{\\".', "note: A", "undo", "redo", "hide", "replace 7: note: B", "note: C", "undo"]


@pytest.fixture
def campaign(played):
    return played(*START, *LINES, "story", "lay", "inside 6 7", "note: Undone.", "undo")


@pytest.fixture
def text(campaign):
    return cli("export", campaign.path, "--format", "json")


def imported(tmp_path, content, status=0):
    (file := tmp_path / "export.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    return cli("import", file, "Imported", status=status)


def test_an_export_is_plain_nested_json(campaign, text):
    export = json.loads(text)
    assert (export["format"], export["game"], export["name"]) == (2, "syndicate", "Outfit")
    assert export["state"] == json.loads(cli("show", campaign.path, "--json"))
    assert export["entries"][0]["patch"] == [[["name"], "", "Outfit"]]
    assert export["entries"][6]["facts"]["events"] == [{"is": "Noted"}]


def _reversed(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1])), indent="\t")


def _without_points(text):
    return json.dumps(json.loads(text, parse_float=lambda n: int(float(n)) if n.endswith(".0") else float(n)))


RESAVED = {
    "as it is": str,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "one line": lambda text: json.dumps(json.loads(text), separators=(",", ":")),
    "other key order": _reversed,
    "whole numbers": _without_points,
    "numbers with a point": lambda text: json.dumps(json.loads(text, parse_int=float)),
    "times with a Z": lambda text: text.replace("+00:00", "Z"),
    "accents apart": lambda text: unicodedata.normalize("NFD", text),
    **{name: lambda text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
}


@pytest.mark.parametrize("how", RESAVED)
def test_an_import_has_the_same_log_however_the_file_was_saved(campaign, text, tmp_path, how):
    imported(tmp_path, RESAVED[how](text))
    path = library.find("Imported")
    assert (rows(path), state(path), check(path)) == (rows(campaign.path), campaign.state, [])
    play(path, "redo")
    assert texts(path)[-1] == "Undone."


def _changed(change):
    def apply(text):
        change(export := json.loads(text))
        return json.dumps(export)

    return apply


SPOILT = {
    "Entry 7 of export.json was changed": lambda text: text.replace('"text":"A"', '"text":"Z"'),
    "Entry 3 of": _changed(lambda export: export["entries"].pop(2)),
    "--format script": _changed(lambda export: export["entries"].pop()),
    "the state": _changed(lambda export: export["state"]["boss"].update(wine=99)),
    "The name": _changed(lambda export: export.update(name="Other")),
    "last entries": _changed(lambda export: export.update(entries=[])),
    "don't make a campaign": _changed(lambda export: export.update(game="war")),
    "newer version": _changed(lambda export: export.update(format=99, entries="of another kind")),
    "isn't a Tablebook export": lambda text: json.dumps(json.loads(text)["state"]),
    "is cut off": lambda text: text[: len(text) // 2],
    "broken at line 3": lambda text: text.replace('"game"', "game", 1),
    "is empty": lambda text: " \n",
    "tablebook play": lambda text: "\n".join(START),
    "needs no import": lambda text: "SQLite format 3\0",
}


@pytest.mark.parametrize("said", SPOILT)
def test_a_spoilt_export_is_refused_and_leaves_nothing(text, tmp_path, home, said):
    before = set(home.iterdir())
    assert said in imported(tmp_path, SPOILT[said](text), status=1)
    assert set(home.iterdir()) == before


def test_an_import_never_replaces_a_campaign(text, tmp_path):
    play("Imported", START[0])
    assert "already exists" in imported(tmp_path, text, status=1)
    assert len(rows(library.find("Imported"))) == 1


def test_an_export_reports_progress_can_be_cancelled_and_ignores_lines_that_come_meanwhile(played):
    campaign, seen = played(*START, *notes(600)), []

    def progress(done, total):
        seen.append((done, total))
        campaign.record("note: Meanwhile.")

    assert len(json.loads("".join(json_copy.export_json(campaign, progress)))["entries"]) == 605
    assert seen == [(0, 605), (500, 605), (605, 605)]
    with pytest.raises(ZeroDivisionError):
        list(json_copy.export_json(campaign, lambda done, total: 1 / 0))


def test_a_damaged_log_is_not_exported(campaign):
    tamper(campaign.path, "UPDATE entry SET typed = 'x' WHERE seq = 2")
    with pytest.raises(Trouble, match="is damaged"):
        list(json_copy.export_json(campaign))
