"""The board that is drawn while a line is typed."""

import pytest

from campaign.imports.scripts import numbered_lines
from screens.board import layout
from screens.table import draft
from screens.table.board_cache import Drawings
from tests.conftest import evening
from tests.screens.conftest import running


@pytest.mark.parametrize("name", ["syndicate-succession", "war-two-missions"])
async def test_the_board_drawn_ahead_is_the_one_that_enter_would_draw(played, name):
    first, *lines = (line for _, line in numbered_lines(evening(name)))
    async with running(played(first)) as gm:
        for line in lines:
            ahead = Drawings().after(gm.app, draft.preview_of(gm.app.campaign, line).outcome, 120, 33)
            (receipt,) = gm.app.record(line)
            assert ahead == (Drawings().now(gm.app, 120, 33) if receipt.kind == "line" else []), line


async def test_enter_shows_what_was_drawn_ahead(outfit, monkeypatch):
    async with running(outfit) as gm:
        await gm.type("note: Rain on the skylight")
        await gm.pilot.pause()
        assert "Rain" not in gm.part("stage")
        monkeypatch.delattr(layout, "stage")
        await gm.press("enter")
        assert "Rain on the skylight" in gm.part("stage")


async def test_what_was_drawn_ahead_is_dropped_when_another_line_comes_first(outfit):
    async with running(outfit) as gm:
        await gm.type("note: Rain on the skylight")
        await gm.pilot.pause()
        outfit.record("note: A knock at the door")
        await gm.press("enter")
        gm.sees("A knock at the door", "Rain on the skylight")
