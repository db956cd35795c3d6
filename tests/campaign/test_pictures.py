"""Pictures in a campaign: who sees them, and that they outlast every kind of copy."""

import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest

import sample_campaigns
from campaign.campaign import Campaign
from campaign.document.blocks import Picture
from campaign.export import jobs
from campaign.export.jobs import Job
from campaign.imports import _script_pictures, json_copy, scripts
from campaign.imports._samples import sample
from campaign.manage import library, restore, salvage
from campaign.pages import dossiers, recap
from campaign.safety import backups
from campaign.safety.check import check
from campaign.write._pictures import line_for, prepare
from rules.base.refusal import Refusal
from tests.conftest import evening
from tests.frozen.make import HERE
from tests.support.outputs import TABLES, contents, everything, run, text_of
from tests.support.pictures import drawn, noisy


@pytest.fixture
def outfit(played):
    return played(*TABLES["syndicate"], "session: One", "note: We met at [[the Docks]].", "secret: [[Vex]] watches.")


def held(campaign, gm=True):
    return [(each.of, each.caption, each.secret, each.read()) for each in campaign.reader(gm=gm).pictures()]


def held_at(path):
    with Campaign.peek(path) as campaign:
        return held(campaign)


def who(campaign, name):
    return [figure.name for figure in campaign.state.figures].index(name) + 1


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement).fetchall()


def test_a_picture_stands_on_the_page_of_what_it_shows(outfit):
    outfit.record('place "the Docks"')
    outfit.attach(drawn("red"), to="the docks", caption="Old")
    outfit.attach(drawn("blue"), to="the docks", caption="New")
    outfit.attach(drawn("green"), to="Ana")
    outfit.record("session: Two")
    outfit.attach(drawn("white"), session=1, caption="The table")
    reader = outfit.reader()
    first, *_, last = dossiers.page(reader, who(outfit, "the Docks")).blocks
    assert (first.kind, first.caption, last.caption) == ("map", "New", "Old")
    assert dossiers.page(reader, who(outfit, "Ana")).blocks[0].kind == "portrait"
    for form in ("markdown", "text", "discord"):
        told = text_of(outfit, form=form, session=1)
        assert told.count("The table") == 1 and "Old" not in told
    assert "The table" not in repr(recap.session_page(reader, 2))


def test_nothing_of_a_withheld_picture_reaches_the_players(outfit, tmp_path):
    outfit.attach(drawn("white"), caption="Shown")
    before = everything(outfit, tmp_path / "before")
    outfit.attach(drawn("red"), caption="Quince", secret=True)
    outfit.attach(drawn("blue"), to="Ana", secret=True)
    outfit.attach(drawn("green"), to="Vex", caption="[[Vex]] and [[Yarrow]]")
    for colour, line in (("pink", "hide"), ("gold", "strike"), ("navy", "undo")):
        outfit.attach(drawn(colour), to="Ben" if line == "hide" else "")
        outfit.record(line)
    after = everything(outfit, tmp_path / "after")
    assert after == before
    assert [each.caption for each in outfit.reader().pictures()] == ["Shown"]
    assert not outfit.reader().search("Yarrow")
    folded = outfit.folded_view()
    assert "Vex" not in repr([(each, str(folded.told(each))) for each in folded.everything()])
    assert text_of(outfit, "book", "html", gm=True).count("<img") == 5


def test_a_portrait_is_seen_once_its_subject_is_heard_of(outfit):
    assert outfit._rehearse([line_for(picture := prepare(drawn()), to="Vex")], pictures=[picture])[1] == ""
    outfit.attach(drawn(), to="Vex", caption="With [[Yarrow]]")
    assert not outfit.reader().knows(who(outfit, "Yarrow"))
    outfit.record("note: [[Vex]] steps out.")
    assert [each[:2] for each in held(outfit, gm=False)] == [("Vex", "With Yarrow")]
    assert outfit.reader().knows(who(outfit, "Yarrow"))


