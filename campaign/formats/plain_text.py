"""Plain text. Paragraphs are not wrapped, so that they paste well."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import indent

from wcwidth import width

from campaign.document import blocks as doc
from campaign.document._long_texts import expanded
from campaign.document.blocks import Block, Details, Document, Grid, Heading, Items, Page, Para, Picture, Plaque, Quote
from campaign.formats._chart_text import in_words
from campaign.formats.inline import SECRET, Links, plain
from rules.base.spans import paragraphs


def page(page: Page) -> str:
    head = "\n".join(filter(None, (_underlined(page.title, "="), plain(page.subtitle))))
    return "\n\n".join(filter(None, [head, _blocks(expanded(page.blocks))])) + "\n"


def write(document: Document) -> str:
    cover = [Page(document.title, document.subtitle)] if document.book else []
    return "\n\n".join(map(page, [*cover, *document.pages]))


def _blocks(blocks: Sequence[Block], between: str = "\n\n") -> str:
    return between.join(text for block in blocks for text in _block(block) if text)


def _block(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield _underlined(text, "-" if level == 1 else "·")
        case Para(text, tone):
            warning = f"[{SECRET}] " if tone == "secret" else ""
            yield from (warning + _words(each) for each in paragraphs(text))
        case Quote(text, by):
            lines = "\n\n".join(indent(_words(each), "    ") for each in paragraphs(text))
            yield lines + (f"\n      — {plain(by)}" if by else "")
        case Items(items):
            yield "\n".join(f"• {_words(item)}" for item in items)
        case Details(rows):
            yield _columns([(f"{plain(label)}:", value) for label, value in rows])
        case Grid(head, rows):
            yield _columns([head, *rows], ruled=True)
        case Plaque(name, subtitle, rows, motto, sign):
            lines = _columns([(f"{plain(label)}:", value) for label, value in rows])
            inside = filter(None, (plain(subtitle), *lines.split("\n"), motto and f"“{plain(motto)}”"))
            yield "\n".join([f"{plain(sign)} {plain(name)}".strip(), *(f"  {line}" for line in inside)])
        case doc.Listing(entries):
            yield "\n".join(
                f"{sign} " + indent(_blocks(item.blocks, "\n"), " " * (len(sign) + 1)).lstrip()
                for sign, item in zip(block.signs(), entries, strict=True)
            )
        case doc.Quotation(inside, by, secret):
            head = f"[{SECRET}]\n" if secret else ""
            yield head + indent(_blocks(inside), "    ") + (f"\n      — {plain(by)}" if by else "")
        case doc.Code(text):
            yield indent(text, "    ")
        case doc.Rule():
            yield "* * *"
        case Picture():
            yield from _block(block.in_words())
        case _:
            for each in in_words(block):
                yield from _block(each)


def _words(text: str) -> str:
    """Emphasis is left out. An address follows its label, and struck words keep their marks, since both carry sense."""
    written = ""
    for (address, struck), runs in groupby(Links({}).runs(text), lambda run: (run.style.address, run.style.struck)):
        words = "".join(run.text for run in runs)
        written += (f"~~{words}~~" if struck else words) + (f" ({address})" if address not in ("", words) else "")
    return written


def _underlined(text: str, rule: str) -> str:
    return f"{plain(text)}\n{rule * min(width(plain(text)), 78)}" if text else ""


def _columns(rows: Sequence[Sequence[str]], *, ruled: bool = False) -> str:
    cells = [list(map(_words, row)) for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=False)]
    if ruled:
        cells.insert(1, ["-" * min(each, 78) for each in widths])
    padded = ((cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=False)) for row in cells)
    return "\n".join("  ".join(row).rstrip() for row in padded)
