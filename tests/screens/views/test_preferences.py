import pytest
from textual._xterm_parser import XTermParser

from campaign.disk.preferences import Shelf
from screens.base.actions import ACTIONS
from screens.views.preferences import _KEYS, _NEVER_SENT
from tests.screens.conftest import running

FUNCTION_KEYS = dict(enumerate([*"PQRS", 15, 17, 18, 19, 20, 21, 23, 24], 1))


def sent(key):
    """What xterm sends for a key."""
    held, _, name = key.rpartition("+")
    if len(name) == 1:
        return f"\x1b{name}" if held == "alt" else chr(ord(name) - 96)
    code, modifier = FUNCTION_KEYS[int(name[1:])], {"": "", "shift": ";2", "ctrl": ";5"}[held]
    if isinstance(code, int):
        return f"\x1b[{code}{modifier}~"
    return f"\x1b[1{modifier}{code}" if held else f"\x1bO{code}"


def arrives(key):
    parser = XTermParser()
    return [getattr(event, "key", None) for event in (*parser.feed(sent(key)), *parser.feed(""))] == [key]


def test_the_keys_refused_are_those_that_do_not_arrive_as_themselves():
    assert {key for key in _KEYS if not arrives(key)} == _NEVER_SENT - {"f11"}
    assert all(arrives(action.key) for action in ACTIONS if action.key)


async def test_a_key_that_never_arrives_is_refused_with_some_that_do(outfit):
    async with running(outfit) as gm:
        await gm.enter("preferences")
        await gm.click("History")
        await gm.press("enter")
        for key in ("alt+b", "Alt+1", "shift+f3"):
            await gm.press("ctrl+u")
            await gm.enter(key)
            gm.sees(f"{key} never reaches the app")
            gm.sees("ctrl+r")
    assert Shelf().preferences.keys == {}


@pytest.mark.parametrize("stored", ["alt+b", "shift+f3"])
async def test_such_a_key_already_on_the_shelf_can_be_put_back(outfit, stored):
    Shelf().prefer(keys={"history": stored})
    async with running(outfit) as gm:
        await gm.enter("preferences")
        await gm.click("History")
        await gm.press("enter", "ctrl+u", "enter", "escape", "f6")
        assert gm.at == "HistoryScreen"


async def test_a_damaged_preferences_file_is_reported_once(outfit):
    Shelf().path.write_text("{")
    async with running(outfit) as gm:
        await gm.workers()
        gm.app.poll()
        Shelf().path.write_text("{")
        gm.app.shelf.recent()
        gm.app.poll()
        await gm.settle()
        assert gm.told.count("The preferences file is damaged") == 1


async def test_the_menu_finds_the_theme_by_its_colours(outfit):
    async with running(outfit) as gm:
        await gm.press("ctrl+p")
        await gm.enter("dark")
        await gm.workers()
        assert gm.at == "PreferencesScreen"