def test_amendments_and_corrections_work_on_a_picture_with_no_caption(outfit):
    number = outfit.attach(drawn(), to="the Docks").facts.number
    for line, captions in [
        ("hide", []), ("reveal", [""]), ("strike", []), ("unstrike", [""]), ("edit: At dawn", ["At dawn"]),
        (f"insert after {number - 3}: note: [[Ames]] came first.", ["At dawn"]), (f"remove {number}", []),
        ("undo", ["At dawn"]),
    ]:  # fmt: skip
        outfit.record(line)
        assert [each[:2] for each in held(outfit, gm=False)] == [("the Docks", each) for each in captions], line
    assert check(outfit.path) == []


def test_a_refused_line_keeps_none_of_the_pictures(outfit):
    picture = prepare(drawn())
    with pytest.raises(Refusal, match="Nobody"):
        outfit.record_all([line_for(picture), line_for(picture, to="Nobody")], pictures=[picture])
    assert sql(outfit.path, "SELECT * FROM picture") == []
    with pytest.raises(Refusal, match="doesn't hold that picture"):
        outfit.record(line_for(picture))


def test_a_trooper_named_like_the_verb_keeps_his_lines(played):
    script = evening("war-two-missions")
    start, _, rest = script.partition("\ngo roy valour 33362")
    campaign = played(start, "rename Roy: Attach")
    assert campaign.record("attach valour 33362" + rest.partition("\n")[0]).facts.line.startswith("go Attach")


def test_a_vault_loses_a_picture_that_is_hidden(outfit, tmp_path):
    outfit.attach(drawn("red"), to="Ana")
    [picture], vault = outfit.reader().pictures(), tmp_path / "vault"
    jobs.write(outfit, Job("book", "obsidian"), vault)
    assert (vault / "Pictures" / picture.file_name).read_bytes() == picture.read()
    assert f"(../Pictures/{picture.file_name})" in (vault / "People" / "Ana.md").read_text()
    outfit.record("hide")
    assert jobs.write(outfit, Job("book", "obsidian"), vault, replace=True) == []
    assert picture.file_name not in repr(contents(vault))


@pytest.fixture
def pictured(outfit):
    outfit.attach(noisy(), to="Ana", caption="Ana")
    outfit.attach(drawn("red", "PNG", (1, 300)), secret=True)
    return outfit


def test_every_complete_copy_holds_the_pictures(pictured, tmp_path):
    expected = held(pictured)
    pictured.attach(drawn("blue"))
    pictured.record("undo")
    (file := tmp_path / "copy.json").write_text(text_of(pictured, "book", "json"), encoding="utf-8")
    restore.restore(restored := tmp_path / "Restored.tablebook", backups.take(pictured.path).path)
    imported = json_copy.import_json(file, "Imported")
    replayed = scripts.play("Played", text_of(pictured, "book", "script").replace("\n", "\r\n").encode()).path
    for path in (restored, imported, replayed, library.duplicate(pictured.path, "Twin")):
        assert (held_at(path), check(path)) == (expected, [])
    with Campaign.open(imported) as campaign:
        campaign.record("redo")
        assert len(held(campaign)) == 3


def test_a_script_says_which_pictures_it_has_no_room_for(pictured, monkeypatch):
    monkeypatch.setattr(_script_pictures, "ROOM", 100)
    script = text_of(pictured, "book", "script")
    assert script.count("no room") == 1 and script.count("(left out)") == 2
    path = scripts.play("Played", script.encode()).path
    assert (held_at(path), check(path)) == ([], [])


@pytest.mark.parametrize("change", ["swapped", "emptied", "removed"])
def test_an_import_refuses_a_changed_picture(pictured, tmp_path, change):
    export = json.loads(text_of(pictured, "book", "json"))
    export["pictures"][0]["data"] = b64encode(drawn("gold")).decode() if change == "swapped" else ""
    del export["pictures"][: change == "removed"]
    (file := tmp_path / "copy.json").write_text(json.dumps(export))
    with pytest.raises(Refusal, match="changed after the export"):
        json_copy.import_json(file, "Imported")


