"""Starts the web server in a process of its own, and keeps it running. That process ends when its input closes.

So it goes when this one does, however that ends, and neither its work nor its faults can hold up the Table.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Literal, NamedTuple

import msgspec

from campaign._sharing import keys, network
from campaign._sharing.messages import Report, Settings
from campaign._sharing.network import Interface
from campaign._sharing.storage import Storage
from campaign.errors import Trouble, explained

PORT = 8737
_SPARE_PORTS = 10
_TICK, _LOOK_AROUND, _RETRY = 0.25, 2.0, 2.0  # seconds
_NO_NETWORK = (
    "This computer is on no network, so phones can't connect yet. Join the table's Wi-Fi or a phone's hotspot, "
    "and the address will follow."
)
_MOVED = "This computer's address has changed. Phones need to open the new one, and pick their seats again."
_KEY_LOST = "The table's key was lost or damaged, so it has a new address. Phones need to open that one."


class Status(NamedTuple):
    state: Literal["off", "starting", "on", "failed"] = "off"  # after a failure it tries again by itself
    address: str = ""  # with the table's key, while it is on
    message: str = ""  # for the GM: what is wrong or has changed, and what to do
    host: str = ""
    interfaces: tuple[Interface, ...] = ()  # what `choose` may be given
    connected: int = 0  # pages that are following play
    online: frozenset[str] = frozenset()  # the ids of the phones among them that have asked for a seat


class Server:
    """Any thread may use it. With no `host` it follows the network, and with no `port` it keeps the last one."""

    def __init__(self, storage: Storage, identity: str, host: str | None = None, port: int | None = None) -> None:
        self._storage, self._identity, self._host, self._port = storage, identity, host, port
        self.status = Status()
        self._thread: threading.Thread | None = None
        self._wake, self._stopping, self._settled = threading.Event(), threading.Event(), threading.Event()
        self._process: _Process | None = None
        self._interfaces: tuple[Interface, ...] = ()
        self._looked_at = self._retry_at = 0.0
        self._last_host, self._last_port, self._news = "", 0, ""
        self._chosen = self._kept_host = ""  # the GM's pick, and the host to stay on while it works
        self._had_host = False

    def start(self) -> None:
        """Returns at once. `status` says how it goes."""
        if not self._thread:
            self._stopping.clear()
            self._settled.clear()
            self.status, self._looked_at, self._retry_at = Status("starting"), 0, 0
            self._last_host = self._kept_host = self._news = ""
            self._thread = threading.Thread(target=self._keep_running, name="phones", daemon=True)
            self._thread.start()

    def wait(self, seconds: float = 60) -> Status:
        """Until it first is on or has failed."""
        self._settled.wait(seconds)
        return self.status

    def stop(self) -> None:
        """Nothing listens once this returns."""
        if thread := self._thread:
            self._stopping.set()
            self._wake.set()
            thread.join()
            self._thread, self.status = None, Status()

    def choose(self, host: str) -> None:
        """Uses one of `status.interfaces` whenever the computer has it. Empty leaves the choice to Tablebook."""
        with self._storage.changing() as records:
            records.host = host
        self._wake.set()

    def _keep_running(self) -> None:
        while not self._stopping.is_set():
            self._wake.clear()
            try:
                self._step()
            except Exception as error:  # whatever it is, the Table goes on
                self._fail(error.message if isinstance(error, Trouble) else f"Sharing hit a fault ({error!r}).")
            if self.status.state != "starting":
                self._settled.set()
            self._wake.wait(_TICK)
        self._end_process()

    def _step(self) -> None:
        if time.monotonic() < self._retry_at:
            return
        key, host = self._key(), self._wanted_host()
        if self._process and self._process.host != host:
            self._end_process()
            self.status = Status("starting", interfaces=self._interfaces)
        if not self._process:
            self._process = _Process(self._storage, self._settings(host), self._wake)
        ended, report = self._process.has_ended, self._process.report
        if report and not report.port:
            self._fail(report.trouble)
        elif ended:
            self._fail(f"The phones' server stopped, and is being started again. See {self._process.faults}.")
        elif report:
            self._note_place(host, report.port)
            shown = network.best(self._interfaces) if host in network.EVERY_ADDRESS else host
            message = report.trouble or self._network_trouble(shown) or self._news
            address = network.table_address(shown, report.port, key)
            self.status = Status("on", address, message, shown, self._interfaces, report.streams, report.phones)

    def _key(self) -> str:
        if key := self._storage.read().key:
            return key
        with self._storage.changing() as records:
            records.key = records.key or keys.new_table_key()
        if self._last_host or self._storage.was_damaged:
            self._news = _KEY_LOST
        return records.key

    def _network_trouble(self, shown: str) -> str:
        if shown == network.LOOPBACK:
            return "" if shown in (self._host, self._storage.read().host) else _NO_NETWORK
        if shown in [each.address for each in self._interfaces]:
            self._had_host = True
        elif self._had_host:  # one that was given as a name is never listed
            return f"This computer no longer has the address {shown}. Phones will return when it is on that network."
        return ""

    def _wanted_host(self) -> str:
        if self._host == network.LOOPBACK:
            return self._host
        if not self._looked_at or time.monotonic() - self._looked_at > _LOOK_AROUND:
            self._interfaces, self._looked_at = tuple(network.ranked(network.interfaces())), time.monotonic()
        if self._host:
            return self._host
        if (chosen := self._storage.read().host) != self._chosen:
            self._chosen, self._kept_host, self._news = chosen, "", ""
        if chosen in [each.address for each in self._interfaces]:
            return chosen
        # A second network that comes up doesn't move the table from one that works.
        usable = [each.address for each in self._interfaces if not each.is_unlikely]
        return self._kept_host if self._kept_host in usable else network.best(self._interfaces)

    def _settings(self, host: str) -> Settings:
        if self._port is None:
            ports = (self._last_port or self._storage.read().port or PORT, *range(PORT, PORT + _SPARE_PORTS), 0)
        else:
            ports = (self._port,) if self._port else (self._last_port, 0)
        campaign, folder = (os.fsencode(path).hex() for path in (self._storage.campaign, self._storage.folder))
        return Settings(campaign, folder, self._identity, host, ports)

    def _note_place(self, host: str, port: int) -> None:
        """Says when phones can't find their way back by themselves, and keeps the port for next time."""
        if host != network.LOOPBACK or not self._last_host:
            if self._last_host not in ("", network.LOOPBACK, host):
                self._news = _MOVED
            self._last_host = self._kept_host = host
        if port != self._last_port and self._port is None:
            with self._storage.changing() as records:
                if records.port not in (0, port):
                    self._news = f"Port {records.port} is in use, so this is {port}. Phones need the new address."
                records.port = port
        self._last_port = port

    def _fail(self, message: str) -> None:
        self._end_process()
        self.status = Status("failed", message=message, interfaces=self._interfaces)
        self._retry_at = time.monotonic() + _RETRY

    def _end_process(self) -> None:
        if self._process:
            self._process.end()
        self._process = None


