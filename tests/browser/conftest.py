"""Phones and a television in a real Chromium, which reaches only a server on loopback."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from campaign._sharing.gm import Sharing
from campaign._sharing.pages import Pages
from campaign._sharing.visitor import Visitor
from tests.support.phones import eventually

PATIENCE = 40_000  # milliseconds
WAR = ("game war: Trial", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Sam", "session")
_SHOWS = """parts => Object.entries(parts).every(([name, innerHTML]) => {
  const part = document.getElementById(name);
  return part.isEqualNode(Object.assign(part.cloneNode(), { innerHTML }));
})"""
_UNWANTED = (
    # Chromium would load its own address bar as two more pages in each window, at three times the cost of ours.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    # This list replaces Playwright's own, so it repeats those of them that matter here.
    "AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
_QUIET = [
    f"--disable-features={_UNWANTED}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("TABLEBOOK_BROWSER") or shutil.which("chromium")
    if not path:
        pytest.skip("The browser tests need Chromium. Install it, or give its path in TABLEBOOK_BROWSER.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield chromium
        chromium.close()


def go_to(phone, label):
    phone.get_by_role("navigation", name="Pages").get_by_role("link", name=label).click()


def write(phone, offer, words):
    go_to(phone, "Write")
    phone.locator("#offers").get_by_role("link", name=offer).first.click()
    phone.locator("#words").fill(words)


class Table:
    def __init__(self, browser, campaign):
        self.browser, self.campaign, self.sharing = browser, campaign, Sharing(campaign)
        self.server = self.sharing.server("127.0.0.1", 0)
        self.server.start()
        self.address, self.faults, self.contexts = self.server.wait().address, [], []
        self.expected = []  # words of the errors that a test brings about

    def open(self, path="", size=(360, 740), scheme="light"):
        viewport = {"width": size[0], "height": size[1]}
        context = self.browser.new_context(viewport=viewport, color_scheme=scheme, is_mobile=size[0] < 600)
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
        return self.seat(page, name)

    def seat(self, page, name):
        page.locator(f'[data-seat="{name}"]').click()
        code = int(page.locator(".code").inner_text())
        self.sharing.confirm(next(each.id for each in self.sharing.requests() if each.code == code))
        page.locator(".own").wait_for()
        return page

    def record(self, line, *pages):
        """Returns once these pages show the campaign as it then is."""
        self.campaign.record(line)
        self.wait_for(*pages)

    def wait_for(self, *pages):
        parts = Pages(self.campaign.reader(links=True)).parts("tv.html", Visitor(self.sharing.handout))
        del parts["session"]  # its alarm ticks
        for page in pages:
            eventually(lambda page=page: page.evaluate(_SHOWS, parts))

    def _logged(self, message):
        if message.type == "error" and not any(words in message.text for words in self.expected):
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
