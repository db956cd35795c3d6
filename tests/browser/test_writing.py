"""Drafts, sending them, and what the GM answers."""

from playwright.sync_api import expect

from tests.browser.conftest import WAR, go_to, write
from tests.support.phones import eventually
from tests.support.pictures import drawn

MARKUP = "<img src=x onerror=alert(1)> & <b>so</b>"
FREEFORM = ("game freeform: Trial", "seat Ana Roy", "seat Ben Sam", "session")


def send(phone):
    sent = phone.locator(".sent").count()
    phone.locator("#send").click()
    expect(phone.locator(".sent")).to_have_count(sent + 1)


def test_a_draft_survives_an_update_a_rename_a_reload_and_a_lost_connection(table_for):
    table = table_for(*WAR)
    table.expected = ["ERR_INTERNET_DISCONNECTED"]
    phone, inbox = table.sit("Ben"), table.sharing.inbox
    write(phone, "Rumour", MARKUP)
    table.record("rename Ben: Benjamin", phone)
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
    expect(phone.locator(".sent.declined")).to_contain_text("Shorter, please")
    phone.get_by_role("button", name="Use these words again").click()
    expect(phone.locator("#words")).to_have_value(MARKUP)
    send(phone)
    inbox.accept(inbox.items()[0].id)
    expect(phone.locator(".sent.accepted .as-typed")).to_have_text(MARKUP)
    expect(phone.locator("#latest")).to_contain_text(MARKUP)


def test_all_write_at_once_and_each_sees_the_answer(table_for):
    table = table_for(*WAR)
    ben, cleo, inbox = table.sit("Ben"), table.sit("Cleo"), table.sharing.inbox
    write(ben, "Roy's background", "A trapper.")
    write(cleo, "Something for the record", "We ate the mule.")
    for phone in (ben, cleo):
        send(phone)
        go_to(phone, "Me")
    background, note = inbox.items()
    inbox.accept(background.id, "A trapper from the north.")
    inbox.accept(note.id)
    expect(ben.locator("#verdict")).to_have_text("Accepted with edits: Roy's background")
    expect(cleo.locator("#verdict")).to_have_text("Accepted: Note")
    expect(ben.locator("#me")).to_contain_text("A trapper from the north.")


def test_an_epitaph_whose_answer_was_lost_is_recorded_once(table_for):
    table = table_for(*FREEFORM, "dies Roy")
    table.expected = ["ERR_FAILED"]
    phone, inbox = table.sit("Ben"), table.sharing.inbox
    write(phone, "Epitaph for Roy", "He knew the water.")
    phone.route("**/send", lambda route: (route.fetch(), route.abort()))
    phone.locator("#send").click()
    expect(phone.locator("#send-problem")).to_contain_text("Not sent yet")
    inbox.accept(inbox.items()[0].id)
    table.wait_for(phone)
    phone.unroute_all(behavior="wait")
    expect(phone.locator("#composer")).to_be_hidden()
    expect(phone.locator("#drafts a")).to_have_count(0)
    assert not len(inbox) and len(table.campaign.reader().search("water")) == 1


def test_a_draft_that_is_no_longer_asked_for_goes_as_a_note(table_for):
    table = table_for(*FREEFORM, "dies Roy")
    phone = table.sit("Ben")
    write(phone, "Epitaph for Roy", "He knew the water.")
    table.record("epitaph roy: The GM was quicker.", phone)
    expect(phone.locator("#closed")).to_be_visible()
    send(phone)
    assert [item.label for item in table.sharing.inbox.items()] == ["Note"]


def test_a_photograph_survives_a_reload_and_becomes_a_portrait(table_for):
    table = table_for(*FREEFORM)
    table.expected = ["status of 400"]
    phone, inbox = table.sit("Ben"), table.sharing.inbox
    write(phone, "Portrait of Sam", "")
    phone.locator("#send").click()
    expect(phone.locator("#send-problem")).to_have_text("Choose a photograph first.")
    phone.locator("#file").set_input_files({"name": "sam.txt", "mimeType": "text/plain", "buffer": b"Sam"})
    phone.locator("#send").click()
    expect(phone.locator("#send-problem")).to_contain_text("picture")
    phone.locator("#file").set_input_files({"name": "sam.jpg", "mimeType": "image/jpeg", "buffer": drawn()})
    eventually(lambda: phone.locator("#preview").evaluate("image => image.naturalWidth"))
    phone.reload()
    expect(phone.locator("#preview")).to_be_visible()
    send(phone)
    inbox.accept(inbox.items()[0].id)
    go_to(phone, "Me")
    expect(phone.get_by_role("img", name="Portrait of Sam")).not_to_have_js_property("naturalWidth", 0)


def test_an_offer_says_what_became_of_it_and_a_declined_one_opens_with_its_words(table_for):
    table = table_for(*FREEFORM, "dies Sam")
    phone, inbox = table.sit("Ben"), table.sharing.inbox
    write(phone, "Epitaph for Sam", "He knew the water.")
    send(phone)
    offer = phone.locator("#offers a", has_text="Epitaph for Sam")
    expect(offer.locator(".tag")).to_have_text("Sent to the GM")
    inbox.decline(inbox.items()[0].id, MARKUP)
    expect(offer.locator(".tag")).to_have_text("Declined")
    expect(offer.locator("q")).to_have_text(MARKUP)
    offer.click()
    expect(phone.locator("#words")).to_have_value("He knew the water.")
    expect(phone.locator("#send-problem")).to_have_text(f"The GM says: {MARKUP}")
    send(phone)
    assert [item.text for item in inbox.items()] == ["He knew the water."]
