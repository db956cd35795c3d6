import asyncio
import socket
import subprocess
import sys
import time

import pytest

from campaign._sharing import network
from campaign._sharing.gm import Sharing
from campaign._sharing.network import Interface
from campaign.campaign import Campaign
from campaign.disk.preferences import Shelf
from screens.dialogs._file_picker import FilePicker
from tests.screens.conftest import running
from tests.support.inbox import send
from tests.support.phones import PATIENCE, Phone
from tests.support.pictures import drawn


@pytest.fixture
def table(played):
    return played(
        "game syndicate: Outfit", "seat Ana red boss", "seat Ben bruno", "seat Cleo ice", "seat Dev joe", "session"
    )


@pytest.fixture
def wifi(monkeypatch):
    found = [Interface("127.0.0.2", "wlan0"), Interface("127.0.0.3", "eth0")]
    monkeypatch.setattr(network, "interfaces", lambda: found)


async def shows(gm, text):
    deadline = time.monotonic() + PATIENCE
    while text not in " ".join(gm.screen.split()) and time.monotonic() < deadline:
        await asyncio.sleep(0.05)
        gm.app.poll()
        await gm.settle()
    gm.sees(text)


async def shared(gm):
    await gm.enter("share")
    await shows(gm, "Television")
    return gm.app._phones.summary.status.address


def listens(address):
    phone = Phone(address)
    with socket.socket() as probe:
        return probe.connect_ex((phone.host, phone.port)) == 0


def last(campaign):
    return campaign.reader().latest(1)[0].text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
async def test_the_table_names_the_key_for_share_whether_it_is_off_or_on(table, wifi, size):
    async with running(table, size) as gm:
        assert "F10 Share" in gm.part("keys")
        await gm.enter("QR code")
        await shows(gm, "Television")
        await gm.press("escape")
        assert "F10" in gm.part("phones") and "F7 Recap" in gm.part("keys")


async def test_one_key_confirms_a_seat_and_leaves_the_line_as_it_was(table, wifi):
    async with running(table) as gm:
        await gm.type("note: half")
        place = gm.app.screen.entry.region
        await gm.press("f10")
        await shows(gm, "Television")
        gm.sees(address := gm.app._phones.summary.status.address)
        await gm.press("escape")
        phone = Phone(address)
        code = phone.post("seat", name="Ben").json()["code"]
        await shows(gm, f"Ben asks for a seat ({code}). ^K confirms")
        assert (gm.app.focused, gm.app.screen.entry.region) == (gm.app.screen.entry, place)
        await gm.press("left", "left", "ctrl+k")
        gm.sees("Sharing with Ben")
        assert gm.line == "note: half"
        assert phone.send("note", "A [b]bold[/b] move").status == 200
        await shows(gm, "Inbox 1 F12")
        await gm.press("f3")
        Phone(address).post("seat", name="Cleo")
        await shows(gm, "Cleo asks for a seat")
        await gm.press("ctrl+k")
        assert [each.name for each in Sharing(table).seated()] == ["Ben", "Cleo"]
        await gm.press("f10", "down", "w")
        assert phone.send("note", "Again").status == 403
        await gm.press("k", "down", "enter")
        deadline = time.monotonic() + PATIENCE
        while phone.get().status != 404 and time.monotonic() < deadline:
            await asyncio.sleep(0.05)
        assert phone.get().status == 404
        await gm.press("x")
        assert not listens(address) and gm.part("phones").split() == ["Inbox", "1", "F12"]


@pytest.mark.parametrize("look", ["dark", "light", "NO_COLOR"])
async def test_the_code_is_whole_and_black_on_white_with_its_border(table, look, monkeypatch):
    monkeypatch.setattr(network, "interfaces", lambda: [Interface("127.100.100.100", "wlan0")])
    monkeypatch.setenv(look, "1") if look == "NO_COLOR" else Shelf().prefer(theme=look)
    async with running(table) as gm:
        address = await shared(gm)
        gm.sees(f"{address}tv.html")
        left, top = gm.app.screen.code.region.offset
        rows = []
        for strip in gm.app.screen._compositor.render_strips()[top : top + 19]:
            cells = [(mark, each.style) for each in strip.crop(left, left + 37) for mark in each.text]
            for inked in ("▀█", "▄█"):
                rows.append([(it.color if mark in inked else it.bgcolor).get_truecolor().hex for mark, it in cells])
        wanted = [["#000000" if dark else "#ffffff" for dark in row] for row in network.qr_code(address, 4)]
        assert rows[:37] == wanted
    assert not listens(address)


async def test_another_network_can_be_picked_and_closing_the_campaign_stops_it(table, wifi):
    async with running(table) as gm:
        first = await shared(gm)
        await gm.press("a")
        await gm.enter("eth0")
        await shows(gm, "http://127.0.0.3")
        gm.sees("address has changed")
        second = gm.app._phones.summary.status.address
        assert listens(second) and not listens(first)
        await gm.press("ctrl+l")
        assert not listens(second)


async def test_faults_are_told_and_play_goes_on(table, home, monkeypatch):
    (home / "phones").write_text("A file, where a folder should be.")
    async with running(table) as gm:
        await gm.press("f10")
        await shows(gm, "It keeps trying")
        await gm.press("escape")
        gm.sees("✗ Sharing has failed")
        monkeypatch.setattr(Sharing, "refresh", lambda self: 1 / 0)
        gm.app.poll()
        await gm.enter("note: Still here")
        assert "Sharing hit a fault" in gm.told and last(table) == "Still here"


