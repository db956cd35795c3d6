"""What becomes of a picture's file on its way in."""

import io
import shlex
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms
from pillow_heif import register_heif_opener

from campaign.disk import _dropped
from campaign.write._pictures import MOST_BYTES, prepare, prepare_file
from rules.base.refusal import Refusal
from tests.support.pictures import drawn, noisy, saved

register_heif_opener()


def kept(data):
    return Image.open(io.BytesIO(prepare(data).data)).convert("RGB")


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photograph_is_turned_upright_and_says_nothing_of_where_it_was_taken(form):
    image = Image.new("RGB", (128, 64), "blue")
    image.paste("red", (0, 0, 64, 64))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Whereabouts"  # its left side is the top
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "Whereabouts"}
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    data = saved(image, form, exif=exif.tobytes(), xmp=b"Whereabouts", comment=b"Whereabouts", icc_profile=profile)
    assert b"Whereabouts" in data and b"Whereabouts" not in prepare(data).data
    upright = kept(data)
    assert upright.size == (64, 128) and upright.getpixel((32, 10)) == pytest.approx((255, 0, 0), abs=20)
    assert not {"exif", "xmp", "comment", "icc_profile"} & set(upright.info)


@pytest.mark.parametrize(
    ("size", "scaled"), [((4000, 1000), (2000, 500)), ((30, 20), (30, 20)), ((9000, 1), (2000, 1))]
)
def test_only_a_large_picture_is_scaled(size, scaled):
    picture = prepare(drawn(size=size))
    assert (picture.width, picture.height) == kept(picture.data).size == scaled


@pytest.mark.parametrize(
    ("mode", "fill", "form", "colour"),
    [
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0)),
        ("I;16", 32896, "PNG", (128, 128, 128)),
        ("P", (0, 128, 0), "PNG", (0, 128, 0)),
        ("1", 1, "PNG", (255, 255, 255)),
        ("LA", (0, 128), "PNG", (127, 127, 127)),
        ("RGBA", (255, 0, 0, 0), "PNG", (255, 255, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_look(mode, fill, form, colour):
    assert kept(saved(Image.new(mode, (16, 16), fill), form)).getpixel((8, 8)) == pytest.approx(colour, abs=3)


@pytest.mark.parametrize("form", ["GIF", "WEBP", "PNG"])
def test_an_animation_gives_its_first_frame(form):
    first, second = (Image.new("RGB", (16, 16), colour) for colour in ("red", "blue"))
    data = saved(first, form, save_all=True, append_images=[second])
    assert kept(data).getpixel((8, 8)) == pytest.approx((255, 0, 0), abs=5)


def claiming(side):
    """A PNG whose header gives a size that its few bytes couldn't fill."""
    data = drawn(form="PNG")
    header = b"IHDR" + side.to_bytes(4) * 2 + data[24:29]
    return data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:]


REFUSED = {
    "is empty": b"",
    "isn't a picture": b"<svg xmlns='http://www.w3.org/2000/svg'/>",
    "cut off": noisy()[:5000],
    "80 million pixels": claiming(10_000),
    "million pixels": claiming(100_000),
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_bad_file_is_refused_by_name(reason):
    with pytest.raises(Refusal, match=f"^map.png .*{reason}"):
        prepare(REFUSED[reason], "map.png")


def test_a_file_over_the_limit_is_refused(tmp_path):
    with (path := tmp_path / "film.jpg").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(Refusal, match="50 MB"):
        prepare_file(path)


def test_a_dropped_file_is_found_however_the_terminal_spells_it(tmp_path):
    (one := tmp_path / "Zoë's map (1) 100%.png").touch()
    (two := tmp_path / "b.png").touch()
    escaped = "".join(f"\\{char}" if char in " '()" else char for char in str(one))
    for text in (str(one), f'"{one}" ', shlex.quote(str(one)), escaped + " ", one.as_uri() + "\r\n"):
        assert _dropped.paths(text) == [one], text
    for text in (f"{escaped} {two}", f"{one}\n{two}", f"{one.as_uri()}\r\n{two.as_uri()}"):
        assert _dropped.paths(text) == [one, two], text
    for text in ("note: hello", f"{two} is the map", "/", "'/open", "/\0", "~nobody-at-all/x", "/" + "x" * 9000):
        assert not any(path.is_file() for path in _dropped.paths(text)), text
