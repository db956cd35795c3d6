"""Who gets what from a running server."""

import json
import re
import socket
import sys
from urllib.parse import urljoin, urlsplit

import pytest

from campaign._sharing import keys, limits, pages
from campaign._sharing.web import guard
from campaign._sharing.web.refusals import Rate
from campaign.store._pictures import digest_of
from tests.campaign.read.test_gate import with_secrets
from tests.support.autoplay import Brisk
from tests.support.outputs import Shown
from tests.support.phones import eventually
from tests.support.pictures import drawn

ROUTES = (*pages.PATHS, "events", "seat", "leave", "send", "photograph", "index.html", "assets/site.css", "handout/x")
SECRET_TRACKERS = (
    "counter Zqwounds each start 3 secret",
    "condition Zqmarked each secret",
    "countdown Zqfate 4 secret",
    "counter Zqwatch on Kyle start 2 secret",
    "tick zqfate 4: zqreason",
)
more_addresses = pytest.mark.skipif(sys.platform == "darwin", reason="its loopback has one address")


def crawl(phone):
    """Every page that a link leads to, and the first event of every stream."""
    found, left = {}, {*pages.PATHS, "index.html", "assets/words.js"}
    while left:
        answer = found[path] = phone.get(path := left.pop())
        assert answer.status == 200, path
        if answer.headers["content-type"].startswith("text/html"):
            shown = Shown(answer.text)
            links = (urlsplit(urljoin(phone.top + path, to)) for to in shown.values("href") + shown.values("src"))
            left |= {link.path.removeprefix(phone.top) for link in links if not link.netloc} - set(found)
    content = {path: answer.body for path, answer in found.items()}
    return content | {f"events {path}": json.dumps(phone.follow(path).next()).encode() for path in pages.PATHS}


@pytest.mark.parametrize("game", ["syndicate", "war", "freeform"])
def test_every_route_gives_the_same_with_secrets_of_every_kind_as_without(played, share, game):
    lines = [line for line in Brisk(game, 1).lines(60) if not line.startswith("secret")]
    lines.insert(1, "note: [[Kyle]] rows up the river.")
    public = ("counter Dread each", "countdown Winter 6", "title: Same", "tick winter 2")
    plain = played(*lines, *public)
    secretive = played(*with_secrets(lines, 1), *SECRET_TRACKERS[:3], *public, *SECRET_TRACKERS[3:])
    hidden = secretive.attach(drawn("red"), secret=True).facts.events[0].picture
    seen = []
    for table in map(share, (plain, secretive)):
        phone = table.phone(table.campaign.state.called(table.campaign.state.seats[1].person))
        with table.sharing._storage.changing() as records:
            records.phones[0].code = 100
        seen.append(crawl(phone) | {f"unseated {path}": table.phone().get(path).body for path in pages.PATHS})
    assert len(seen[1]) > 15 and all(words in seen[1]["tv.html"] for words in (b"Dread", b"Winter", b"2 of 6"))
    assert [path for path in seen[0] | seen[1] if seen[0].get(path) != seen[1].get(path)] == []
    texts = [body for path, body in seen[1].items() if not path.startswith("pictures/")]
    assert not [body for body in texts if re.search(rb"(?i)\bzq", body)]
    guesses = [f"{folder}/{name}.jpg" for folder in ("pictures", "handout") for name in (hidden, digest_of(drawn()))]
    guesses += ["extras/zqrat0-moretti.html", "extras/nobody.html", "../records.json", "assets/../../pyproject.toml"]
    assert len({(answer.status, answer.body) for answer in map(phone.get, guesses)}) == 1


def test_a_secret_sends_no_event(table):
    stream = table.phone("Ben").follow()
    stream.next()
    table.campaign.record("secret: [[Vera]] is the spy.")
    table.campaign.record_all(SECRET_TRACKERS[:3] + SECRET_TRACKERS[4:])
    table.phone().get()  # the server has now read it
    table.sharing.show("A map.")
    assert len(stream.until("A map.")) == 1


def test_a_private_note_and_a_waiting_text_reach_only_their_own_seat(table):
    ben, cleo, pretender = table.phone("Ben"), table.phone("Cleo"), table.phone()
    pretender.post("seat", name="Ben")
    stream = ben.follow()
    table.sharing.pass_note(table.campaign.state.seats[1].person, "Zqwhisper")
    assert ben.send("note", "Zqdraft").status == 200
    stream.until("Zqwhisper")
    for other in (cleo, pretender, table.phone()):
        assert not [path for path, body in crawl(other).items() if b"Zq" in body]
    assert pretender.send("note", "As Ben").status == 403
    table.sharing.withdraw(table.sharing.seated()[0].id)
    assert not [path for path, body in crawl(ben).items() if b"Zq" in body]
    assert ben.send("note", "Still here").status == 403


def test_without_the_key_every_route_gives_the_same_nothing(table):
    phone = table.phone("Ben")
    tops = ("/", f"/{keys.new_table_key()}/", phone.top[:-2] + "/", f"/x{phone.top}", "/%ff%00/")
    answers = [phone.request(method, top + path) for top in tops for path in ROUTES for method in ("GET", "POST")]
    answers += [phone.request("OPTIONS", "/"), phone.get("/favicon.ico", Host="elsewhere.example")]
    ((status, text),) = {(each.status, each.text) for each in answers}
    assert status == 404 and "opens no table" in text
    assert text == pages.problem(guard._NO_TABLE, "", pages.Look())  # which is made of no campaign and no key
    assert len({str(each.headers | {"date": ""}) for each in answers}) == 1


