"""Pictures at the size that print needs. Typst holds each one unpacked, and a book may have hundreds of portraits."""

from io import BytesIO
from pathlib import Path

from campaign.document.blocks import Picture

_PORTRAIT = 700  # pixels a side


def pixels(picture: Picture) -> int:
    width, height = _size(picture)
    return width * height


def save(picture: Picture, folder: Path) -> str:
    """Gives the file's name."""
    path = folder / f"{picture.kind}-{picture.file_name}"
    if _size(picture) == (picture.width, picture.height):
        path.write_bytes(picture.read())
    elif not path.exists():
        from PIL import Image

        with Image.open(BytesIO(picture.read())) as image:
            image.thumbnail(_size(picture))
            image.save(path, quality=90)
    return path.name


def _size(picture: Picture) -> tuple[int, int]:
    scale = min(_PORTRAIT / max(picture.width, picture.height), 1) if picture.kind == "portrait" else 1
    return max(round(picture.width * scale), 1), max(round(picture.height * scale), 1)
