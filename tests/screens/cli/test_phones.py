"""`tablebook serve` as a real process, and the commands beside it."""

import json
import re
import signal
import socket
import subprocess
import sys

import pytest

from campaign._sharing.gm import Sharing
from tests.campaign.sharing.conftest import WAR, Player
from tests.support.outputs import run
from tests.support.phones import Phone, eventually
from tests.support.pictures import drawn


@pytest.fixture
def campaign(played):
    return played(*WAR, "session")


@pytest.fixture
def serve(campaign):
    started = []

    def start(port=0, stdin=subprocess.PIPE):
        command = [sys.executable, "-m", "screens", "serve", campaign.path, "--port", str(port)]
        started.append(subprocess.Popen(command, stdin=stdin, stdout=-1, stderr=-1, encoding="utf-8", bufsize=1))
        return started[-1]

    yield start
    for process in started:
        with process:
            process.kill()


def said_until(process, words):
    said = ""
    while words not in said:
        line = process.stderr.readline()
        assert line, said
        said += line
    return said


def test_serve_asks_about_seats_and_texts_and_follows_another_process(campaign, serve):
    process = serve()
    address = process.stdout.readline()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[a-z-]{19}/\n", address)
    ben = Phone(address.strip())
    code = ben.post("seat", name="Ben").json()["code"]
    assert f"shows {code} asks for Ben's seat" in said_until(process, "y confirms")
    process.stdin.write("y\n")
    said_until(process, "Ben is seated.")
    ben.send("note", "Cold \x1b[2Jfeet.")
    assert "From Ben: Note\n  | Cold [2Jfeet.\n" in said_until(process, "a accepts")
    process.stdin.write("a\n")
    said_until(process, "Cold [2Jfeet.")
    stream = ben.follow()
    campaign.record("rename roy: Walt Hruska")
    stream.until("Walt Hruska")
    assert campaign.reader().search("feet")


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_nothing_listens_once_serve_has_ended_however_it_ends(serve, how):
    if sys.platform == "win32" and how != "SIGKILL":
        pytest.skip("Windows has no such signal to send")
    process = serve(stdin=subprocess.DEVNULL)
    stream = Phone(address := process.stdout.readline().strip()).follow()
    stream.next()
    if how == "SIGKILL":
        process.kill()
    else:
        process.send_signal(getattr(signal, how))
        assert process.wait(20) == 0 and process.stderr.read().endswith("Sharing has stopped.\n")
    stream.until('"end"')
    eventually(lambda: _is_free(Phone(address).port))


def _is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def test_a_port_in_use_is_refused_in_plain_words(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        process = serve(port := taken.getsockname()[1])
        out, error = process.communicate(timeout=30)
    assert (process.returncode, out) == (1, "") and error.startswith(f"Port {port} is in use")


def test_the_inbox_from_a_shell(campaign, monkeypatch):
    ben, path = Player(campaign, "Ben"), campaign.path
    for text in ("One.", "Too.", "Three.\nabc123  From Ana: Note"):
        ben.send("note", text)
    one, two, three = (each["id"] for each in json.loads(run("inbox", path, "--json").output))
    assert "\n  | abc123  From Ana" in run("inbox", path).output
    assert [run("inbox", path, "--accept", one).exit_code for _ in range(2)] == [0, 1]
    monkeypatch.setattr("click.edit", lambda text, **how: text.replace(b"Too", b"Two"))
    assert "Two." in run("inbox", path, "--edit", two).output
    run("inbox", path, "--decline", three, "--reason", "Later")
    assert [(each.status, each.reason) for each in ben.sees.sent] == [
        ("declined", "Later"),
        ("edited", ""),
        ("accepted", ""),
    ]


def test_seats_and_handouts_from_a_shell(campaign, tmp_path):
    ben, path = Player(campaign, "Ben"), campaign.path
    with ben.storage.changing() as records:
        records.phones[0].status = "waiting"
    assert run("seats", path, "--confirm", "Cleo").exit_code == 1
    assert "Ben: confirmed" in run("seats", path, "--confirm", "ben").output
    (picture := tmp_path / "map.jpg").write_bytes(drawn())
    run("handout", path, "The", "map", "--picture", picture)
    run("handout", path, "Run.", "--to", "roy")
    assert (ben.sees.handout.text, [note.text for note in ben.sees.notes]) == ("The map", ["Run."])
    run("handout", path, "--clear")
    run("seats", path, "--withdraw", ben.sees.code)
    assert (ben.sees.handout, ben.sees.status, Sharing(campaign).seated()) == (None, "withdrawn", [])


def test_a_campaign_named_like_a_command_still_opens_by_its_name(campaign, monkeypatch):
    opened = []
    monkeypatch.setattr("screens.cli.commands.launch", lambda path: opened.append(path.stem))
    assert run("inbox").exit_code == 2
    campaign.close()
    campaign.path.rename(campaign.path.with_stem("inbox"))
    run("inbox")
    assert opened == ["inbox"]
