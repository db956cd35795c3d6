"""Opens each sample from the library of an installed app, types a line into it, and serves it to a phone."""

import asyncio
import re
from urllib.request import ProxyHandler, build_opener

from campaign._sharing.gm import Sharing
from campaign.campaign import Campaign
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
        try_phones(app.campaign)


def try_phones(campaign: Campaign) -> None:
    server, fetch = Sharing(campaign).server("127.0.0.1", 0), build_opener(ProxyHandler({})).open
    server.start()
    try:
        address = server.wait().address
        for path in ("", "tv.html"):
            page = fetch(address + path).read().decode()
            assert "An installed copy" in page
            assert all(fetch(address + asset).read() for asset in re.findall(r'"(assets/[^"]+)"', page))
    finally:
        server.stop()


for opened in range(len(GAMES)):
    asyncio.run(try_sample(2 * opened))  # past the copies made so far, and the samples already tried
