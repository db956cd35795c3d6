import json
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from campaign.disk.preferences import RECENT, Preferences, Shelf
from tests.support.campaigns import ROOT, START, play


@pytest.fixture
def file(home):
    Shelf().prefer(theme="light", odds=False, export_folder="Récits")
    return home / "shelf.json"


def test_the_shelf_keeps_each_kind_of_thing():
    shelf = Shelf()
    assert shelf.preferences == Preferences()
    shelf.prefer(theme="light")
    assert shelf.prefer(odds=False) == Preferences(theme="light", odds=False)
    for number in [*range(RECENT + 5), 9]:
        shelf.opened(Path(str(number)))
    for value in ("on", "off"):
        shelf.keep_preset("war", "Grim", {"switch": value})
        shelf.keep_own("syndicate", "a line")
    again = Shelf()
    assert ([path.name for path in again.recent()[:2]], len(again.recent())) == (["9", "24"], RECENT)
    assert (again.presets("war"), again.presets("syndicate")) == ({"Grim": {"switch": "off"}}, {})
    assert (again.own("syndicate"), again.own("war"), again.notices) == (["a line"], [], [])


def test_a_wrong_value_is_never_written(file):
    with pytest.raises(msgspec.ValidationError):
        Shelf().prefer(odds="perhaps")
    assert Shelf().preferences.theme == "light"


@pytest.mark.parametrize(
    "content", [b"", b'{"preferences": {"1": {"the', b"[1]", b"\xff\x00\x81", b"[" * 9999, b'{"recent": {"1": 7}}']
)
def test_a_damaged_shelf_gives_the_defaults_is_kept_and_says_so(file, content):
    file.write_bytes(content)
    play("Outfit", *START)  # a command reads it first, with nobody to tell
    shelf = Shelf()
    assert (shelf.preferences, shelf.recent()) == (Preferences(), [])
    assert shelf.prefer(theme="light").theme == "light"
    (kept,) = file.parent.glob("shelf damaged*")
    (notice,) = shelf.notices
    assert (kept.read_bytes(), str(kept) in notice) == (content, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_shelf_saved_by_an_editor_reads_the_same(file, encoding):
    text = json.dumps(json.loads(file.read_bytes()), indent="\t", ensure_ascii=False, sort_keys=True)
    file.write_bytes(text.replace("\n", "\r\n").replace("false", '"false"').replace("light", " Light").encode(encoding))
    assert Shelf().preferences == Preferences(theme="light", odds=False, export_folder="Récits")


def test_sorted_keys_keep_the_order_of_recent_campaigns(file):
    for number in range(12):
        Shelf().opened(Path(str(number)))
    file.write_text(json.dumps(json.loads(file.read_bytes()), sort_keys=True))
    assert [int(path.name) for path in Shelf().recent()] == list(range(11, -1, -1))


def test_a_misspelt_preference_is_pointed_out_and_the_rest_stand(file):
    file.write_text(file.read_text().replace('"theme"', '"theem"'))
    shelf = Shelf()
    assert (shelf.preferences.theme, shelf.preferences.odds) == ("dark", False)
    assert "theem" in shelf.notices[0]


def test_writers_at_once_lose_nothing():
    code = (
        "import sys; from campaign.shelf import Shelf\nfor n in range(25): Shelf().keep_own('war', f'{sys.argv[1]}{n}')"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, name], cwd=ROOT) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert len(set(Shelf().own("war"))) == 75