async def test_the_inbox_waits_with_sharing_off_and_each_answer_is_kept(table):
    for text in ("[red]One[/] [@click=app.quit]x", "Two", "Three", "Four", "Five"):
        send(table, "Ben", text)
    async with running(table) as gm:
        gm.sees("Inbox 5")
        await gm.type("set br", "f12")
        gm.sees("From Ben", "[red]One[/] [@click=app.quit]x")
        await gm.press("enter")
        assert last(table) == "[red]One[/] [@click=app.quit]x"
        await gm.press("ctrl+z")
        assert not last(table)
        await gm.press("e")
        await gm.type(" more", "ctrl+s")
        assert last(table) == "Two more"
        await gm.press("d")
        await gm.enter("Not now")
        await gm.press("A", "down", "enter")
        assert [each.text for each in table.reader().latest(3)] == ["Two more", "Four", "Five"]
        await gm.press("escape")
        assert gm.line == "set br" and "Inbox" not in gm.screen
        answers = [(each.status, each.reason) for each in Sharing(table)._storage.read().submissions]
    assert answers == [("accepted", ""), ("edited", ""), ("declined", "Not now"), ("accepted", ""), ("accepted", "")]


async def test_accept_all_leaves_a_problem_which_can_become_a_note(table):
    send(table, "Ben", "He paid.", words="epitaph nobody", offer="epitaph")
    send(table, "Cleo", "All of us", picture=drawn("red", "PNG"))
    async with running(table) as gm:
        await gm.press("f12", "down")
        gm.sees("▀▀▀", "All of us")
        await gm.press("A", "down", "enter")
        assert [each.caption for each in table.reader().pictures()] == ["All of us"] and "1 left" in gm.told
        gm.sees("no longer asks", "✗")
        await gm.press("n")
        assert last(table) == "He paid."


async def test_a_secret_is_shown_only_after_a_question_and_a_masked_name_never(table):
    table.record_all(["note: Beware [[Vincenzo|the rat]]", "secret: The safe is empty"])
    async with running(table) as gm:
        await gm.enter("show", "note")
        assert "safe" not in gm.screen
        await gm.press("enter", "enter")
        assert Sharing(table).handout.text == "Beware the rat"
        await gm.press("ctrl+t")
        for answer, shown in (([], "Beware the rat"), (["down"], "The safe is empty")):
            await gm.enter("show", "note", "safe", "")
            gm.sees("The players haven't seen this")
            await gm.press(*answer, "enter")
            assert Sharing(table).handout.text == shown
        await gm.enter("handout", "stop")
        assert Sharing(table).handout is None


async def test_a_picture_is_shown_from_a_dossier_or_a_file_and_a_text_as_written(table, tmp_path, monkeypatch):
    table.attach(drawn("red", "PNG"), to="Bruno")
    (tmp_path / "map.png").write_bytes(drawn("blue", "PNG"))
    monkeypatch.setattr(FilePicker, "_last", tmp_path)
    async with running(table) as gm:
        gm.app.show("dossier", who=table.state.seats[1].character)
        await gm.settle()
        await gm.press("v", "enter", "escape")
        assert Sharing(table).handout.picture.name == (portrait := table.reader().pictures()[0].file_name)
        await gm.enter("show", "file", "map")
        await gm.workers()
        await gm.press("enter")
        assert Sharing(table).handout.picture.name != portrait and len(table.reader().pictures()) == 1
        await gm.enter("show", "write")
        await gm.type("Come *alone*", "ctrl+s")
        assert (Sharing(table).handout.text, Sharing(table).handout.picture) == ("Come *alone*", None)


async def test_a_private_note_is_folded_and_can_be_taken_back(table):
    async with running(table) as gm:
        await gm.enter("whisper", "cleo", "Bruno is lying")
        assert [(each.person.name, each.text) for each in Sharing(table).notes()] == [("Cleo", "Bruno is lying")]
        await gm.enter("whisper")
        assert "To Cleo" in gm.screen and "lying" not in gm.screen
        await gm.press("ctrl+t")
        gm.sees("Bruno is lying")
        await gm.enter("lying", "take it")
        assert Sharing(table).notes() == []


async def test_a_key_that_the_gm_chose_earlier_stays_theirs(table):
    Shelf().prefer(keys={"history": "f12"})
    async with running(table) as gm:
        await gm.press("f12")
        assert (gm.at, gm.app.key_for("inbox")) == ("HistoryScreen", "")


def test_nothing_of_sharing_is_imported_until_it_is_used(table):
    code = f"""
import sys
from pathlib import Path
from {Campaign.__module__} import Campaign
from screens.apps.gm import Tablebook

async def play(pilot):
    pilot.app.poll()
    pilot.app.exit()

Tablebook(Campaign.open(Path(sys.argv[1]))).run(headless=True, auto_pilot=play)
print([name for name in sys.modules if name.startswith(("campaign._sharing", "starlette", "segno", "ifaddr"))])
"""
    assert subprocess.run([sys.executable, "-c", code, table.path], capture_output=True).stdout.strip() == b"[]"
