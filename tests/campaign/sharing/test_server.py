"""Following play, and recovering from whatever goes wrong around the server."""

import io
import shutil
import socket
import subprocess
import sys

import pytest
from PIL import Image

from campaign._sharing import network, server
from campaign._sharing.network import Interface
from campaign.export._site import Site
from campaign.write._pictures import prepare
from tests.campaign.sharing.conftest import WAR
from tests.campaign.sharing.test_trust import more_addresses
from tests.support.phones import Phone, eventually
from tests.support.pictures import drawn, saved


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(server, "_LOOK_AROUND", 0)
    monkeypatch.setattr(server, "_RETRY", 0.1)
    monkeypatch.setattr(server, "_SPARE_PORTS", 0)
    monkeypatch.setattr(server, "PORT", 0)


def test_pages_follow_play_and_the_rest_are_the_sites_own(table):
    phone = table.phone("Ben")
    stream = phone.follow()
    stream.next()
    eventually(lambda: table.server.status.online == {table.sharing.seated()[0].id})
    table.campaign.record("rename roy: Walt Hruska")
    stream.until("Walt Hruska")
    site = Site(table.campaign.reader(links=True))
    for path in ("sessions/1.html", "roll.html", "characters/walt-hruska.html", "search.html"):
        own = site.file(path).content.decode().partition("<main")[2].partition("</main>")[0]
        assert own and own in phone.get(path).text


def test_a_photograph_is_stripped_and_a_handout_is_served_only_while_it_is_shown(table):
    ben, exif = table.phone("Ben"), Image.Exif()
    exif[271] = "Zqcamera"
    photograph = saved(Image.new("RGB", (2400, 60)), exif=exif)
    assert [ben.send_photograph(photograph, caption="Us").json() for _ in range(2)] == [{"status": "waiting"}] * 2
    [item] = table.sharing.inbox.items()
    assert b"Zqcamera" not in item.picture.read() and Image.open(io.BytesIO(item.picture.read())).width == 2000
    picture = prepare(drawn())
    table.sharing.show(picture=picture)
    path = f"handout/{picture.digest}.jpg"
    assert (ben.get(path).body, ben.get(f"handout/{item.picture.file_name}").status) == (picture.data, 404)
    table.sharing.stop_showing()
    assert ben.get(path).status == 404


def test_the_address_and_the_seats_survive_a_restart_and_a_port_in_use_is_told(played, share):
    first = share(played(*WAR), port=None)
    address, ben = first.server.status.address, first.phone("Ben")
    first.server.stop()
    with pytest.raises(ConnectionError):
        ben.get()
    second = share(first.campaign, port=None)
    assert (second.server.status.address, ben.send("note", "Back").status) == (address, 200)
    second.server.stop()
    with socket.create_server(("127.0.0.1", ben.port)):
        moved = share(first.campaign, port=None).server.status
    assert moved.state == "on" and f"Port {ben.port} is in use" in moved.message


def test_a_server_that_dies_comes_back_at_the_same_address(table):
    ben, address = table.phone("Ben"), table.server.status.address
    stream = ben.follow()
    (process := table.server._process)._child.kill()
    stream.until('"end"')
    table.campaign.record("note: Play goes on.")
    eventually(lambda: (now := table.server._process) and now is not process and now.report)
    assert (eventually(lambda: table.server.status.address), ben.get().status) == (address, 200)


@more_addresses
def test_it_follows_the_network_and_the_gms_choice(played, share, monkeypatch):
    found = []
    monkeypatch.setattr(network, "interfaces", lambda: found)
    table = share(played(*WAR), host=None)

    def status_at(host):
        return eventually(lambda: (status := table.server.status).host == host and status)

    assert "no network" in status_at("127.0.0.1").message
    found = [Interface("127.0.0.3", "eth0"), Interface("127.0.0.2", "wlan0")]
    assert status_at("127.0.0.2").message == ""
    found = found[:1]
    assert "address has changed" in status_at("127.0.0.3").message
    assert Phone(table.server.status.address).get().status == 200
    table.server.choose("127.0.0.1")
    assert status_at("127.0.0.1").message == ""
    found = [Interface("127.0.0.3", "eth0"), Interface("127.0.0.2", "wlan0")]
    table.server.choose("127.0.0.2")
    assert "address has changed" in status_at("127.0.0.2").message


@pytest.mark.parametrize(
    ("found", "best"),
    [
        ({"docker0": "172.17.0.1", "tailscale0": "100.64.0.9", "enp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"eth0": "10.0.0.7", "wlp2s0": "192.168.1.5"}, "192.168.1.5"),
        ({"VirtualBox Host-Only Adapter": "192.168.56.1", "Intel(R) Wi-Fi 6": "172.20.10.2"}, "172.20.10.2"),
        ({"lo": "127.0.0.1", "en0": "169.254.3.4", "utun3": "10.8.0.2"}, "127.0.0.1"),
    ],
)
def test_the_likeliest_interface_is_chosen_and_every_one_is_offered(found, best):
    ranked = network.ranked(Interface(address, name) for name, address in found.items())
    assert network.best(ranked) == best
    assert sorted(each.address for each in ranked) == sorted({*found.values(), "127.0.0.1"})


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't move a file that is open")
@pytest.mark.parametrize("instead", ["nothing", "rubbish", "another campaign"])
def test_a_lost_campaign_is_told_and_recovers(table, played, instead):
    phone, path = table.phone(), table.campaign.path
    stream = phone.follow()
    stream.next()
    kept = path.rename(path.with_name("kept"))
    if instead == "rubbish":
        path.write_bytes(b"rubbish" * 100)
    elif instead != "nothing":
        shutil.copy(played("game war: Zqother").path, path)
    stream.until("can't read the campaign")
    answer = phone.get("index.html")
    assert answer.status == 503 and "Zq" not in answer.text and path.name not in answer.text
    assert "Winter</h1>" in answer.text and "--accent" in answer.text  # it keeps the look that it had
    eventually(lambda: path.name in table.server.status.message)
    kept.replace(path)
    assert stream.next() == ("trouble", {"message": ""})
    eventually(lambda: not table.server.status.message)


def test_damaged_records_are_set_aside_and_the_table_gets_a_new_address(table):
    old, folder = table.phone(), table.sharing._storage.folder
    (folder / "records.json").write_bytes(b'{"key": ')
    assert old.get().status == 404
    eventually(lambda: "new address" in table.server.status.message)
    assert table.phone().get().status == 200
    assert [path.read_bytes() for path in folder.glob("damaged*")] == [b'{"key": ']


def test_no_web_library_is_loaded_by_the_app_the_commands_or_the_gms_side():
    code = (
        "import sys, screens.cli.commands, screens.apps.gm, screens.apps.routes, campaign._sharing.gm, "
        "campaign._sharing.server; print({'starlette', 'uvicorn', 'segno', 'ifaddr', 'jinja2'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
