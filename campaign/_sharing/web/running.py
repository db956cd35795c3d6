"""Running the application under uvicorn, with a limit on connections."""

import asyncio
import os
import socket
from collections.abc import Callable
from functools import cache
from pathlib import Path

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from campaign._sharing import limits
from campaign._sharing.messages import Report, Settings
from campaign._sharing.storage import Storage
from campaign._sharing.web.guard import Guard
from campaign._sharing.web.live import Live
from campaign._sharing.web.refusals import Refused
from campaign._sharing.web.routes import application

_SILENCE = 10  # seconds that a new connection has to ask for something
_TOO_MANY = "Too many connections. Try again shortly."


@cache
def _too_many() -> bytes:
    """It is sent before any request is read, so it is of no campaign."""
    page = Refused(503, _TOO_MANY).page(headers={"Connection": "close", "Refresh": "5"})
    head = b"".join(b"%s: %s\r\n" % header for header in page.raw_headers)
    return b"HTTP/1.1 503 Service Unavailable\r\n%s\r\n%s" % (head, page.body)


class _Protocol(H11Protocol):
    """Uvicorn's own limit counts all devices together, so that one could shut the others out."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        devices = [each.client[0] for each in self.connections if isinstance(each, _Protocol) and each.client]
        own = devices.count(self.client[0]) if self.client else 0
        if len(devices) > limits.CONNECTIONS or own > limits.CONNECTIONS_PER_DEVICE:
            transport.write(_too_many())
            transport.close()
        else:
            self.loop.call_later(_SILENCE, self._close_if_silent)

    def _close_if_silent(self) -> None:
        if not self.cycle:
            self.transport.close()


def run(settings: Settings, listener: socket.socket, report: Callable[[Report], None]) -> None:
    campaign, folder = (Path(os.fsdecode(bytes.fromhex(each))) for each in (settings.campaign, settings.folder))
    storage, port = Storage(folder, campaign), listener.getsockname()[1]

    async def serve() -> None:
        live = Live(storage, settings.identity)
        config = uvicorn.Config(
            Guard(application(live, storage, settings.identity), storage, settings.host, lambda: live.look),
            http=_Protocol,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,  # every path holds the key
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        await asyncio.gather(live.follow(port, report), uvicorn.Server(config).serve([listener]))

    asyncio.run(serve())
