from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.conftest import evening

WAR = ("game war: Trial", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy", "trooper Cleo: Sam", "session")
MARKUP = "<img src=x onerror=alert(1)> & <b>so</b>"
FITS = "[document.documentElement, document.querySelector('main')].every(it => it.scrollWidth <= innerWidth)"
FILLS = "[document.body, document.querySelector('main')].every(it => it.scrollHeight <= it.clientHeight + 1)"


def go_to(phone, label):
    phone.get_by_role("navigation").get_by_role("link", name=label).click()


@pytest.mark.parametrize("name", ["war-two-missions", "syndicate-succession"])
def test_phones_and_a_television_follow_a_whole_evening(table_for, name):
    lines = [line for line in evening(name).splitlines() if line.strip() and not line.startswith("#")]
    start = next(at for at, line in enumerate(lines) if line.startswith("session")) + 1
    table = table_for(*lines[:start])
    campaign, television = table.campaign, table.open("tv.html", (1920, 1080))
    phones = [table.sit(campaign.state.called(seat.person)) for seat in campaign.state.seats[:3]]
    go_to(phones[0], "Table")
    for at, line in enumerate(lines[start:]):
        campaign.record(line)
        if at % 10 == 0 and campaign.state.in_session:
            campaign.record(f"note: Mark {at}.")
            for page in (television, *phones):
                expect(page.locator(".lately li").first).to_contain_text(f"Mark {at}.")
                assert page.evaluate(FITS) and not page.locator("#trouble").text_content()
            assert television.evaluate(FILLS)
    for phone, seat in zip(phones, campaign.state.seats, strict=False):
        expect(phone.locator(".own h2")).to_have_text(campaign.state.called(seat.character or seat.person))


def test_a_go_shows_its_dice_its_counts_and_who_is_next(table_for):
    table = table_for(*WAR, "mission", "goal: Cross the bridge")
    phone = table.sit("Cleo")
    table.campaign.record("go roy valour 424 v 63")
    expect(phone.locator("#your-turn")).to_be_visible()
    expect(phone.locator("#said")).to_contain_text("Sam's Go")
    go_to(phone, "Table")
    assert [die.get_attribute("aria-label") for die in phone.locator(".die").all()] == ["4", "4", "2", "6", "3"]
    expect(phone.locator(".tiles > li", has_text="Roy").locator(".moved")).to_have_text("1 Valour +1")
    expect(phone.locator("#stake")).to_contain_text("squad 1, Foe 0")
    go_to(phone, "Read")
    phone.get_by_role("link", name="Recaps").click()
    phone.get_by_role("link", name="At the table").click()
    expect(phone.locator(".goal")).to_be_visible()


def test_a_draft_survives_an_update_a_reload_and_a_lost_connection(table_for):
    table = table_for(*WAR)
    phone, inbox = table.sit("Ben"), table.sharing.inbox
    go_to(phone, "Write")
    phone.locator('[data-offer="rumour"]').click()
    phone.locator("#words").fill(MARKUP)
    table.campaign.record("note: Meanwhile.")
    expect(phone.locator("#latest")).to_contain_text("Meanwhile.")
    expect(phone.locator("#words")).to_be_focused()
    phone.reload()
    expect(phone.locator("#words")).to_have_value(MARKUP)
    phone.context.set_offline(True)
    phone.locator("#send").dblclick()
    expect(phone.locator("#send-problem")).to_contain_text("Not sent yet")
    expect(phone.locator("#trouble")).to_contain_text("connection")
    phone.context.set_offline(False)
    expect(phone.locator(".sent")).to_contain_text("Waiting for the GM")
    expect(phone.locator("#trouble")).to_be_hidden()
    (item,) = inbox.items()
    inbox.decline(item.id, "Shorter, please")
    expect(phone.locator(".sent")).to_contain_text("Shorter, please")
    phone.get_by_role("button", name="Use these words again").click()
    expect(phone.locator("#words")).to_have_value(MARKUP)
    phone.locator("#send").click()
    expect(phone.locator(".sent")).to_have_count(2)
    inbox.accept(inbox.items()[0].id)
    expect(phone.locator(".sent.accepted .as-typed")).to_have_text(MARKUP)
    expect(phone.locator("#latest")).to_contain_text(MARKUP)


def test_a_note_reaches_one_seat_and_a_photograph_becomes_a_portrait(table_for):
    table = table_for("game freeform: Trial", "seat Ana Roy", "seat Ben Sam", "session", "scene: The ford")
    ana, ben = table.sit("Ana"), table.sit("Ben")
    table.sharing.pass_note(table.campaign.state.seats[0].person, "Sam is lying.")
    expect(ana.locator("#arrival")).to_contain_text("Sam is lying.")
    ana.get_by_role("button", name="Put it away").click()
    go_to(ana, "Notes")
    expect(ana.locator("#notes .private")).to_be_visible()
    table.sharing.show("Wanted, alive.")
    expect(ben.locator("#arrival")).to_contain_text("Wanted, alive.")
    assert "lying" not in ben.content()
    ben.get_by_role("button", name="Put it away").click()
    go_to(ben, "Write")
    ben.get_by_role("link", name="Portrait of Sam").click()
    Image.new("RGB", (60, 80), "teal").save(data := BytesIO(), "PNG")
    ben.locator("#file").set_input_files({"name": "sam.png", "mimeType": "image/png", "buffer": data.getvalue()})
    ben.locator("#send").click()
    expect(ben.locator(".sent")).to_contain_text("Waiting for the GM")
    table.sharing.inbox.accept(table.sharing.inbox.items()[0].id)
    expect(ben.locator(".own img")).to_have_attribute("alt", "Portrait of Sam")
