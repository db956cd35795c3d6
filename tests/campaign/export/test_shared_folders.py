"""Exports that meet other things: the GM's files, another campaign's notes, and campaigns themselves."""

import json
import re
import shutil
from contextlib import suppress

import pytest

from campaign.export import jobs, vault
from campaign.export.jobs import Job
from campaign.safety import backups
from rules.base.refusal import Refusal
from tests.support.outputs import TABLES, contents

PLAYERS, GM = Job("book", "obsidian"), Job("book", "obsidian", gm=True)
NOTE = "Sessions/Session 1.md"


@pytest.fixture
def outfit(played):
    return played(*TABLES["syndicate"], "session", "note: [[Priya]] sings.", "secret: [[Zqstranger]] waits.")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def export(campaign, job, folder):
    return " ".join(jobs.write(campaign, job, folder, replace=True))


def unlabel(folder):
    """Leaves a vault with no audience in its notes, and no lineage in its manifest."""
    manifest = json.loads((folder / vault.MANIFEST).read_bytes())
    for name in manifest["notes"]:
        (folder / name).write_bytes(re.sub(rb"audience: .*\n", b"", (folder / name).read_bytes()))
    hashes = {name: [vault._hash_of(folder / name)] for name in manifest["notes"]}
    (folder / vault.MANIFEST).write_text(json.dumps({"gm": manifest["gm"], "notes": hashes}))


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize("again", [True, False])
@pytest.mark.parametrize("lost", [True, False])
@pytest.mark.parametrize("name", [NOTE, "Sessions/Renamed.md", ".trash/Old.md"])
def test_a_gms_note_that_stays_is_named_every_time(outfit, out, name, lost, again, labelled):
    export(outfit, GM, out)
    if not labelled:
        unlabel(out)
    edited = (out / NOTE).read_bytes() + b"Mine."
    (out / NOTE).unlink()
    (out / name).parent.mkdir(exist_ok=True)
    (out / name).write_bytes(edited)
    if again:
        export(outfit, GM, out)
    if lost:
        (out / vault.MANIFEST).unlink()
    for _ in range(2):
        warning = export(outfit, PLAYERS, out).partition("for secrets")[0]
        leaking = [each for each, data in contents(out).items() if each.endswith(".md") and b"Zqstranger" in data]
        assert name in leaking and all(each in warning for each in leaking)
    assert (out / name).read_bytes() == edited


def test_a_gms_note_that_was_wholly_rewritten_is_remembered_until_it_goes(outfit, out):
    export(outfit, GM, out)
    (out / "Extras/Zqstranger.md").write_text("He is the rat.")
    export(outfit, GM, out)
    for _ in range(2):
        assert "Check Extras/Zqstranger.md for secrets" in export(outfit, PLAYERS, out)
    (out / "Extras/Zqstranger.md").unlink()
    assert export(outfit, PLAYERS, out) == ""
    assert b"Zqstranger" not in b"".join(contents(out).values())


def test_a_note_is_cleared_by_its_audience_only_once_its_secrets_are_out(outfit, out):
    export(outfit, GM, out)
    cleared = (out / NOTE).read_text(encoding="utf-8").replace('audience: "GM"', "audience: players")
    (out / NOTE).write_text(cleared, encoding="utf-8")
    assert "for secrets" in export(outfit, PLAYERS, out)
    (out / NOTE).write_text(re.sub("(?m)^>.*", "", cleared), encoding="utf-8")
    assert "for secrets" not in export(outfit, PLAYERS, out)


@pytest.mark.parametrize("players", [PLAYERS, Job("book", "csv")], ids=lambda job: job.format)
@pytest.mark.parametrize("form", ["markdown", "text", "html", "csv", "script", "json"])
def test_the_gms_other_exports_are_named_too(outfit, out, players, form):
    out.mkdir()
    name = "kept" + jobs.SUFFIXES[form]
    export(outfit, Job("book", form), out / name)
    assert bool(export(outfit, players, out)) == (form in jobs.COMPLETE)
    export(outfit, Job("book", form, gm=True), out / name)
    assert f"Check {name} for secrets" in export(outfit, players, out)


def test_the_players_tables_replace_the_gms_but_not_a_gms_vault(outfit, out):
    export(outfit, Job("book", "csv", gm=True), out)
    assert export(outfit, Job("book", "csv"), out) == ""
    export(outfit, GM, out)
    assert NOTE in export(outfit, Job("book", "csv"), out)


@pytest.mark.parametrize("manifest", ["whole", "unlabelled", "lost"])
def test_a_second_campaign_leaves_the_firsts_vault_alone(played, outfit, out, manifest):
    export(outfit, PLAYERS, out)
    if manifest == "unlabelled":
        unlabel(out)
    if manifest == "lost":
        (out / vault.MANIFEST).unlink()
    before = contents(out)
    with pytest.raises(Refusal, match="notes of another campaign, The Outfit"):
        export(played(*TABLES["war"], "session"), PLAYERS, out)
    assert contents(out) == before


def test_a_vault_goes_by_the_campaign_and_not_by_its_title(played, outfit, out):
    export(outfit, PLAYERS, out)
    with pytest.raises(Refusal, match="another campaign"):
        export(played(*TABLES["war"], "title: The Outfit"), PLAYERS, out)
    outfit.record("title: The Firm")
    assert export(outfit, PLAYERS, out) == ""
    assert [path.name for path in out.glob("*.md")] == ["The Firm.md"]


@pytest.mark.parametrize("job", [Job(), Job(format="pdf"), Job("book", "json"), PLAYERS], ids=lambda job: job.format)
def test_no_export_replaces_a_campaign_or_a_backup(played, outfit, out, job):
    other = played(*TABLES["war"]).path
    out.mkdir()
    shutil.copyfile(other, out / "renamed.md")
    (out / "damaged.TABLEBOOK").write_bytes(b"")
    (out / "damaged.tablebook-journal").write_bytes(b"pages")
    (out / "hard.md").hardlink_to(other)
    for path in (other, backups.take(other).path, *out.iterdir()):
        before = path.read_bytes()
        for force in (False, True):
            with pytest.raises(Refusal, match="is a campaign or a backup"):
                jobs.write(outfit, job, path, replace=force)
        assert path.read_bytes() == before


@pytest.mark.parametrize(("job", "name"), [(Job(), ""), (Job("book", "csv"), "log.csv"), (PLAYERS, vault.MANIFEST)])
def test_nor_through_a_link(played, outfit, out, job, name):
    other = played(*TABLES["war"]).path
    (out / name).parent.mkdir(exist_ok=True)
    with suppress(OSError):
        (out / name).symlink_to(other)
    if not (out / name).is_symlink():  # Wine reports success, and makes none
        pytest.skip("links can't be made here")
    with pytest.raises(Refusal, match="is a campaign or a backup"):
        export(outfit, job, out)
