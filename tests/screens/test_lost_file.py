"""The open file is spoilt or taken away under the app."""

import shutil

import pytest

from campaign.campaign import Campaign
from campaign.write import recorder
from screens.apps import routes
from screens.apps.players_board import PublicBoard
from tests.screens.conftest import running
from tests.support.campaigns import play, posix, rows

EMPTIED = pytest.param(lambda path: path.write_bytes(b""), id="emptied")
LOSSES = [
    EMPTIED,
    pytest.param(lambda path: path.write_bytes(path.read_bytes()[:9000]), id="cut off"),
    pytest.param(lambda path: path.write_bytes(b"rubbish " * 9000), id="rubbish"),
    pytest.param(lambda path: path.unlink(), id="deleted", marks=posix),
    pytest.param(lambda path: shutil.rmtree(path.parent), id="folder gone", marks=posix),
]


async def visit_every_screen(gm):
    for where in (*routes.SCREENS, *routes.DIALOGS):
        gm.app.action_go(where)
        await gm.settle()
        await gm.press("up")
        gm.app.to_table()
        await gm.settle()


@pytest.mark.parametrize("lose", LOSSES)
async def test_lines_are_refused_and_the_copy_is_named(outfit, home, lose):
    before, data = rows(outfit.path), outfit.path.read_bytes()
    async with running(outfit) as gm:
        await gm.workers()  # a thread adds the campaign to the recent ones, and so writes into its folder
        lose(outfit.path)
        gm.app.redraw()  # before anything has looked at the file
        await gm.settle()
        await gm.enter("note: Again.")
        (copy,) = home.glob("*this window*")
        assert (str(copy) in gm.told, rows(copy), outfit.head) == (True, before, len(before))
        gm.app.poll()
        await gm.settle()
        assert gm.part("title").rstrip().endswith("✗ can't save")
        outfit.path.write_bytes(data)
        await gm.press("enter")
        assert gm.part("title").rstrip().endswith("✓ saved")
        assert len(rows(outfit.path)) == len(before) + 1


@pytest.mark.parametrize("kept", [1000, 5])
async def test_every_screen_opens_even_if_the_earlier_rows_are_gone(outfit, home, monkeypatch, kept):
    shutil.rmtree(home / "backups")
    monkeypatch.setattr(recorder, "KEPT", kept)
    outfit.recorder.load(kept)
    async with running(outfit) as gm:
        outfit.path.write_bytes(b"")
        await visit_every_screen(gm)
        assert [each.suffix for each in home.glob("*this window*")] == [".txt" if kept == 5 else ".tablebook"]


async def test_another_games_file_in_its_place_is_shown(outfit, squad):
    async with running(outfit) as gm:
        shutil.copyfile(squad.path, outfit.path)
        await gm.press("a")
        assert (gm.json["game"], "has replaced" in gm.told) == ("war", True)


@pytest.mark.parametrize("lose", LOSSES)
async def test_the_board_writes_no_copy_and_carries_on(outfit, home, lose):
    data = outfit.path.read_bytes()
    play(outfit.path, "note: Lost with the file.")
    async with running(PublicBoard(Campaign.open(outfit.path))) as table:
        shown = table.screen
        lose(outfit.path)
        table.app.board.redraw()
        await table.settle()
        table.app.follow()
        assert table.screen == shown
        home.mkdir(exist_ok=True)
        outfit.path.write_bytes(data)
        play(outfit.path, "title: Back Again")
        table.app.follow()
        await table.settle()
        table.sees("Back Again")
    assert not list(home.glob("*this window*"))


async def test_the_notice_names_the_commands_without_backticks(outfit):
    async with running(outfit) as gm:
        await gm.workers()
        outfit.path.write_bytes(b"rubbish " * 9000)
        gm.app.poll()
        await gm.settle()
        assert "tablebook restore" in gm.told and "`" not in gm.told
