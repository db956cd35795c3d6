"""Opens each sample from the library of an installed app, and types a line into it."""

import asyncio

from rules.games import GAMES
from screens.apps.gm import Tablebook


async def try_sample(place: int) -> None:
    app = Tablebook()
    async with app.run_test() as pilot:
        await pilot.pause()
        await pilot.press(*["down"] * place, "enter")
        await pilot.pause()
        await pilot.press("escape", *"note: An installed copy", "enter")
        assert app.campaign.reader().latest(1)[0].text == "An installed copy"


for opened in range(len(GAMES)):
    asyncio.run(try_sample(2 * opened))  # past the copies made so far, and the samples already tried
