"""What a screen reader meets, and axe's rules for landmarks, labels and contrast."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.conftest import WAR, go_to, write

TRACKERS = ("countdown Offensive 8", "condition Shaken each")
GAMES = {
    "war": (*WAR, *TRACKERS, "set roy shaken on", "mission", "goal: Cross", "go roy valour 4421 v 631"),
    "syndicate": (
        *("game syndicate: Trial", "seat Ana red", "seat Ben bruno", "seat Cleo ice", *TRACKERS),
        *("session", "story: Ten barrels", "lay", "inside 6 2"),
    ),
    "freeform": ("game freeform: Trial", "seat Ben Sam", *TRACKERS, "session", "scene: The ford", "result Sam won"),
}
AUDIT = """axe.run({ preload: false, resultTypes: ["violations"] }).then(
  ({ violations, passes }) => ({ violations, passes: passes.map(rule => rule.id) }))"""
LISTEN = """window.spoken = [];
new MutationObserver(() => spoken.push(said.textContent)).observe(said, { childList: true })"""


@pytest.mark.parametrize("game", GAMES)
def test_no_view_breaks_a_rule_in_light_or_dark(table_for, game):
    table, broken = table_for(*GAMES[game]), []

    def audit(page, where):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            found = page.evaluate(AUDIT)
            broken.extend((where, scheme, rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"])
            assert "color-contrast" in found["passes"]

    audit(table.open("tv.html", (1920, 1080)), "television")
    phone = table.open("#/me")
    audit(phone, "seats")
    table.seat(phone, "Ben")
    write(phone, "Something for the record", "Dry socks.")
    audit(phone, "form")
    phone.locator("#send").click()
    expect(phone.locator(".sent")).to_be_visible()
    table.sharing.inbox.decline(table.sharing.inbox.items()[0].id, "Not now")
    table.sharing.show("# Wanted\n\nAlive.")
    expect(phone.locator("#arrival")).to_be_visible()
    audit(phone, "handout")
    phone.keyboard.press("Escape")
    for view in ("Table", "Me", "Write", "Notes", "Read"):
        go_to(phone, view)
        audit(phone, view)
    table.expected = ["status of 404"]
    for address in (table.address + "nowhere", table.address[:-2]):
        phone.goto(address)
        audit(phone, address)
    assert broken == []


def test_play_is_read_out_only_on_the_tables_page_and_only_once(table_for):
    table = table_for(*WAR, "mission", "goal: Cross")
    phone = table.sit("Cleo")
    write(phone, "Something for the record", "Dry socks.")
    expect(phone.locator("#said")).to_contain_text("This is now the page of Sam.")
    phone.evaluate(LISTEN)
    table.record("note: Rain.", phone)
    table.record("go roy valour 424 v 63", phone)
    expect(phone.locator("#said")).to_have_text("Your turn.")
    go_to(phone, "Table")
    table.record("note: Thunder.", phone)
    expect(phone.locator("#said")).to_have_text("Thunder.")
    phone.evaluate("live.connect()")  # which sends every part again
    table.record("note: Hail.", phone)
    expect(phone.locator("#said")).to_have_text("Hail.")
    assert phone.evaluate("spoken") == ["Your turn.", "Thunder.", "Hail."]


def test_the_focus_stays_through_an_update(table_for):
    table = table_for(*WAR, "mission", "goal: Cross")
    phone = table.sit("Cleo")
    expect(phone.get_by_role("region", name="Your seat")).to_be_focused()  # the seat's button has gone
    go_to(phone, "Table")
    expect(phone.get_by_role("region", name="The table")).to_be_focused()
    link = phone.locator("#tiles").get_by_role("link", name="Sam")
    link.focus()
    same = link.element_handle()
    table.record("go roy valour 424 v 63", phone)
    assert same.evaluate("link => link === document.activeElement")
