"""The limits in docs/phones.md that take many requests, many devices or a long time to reach."""

import asyncio
import socket
from itertools import count

import pytest
from starlette.requests import Request

from campaign._sharing import limits
from campaign._sharing.web import bodies
from campaign._sharing.web.guard import Guard
from campaign._sharing.web.refusals import Refused
from tests.campaign.sharing.conftest import Player
from tests.campaign.sharing.test_trust import more_addresses
from tests.support.phones import PATIENCE, eventually
from tests.support.pictures import drawn


def devices(table):
    return (table.phone(device=f"127.0.0.{n}") for n in count(2))


def test_a_device_may_make_a_thousand_requests_in_ten_seconds(played, monkeypatch):
    storage, now = Player(played("game freeform: F", "seat Ana"), "Ana").storage, [0]
    with storage.changing() as records:
        records.key = key = "abcd-efgh-jkmn-pqrs"
    monkeypatch.setattr("campaign._sharing.web.refusals.time", type("Clock", (), {"monotonic": lambda: now[0]}))

    async def nothing(scope, receive, send):
        pass

    def refusal(device):
        sent = asyncio.Queue()
        scope = {"type": "http", "method": "POST", "path": f"/{key}/send", "headers": [(b"host", b"127.0.0.1")]}
        asyncio.run(guard(scope | {"client": (device, 1), "server": ("127.0.0.1", 1)}, None, sent.put))
        return None if sent.empty() else (sent.get_nowait()["status"], sent.get_nowait()["body"].decode())

    guard = Guard(nothing, storage, "127.0.0.1", lambda: None)
    assert not any(refusal("127.0.0.2") for _ in range(1000))
    status, words = refusal("127.0.0.2")
    assert status == 429 and "1,000 requests in 10 seconds" in words
    assert not refusal("127.0.0.3")
    now[0] = 11
    assert not refusal("127.0.0.2")


@more_addresses
def test_a_device_may_ask_for_a_seat_thirty_times_a_minute(table):
    eager = next(devices(table))
    answers = [eager.post("seat", name="Ben") for _ in range(31)]
    assert [each.status for each in answers] == [200] * 30 + [429]
    assert "30 requests for a seat in 60 seconds" in answers[-1].json()["message"]
    assert table.phone().post("seat", name="Cleo").status == 200


@more_addresses
def test_fifteen_requests_for_a_seat_may_wait_from_one_device_and_sixty_in_all(table):
    def ask(device):
        return table.phone(device=f"127.0.0.{device}").post("seat", name="Ben")

    assert [ask(2).status for _ in range(15)] == [200] * 15
    assert "15 requests" in ask(2).json()["message"]
    assert [ask(device).status for device in (3, 4, 5) for _ in range(15)] == [200] * 45
    assert "60 requests" in ask(6).json()["message"]
    table.sharing.withdraw(table.sharing.requests()[0].id)
    assert ask(6).status == 200


def test_an_upload_that_stalls_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_SECONDS", 0.01)
    with pytest.raises(Refused, match=r"over 0\.01 seconds") as refused:
        asyncio.run(bodies.read(Request({"type": "http", "headers": []}, asyncio.Queue().get), 100, "Too large."))
    assert refused.value.status == 408


def test_a_seat_may_send_two_photographs_at_once(table):
    ben, photograph, begun = table.phone("Ben"), drawn(), []
    for caption in ("One", "Two"):
        begun.append(connection := ben.connect())
        headers = {"Cookie": ben.cookie, "Content-Length": str(len(photograph)), "Expect": "100-continue"}
        connection.request("POST", f"{ben.top}photograph?caption={caption}", headers=headers)
        assert b"100 Continue" in connection.sock.recv(100)  # the server is now reading it
    third = ben.send_photograph(photograph)
    assert third.status == 429 and "2 photographs at once" in third.json()["message"]
    assert table.phone("Cleo").send_photograph(photograph).status == 200
    for connection in begun:
        connection.send(photograph)
        assert connection.getresponse().status == 200
        connection.close()
    assert ben.send_photograph(photograph).status == 200


def test_the_inbox_holds_ten_from_one_seat_and_a_hundred_in_all(played):
    names = [f"Ana{letter}" for letter in "bcdfghjklmn"]
    campaign = played("game freeform: Crowd", *(f"seat {name}" for name in names))
    *players, last = (Player(campaign, name) for name in names)
    for player in players:
        for number in range(10):
            item = player.send("note", f"Number {number}")
    for player, words in ((players[0], "10 things waiting"), (last, "limit of 100")):
        with pytest.raises(Refused, match=words):
            player.send("note", "One more")
    last.sharing.inbox.decline(item.id)
    assert last.send("note", "One more").text == "One more"


@more_addresses
def test_a_hundred_pages_may_follow_play_and_two_hundred_and_twenty_may_connect(table):
    phones = devices(table)
    streams = [phone.follow() for phone, _ in zip(phones, range(4), strict=False) for _ in range(25)]
    assert {each.status for each in streams} == {200}
    refused = next(phones).get("events")
    assert refused.status == 503 and "100 pages" in refused.text
    idle = []
    for phone, _ in zip(phones, range(3), strict=False):
        idle += [socket.create_connection((phone.host, phone.port), PATIENCE, (phone.device, 0)) for _ in range(41)]
    assert b"Too many connections" in idle[-1].recv(2000)
    for each in (*streams, *idle):
        each.close()
    eventually(lambda: table.server.status.connected == 0)
    assert next(phones).follow().status == 200
