"""What every request passes first: the table's key, then its Host and Origin, then the rate."""

import re
import socket
import traceback
from collections.abc import Callable
from urllib.parse import quote

from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from campaign._sharing import keys, limits
from campaign._sharing.pages import Look
from campaign._sharing.storage import Storage
from campaign._sharing.web.refusals import NO_FRAMING, Rate, Refused, device_of

_POLICY = (
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    f"form-action 'self'; {NO_FRAMING}"
)
_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"referrer-policy": b"no-referrer",
    b"x-content-type-options": b"nosniff",
    b"x-frame-options": b"DENY",
    b"cross-origin-resource-policy": b"same-origin",
    b"cache-control": b"no-store",
}
_HOST = re.compile(r"(?:\[(?P<six>[0-9a-f:.]+)\]|(?P<name>[^:\[\]]+))(?::\d{1,5})?")
_TELEVISION = ("tv", "tv/", "tv.htm", "tv.html")  # its address is typed, with a remote control
_NO_TABLE = "This address opens no table. It may be mistyped or out of date. Scan the code on the GM's screen again."
_FAULT = "Tablebook hit a fault of its own on this page. Play goes on, and nothing is lost."


class Guard:
    """The application sees only requests that pass, with the key as their root path."""

    def __init__(self, application: ASGIApp, storage: Storage, host: str, look: Callable[[], Look | None]) -> None:
        self._application, self._storage, self._look = application, storage, look
        self._no_table = Refused(404, _NO_TABLE).page()
        name = socket.gethostname().lower()
        self._names = {"localhost", "127.0.0.1", "::1", host.lower(), name, f"{name.partition('.')[0]}.local"}
        self._requests, self._guesses = Rate(*limits.REQUEST_RATE), Rate(*limits.GUESS_RATE)
        self._admitted: dict[str, str] = {}  # the key that each device last showed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, key = Request(scope), self._storage.read().key
        typed, _, rest = scope["path"].removeprefix("/").partition("/")
        started, look = False, None

        async def send_guarded(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                message["headers"], started = list((_HEADERS | dict(message["headers"])).items()), True
            await send(message)

        if not self._admits(device_of(request), typed, key):
            return await self._no_table(scope, receive, send_guarded)
        try:
            self._check(request)
            look = self._look()  # only now, since another site mustn't learn the campaign's name
            self._requests.spend(device_of(request), "requests")
            meant = f"/{key}/{'tv.html' if rest.lower() in _TELEVISION else rest}"
            answer = self._application if scope["path"] == meant else RedirectResponse(quote(meant), 303)
            return await answer({**scope, "root_path": f"/{key}"}, receive, send_guarded)
        except ClientDisconnect:
            return None
        except Refused as error:
            refused = error
        except Exception:
            traceback.print_exc()
            refused = Refused(500, _FAULT)
        if not started:
            await refused.response(request, f"/{key}/" if look else "", look)(scope, receive, send_guarded)

    def _admits(self, device: str, typed: str, key: str) -> bool:
        """A device that guesses too often gets nothing even for the right key, unless it has shown that before."""
        if self._guesses.is_spent(device) and self._admitted.get(device) != key:
            return False
        if keys.is_table_key(typed, key):
            self._admitted[device] = key
            return True
        if keys.could_be_table_key(typed) and not self._guesses.is_spent(device):
            self._guesses.count(device, keys.fingerprint(typed))
        return False

    def _check(self, request: Request) -> None:
        """Another site's name may be pointed at this computer, and another site's page may post to it."""
        host = request.headers.get("host", "").lower()
        found, reached = _HOST.fullmatch(host), request.scope["server"][0]
        if not found or (found["six"] or found["name"]) not in (*self._names, reached):
            raise Refused(403, "The table isn't served under that name. Use the address that the GM's screen shows.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            raise Refused(403, "That came from another site's page, so it was refused.")
