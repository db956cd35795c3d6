"""Markdown. Discord and Obsidian each change a little of it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from campaign.document import blocks as doc
from campaign.document._long_texts import expanded, headings
from campaign.document.blocks import Block, Details, Document, Grid, Heading, Items, Page, Para, Picture, Plaque, Quote
from campaign.formats import _markdown_inline
from campaign.formats._chart_text import in_words
from campaign.formats.inline import SECRET, Links, Run, _subject, plain
from rules.base.spans import Address, paragraphs, with_addresses

# Only what could act is escaped, so that the file still reads well as it is.
_ACTIVE = re.compile(
    r"[\\`*\[\]<>|~] | (?<![^\W_])[_\#@] | _(?![^\W_]) | &(?=\#?\w+;) | \$(?=.*\$) | =(?==) | (?<==)= | %(?=%)",
    re.VERBOSE,
)
_STARTS_A_BLOCK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+]))", re.MULTILINE)
_UNDERLINES = re.compile(r"(?<=\n)(?==[ ]*$|:-)", re.MULTILINE)  # they would make a heading or a table of the row above


class Markdown:
    _rule, _line_break = "* * *", "  \n"
    _boxes = {None: "", False: "[ ] ", True: "[x] "}

    def __init__(self, links: Links | None = None, depth: int = 1) -> None:
        self.links, self.depth = links or Links({}), depth

    def page(self, page: Page) -> list[str]:
        """The page's paragraphs."""
        self.links.turn_to(page.who)
        head = [self.heading(page.title, 0), *([self.italic(page.subtitle)] if page.subtitle else [])]
        return [*head, *self.blocks(expanded(page.blocks))]

    def blocks(self, blocks: Sequence[Block]) -> list[str]:
        return [text for block in blocks for text in self.block(block) if text]

    def block(self, block: Block) -> Iterator[str]:
        match block:
            case Heading(text, level):
                self.links.afresh()
                yield self.heading(text, level)
            case Para(text, "secret"):
                yield self.secret([self.line(each) for each in paragraphs(text)])
            case Para(text, tone):
                yield from map(self.italic if tone == "aside" else self.line, paragraphs(text))
            case Quote(text, by):
                yield self.quoted([*map(self.line, paragraphs(text)), *([f"— {self.inline(by)}"] if by else [])])
            case Items(items):
                yield "\n".join(f"- {self.line(item)}" for item in items)
            case Details(rows):
                yield "\n".join(f"- **{self.inline(label)}:** {self.inline(value)}" for label, value in rows)
            case Grid(head, rows):
                yield self.table(head, rows)
            case Plaque(name, subtitle, rows, motto, sign):
                self.links.afresh()
                title = f"{self.inline(sign)} **{self.inline(name)}**".strip()
                yield f"{title} · {self.italic(subtitle)}" if subtitle else title
                yield from self.block(Details(rows))
                yield from self.block(Quote(motto))
            case doc.Listing():
                yield self._listing(block)
            case doc.Quotation(inside, _, True):
                yield self._secret_blocks(self.blocks(inside))
            case doc.Quotation(inside, by):
                yield self.quoted([*self.blocks(inside), *([f"— {self.inline(by)}"] if by else [])])
            case doc.Code():
                yield from self._code(block)
            case doc.Rule():
                yield self._rule
            case Picture():
                yield from self._picture(block)
            case _:
                for each in in_words(block):
                    yield from self.block(each)

    def _picture(self, picture: Picture) -> Iterator[str]:
        yield from self.block(picture.in_words())

    def _listing(self, listing: doc.Listing) -> str:
        items = []
        for number, item in enumerate(listing.items, listing.start or 0):
            marker, text = f"{number}. " if listing.is_numbered else "- ", self._boxes[item.checked]
            for at, block in enumerate(item.blocks):
                # Only a list that starts with a bullet or a 1, and with words, may follow with no blank line.
                close = isinstance(block, doc.Listing) and block.start in (None, 1) and block.items[0].blocks
                if at or (text and not isinstance(block, Para)):
                    text += "\n" if close else "\n\n"
                text += "\n\n".join(self.block(block))
            items.append(marker + re.sub("\n(?=.)", "\n" + " " * len(marker), text))
        return "\n".join(items)

    def _code(self, code: doc.Code) -> Iterator[str]:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code.text))])
        yield f"{fence}{code.language}\n{code.text}\n{fence}"

    def heading(self, text: str, level: int) -> str:
        return f"{'#' * min(self.depth + level, 6)} {self._words(plain(text))}"

    def table(self, head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        lines = [list(map(self.cell, head)), ["---"] * len(head), *(list(map(self.cell, row)) for row in rows)]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def cell(self, text: str) -> str:
        return re.sub(r"(?<!\\)\|", r"\\|", self.inline(text))  # a bar ends a cell even in code

    def secret(self, lines: list[str]) -> str:
        return self.quoted([f"**{SECRET}:** {first}" for first in lines[:1]] + lines[1:])

    def _secret_blocks(self, written: list[str]) -> str:
        return self.quoted([f"**{SECRET}:**", *written])

    def quoted(self, lines: list[str]) -> str:
        return "\n".join(f"> {row}" if row else ">" for row in "\n\n".join(lines).split("\n")) if lines else ""

    def italic(self, text: str) -> str:
        runs = self.links.runs(text)
        if any(any(run.style) or run.text == "\n" for run in runs):
            return _as_a_paragraph(self._written(runs))  # its own emphasis would be lost in ours
        return f"*{self._written(runs)}*"

    def line(self, text: str) -> str:
        return _as_a_paragraph(self.inline(text))

    def inline(self, text: str) -> str:
        return self._written(self.links.runs(text))

    def _written(self, runs: Sequence[Run]) -> str:
        written = _markdown_inline.nested(runs, self._run, self._destination).strip()
        return re.sub(r"\s*\n\s*", self._line_break, written) if "\n" in written else written

    def _run(self, run: Run) -> str:
        if run.style.code:
            return self._code_span(run.text)
        if run.target:
            return self.link(run.text, run.target)
        return self.escape(run.text) if run.style.address else self._words(run.text)

    def _code_span(self, text: str) -> str:
        return _markdown_inline.code(text)

    def _destination(self, address: str) -> str:
        return self._address(address) if re.search(r"[()|]", address) else address

    def _words(self, text: str) -> str:
        spans = with_addresses(text)
        return "".join(
            self._address(each.text) if isinstance(each, Address) else self.escape(each.text) for each in spans
        )

    def _address(self, address: str) -> str:
        """Nothing acts between angle brackets, except that a bar would end a table's cell."""
        return f"<{address.replace('|', '%7C')}>"

    def escape(self, text: str) -> str:
        return _ACTIVE.sub(r"\\\g<0>", text)

    def link(self, text: str, target: str) -> str:
        return f"[{self.escape(text)}]({target})"


def _as_a_paragraph(written: str) -> str:
    return _UNDERLINES.sub(r"\\", _STARTS_A_BLOCK.sub(r"\1\\", written))


def write(document: Document) -> str:
    lines = _book(document) if document.book else [text for each in document.pages for text in Markdown().page(each)]
    return "\n\n".join(lines) + "\n"


def _book(document: Document) -> list[str]:
    parts = [(part, list(pages)) for part, pages in groupby(document.pages, lambda page: page.part)]
    slug = _Slugs()
    slug(document.title), slug("Contents")
    anchors = {}
    for part, pages in parts:
        slug(part)
        for page in pages:
            anchors[id(page)] = slug(page.title)
            for heading in headings(expanded(page.blocks)):
                slug(heading.text)
    top = Markdown()
    writer = Markdown(Links({_subject(page): anchors[id(page)] for page in document.pages if _subject(page)}), depth=3)
    contents = [
        f"- {top.line(part)}\n" + "\n".join(f"  - {top.link(plain(each.title), anchors[id(each)])}" for each in pages)
        for part, pages in parts
    ]
    lines = [*top.page(Page(document.title, document.subtitle)), "## Contents", "\n".join(contents)]
    for part, pages in parts:
        lines += [top.heading(part, 1), *(text for page in pages for text in writer.page(page))]
    return [*lines, "---", top.italic(document.credit)]


class _Slugs:
    """The anchors that GitHub and most editors give to headings, in the order that they come."""

    def __init__(self) -> None:
        self.used: Counter[str] = Counter()

    def __call__(self, heading: str) -> str:
        slug = base = re.sub(r"[^\w\- ]", "", plain(heading).lower()).replace(" ", "-")
        while slug in self.used:
            self.used[base] += 1
            slug = f"{base}-{self.used[base]}"
        self.used[slug] = 0
        return f"#{slug}"
