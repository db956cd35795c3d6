"""Following play, and sending each open page the parts of it that have changed."""

import asyncio
import json
import traceback
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from typing import NamedTuple

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from campaign._sharing import limits
from campaign._sharing.messages import Report
from campaign._sharing.pages import Look
from campaign._sharing.storage import Storage
from campaign._sharing.visitor import Visitor
from campaign._sharing.web.reading import Reading, Rendered, Unavailable
from campaign._sharing.web.refusals import Refused

_POLL, _PING = 0.15, 10  # seconds
_LIFETIME = 300  # a phone that vanished says no goodbye, so every stream ends, and a page that is still there returns
_FAULT = "Tablebook hit a fault of its own, so this page may be behind. Play goes on."
_SHUT_OUT = "The table has a new address. Ask the GM for it."


class Watcher(NamedTuple):
    device: str
    phone: str  # empty if it has no seat's key
    path: str  # of its page
    key: str  # the table's, as it came in


class Live:
    def __init__(self, storage: Storage, identity: str) -> None:
        self._storage, self.reading = storage, Reading(storage.campaign, identity)
        self._changed = asyncio.Event()  # set and replaced at each change
        self._watchers: list[Watcher] = []
        self.look: Look | None = None  # kept, for a refusal made while the campaign can't be read

    def visitor(self, rendered: Rendered, phone: str) -> Visitor:
        return rendered.visitor(self._storage.read(), phone)

    async def follow(self, port: int, report: Callable[[Report], None]) -> None:
        seen: tuple[object, ...] = ()
        reported, fault = None, ""
        while True:
            try:
                rendered, trouble = await self.reading.run(lambda rendered: rendered), ""
            except Unavailable as error:
                rendered, trouble = None, error.for_the_gm
            if (now := (rendered, self._storage.read(), trouble)) != seen:
                seen, changed, self._changed = now, self._changed, asyncio.Event()
                changed.set()
                await asyncio.sleep(0)  # the open pages go first
                fault = await self._prepare_first_page()
            phones = frozenset(each.phone for each in self._watchers if each.phone)
            if (latest := Report(port, trouble or fault, len(self._watchers), phones)) != reported:
                report(reported := latest)
            await asyncio.sleep(_POLL)

    def stream(self, watcher: Watcher) -> Response:
        own = sum(each.device == watcher.device for each in self._watchers)
        if own >= limits.STREAMS_PER_DEVICE:
            raise Refused(429, f"One device may have {limits.STREAMS_PER_DEVICE} pages following play. Close some.")
        if len(self._watchers) >= limits.STREAMS:
            raise Refused(503, f"The table is at its limit of {limits.STREAMS} pages following play. Close some.")
        self._watchers.append(watcher)
        return _Stream(self._events(watcher), lambda: self._watchers.remove(watcher))

    async def _prepare_first_page(self) -> str:
        """So that a phone that joins never waits for it. Gives any fault, in words for the GM."""
        try:
            await self.reading.run(lambda rendered: rendered.page("", self.visitor(rendered, "")))
            self.look = await self.reading.run(self._look)
        except Unavailable:
            pass
        except Exception:
            traceback.print_exc()
            return f"The phones' page hit a fault. Play goes on. The details are in {self._storage.folder}."
        return ""

    def _look(self, rendered: Rendered) -> Look:
        return self.look if self.look and self.look.name == rendered.reader.state.name else rendered.look()

    async def _events(self, watcher: Watcher) -> AsyncIterator[str]:
        """A line that changes nothing on the page sends nothing, so a secret isn't betrayed by its timing."""
        shown: dict[str, str] = {}
        trouble = ""
        yield "retry: 1000\n\n"
        while True:
            changed = self._changed
            parts, problem = await self._parts(watcher)
            if self._storage.read().key != watcher.key:
                break
            if problem != trouble:
                yield _event("trouble", {"message": (trouble := problem)})
            if fresh := {name: html for name, html in parts.items() if shown.get(name) != html}:
                shown |= fresh
                yield _event("parts", fresh)
            await changed.wait()
        yield _event("closed", {"message": _SHUT_OUT})

    async def _parts(self, watcher: Watcher) -> tuple[dict[str, str], str]:
        try:
            return await self.reading.run(lambda now: now.parts(watcher.path, self.visitor(now, watcher.phone))), ""
        except Unavailable as error:
            return {}, error.message
        except Exception:
            traceback.print_exc()
            return {}, _FAULT


def _event(name: str, data: dict[str, str]) -> str:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n"


class _Stream(Response):
    """Server-sent events, with a steady ping by which a page knows that it is still connected."""

    def __init__(self, events: AsyncIterator[str], ended: Callable[[], None]) -> None:
        self._events, self._ended = events, ended

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def write(text: str, more: bool = True) -> None:
            await send({"type": "http.response.body", "body": text.encode(), "more_body": more})

        async def events() -> None:
            async for event in self._events:
                await write(event)

        async def pings() -> None:
            while True:
                await asyncio.sleep(_PING)
                await write(_event("ping", {}))

        async def until_gone() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        tasks: list[asyncio.Task[None]] = []
        try:
            headers = [(b"content-type", b"text/event-stream; charset=utf-8")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            tasks = [asyncio.create_task(job()) for job in (events, pings, until_gone)]
            await asyncio.wait(tasks, timeout=_LIFETIME, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._ended()
        with suppress(TimeoutError):
            await asyncio.wait_for(write("", more=False), _PING)
