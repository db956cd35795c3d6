"""Following play, on phones and on a television."""

import re

import pytest
from playwright.sync_api import expect

from campaign.write._pictures import prepare
from tests.browser.conftest import WAR, go_to, write
from tests.conftest import evening
from tests.support.pictures import drawn

NARROW = "document.documentElement.scrollWidth <= 360"
FITS = """[document.body, ...document.querySelectorAll("main, .tiles > li")].every(
  box => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1)"""
TYPE_SIZE = "parseFloat(getComputedStyle(document.documentElement).fontSize)"
COUNTS = """tile => Object.fromEntries([...tile.querySelectorAll(".counts li")].map(
  count => [count.querySelector("span").textContent.toLowerCase(), Number(count.querySelector("b").textContent)]))"""


@pytest.mark.parametrize("name", ["war-two-missions", "syndicate-succession", "freeform-two-evenings"])
def test_phones_and_a_television_follow_a_whole_evening(table_for, name):
    """They are compared with the state at each checkpoint. Stories and an epitaph are written on the phones."""
    lines = [line for line in evening(name).splitlines() if line.strip() and not line.startswith(("# ", "#x"))]
    start = next(at for at, line in enumerate(lines) if line.startswith("session")) + 1
    table = table_for(*(line for line in lines[:start] if line[0] != "#"))
    campaign, television = table.campaign, table.open("tv.html", (1920, 1080), "dark")
    phones = {name: table.sit(name) for name in ("Ana", "Ben", "Cleo")}
    go_to(phones["Ana"], "Table")
    for before, line in zip(lines[start - 1 :], lines[start:], strict=False):
        if (story := re.fullmatch(r"story (Ben|Cleo): (.*)", line)) and "syndicate" not in name:
            tell(table, phones[story[1]], "Story", story[2])
        elif epitaph := re.fullmatch(r"epitaph [Rr]oy: (.*)", line):
            tell(table, phones["Ben"], "Epitaph for Roy", epitaph[1])
        elif line[0] != "#":
            campaign.record(line)
        elif before[0] != "#":
            table.wait_for(television, *phones.values())
            assert television.evaluate(FITS) and television.evaluate(TYPE_SIZE) >= 24, before
            compare(campaign, television, phones)
    assert not any(page.locator("#trouble").text_content() for page in (television, *phones.values()))


def tell(table, phone, offer, words):
    write(phone, offer, words)
    phone.locator("#send").click()
    expect(phone.locator(".sent.waiting")).to_be_visible()
    table.sharing.inbox.accept(table.sharing.inbox.items()[0].id)
    expect(phone.locator(".sent").first).to_contain_text("Accepted")
    assert table.campaign.reader().latest(1)[0].text == words
    go_to(phone, "Me")


def compare(campaign, television, phones):
    state = campaign.state
    holders = {holder.who: holder.values() for holder in campaign.game.holders(state) if holder.who}
    for at, seat in enumerate(state.seats):
        tiles = [television.locator(".tiles > li").nth(at)]
        if phone := phones.get(state.called(seat.person)):
            tiles.append(phone.locator(".own"))
            assert phone.evaluate(NARROW)
        for tile in tiles:
            expect(tile.locator("h2, h3")).to_contain_text(state.called(seat.character or seat.person))
            if seat.character in holders:
                shown = tile.evaluate(COUNTS)
                assert len(shown) == 3 and shown.items() <= holders[seat.character].items()


def test_a_go_shows_its_dice_its_counts_and_who_is_next(table_for):
    table = table_for(*WAR, "mission", "goal: Cross the bridge")
    phone = table.sit("Cleo")
    table.record("go roy valour 424 v 63", phone)
    expect(phone.locator("#your-turn")).to_be_visible()
    go_to(phone, "Table")
    expect(phone.locator("#turn")).to_have_text("Sam's Go")
    assert [die.get_attribute("aria-label") for die in phone.locator(".die").all()] == ["4", "4", "2", "6", "3"]
    expect(phone.locator(".tiles > li", has_text="Roy").locator(".moved")).to_have_text("1 Valour +1")
    expect(phone.locator("#stake")).to_contain_text("squad 1, Foe 0")


def test_the_sites_pages_and_its_search_are_a_tap_away(table_for):
    table = table_for(*WAR, "note: [[Marta]] keeps the ferry.", "secret: The ferry is a trap.")
    phone = table.open()
    for label in ("Front page", "Recaps", "The roll", "Dossiers", "Records", "Search"):
        go_to(phone, "Read")
        phone.get_by_role("link", name=label).click()
        back = phone.get_by_role("link", name="At the table")
        expect(back).to_be_visible()
        assert phone.evaluate(NARROW)
        if label != "Search":
            back.click()
    phone.get_by_role("searchbox").fill("ferry")
    expect(phone.locator("main")).to_contain_text("Marta keeps the ferry")
    assert "trap" not in phone.content()


def test_a_note_reaches_one_seat_and_a_handout_reaches_every_page(table_for):
    table = table_for(*WAR)
    ben, cleo, television = table.sit("Ben"), table.sit("Cleo"), table.open("tv.html", (1920, 1080))
    table.sharing.pass_note(table.campaign.state.seats[1].person, "Sam is lying.")
    expect(ben.locator("#arrival")).to_contain_text("Sam is lying.")
    ben.get_by_role("button", name="Put it away").click()
    go_to(ben, "Notes")
    expect(ben.locator("#notes .private")).to_be_visible()
    table.sharing.show("Wanted, alive.", prepare(drawn()))
    for shown in (cleo.locator("#arrival"), television.locator("#handout")):
        expect(shown).to_contain_text("Wanted, alive.")
        expect(shown.locator("img")).not_to_have_js_property("naturalWidth", 0)
        assert "lying" not in shown.page.content()
    table.sharing.stop_showing()
    expect(cleo.locator("#arrival")).to_be_hidden()


@pytest.mark.parametrize("size", [(1920, 1080), (768, 1024)])
def test_a_crowded_table_still_fits(table_for, size):
    seats = [f'seat P{n} "Bartholomew Featherstonehaugh {"I" * n}"' for n in range(1, 9)]
    trackers = [f"counter Ammunition{c} each" for c in "abcd"] + [f"countdown Offensive{c} 12" for c in "abcdef"]
    table = table_for("game freeform: Trial", *seats, *trackers, "session", f"scene: {'Rain. ' * 200}")
    television, phone = table.open("tv.html", size), table.open()
    table.record(f"result won: {'W' * 300}", television, phone)
    assert television.evaluate(FITS) and television.evaluate(TYPE_SIZE) >= 10 and phone.evaluate(NARROW)
