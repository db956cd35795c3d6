"""A bug of ours reaches the crash report, and only damaged data is called damaged."""

import pytest
from click.testing import CliRunner

from campaign.imports.json_copy import export_json
from campaign.store import log, search_index
from campaign.store.entries import Entries
from campaign.write.recorder import Recorder
from screens.cli.commands import tablebook
from tests.support.campaigns import START, cli, notes, tamper

BROKEN = {
    "show": (Entries, "last_subject"),
    "play": (Recorder, "is_current"),
    "backup": (log, "get"),
    "check": (search_index, "indexed"),
    "check --rebuild": (search_index, "indexed"),
    "check --salvage": (search_index, "indexed"),
    "import": (search_index, "indexed"),
}


@pytest.mark.parametrize("error", [AttributeError, TypeError])
@pytest.mark.parametrize("command", BROKEN)
def test_a_bug_of_ours_is_reported_as_one(played, command, error, monkeypatch, home, tmp_path):
    def bug(*args, **options):
        raise error("a slip")

    campaign = played(*START)
    (export := tmp_path / "export.json").write_text("".join(export_json(campaign)), encoding="utf-8")
    words = {"play": [campaign.path, "-"], "import": [export, "Copy"]}.get(command, [campaign.path])
    monkeypatch.setattr(*BROKEN[command], bug)
    done = CliRunner().invoke(tablebook, [*command.split(), *map(str, words)], input="note: x")
    assert "fault of its own" in done.stderr
    (report,) = (home / "faults").iterdir()
    assert f"{error.__name__}: a slip" in report.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "statement",
    ["UPDATE snapshot SET state = x'00'", "UPDATE snapshot SET state = 'text'", "UPDATE snapshot SET state = 7"],
)
def test_a_snapshot_that_makes_no_sense_is_called_damaged(played, statement):
    path = played(*START, *notes(110)).path
    tamper(path, statement)
    assert "is damaged" in cli("show", path, status=1)


@pytest.mark.parametrize("patch", ["{", "[1]", '[[["nothing"],0,1]]', '[[["players",99,"bulge"],0,1]]', 7])
def test_a_patch_that_makes_no_sense_is_called_damaged(played, patch):
    path = played(*START, *notes(110)).path
    tamper(path, "DELETE FROM snapshot")
    tamper(path, "UPDATE entry SET patch = ? WHERE seq = 8", patch)
    assert "is damaged" in cli("show", path, status=1)