def test_the_key_may_be_typed_loosely_and_every_answer_has_the_strict_headers(table):
    phone = table.phone()
    moved = phone.get(phone.top.replace("-", "").upper().rstrip("/"))
    assert (moved.status, moved.headers["location"]) == (303, phone.top)
    loose = phone.top.replace("-", "")
    for typed, meant in ((loose + "tv.html", "tv.html"), ("TV", "tv.html"), (loose + "a%0d%0ab", "a%0D%0Ab")):
        assert phone.get(typed).headers["location"] == phone.top + meant
    seated = phone.post("seat", name="ben")
    assert {"HttpOnly", f"Path={phone.top}", "SameSite=lax"} <= set(seated.headers["set-cookie"].split("; "))
    assert phone.cookie.partition("=")[2].encode() not in (table.sharing._storage.folder / "records.json").read_bytes()
    for answer in (moved, seated, phone.get(), phone.get("nowhere"), phone.get("assets/site.css")):
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert (answer.headers["referrer-policy"], answer.headers["cache-control"]) == ("no-referrer", "no-store")


def test_another_host_or_origin_is_refused(table):
    phone, body = table.phone(), b'{"name": "Ben"}'
    for host in ("elsewhere.example", f"127.0.0.1.elsewhere.example:{phone.port}", "127.0.0.1:1@x", ""):
        refused = phone.get(Host=host)
        assert refused.status == 403 and "Winter" not in refused.text
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        assert phone.request("POST", "seat", body, Origin=origin).status == 403
    assert table.sharing.requests() == []
    assert phone.get(Host=f"localhost:{phone.port}").status == 200
    assert phone.request("POST", "seat", body, Origin=f"http://127.0.0.1:{phone.port}").status == 200


def test_a_new_key_shuts_everyone_out(table):
    ben = table.phone("Ben")
    stream, old = ben.follow(), table.server.status.address
    stream.next()
    table.sharing.new_key()
    assert (ben.get().status, ben.send("note", "Late").status) == (404, 404)
    assert [stream.next()[0], stream.next()[0]] == ["closed", "end"]
    eventually(lambda: table.server.status.address != old)
    again = table.phone()
    again.cookie = ben.cookie
    assert (again.get().status, again.send("note", "Late").status) == (200, 403)


@more_addresses
def test_guessing_shuts_out_only_the_guesser(table):
    guesser, forgetful = table.phone(device="127.0.0.2"), table.phone(device="127.0.0.3")
    stale = f"/{keys.new_table_key()}/"
    for _ in range(limits.GUESS_RATE[0]):
        guesser.get(f"/{keys.new_table_key()}/")
        forgetful.get(stale)
    assert [phone.get().status for phone in (guesser, forgetful, table.phone())] == [404, 200, 200]


def test_too_much_is_refused_with_its_limit(table):
    ben = table.phone("Ben")
    longest = "\U0001f3b2" * limits.TEXT
    assert ben.send("note", longest).status == 200
    refused = [
        ben.send("note", longest + "x"),
        ben.request("POST", "send", (b"x" * 1000 for _ in range(200))),  # in chunks, with no length given
        ben.request("POST", "photograph", b"x" * (limits.PHOTOGRAPH + 1)),
        ben.send_photograph(drawn(), caption="x" * (limits.CAPTION + 1)),
    ]
    assert [each.status for each in refused] == [413] * 4
    for answer, limit in zip(refused, ("10,000", "10,000", "25 MB", "300"), strict=True):
        assert limit in answer.json()["message"]
    answers = [ben.send("note", "Again") for _ in range(limits.SENDING_RATE[0])]
    assert (answers[0].status, answers[-1].status, len(table.sharing.inbox)) == (200, 429, 2)
    assert table.phone("Cleo").send("note", "Mine").status == 200


def test_what_makes_no_sense_is_refused_in_words(table):
    ben = table.phone("Ben")
    bodies = (b"", b"\xff", b"[]", b"[" * 50_000, b'{"offer": 1, "text": null}', b'{"offer":"note","text":"\\ud800"}')
    answers = [ben.request("POST", "send", body) for body in bodies]
    answers += [ben.send("note", " \u200b\n¶"), ben.send_photograph(b"<svg/>"), ben.send_photograph(drawn()[:200])]
    assert {each.status for each in answers} == {400}
    answers = [ben.send(offer, "x") for offer in ("secret", "story-1", "photograph")] + [ben.post("seat", name="Zed")]
    assert {each.status for each in answers} == {409}
    assert all(each.json()["message"].endswith(".") for each in answers) and not len(table.sharing.inbox)


@more_addresses
def test_one_device_can_not_take_every_stream_or_connection(table):
    greedy, other = table.phone(device="127.0.0.2"), table.phone()
    streams = [greedy.follow() for _ in range(limits.STREAMS_PER_DEVICE + 1)]
    assert [each.status for each in streams[-2:]] == [200, 429]
    idle = [
        socket.create_connection((greedy.host, greedy.port), 20, (greedy.device, 0))
        for _ in range(limits.CONNECTIONS_PER_DEVICE - limits.STREAMS_PER_DEVICE + 1)
    ]
    assert b"Too many connections" in idle[-1].recv(2000)
    assert other.follow().next()[0] == "parts"
    for each in (*streams, *idle):
        each.close()
    eventually(lambda: table.server.status.connected == 1)
    assert greedy.follow().status == 200


def test_a_rate_is_counted_for_each_by_itself_and_passes(monkeypatch):
    now, rate = [0], Rate(2, 60)
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    rate.count("a")
    rate.count("a")
    assert (rate.is_spent("a"), rate.is_spent("b")) == (True, False)
    now[0] = 61
    assert not rate.is_spent("a")
