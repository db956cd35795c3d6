"""Turning a request down: why, in words for a player, and the counting that finds when to."""

import time
from collections import deque

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from campaign._sharing import pages

_PASSING = (429, 503)  # worth trying again
_WAIT = "5"  # seconds


class Refused(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status, self.message = status, message

    def response(self, request: Request, top: str) -> Response:
        """A page for a visit, and JSON for what a script has sent."""
        headers = {"Retry-After": _WAIT, "Refresh": _WAIT} if self.status in _PASSING else {}
        if request.method in ("GET", "HEAD"):
            return HTMLResponse(pages.problem(self.message, top), self.status, headers)
        return JSONResponse({"message": self.message}, self.status, headers)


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
