"""The path of each page of a website. It is the same on every disk and host, and shows no figure's id."""

import re
from collections import Counter
from collections.abc import Iterable

from campaign.disk.files import tag
from campaign.pages import dossiers
from campaign.read.reader import Reader
from rules.base.text import fold
from rules.model import _session_keys
from rules.model.state import WORLD, Id

_LONGEST = 60
_RESERVED = re.compile(r"|index|con|prn|aux|nul|com\d|lpt\d")  # by us, or by Windows


def of_session(number: int) -> str:
    return f"sessions/{_session_keys.label(number)}.html"


def of_figures(reader: Reader) -> dict[Id, str]:
    """The elder of two characters keeps the plain name. Extras go by name, since their order may tell of secrets."""
    figures = {who: reader.state.figure(who) for who in dossiers.known(reader)}
    order = sorted(figures, key=lambda who: figures[who].name if figures[who].kind in WORLD else "")
    places = ((dossiers.PARTS[figures[who].kind], figures[who].name) for who in order)
    return dict(zip(order, distinct(places), strict=True))


def distinct(places: Iterable[tuple[str, str]]) -> list[str]:
    """A path for each folder and name. Namesakes are numbered after an underscore, which no name keeps."""
    seen, paths = Counter[str](), []
    for folder, name in places:
        stem = f"{folder.lower()}/{_slug(name)}"
        seen[stem] += 1
        paths.append(f"{stem}_{seen[stem]}.html" if seen[stem] > 1 else f"{stem}.html")
    return paths


def _slug(name: str) -> str:
    """A name that loses letters gets a tag, so that its page keeps its address when another like it is added."""
    folded = fold(name)
    slug = "-".join(re.findall("[a-z0-9]+", folded))
    if len(slug) > _LONGEST or _RESERVED.fullmatch(slug) or re.search(r"[^\W\x00-\x7f]", folded):
        return f"{slug[:_LONGEST]}-{tag(name)}".lstrip("-")
    return slug
