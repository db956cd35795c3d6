"""A phone without a browser, for a server on loopback."""

import json
import queue
import socket
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

PATIENCE = 20


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode(errors="replace")

    def json(self) -> Any:
        return json.loads(self.body)


def eventually(check: Any) -> Any:
    """What `check` gives, once that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.02)
    return found


class Phone:
    def __init__(self, address: str, device: str = "127.0.0.1") -> None:
        """`device` is the loopback address that it sends from."""
        parts = urlsplit(address)
        self.host, self.port, self.top = parts.hostname or "", parts.port, parts.path
        assert self.host.startswith("127.") and device.startswith("127.")
        self.device, self.cookie = device, ""

    def connect(self) -> HTTPConnection:
        return HTTPConnection(self.host, self.port, timeout=PATIENCE, source_address=(self.device, 0))

    def request(self, method: str, path: str, body: Any = None, **headers: str) -> Answer:
        """A path that starts with a slash is taken as it is, and any other is under the table's key."""
        connection = self.connect()
        try:
            connection.request(method, path if path[:1] == "/" else self.top + path, body, self._headers() | headers)
            response = connection.getresponse()
            answer = Answer(response.status, {k.lower(): v for k, v in response.getheaders()}, response.read())
        finally:
            connection.close()
        self.cookie = answer.headers.get("set-cookie", self.cookie).partition(";")[0]
        return answer

    def get(self, path: str = "", **headers: str) -> Answer:
        return self.request("GET", path, **headers)

    def post(self, path: str, **fields: Any) -> Answer:
        return self.request("POST", path, json.dumps(fields).encode())

    def sit(self, name: str, sharing: Any) -> "Phone":
        """Asks for a seat, and has the GM confirm it."""
        code = self.post("seat", name=name).json()["code"]
        sharing.confirm(next(each.id for each in sharing.requests() if each.code == code))
        return self

    def send(self, offer: str, text: str, token: str = "") -> Answer:
        return self.post("send", offer=offer, text=text, token=token)

    def send_photograph(self, data: bytes, **query: str) -> Answer:
        return self.request("POST", f"photograph?{urlencode(query)}", data)

    def follow(self, page: str = "") -> "Stream":
        connection = self.connect()
        connection.request("GET", f"{self.top}events?page={page}", headers=self._headers())
        return Stream(connection)

    def _headers(self) -> dict[str, str]:
        return {"Cookie": self.cookie} if self.cookie else {}


class Stream:
    def __init__(self, connection: HTTPConnection) -> None:
        self._socket, self._connection = connection.sock, connection
        self._response = connection.getresponse()
        self.status = self._response.status
        self._events: queue.Queue[tuple[str, Any]] = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def next(self) -> tuple[str, Any]:
        """An event's name and data, leaving out pings. After the last comes ("end", None)."""
        return self._events.get(timeout=PATIENCE)

    def until(self, words: str) -> list[tuple[str, Any]]:
        """The events up to the first that holds these words."""
        seen = [self.next()]
        while words not in json.dumps(seen[-1], ensure_ascii=False):
            assert seen[-1][0] != "end", seen
            seen.append(self.next())
        return seen

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _read(self) -> None:
        name = ""
        with suppress(OSError, HTTPException):
            for line in self._response:
                field, _, value = line.decode().rstrip("\n").partition(": ")
                name = value if field == "event" else name
                if field == "data" and name != "ping":
                    self._events.put((name, json.loads(value)))
        self._connection.close()
        self._events.put(("end", None))
