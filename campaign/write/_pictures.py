"""From a picture's file to the bytes that a campaign keeps, and the line that attaches them. Pillow is loaded late."""

import io
import warnings
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from campaign.errors import Trouble, explained
from campaign.store._pictures import Stored as Stored
from campaign.store._pictures import digest_of
from rules.base.refusal import Refusal
from rules.parse.tokens import quote

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_BYTES = 50_000_000
MOST_PIXELS = 80_000_000
SIDE = 2000  # a longer side is scaled down to this
SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif", ".gif")
UNHEARD = "The players haven't heard that name yet, so they won't see the picture until they do."
_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF")
_KINDS = "a JPEG, PNG, WebP, HEIC or GIF file"
_KEPT = {"JPEG": "jpg", "PNG": "png"}


def line_for(picture: Stored, *, to: str = "", caption: str = "", secret: bool = False, session: int = 0) -> str:
    """With neither a name nor a session, it belongs to the latest session."""
    where = f"to {quote(to)}" if to else f"in {session}" if session else ""
    line = " ".join(filter(None, ("attach", picture.digest, "secret" if secret else "", where)))
    return f"{line}: {words}" if (words := " ".join(caption.split())) else line


def prepare_file(path: Path) -> Stored:
    with explained(path):
        if not path.is_file():
            found = f"{path} is a folder" if path.is_dir() else f"There is no file at {path}"
            raise Trouble(f"{found}. Give {_KINDS}.")
        with path.open("rb") as file:
            _refuse_heavy(path.name, path.stat().st_size)
            return prepare(file.read(), path.name)


def prepare(data: bytes, name: str = "The file") -> Stored:
    """Upright, scaled down, and with nothing of the file but its pixels. Of an animation, the first frame."""
    _refuse_heavy(name, len(data))
    image = _opened(data, name)
    try:
        return _encoded(_tidied(image), drawn=image.format in ("PNG", "GIF"))
    except MemoryError:
        raise Trouble(f"The computer ran out of memory for {name}. Save a smaller copy, and attach that.") from None
    except Exception as error:  # each decoder has errors of its own
        raise _broken(name) from error


def as_exported(digest: str, data: bytes, name: str) -> Stored:
    """A picture from an export, which was prepared before. No bytes mean that it was lost or left out."""
    if not data:
        return Stored(digest)
    if digest_of(data) != digest or (image := _opened(data, name)).format not in _KEPT:
        raise Trouble(f"A picture in {name} was changed after the export. Export the campaign again.")
    return Stored(digest, _KEPT[image.format], image.width, image.height, data)


def _refuse_heavy(name: str, size: int) -> None:
    if size > MOST_BYTES:
        raise Trouble(f"{name} is over a picture's limit of {MOST_BYTES // 1_000_000} MB. Save a smaller copy.")


def _broken(name: str) -> Refusal:
    return Trouble(f"{name} is damaged or cut off, so it can't be read as a picture. Copy or save it again.")


def _opened(data: bytes, name: str) -> "Image":
    """Only its header is read."""
    from PIL import Image, UnidentifiedImageError
    from pillow_heif import register_heif_opener

    register_heif_opener()
    too_large = f"{name} is over a picture's limit of {MOST_PIXELS // 1_000_000} million pixels. Save a smaller copy."
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of a size that is refused below
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise Trouble(too_large) from None
    except UnidentifiedImageError:
        what = "isn't a picture that Tablebook can read" if data else "is empty"
        raise Trouble(f"{name} {what}. Give {_KINDS}.") from None
    except Exception as error:
        raise _broken(name) from error
    if image.width * image.height > MOST_PIXELS:
        raise Trouble(too_large)
    return image


def _tidied(image: "Image") -> "Image":
    from PIL import Image, ImageCms, ImageOps

    profile = image.info.get("icc_profile")
    image.draft(None, (SIDE, SIDE))  # a JPEG is then decoded at a fraction of its size
    with warnings.catch_warnings(action="ignore"):  # of metadata that is dropped anyway
        ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # converting 16 bits would clip them to white
        image = image.convert("I").point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:  # on white, so that nothing rubbed out can be read under its transparency
        clear, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    elif image.mode in ("1", "P"):  # these would be scaled without smoothing
        image = image.convert("RGB")
    image.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    if profile:
        with suppress(ImageCms.PyCMSError):  # one that doesn't fit is dropped
            usual = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, io.BytesIO(profile), usual, outputMode="RGB") or image
    return Image.frombytes("RGB", image.size, image.convert("RGB").tobytes())


def _encoded(image: "Image", *, drawn: bool) -> Stored:
    """A drawing of few colours stays sharp as a PNG."""
    form, file = "PNG" if drawn and image.getcolors(256) else "JPEG", io.BytesIO()
    image.save(file, form, quality=85, subsampling="4:4:4" if drawn else "4:2:0")
    return Stored(digest_of(data := file.getvalue()), _KEPT[form], image.width, image.height, data)
