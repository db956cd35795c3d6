"""What a website has beside a book's pages: a front page, lists, and the ways between them.

A path leads from the top of the site, and holds only ASCII that needs no escaping in an address.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaign.document.blocks import Block, Page, Picture

FRONT, SESSIONS, NAMES = "index.html", "sessions/index.html", "dossiers.html"
ROLL, RECORDS, CHARTS, SEARCH = "roll.html", "records/index.html", "records/charts.html", "search.html"


class Card(NamedTuple):
    """A link to a page, with a little of what is there."""

    path: str
    title: str
    note: str = ""
    text: str = ""
    picture: Picture | None = None
    label: str = ""  # above the title


@dataclass(frozen=True)
class Front:
    """Each part has a limit, so that the first page stays small."""

    latest: Card | None
    opening: Sequence[Block]  # of the latest evening
    picture: Picture | None
    players: Sequence[Card]
    standing: str
    earlier: Sequence[Card]
    first: Card | None
    threads: Sequence[str]
    trackers: Sequence[tuple[str, str]]  # the campaign's own, each with its value


@dataclass(frozen=True)
class WebPage:
    page: Page
    kind: Literal["front", "session", "dossier", "record", "sessions", "names", "records", "search"] = "record"
    under: str = ""  # the path of its item in the navigation
    lists: Mapping[str, Sequence[Card]] = field(default_factory=dict)  # by their headings
    portraits: Mapping[str, Picture] = field(default_factory=dict)  # for plaques, by the path of whom they show
    previous: Card | None = None
    next: Card | None = None
    front: Front | None = None
