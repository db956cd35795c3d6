"""The campaign as a website: one file by its path, for a server, or all of them, for a folder."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from campaign.document._website import FRONT, WebPage
from campaign.document.blocks import Page
from campaign.formats import _website as html
from campaign.formats.template_data import Data
from campaign.pages import book
from campaign.pages._web import _addresses
from campaign.pages._web._website import Website
from campaign.progress import Progress, quietly
from campaign.read.reader import Reader

_MEDIA = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_MEDIA |= {"jpg": "image/jpeg", "png": "image/png"}


class File(NamedTuple):
    content: bytes  # text is UTF-8
    media_type: str


class Site:
    """The site as `reader` has it, which needs `links`. `navigation` adds labels, by their paths, to its menu."""

    def __init__(self, reader: Reader, navigation: Mapping[str, str] | None = None) -> None:
        self._reader, self._pages = reader, Website(reader)
        sessions = {number: _addresses.of_session(number) for number in reader.state._all_sessions}
        cover = replace(book.bound(reader, []), subtitle=book._subtitle(self._pages.public))
        self._writer = html.Writer(
            cover, reader.game.key, self._pages.figures, sessions, gm=reader.gm, navigation=navigation or {}
        )

    def file(self, path: str) -> File | None:
        """None if the site has no such path. Only the search's words need every page to be made."""
        path = path or FRONT
        content = self._content(path)
        return None if content is None else File(content, _MEDIA[path.rpartition(".")[2]])

    def framed(self, path: str, page: Page, scripts: Sequence[str] = ()) -> str:
        """A page that is not the site's own, in the site's frame and with its names linked."""
        framed = WebPage(page, under=path)
        return self._writer.page(path, framed, self._writer.laid_out(framed), scripts)

    def files(self, progress: Progress = quietly) -> dict[str, str | Callable[[], bytes]]:
        """Each file's text by its path, or for a picture how to fetch it."""
        texts = {path: self._writer.asset(path) for path in html.ASSETS}
        entries: list[Data] = []
        for done, (path, page) in enumerate(self._pages.pages()):
            progress(done, len(self._pages))
            laid = self._writer.laid_out(page)
            texts[path] = self._writer.page(path, page, laid)
            entries += html.entries(path, page, laid)
        texts[html.WORDS] = self._writer.words(entries)
        return {**texts, **{path: picture.read for path, picture in self._writer.shown.items()}}

    def _content(self, path: str) -> bytes | None:
        writer = self._writer
        if path in html.ASSETS:
            return writer.asset(path).encode()
        if path == html.WORDS:
            entries = (html.entries(at, page, writer.laid_out(page)) for at, page in self._pages.pages())
            return writer.words(entry for each in entries for entry in each).encode()
        if path.startswith(html.PICTURES):
            return next((it.read() for it in self._reader.pictures() if html.PICTURES + it.file_name == path), None)
        page = self._pages.page(path)
        return writer.page(path, page, writer.laid_out(page)).encode() if page else None
