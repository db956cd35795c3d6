"""Scrolling rows of text, with pictures laid over the room that `screens/draw/_pictures.py` left for them."""

import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from textual import events
from textual.app import App
from textual.content import Content
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.widget import Widget

from campaign.document.blocks import Picture
from rules.base.refusal import Refusal
from screens.draw import styled
from screens.draw._pictures import Room
from screens.widgets.canvas import Acted

_CELL = (12, 24)  # pixels, at about the most
_SHARED = ("tmux", "screen")


class Pictured(ScrollView):
    """Only the pictures in view are read from the campaign."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Content] = []
        self._rooms: list[tuple[Region, Picture]] = []
        self._drawn: dict[tuple[Region, str], Widget] = {}

    @property
    def is_container(self) -> bool:
        return bool(self.children)

    def _lay_pictures(self) -> None:
        self._rooms = list(_rooms(self.lines))
        self._show_pictures()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self._rooms:
            self._show_pictures()
            self.refresh(layout=True)

    def on_click(self, event: events.Click) -> None:
        """By its place on the screen, since a click on a picture is measured from the picture's corner."""
        x, y = event.screen_offset - self.content_region.offset + self.scroll_offset
        inside = self.content_region.contains_point(event.screen_offset) and y < len(self.lines)
        if inside and (action := styled.action_at(self.lines[y], x)):
            self.post_message(Acted(action))

    def _show_pictures(self) -> None:
        view = Region(0, self.scroll_offset.y, *self.app.size)
        wanted = {(room, picture.file_name): picture for room, picture in self._rooms if room.overlaps(view)}
        for place in self._drawn.keys() - wanted.keys():
            gone = self._drawn.pop(place)
            gone.display = False  # at once, since it may be a secret that was just folded
            gone.remove()
        for place in wanted.keys() - self._drawn.keys() if self.is_attached else ():
            with suppress(Refusal, OSError):  # a damaged picture leaves its room empty, and `check` reports it
                self._drawn[place] = _widget(self.app, wanted[place], place[0])
                self.mount(self._drawn[place])


def _rooms(lines: Sequence[Content]) -> Iterator[tuple[Region, Picture]]:
    below = 0
    for y, row in enumerate(lines):
        for start, end, room in row.spans if y >= below else ():
            if isinstance(room, Room):
                below = y + room.rows
                yield Region(start, y, end - start, room.rows), room.picture


def _widget(app: App[Any], picture: Picture, room: Region) -> Widget:
    from PIL import Image

    image = Image.open(io.BytesIO(picture.read()))
    image.thumbnail((room.width * _CELL[0], room.height * _CELL[1]))
    widget = best_drawing(app)(image)
    widget.set_styles(position="absolute", offset=room.offset, width=room.width, height=room.height)
    return widget


@cache
def best_drawing(app: App[Any]) -> Callable[..., Widget]:
    """As it is imported, textual-image asks the terminal what it can draw, and waits 0.1 s for each answer.

    Textual would take those answers for keys, so it is suspended meanwhile. That waits for the first picture, so that
    start-up pays nothing. tmux and screen answer for themselves, not for the window, so they aren't asked.
    """
    if app.is_headless or app.is_web or "TMUX" in os.environ or os.environ.get("TERM", "").startswith(_SHARED):
        from unittest.mock import patch

        with patch.object(sys, "__stdout__", io.StringIO()):  # it asks nothing of what is no terminal
            from textual_image.widget import HalfcellImage
        return HalfcellImage
    with app.suspend():
        from textual_image.widget import Image

        print(end="\r\x1b[K", flush=True)  # a terminal that doesn't know a question may print it
    return Image
