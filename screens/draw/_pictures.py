"""Room for a picture among rows of text. `screens/widgets/_pictured.py` draws it there."""

from textual.content import Content, Span

from campaign.document.blocks import Picture
from screens.draw.styled import prose, wrap

_CELL = 2  # how many times as tall as wide a terminal's cell is
_ROOMY = 64  # columns


class Room(str):
    """A click's action that also says which picture lies over its row."""

    picture: Picture
    rows: int


def drawn(picture: Picture, width: int, height: int = 0) -> list[Content]:
    """The room for it, and its caption. With no `height`, one that leaves room for text on the same screen."""
    small, large = (9, 13) if picture.kind == "portrait" else (14, 20)
    shape = picture.width * _CELL / picture.height
    rows = max(min(height or (large if width >= _ROOMY else small), round(width / shape)), 1)
    columns = max(min(round(rows * shape), width), 1)
    room = Room(f"!picture {picture.sources[0]}" if picture.sources else "!")
    room.picture, room.rows = picture, rows
    lead = ("Secret: " if picture.secret else "", "secret")
    caption = picture.caption or (picture.label if picture.secret else "")
    under = wrap(prose(caption, "secret" if picture.secret else "aside"), width, lead, "") if caption else []
    return [*[Content(" " * columns, [Span(0, columns, room)])] * rows, *under]
