"""Reading what a phone sends, up to a limit, whether or not it says beforehand how much that is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import TypeVar

import msgspec
from starlette.requests import Request

from campaign._sharing import limits
from campaign._sharing.web.refusals import Refused

T = TypeVar("T")

_DISCARD_SECONDS = 2


async def read(request: Request, most: int, too_large: str) -> bytes:
    body, chunks = bytearray(), request.stream()
    fits = int(request.headers.get("content-length", 0)) <= most
    try:
        async with asyncio.timeout(limits.UPLOAD_SECONDS):
            while fits and (chunk := await anext(chunks, None)) is not None:
                body += chunk
                fits = len(body) <= most
    except TimeoutError:
        raise Refused(408, f"That took over {limits.UPLOAD_SECONDS} seconds to arrive. Send it again.") from None
    if not fits:
        await _discard(chunks)
        raise Refused(413, too_large)
    return bytes(body)


async def read_json(request: Request, form: type[T]) -> T:
    body = await read(request, limits.BODY, f"That is too long. A text may have {limits.TEXT:,} characters.")
    try:
        return msgspec.json.decode(body, type=form)
    except (msgspec.DecodeError, ValueError, RecursionError):
        raise Refused(400, "That couldn't be read. Reload the page, and send it again.") from None


async def _discard(chunks: AsyncIterator[bytes]) -> None:
    """A sender that is cut off in the middle sees a broken connection, and not the refusal."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_DISCARD_SECONDS):
            async for _ in chunks:
                pass