@pytest.mark.parametrize("backed_up", [True, False])
def test_check_finds_a_damaged_picture_and_salvage_mends_it(pictured, backed_up):
    expected = held(pictured)
    if backed_up:
        backups.take(pictured.path)
    sql(pictured.path, "UPDATE picture SET data = zeroblob(9) WHERE format = 'jpg'")
    assert "1 picture" in check(pictured.path)[0]
    with pytest.raises(Refusal, match="damaged"):
        backups.take(pictured.path)
    with pytest.raises(Refusal, match="tablebook check"):
        text_of(pictured, "book", "html")
    saved = salvage.salvage(pictured.path).path
    assert (held_at(saved), check(saved)) == (expected[not backed_up :], [])


def test_salvage_finds_pictures_in_a_file_that_sqlite_refuses(pictured, tmp_path):
    (path := tmp_path / "Wrecked.tablebook").write_bytes(bytes(100) + pictured.path.read_bytes()[100:])
    assert held_at(salvage.salvage(path).path) == held(pictured)


def test_a_window_whose_file_is_overwritten_saves_its_pictures(pictured):
    older = pictured.path.read_bytes()
    pictured.entries._pictures.recent.clear()
    pictured.attach(drawn("blue"))
    expected = held(pictured)
    pictured.path.write_bytes(older)
    pictured.refresh()
    [saved] = pictured.path.parent.glob("*this window*")
    assert (held_at(saved), check(saved)) == (expected, [])


def test_the_command_attaches_and_refuses_clearly(outfit, tmp_path):
    (file := tmp_path / "my face.png").write_bytes(drawn(form="PNG"))
    assert run("attach", outfit.path, file, "--caption", "All: [b]of us").exit_code == 0
    assert "haven't heard" in run("attach", outfit.path, file, "--to", "Vex").output
    assert run("attach", outfit.path, file, "--to", "ana", "--secret").exit_code == 0
    for words, reason in [
        ([file, "--to", "Anna"], "Ana"), ([file, "--session", "4"], "session"), ([tmp_path], "is a folder"),
        ([tmp_path / "gone.png"], "no file"), ([outfit.path], "isn't a picture"),
    ]:  # fmt: skip
        refused = run("attach", outfit.path, *words)
        assert refused.exit_code == 1 and reason in refused.output
    assert [each[:3] for each in held_at(outfit.path)] == [
        ("", "All: [b]of us", False),
        ("Vex", "", False),
        ("Ana", "", True),
    ]


def test_a_format_1_file_is_read_as_it_is_and_migrated_for_play(tmp_path):
    path = shutil.copyfile(HERE / "format-1-war.tablebook", tmp_path / "Old.tablebook")
    before, log = path.read_bytes(), sql(path, "SELECT * FROM entry")
    assert [run(command, path).exit_code for command in ("show", "check")] == [0, 0]
    Campaign._open(path, upgrade=False).close()
    twin = library.duplicate(path, "Twin")
    path.chmod(0o444)
    (file := tmp_path / "old.json").write_text(run("export", path, "--format", "json", "-o", "-").stdout, "utf-8")
    assert (path.read_bytes(), backups.listed(path)) == (before, [])
    path.chmod(0o644)
    with Campaign.open(path) as campaign:
        assert sql(path, "SELECT * FROM entry") == log
        campaign.attach(drawn())
    [backup] = backups.listed(path)
    assert [sql(each, "PRAGMA user_version") for each in (backup.path, path, twin)] == [[(1,)], [(2,)], [(2,)]]
    assert (len(held_at(path)), check(path)) == (1, [])
    restore.restore(path, backup.path)
    assert (sql(path, "SELECT * FROM entry"), check(path)) == (log, [])
    old = json.loads(file.read_bytes())
    del old["pictures"]
    file.write_text(json.dumps(old | {"format": 1}))
    assert sql(json_copy.import_json(file, "Imported"), "SELECT * FROM entry") == log


@pytest.mark.parametrize("game", TABLES)
def test_a_samples_pictures_are_public_and_change_nothing_else_in_its_recaps(played, game):
    def told(campaign):
        pages = (recap.session_page(campaign.reader(), n, generated=True) for n in campaign.state.session_numbers)
        return [block for page in pages for block in page.blocks if not isinstance(block, Picture)]

    with Campaign.open(library.from_lines(*sample(game))) as campaign:
        assert {each.kind for each in campaign.reader().pictures()} == {"portrait", "map", "photograph"}
        assert told(campaign) == told(played(sample_campaigns.script(game)))