class _Process:
    def __init__(self, storage: Storage, settings: Settings, changed: threading.Event) -> None:
        self.host, self.faults = settings.host, storage.folder / "faults.txt"
        self.report: Report | None = None
        self.has_ended = False
        command = [sys.executable, "-P", "-m", "campaign._sharing.web"]  # -P keeps the working folder off the path
        with explained(self.faults):
            mode = "wb" if self.faults.exists() and self.faults.stat().st_size > 1_000_000 else "ab"
            with self.faults.open(mode) as faults:
                self._child = subprocess.Popen(
                    command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=faults, start_new_session=True
                )
        threading.Thread(target=self._listen, args=(settings, changed), name="phones' reports", daemon=True).start()

    def end(self) -> None:
        assert self._child.stdin
        with suppress(OSError):
            self._child.stdin.close()
        self._child.kill()  # it has nothing to finish, since its every write is whole or absent
        self._child.wait()

    def _listen(self, settings: Settings, changed: threading.Event) -> None:
        assert self._child.stdin and self._child.stdout
        with suppress(OSError, ValueError), self._child.stdout as reports:
            self._child.stdin.write(msgspec.json.encode(settings) + b"\n")
            self._child.stdin.flush()
            for line in reports:
                with suppress(msgspec.DecodeError):
                    self.report = msgspec.json.decode(line, type=Report)
                changed.set()
        self.has_ended = True
        changed.set()
