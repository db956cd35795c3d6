"""The pages that follow play. Each has named parts, which the server sends again when they change."""

from functools import cached_property

from campaign._sharing import limits
from campaign._sharing.visitor import Visitor
from campaign.document._markdown import blocks_of
from campaign.document.blocks import Document
from campaign.export._site import _MEDIA, File, Site
from campaign.formats import _phones as html
from campaign.formats._phones import Look as Look
from campaign.formats._phones import problem as problem
from campaign.pages._web._live import LivePages
from campaign.read.reader import Reader

PATHS = ("", "table.html", "tv.html")  # "" is the table's address itself
_ON_THE_BOARD = ("session", "turn", "stake", "result", "latest", "tiles", "meters")


class Pages:
    """Of one state of the campaign, as the players' reader has it."""

    def __init__(self, reader: Reader) -> None:
        self._reader, game = reader, reader.game
        self.site = Site(reader, navigation={"table.html": "At the table"})
        figures = self.site._pages.figures
        self._live = LivePages(reader, figures)
        self._writer = html.Writer(Document(reader.state.name, "", [], game.accent, game.credit), game.key, figures)

    def page(self, path: str, visitor: Visitor) -> str:
        first = "me" if not path and visitor.status in ("confirmed", "waiting") else "table"
        template = "tv" if path == "tv.html" else "phone"
        return self._writer.page(template, self.parts(path, visitor), path=path, first=first, limits=limits)

    def parts(self, path: str, visitor: Visitor) -> dict[str, str]:
        """The HTML of each part of that page, by its name. The television gets nothing of a seat's."""
        part, state, shown = self._writer.part, self._reader.state, visitor.handout
        parts = self._board | {"handout": part("handout", shown, blocks_of(shown.text) if shown else [])}
        if path == "tv.html":
            return parts
        person = state.called(visitor.person) if visitor.person else ""
        if visitor.status == "confirmed" and (seat := state.seat_of(visitor.person)):
            parts["me"] = part("own_page", self._live.own_page(seat), person, visitor.code)
        else:
            seats = [(state.called(s.person), self._live.tile(s), s.person in visitor.taken) for s in state.seats]
            parts["me"] = part("seats", visitor, person, seats)
        parts["notes"] = part("notes", [(note.id, blocks_of(note.text)) for note in visitor.notes])
        return parts | {name: part(name, visitor) for name in ("due", "offers", "sent")}

    def asset(self, path: str) -> File | None:
        """A file under assets/ that is not the site's own."""
        if path not in html.ASSETS:
            return None
        return File(self._writer.asset(path).encode(), _MEDIA[path.rpartition(".")[2]])

    def look(self) -> Look:
        sheets = (self.site.file("assets/site.css"), self.asset("assets/phone.css"))
        return Look(self._reader.state.name, "".join(sheet.content.decode() for sheet in sheets if sheet))

    @cached_property
    def _board(self) -> dict[str, str]:
        board = self._live.board()
        return {name: self._writer.part(name, board) for name in _ON_THE_BOARD}
