"""The pages that follow play. Each has named parts, which the server sends again when they change."""

from functools import cached_property
from html import escape

from campaign._sharing.visitor import Visitor
from campaign.document.blocks import Page
from campaign.export._site import File, Site
from campaign.pages import overview
from campaign.read.reader import Reader

PATHS = ("", "table.html")  # "" is the table's address itself


class Pages:
    """Of one state of the campaign, as the players' reader has it."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.site = Site(reader, navigation={"table.html": "At the table"})

    def page(self, path: str, visitor: Visitor) -> str:
        return self.site.framed("table.html", self._table)

    def parts(self, path: str, visitor: Visitor) -> dict[str, str]:
        """The HTML of each part of that page, by its name."""
        parts = {"table": self._table_part, "handout": escape(visitor.handout.text) if visitor.handout else ""}
        return parts | {"notes": "".join(f"<p>{escape(note.text)}</p>" for note in visitor.notes)}

    def asset(self, path: str) -> File | None:
        """A file under assets/ that is not the site's own."""
        return None

    @cached_property
    def _table(self) -> Page:
        return overview.state_now(self._reader)

    @cached_property
    def _table_part(self) -> str:
        return self.site.framed("table.html", self._table).partition('<main id="main">')[2].partition("</main>")[0]


def problem(message: str, top: str) -> str:
    """A page with one message. The campaign may be unreadable. `top` is the path of the table's address."""
    return (
        '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
        f'<title>Tablebook</title><main><p>{escape(message)}</p><p><a href="{escape(top)}">To the table</a></p></main>'
    )
