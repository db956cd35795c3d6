"""Phones and a television in a real Chromium, which reaches only a server on loopback."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

from campaign._sharing.gm import Sharing

pytest.importorskip("playwright")

PATIENCE = 40_000  # milliseconds
_QUIET = [
    "--disable-background-networking",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("TABLEBOOK_BROWSER") or shutil.which("chromium")
    if not path:
        pytest.skip("The browser tests need Chromium. Install it, or give its path in TABLEBOOK_BROWSER.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


class Table:
    def __init__(self, browser, campaign):
        self.browser, self.campaign, self.sharing = browser, campaign, Sharing(campaign)
        self.server = self.sharing.server("127.0.0.1", 0)
        self.server.start()
        self.address, self.faults, self.contexts = self.server.wait().address, [], []

    def open(self, path="", size=(360, 740), scheme="light"):
        context = self.browser.new_context(viewport={"width": size[0], "height": size[1]}, color_scheme=scheme)
        context.set_default_timeout(PATIENCE)
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._logged)
        page.on("request", self._requested)
        page.goto(self.address + path)
        return page

    def sit(self, name, **how):
        page = self.open(**how)
        page.get_by_role("link", name="Pick your seat").click()
        page.locator(f'[data-seat="{name}"]').click()
        code = int(page.locator(".code").inner_text())
        self.sharing.confirm(next(each.id for each in self.sharing.requests() if each.code == code))
        page.locator(".own").wait_for()
        return page

    def _logged(self, message):
        if message.type == "error" and "ERR_INTERNET_DISCONNECTED" not in message.text:
            self.faults.append(message.text)

    def _requested(self, request):
        if urlsplit(request.url.removeprefix("blob:")).netloc != urlsplit(self.address).netloc:
            self.faults.append(request.url)


@pytest.fixture
def table_for(browser, played):
    """Shares a campaign. No page may log an error, break its policy or ask another host for anything."""
    tables = []

    def share(*lines):
        tables.append(Table(browser, played(*lines)))
        return tables[-1]

    yield share
    for table in tables:
        for context in table.contexts:
            context.close()
        table.server.stop()
        assert table.faults == []
