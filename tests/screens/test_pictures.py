import pytest
from textual import events

from screens.dialogs._file_picker import FilePicker
from tests.screens.conftest import running
from tests.support.outputs import TABLES
from tests.support.pictures import drawn


@pytest.fixture
def table(played):
    return played(*TABLES["syndicate"], "session: One")


@pytest.fixture
def file(tmp_path, monkeypatch):
    (folder := tmp_path / "photos").mkdir()
    (path := folder / "my [b]face.png").write_bytes(drawn("red", "PNG"))
    (folder / "notes.txt").write_text("No picture.")
    monkeypatch.setattr(FilePicker, "_last", tmp_path)
    return path


async def drop(gm, text):
    gm.app.post_message(events.Paste(str(text)))
    await gm.settle()
    await gm.workers()


def held(campaign):
    return [(each.of, each.caption, each.secret) for each in campaign.reader(gm=True).pictures()]


async def test_a_file_dropped_on_the_table_is_the_sessions_and_leaves_the_line_alone(table, file):
    async with running(table, (80, 40)) as gm:
        await gm.type("set bruno")
        await drop(gm, f"'{file}' ")
        gm.sees("Attach my [b]face.png", "Session 1", "▀▀▀")
        await gm.enter("All of us")
        assert (held(table), gm.line) == ([("", "All of us", False)], "set bruno")
        await gm.press("f7")
        gm.sees("▀▀▀", "All of us")
        await gm.click("▀▀▀")
        assert gm.at == "PictureDialog"
        gm.sees("Picture · entry")
        await gm.press("enter")
        await gm.enter("hide")
        assert "▀" not in gm.screen and "All of us" not in gm.screen


async def test_a_secret_portrait_shows_only_while_the_secrets_do(table, file):
    async with running(table) as gm:
        await gm.press("f3", "down")
        await drop(gm, file.as_uri())
        await gm.press("ctrl+s", "enter")
        assert held(table) == [("Bruno", "", True)] and "▀" not in gm.screen
        gm.app.clear_notifications()
        await gm.press("ctrl+t")
        gm.sees("▀▀▀", "Secret: Portrait of Bruno")
        await gm.press("ctrl+t")
        assert "▀" not in gm.screen


async def test_the_picker_lists_only_pictures_and_the_subject_can_be_changed(table, file):
    async with running(table) as gm:
        await gm.enter("add a photo", "photos")
        gm.sees("my [b]face.png")
        assert "notes.txt" not in gm.screen
        await gm.press("enter")
        await gm.workers()
        await gm.press("tab")
        await gm.enter("ice", "")
        assert held(table) == [("Ice", "", False)]


async def test_a_file_that_is_no_picture_is_refused_and_a_path_in_a_note_is_text(table, file):
    async with running(table) as gm:
        await drop(gm, file.with_name("notes.txt"))
        assert "notes.txt isn't a picture" in gm.told and gm.at == "TableScreen"
        await gm.type("note: ")
        await drop(gm, file)
        assert (gm.line, held(table)) == (f"note: {file}", [])
