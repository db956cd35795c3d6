"""Losing the server, a seat or the table's key."""

import pytest
from playwright.sync_api import expect

from campaign._sharing import limits
from tests.browser.conftest import WAR, go_to, write
from tests.support.phones import Phone, eventually

LOOK = """[document.body, document.querySelector(".top")].map(each => getComputedStyle(each).backgroundColor)"""
HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_page_says_that_the_server_is_gone_and_catches_up(table_for):
    table = table_for(*WAR)
    table.expected = ["net::ERR_"]
    phone = table.sit("Ben")
    table.server.stop()
    expect(phone.locator("#trouble")).to_contain_text("The connection to the GM's computer is lost")
    table.campaign.record("rename roy: Walt")
    table.server.start()
    expect(phone.locator(".own h2")).to_have_text("Walt")
    expect(phone.locator("#trouble")).to_be_hidden()


def test_a_withdrawn_seat_is_told_and_its_draft_is_kept(table_for):
    table = table_for(*WAR)
    phone = table.sit("Ben")
    write(phone, "Rumour", "Dry socks.")
    table.sharing.pass_note(table.campaign.state.seats[1].person, "Sam is lying.")
    expect(phone.locator("#arrival")).to_be_visible()
    table.sharing.withdraw(table.sharing.seated()[0].id)
    told = phone.get_by_role("link", name="The GM has withdrawn this phone's seat")
    expect(told).to_be_visible()
    assert "lying" not in phone.content()
    told.click()
    table.seat(phone, "Ben")
    phone.get_by_role("button", name="Put it away").click()
    go_to(phone, "Write")
    expect(phone.locator("#drafts")).to_have_text("Draft: Rumour Dry socks.")


@pytest.mark.parametrize("locked", [False, True])
def test_a_new_table_key_is_told_even_to_a_phone_that_was_locked(table_for, locked):
    table = table_for(*WAR)
    table.expected = ["status of 404"]
    phone = table.sit("Ben")
    phone.evaluate(HIDE, locked)
    eventually(lambda: table.server.status.connected == (not locked))
    table.sharing.new_key()
    phone.evaluate(HIDE, False)
    expect(phone.locator("#trouble")).to_have_text("The table has a new address. Ask the GM for it.")


def test_a_page_past_the_limit_is_told_the_limit_and_follows_when_there_is_room(table_for):
    table = table_for(*WAR)
    table.expected = ["status of 429"]
    streams = [Phone(table.address).follow() for _ in range(limits.STREAMS_PER_DEVICE)]
    phone = table.open()
    expect(phone.locator("#trouble")).to_contain_text("30 pages")
    for stream in streams:
        stream.close()
    table.record("note: Room at last.", phone)
    expect(phone.locator("#trouble")).to_be_hidden()


def test_a_refusal_is_in_the_games_look_only_for_whoever_has_the_key(table_for):
    table = table_for(*WAR)
    table.expected = ["status of 404"]
    phone = table.open()
    look = phone.evaluate(LOOK)
    phone.goto(table.address + "people/nobody/at/all.html")
    expect(phone.locator("main")).to_contain_text("There is no such page.")
    assert phone.evaluate(LOOK) == look
    phone.get_by_role("link", name="To the table").click()
    expect(phone.locator("#turn")).to_be_visible()
    phone.goto(table.address[:-2])
    expect(phone.locator("main")).to_contain_text("Scan the code")
    assert phone.evaluate(LOOK) != look and "Trial" not in phone.content()
    assert phone.evaluate("innerWidth") == 360 and phone.locator("p").bounding_box()["x"] >= 16
