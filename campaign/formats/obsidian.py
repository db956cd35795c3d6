"""The book as Obsidian notes: one for each page, with front matter and links."""

import unicodedata
from collections.abc import Iterator
from itertools import count, groupby
from urllib.parse import quote

from campaign.disk.files import safe_name
from campaign.document.blocks import Document, Page, Para, Picture
from campaign.formats import _front_matter
from campaign.formats.inline import SECRET, Links, _subject, plain
from campaign.formats.markdown import Markdown


class _Obsidian(Markdown):
    """A link's target is a note's path, and `up` leads from this note to the top of the export.

    Obsidian looks for a bare name in the whole vault, so every link starts with ./ or ../ to stay in its export.
    """

    up = "../"
    _bar = "|"

    def link(self, text: str, target: str) -> str:
        if self.escape(text) != text:  # a wiki link can't hold an escape
            return super().link(text, self.up + quote(target))
        return f"[[{self.up}{target.removesuffix('.md')}{self._bar}{text}]]"

    def cell(self, text: str) -> str:
        self._bar = r"\|"
        written = super().cell(text)
        self._bar = "|"
        return written

    def _picture(self, picture: Picture) -> Iterator[str]:
        yield f"![{self.escape(plain(picture.description))}]({self.up}{_picture_path(picture)})"
        if picture.caption or picture.secret:
            yield from self.block(Para(picture.caption or picture.description, "secret" if picture.secret else "aside"))

    def secret(self, lines: list[str]) -> str:
        return f"> [!warning] {SECRET}\n{self.quoted(lines)}"

    def _secret_blocks(self, written: list[str]) -> str:
        return self.secret(written)


def notes(document: Document, *, gm: bool = False) -> dict[str, str]:
    """Each note's text, by its path in the vault."""
    taken: set[str] = set()
    paths = [f"{safe_name(page.part)}/{_distinct(_name(page), taken)}.md" for page in document.pages]
    placed = list(zip(document.pages, paths, strict=True))
    writer = _Obsidian(Links({_subject(page): path for page, path in placed if _subject(page)}))
    found = {path: _note(document, page, writer.page(page), gm) for page, path in placed}
    writer.up = "./"
    index = Page(document.title, document.subtitle)
    lines = writer.page(index)
    for part, run in groupby(placed, lambda each: each[0].part):
        links = (f"- {writer.link(plain(page.title), path)}" for page, path in run)
        lines += [writer.heading(part, 1), "\n".join(links)]
    lines.append(writer.italic(document.credit))
    return found | {f"{_distinct(plain(document.title), taken)}.md": _note(document, index, lines, gm)}


def _pictures(document: Document) -> dict[str, Picture]:
    """Each picture that the notes show, by its path in the vault."""
    return {_picture_path(picture): picture for picture in document.pictures()}


def _picture_path(picture: Picture) -> str:
    return f"Pictures/{picture.file_name}"


def _name(page: Page) -> str:
    """A session's note keeps its name when the session's title changes."""
    return f"Session {page.details['session']}" if "session" in page.details else plain(page.title)


def _distinct(name: str, taken: set[str]) -> str:
    """Distinct in the whole vault, whatever the case, so that a link that the user writes needs no folder."""
    safe = safe_name(name)
    names = (safe if number == 1 else f"{safe} ({number})" for number in count(1))
    free = next(each for each in names if folded(each) not in taken)
    taken.add(folded(free))
    return free


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _note(document: Document, page: Page, lines: list[str], gm: bool) -> str:
    tag = "-".join([f"{_front_matter.TAG}/", *page.part.lower().split()]).replace("/-", "/").rstrip("/")
    fields = {"title": plain(page.title), "campaign": plain(document.title), **page.details, "tags": [tag]}
    fields["audience"] = _front_matter.GM if gm else _front_matter.PLAYERS
    return _front_matter.written(fields) + "\n" + "\n\n".join(lines) + "\n"
