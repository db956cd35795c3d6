"""The routes under the table's key."""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp

from campaign._sharing import pages
from campaign._sharing.storage import Storage
from campaign._sharing.web.live import Live, Watcher
from campaign._sharing.web.posts import Posts, phone_of
from campaign._sharing.web.reading import Reading
from campaign._sharing.web.refusals import Refused, device_of
from campaign.errors import Trouble
from campaign.formats._website import PICTURES, WORDS

_NO_PAGE = "There is no such page."
_PICTURE_HEADERS = {"Cache-Control": "private, max-age=3600"}  # a picture's name is its digest


def application(live: Live, storage: Storage, identity: str) -> ASGIApp:
    posts = Posts(live, storage)
    # A long page mustn't hold up the table's, and the search's words need every page to be made.
    site, search = Reading(storage.campaign, identity), Reading(storage.campaign, identity)

    async def events(request: Request) -> Response:
        if (path := request.query_params.get("page", "")) not in pages.PATHS:
            raise Refused(404, _NO_PAGE)
        return live.stream(Watcher(device_of(request), phone_of(request), path, request.scope["root_path"].strip("/")))

    async def handout(request: Request) -> Response:
        shown = storage.read().handout
        if shown and (picture := shown.picture) and picture.name == request.path_params["name"]:
            with suppress(Trouble):
                data = await asyncio.to_thread(storage.picture, picture)
                return Response(data, media_type="image/png" if picture.format == "png" else "image/jpeg")
        raise Refused(404, _NO_PAGE)

    async def page(request: Request) -> Response:
        path, phone = request.path_params["path"], phone_of(request)
        if path in pages.PATHS:
            return HTMLResponse(await live.reading.run(lambda now: now.page(path, live.visitor(now, phone))))
        is_picture = path.startswith(PICTURES)
        reading = search if path == WORDS else live.reading if path.startswith("assets/") else site
        if not (file := await reading.run(lambda now: now.file(path) if is_picture else now.kept_file(path))):
            raise Refused(404, _NO_PAGE)
        return Response(file.content, headers=_PICTURE_HEADERS if is_picture else None, media_type=file.media_type)

    routes = [
        Route("/events", events),
        Route("/seat", posts.seat, methods=["POST"]),
        Route("/leave", posts.leave, methods=["POST"]),
        Route("/send", posts.text, methods=["POST"]),
        Route("/photograph", posts.photograph, methods=["POST"]),
        Route("/handout/{name}", handout),
        Route("/{path:path}", page),
    ]
    return Router(routes, redirect_slashes=False)
