"""Awkward text, secrets and random input, on every screen."""

import random

import pytest
from rich.cells import cell_len
from textual import events

from campaign.campaign import Campaign
from screens.apps import routes
from screens.apps.players_board import PublicBoard
from screens.base.actions import ACTIONS
from tests.screens.conftest import running

TEXTS = ["[/", "[bold]x", "[@click=app.quit]x", "<script>", "{{ x }}", "李明 🎲", "Zoe\u0308 Łukasz", "a | b *x* # x"]
EVERYWHERE = [*routes.SCREENS, *routes.DIALOGS, "table"]


def war_of(name):
    seats = ["seat Ana", "seat Ben", "seat Cleo", f"trooper Ben: {name}", "trooper Cleo: Sam"]
    play = [f"mission: {name}", f"goal: {name}", "go ben valour 44 v 3", f"note: {name} [[Kyle]]"]
    return [f"game war: {name}", *seats, f"session: {name}", *play]


def syndicate_of(name):
    seats = ["seat Ana red", "seat Ben bruno", "seat Cleo ice", f"rename bruno: {name}"]
    play = [f"story: {name}", "lay", f"promise ben ice: {name}", f"note: {name} [[Kyle]]"]
    return [f"game syndicate: {name}", *seats, f"session: {name}", *play]


async def tour(gm):
    for where in EVERYWHERE:
        routes.go(gm.app, where)
        await gm.settle()
        yield where
        await gm.press("escape")


@pytest.mark.parametrize("script", [war_of, syndicate_of])
async def test_text_is_shown_as_typed_on_every_screen(played, script):
    text = " ".join(TEXTS) + " \x1b[31m\x07"
    async with running(played(*script(text)), (200, 50)) as gm:
        async for where in tour(gm):
            assert "\x1b" not in gm.screen and "\x07" not in gm.screen
            assert {cell_len(row) for row in gm.screen.split("\n")} == {200}, where
            if where in ("table", "history", "recap"):
                gm.sees(" ".join(TEXTS))
        await gm.enter("away [/b] \x1b]0;y")
        gm.sees("“[/b]” isn't")


@pytest.mark.parametrize("script", [war_of, syndicate_of])
async def test_secrets_stay_folded_on_every_screen_until_asked_for(played, script):
    secrets = [
        "secret: MARKER meets [[MARKERman]]",
        "about kyle secret: MARKER",
        "prep: MARKER",
        "note: MARKER",
        "hide",
    ]
    secrets += ["edit: MARKER again", "promise ben ice: MARKER" if script is syndicate_of else "goal: MARKER", "hide"]
    secrets += ["rename MARKERman: MARKERwoman", "secret: MARKER undone", "undo"]
    async with running(played(*script("Roy"), *secrets), (120, 60)) as gm:
        async for where in tour(gm):
            if where == "history":
                await gm.press("d", "u")
            if where == "search":
                await gm.type("again")
            assert where == "prep" or "MARKER" not in gm.screen, gm.screen
        await gm.type("note: [[")
        assert "MARKER" not in gm.screen
        await gm.press("ctrl+t")
        gm.sees("MARKER meets MARKERwoman")


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_public_board_follows_play_and_shows_no_secret(outfit, size):
    async with running(PublicBoard(Campaign.open(outfit.path)), size) as table:
        before = table.screen
        outfit.record_all(["secret: MARKER", "note: MARKER", "hide"])
        table.app.follow()
        await table.press("ctrl+t", "ctrl+z")
        assert table.screen == before and "Treasury" not in before
        outfit.record("calling 6")
        table.app.follow()
        await table.settle()
        table.sees("calling │ 6✓│ +1 progress")


@pytest.mark.parametrize("seed", range(2))
async def test_random_keys_clicks_and_resizes_crash_no_screen(sample, seed, tmp_path, monkeypatch):
    await monkey(sample, seed, 12, tmp_path, monkeypatch)


@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
async def test_random_input_crashes_no_screen_of_an_empty_campaign(played, game, tmp_path, monkeypatch):
    await monkey(played(f"game {game}: Empty"), 0, 8, tmp_path, monkeypatch)


async def monkey(campaign, seed, steps, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr("campaign.export.clipboard.copy", lambda text: True)
    monkeypatch.setattr("screens.apps.gm.Tablebook.exit", lambda *_, **__: None)
    chance, path = random.Random(seed), campaign.path
    keys = [*"abcdefghklmnprsuwx16[!:?", *["enter", "down"] * 6, "up", "left", "right", "tab", "escape", "space"]
    keys += ["end", "home", "pagedown", "backspace", "ctrl+z", "ctrl+y", "ctrl+t", "ctrl+o"]
    async with running(campaign) as gm:
        for where in [action.id for action in ACTIONS if action.id not in ("quit", "library")] + ["library"]:
            while gm.app.screen.is_modal:
                gm.app.pop_screen()
            assert gm.app.is_open or gm.app.open(path)
            routes.go(gm.app, where)
            await gm.settle()
            for _ in range(steps):
                (width, height), roll = gm.app.size, chance.random()
                if roll < 0.15:
                    await gm.pilot.click(offset=(chance.randrange(width), chance.randrange(height)))
                elif roll < 0.2:
                    await gm.pilot.resize_terminal(*chance.choice([(80, 24), (120, 40), (200, 50), (30, 8), (81, 25)]))
                elif roll < 0.22:
                    gm.app.post_message(events.Paste(chance.choice(["note: a\nundo", "\x1b[/", "x\n\n#"])))
                else:
                    await gm.press(chance.choice(keys))
        await gm.workers()
        assert gm.app.is_running and gm.app.return_code is None
