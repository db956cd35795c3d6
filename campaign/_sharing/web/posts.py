"""The routes that a phone sends to."""

import asyncio
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated, TypeVar

from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from campaign._sharing import keys, limits
from campaign._sharing.records import Person
from campaign._sharing.storage import Storage
from campaign._sharing.web import bodies, changes
from campaign._sharing.web.live import Live
from campaign._sharing.web.reading import Rendered
from campaign._sharing.web.refusals import Rate, Refused, device_of
from campaign.errors import Trouble
from campaign.write._pictures import Stored, prepare
from rules.base.refusal import Refusal
from rules.base.text import _is_blank, clean, key
from rules.parse._fence import markdown

T = TypeVar("T")

_COOKIE, _YEAR = "seat", 365 * 24 * 3600
_TOKEN = 100  # characters


class _SeatWanted(Struct):
    name: str


class _Written(Struct):
    offer: str
    text: str
    token: Annotated[str, Meta(max_length=_TOKEN)] = ""


def phone_of(request: Request) -> str:
    """The id that goes with the request's seat key, which may be nobody's."""
    seat_key = request.cookies.get(_COOKIE)
    return keys.fingerprint(seat_key) if seat_key else ""


class Posts:
    def __init__(self, live: Live, storage: Storage) -> None:
        self._live, self._storage = live, storage
        self._seat_rate, self._sending_rate = Rate(*limits.SEAT_RATE), Rate(*limits.SENDING_RATE)
        self._uploads: Counter[str] = Counter()
        self._preparing = ThreadPoolExecutor(1)  # a large photograph takes hundreds of megabytes

    async def seat(self, request: Request) -> Response:
        device, top = device_of(request), request.scope["root_path"]
        self._seat_rate.spend(device, "requests for a seat")
        wanted = await bodies.read_json(request, _SeatWanted)
        person = await self._live.reading.run(lambda rendered: _person_called(rendered, wanted.name))
        phone, seat_key = await _saved(
            lambda: changes.ask_for_seat(self._storage, top.strip("/"), phone_of(request), person, device)
        )
        response = JSONResponse({"status": phone.status, "code": phone.code})
        if seat_key:  # "lax", since a phone arrives from its camera or from a message
            response.set_cookie(_COOKIE, seat_key, _YEAR, path=f"{top}/", httponly=True, samesite="lax")
        return response

    async def leave(self, request: Request) -> Response:
        self._seat_rate.spend(device_of(request), "requests for a seat")
        await _saved(lambda: changes.leave_seat(self._storage, phone_of(request)))
        return JSONResponse({"status": "none"})

    async def text(self, request: Request) -> Response:
        phone = self._sender(request)
        written = await bodies.read_json(request, _Written)
        text = _within(markdown(written.text).rstrip(), limits.TEXT, "text")
        if _is_blank(text):
            raise Refused(400, "There is nothing to send. Write something first.")
        return await self._submit(phone, written.token, written.offer, text, None)

    async def photograph(self, request: Request) -> Response:
        phone, query = self._sender(request), request.query_params
        caption = _within(" ".join(clean(query.get("caption", "")).split()), limits.CAPTION, "caption")
        if self._uploads[phone] >= limits.UPLOADS:
            raise Refused(429, f"A seat may send {limits.UPLOADS} photographs at once. Wait for those to arrive.")
        self._uploads[phone] += 1
        try:
            too_large = f"The photograph is over the limit of {limits.PHOTOGRAPH // 1_000_000} MB. Send a smaller one."
            data = await bodies.read(request, limits.PHOTOGRAPH, too_large)
            picture = await asyncio.get_running_loop().run_in_executor(self._preparing, prepare, data)
        except Refusal as refusal:
            raise Refused(400, refusal.message) from refusal
        finally:
            self._uploads[phone] -= 1
        token, caption = query.get("token", "")[:_TOKEN], "" if _is_blank(caption) else caption
        return await self._submit(phone, token, query.get("offer", "photograph"), caption, picture)

    def _sender(self, request: Request) -> str:
        phone = self._storage.read().phone(phone_of(request))
        if not phone or phone.status != "confirmed":
            raise Refused(403, changes.NO_SEAT)
        self._sending_rate.spend(phone.id, "sendings")
        return phone.id

    async def _submit(self, phone: str, token: str, offer_key: str, text: str, picture: Stored | None) -> Response:
        visitor = await self._live.reading.run(lambda rendered: self._live.visitor(rendered, phone))
        if visitor.status != "confirmed":  # its person has left the table
            raise Refused(403, changes.NO_SEAT)
        offer = next((each for each in visitor.offers if each.key == offer_key), None)
        status = await _saved(lambda: changes.submit(self._storage, phone, token, offer_key, offer, text, picture))
        return JSONResponse({"status": status})


def _person_called(rendered: Rendered, name: str) -> Person:
    state = rendered.reader.state
    for seat in state.seats:
        if key(clean(state.called(seat.person))) == key(clean(name)):
            return Person(seat.person, state.called(seat.person))
    raise Refused(409, "Nobody at the table has that name now. Pick a seat from the list.")


def _within(text: str, most: int, what: str) -> str:
    if len(text) > most:
        raise Refused(413, f"The {what} has {len(text):,} characters, and the limit is {most:,}. Shorten it.")
    return text


async def _saved(change: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(change)
    except Trouble as trouble:  # its message names a path on the GM's computer
        raise Refused(503, "The GM's computer couldn't save that. Its disk may be full. Try again.") from trouble
