"""Turning a request down: why, in words for a player, and the counting that finds when to."""

import time
from base64 import b64encode
from collections import deque
from hashlib import sha256

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from campaign._sharing import pages

NO_FRAMING = "base-uri 'none'; frame-ancestors 'none'"
_PASSING = (429, 503)  # worth trying again
_WAIT = "5"  # seconds


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message

    def response(self, request: Request, top: str, look: pages.Look | None) -> Response:
        """A page for a visit, and JSON for what a script has sent or asked for."""
        headers = {"Retry-After": _WAIT, "Refresh": _WAIT} if self.status in _PASSING else {}
        if request.method in ("GET", "HEAD") and not request.scope["path"].endswith("/events"):
            return self.page(top, look, headers)
        return JSONResponse({"message": self.message}, self.status, headers)

    def page(self, top: str = "", look: pages.Look | None = None, headers: dict[str, str] | None = None) -> Response:
        """With no `top` it has no links, and with no `look` nothing of the campaign."""
        look = look or pages.Look()
        digest = b64encode(sha256(look.style.encode()).digest()).decode()
        policy = f"default-src 'none'; style-src 'sha256-{digest}'; form-action 'none'; {NO_FRAMING}"
        headers = {"Content-Security-Policy": policy, **(headers or {})}
        return HTMLResponse(pages.problem(self.message, top, look), self.status, headers)


class Rate:
    """So many in so many seconds, for each device or seat by itself."""

    def __init__(self, most: int, seconds: int) -> None:
        self._most, self._seconds = most, seconds
        self._times: dict[str, deque[tuple[float, str]]] = {}

    def is_spent(self, who: str) -> bool:
        return len(self._recent(who)) >= self._most

    def count(self, who: str, what: str = "") -> None:
        """The same `what` counts once."""
        if who not in self._times:
            self._times = {other: times for other, times in self._times.items() if self._recent(other)}
        times = self._times.setdefault(who, deque())
        if not what or all(what != earlier for _, earlier in times):
            times.append((time.monotonic(), what))

    def spend(self, who: str, what_for: str) -> None:
        if self.is_spent(who):
            limit = f"The limit is {self._most:,} {what_for} in {self._seconds} seconds"
            raise Refused(429, f"{limit}. Wait a little, and try again.")
        self.count(who)

    def _recent(self, who: str) -> deque[tuple[float, str]]:
        times = self._times.get(who, deque())
        while times and times[0][0] < time.monotonic() - self._seconds:
            times.popleft()
        return times


def device_of(request: Request) -> str:
    return request.client.host if request.client else ""
