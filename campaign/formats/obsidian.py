"""The book as Obsidian notes: one for each page, with front matter and links."""

import json
import unicodedata
from itertools import count, groupby
from urllib.parse import quote

from campaign.disk.files import safe_name
from campaign.document.blocks import Document, Page
from campaign.formats.inline import SECRET, Links, plain
from campaign.formats.markdown import Markdown


class _Obsidian(Markdown):
    """A link's target is a note's path, and `up` leads from this note to the top of the vault."""

    up = "../"
    _bar = "|"

    def link(self, text: str, target: str) -> str:
        stem = target.rpartition("/")[2].removesuffix(".md")
        if self.escape(text) != text:  # a wiki link can't hold an escape
            return super().link(text, self.up + quote(target))
        return f"[[{stem}]]" if text == stem else f"[[{stem}{self._bar}{text}]]"

    def cell(self, text: str) -> str:
        self._bar = r"\|"
        written = self.inline(text)
        self._bar = "|"
        return written

    def secret(self, lines: list[str]) -> str:
        return f"> [!warning] {SECRET}\n{self.quoted(lines)}"


def notes(document: Document) -> dict[str, str]:
    """Each note's text, by its path in the vault."""
    taken: set[str] = set()
    paths = [f"{safe_name(page.part)}/{_distinct(_name(page), taken)}.md" for page in document.pages]
    placed = list(zip(document.pages, paths, strict=True))
    writer = _Obsidian(Links({page.who: path for page, path in placed if page.who}))
    found = {path: _note(document, page, writer.page(page)) for page, path in placed}
    writer.up = ""
    index = Page(document.title, document.subtitle)
    lines = writer.page(index)
    for part, run in groupby(placed, lambda each: each[0].part):
        links = (f"- {writer.link(plain(page.title), path)}" for page, path in run)
        lines += [writer.heading(part, 1), "\n".join(links)]
    lines.append(writer.italic(document.credit))
    return found | {f"{_distinct(plain(document.title), taken)}.md": _note(document, index, lines)}


def _name(page: Page) -> str:
    """A session's note keeps its name when the session's title changes."""
    return f"Session {page.details['session']}" if "session" in page.details else plain(page.title)


def _distinct(name: str, taken: set[str]) -> str:
    """Distinct in the whole vault, whatever the case, since a link names no folder."""
    safe = safe_name(name)
    names = (safe if number == 1 else f"{safe} ({number})" for number in count(1))
    free = next(each for each in names if folded(each) not in taken)
    taken.add(folded(free))
    return free


def folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _note(document: Document, page: Page, lines: list[str]) -> str:
    tag = "-".join(["tablebook/", *page.part.lower().split()]).replace("/-", "/").rstrip("/")
    fields = {"title": plain(page.title), "campaign": plain(document.title), **page.details, "tags": [tag]}
    # JSON is YAML too, and its quoting keeps any name a string.
    matter = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return f"---\n{matter}---\n\n" + "\n\n".join(lines) + "\n"
