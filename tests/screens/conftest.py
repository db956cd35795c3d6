import asyncio
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

import sample_campaigns
from screens.apps.gm import Tablebook
from screens.widgets.canvas import Canvas
from tests.conftest import evening


class Gm:
    """Someone at the keyboard of the real app."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def type(self, text, *keys):
        """As fast as a terminal can send it."""
        for char in text:
            self.app.post_message(events.Key(_character_to_key(char), char))
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def press(self, *keys):
        for key in keys:
            await self.type("", key)

    async def enter(self, *lines):
        for line in lines:
            await self.type(line, "enter")

    async def settle(self):
        for _ in range(3):
            await self.pilot.pause(0)

    async def click(self, text, nth=0):
        """Clicks the start of some words on the screen."""
        places = [(row.index(text), y) for y, row in enumerate(self.screen.split("\n")) if text in row]
        assert places, f"{text!r} is not on the screen:\n{self.screen}"
        await self.pilot.click(offset=places[nth])
        await self.settle()

    async def workers(self):
        await self.app.workers.wait_for_complete()
        await self.settle()

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    def sees(self, *texts):
        """On the screen, wherever its lines happen to break."""
        flat = " ".join(self.screen.replace("┃", " ").split())
        for text in texts:
            assert text in flat, f"{text!r} is not on the screen:\n{self.screen}"

    def part(self, id):
        return self.app.screen.query_one(f"#{id}", Canvas).text

    @property
    def told(self):
        return " ".join(notice.message for notice in self.app._notifications)

    @property
    def at(self):
        return type(self.app.screen).__name__

    @property
    def line(self):
        return self.app.screen.entry.value

    @property
    def json(self):
        return self.app.campaign.public()


@asynccontextmanager
async def running(app, size=(80, 24)):
    app = app if hasattr(app, "run_test") else Tablebook(app)
    async with app.run_test(size=size, notifications=True) as pilot:
        await (gm := Gm(pilot)).settle()
        yield gm


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    if asyncio.iscoroutinefunction(pyfuncitem.obj):
        asyncio.run(pyfuncitem.obj(**{name: pyfuncitem.funcargs[name] for name in pyfuncitem._fixtureinfo.argnames}))
        return True
    return None


def until(name, line):
    """A worked evening, up to and with the line that starts so."""
    text = evening(name)
    return text[: text.index("\n", text.index("\n" + line) + 1)]


@pytest.fixture
def outfit(played):
    """Story 3 of the first evening, with Joe's run open and a secret just entered."""
    return played(until("syndicate-succession", "secret:"))


@pytest.fixture
def squad(played):
    """The first conflict, just after Roy's Go with the Death Die."""
    return played(until("war-two-missions", "go roy valour 33362"))


@pytest.fixture(params=["syndicate", "war", "freeform"])
def sample(request, played):
    return played(sample_campaigns.script(request.param))
