"""A document as plain data for the HTML and PDF templates: links resolved, paragraphs split and charts drawn."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from campaign.document import blocks as doc
from campaign.document._long_texts import expanded
from campaign.document._paper import Form, Tallies
from campaign.document.blocks import (
    Block,
    Details,
    Dial,
    Document,
    Grid,
    Heading,
    Items,
    Page,
    Para,
    Picture,
    Plaque,
    Quote,
)
from campaign.formats import svg
from campaign.formats.inline import SECRET, Links, is_number, plain
from rules.base.spans import Address, paragraphs, with_addresses

Data: TypeAlias = dict[str, Any]
_Runs: TypeAlias = list[tuple[str, str, str]]  # words or a newline, their target, and their styles with spaces between
_STYLES = ("strong", "emphasis", "struck", "code")
_SHORT, _PROSE = 12, 24  # by its longest cell, a column never wraps, may wrap, or shares the spare room


def laid_out(document: Document, *, sparing: bool = False, addresses: bool = False) -> Data:
    """With `sparing`, a name is linked once on each page, and not under each heading.

    A run's target is a page's anchor, or nothing. With `addresses` it may be a web address, which alone holds "://".
    """
    layout = _Layout(document, sparing, addresses)
    pages = [layout.page(page, f"p{at}") for at, page in enumerate(document.pages, 1)]
    name = plain(document.title)
    alone = pages[0]["title"] if len(pages) == 1 and not document.book else ""
    return {
        "name": name,
        "title": f"{alone} · {name}" if alone else name,
        "subtitle": plain(document.subtitle).split(" · "),
        "accent": document.accent,
        "credit": document.credit,
        "book": document.book,
        "secret": SECRET,
        "parts": [{"title": part, "pages": list(each)} for part, each in groupby(pages, lambda page: page["part"])],
    }


class _Layout:
    def __init__(self, document: Document, sparing: bool, addresses: bool) -> None:
        self.accent, self.name, self.book = document.accent, plain(document.title), document.book
        self.links = Links.within(document)
        self.sparing, self.addresses = sparing, addresses

    def runs(self, text: str) -> _Runs:
        runs: _Runs = []
        for piece, target, style in self.links.runs(text):
            styles = " ".join(name for name in _STYLES if getattr(style, name))
            if target or not self.addresses:
                runs.append((piece, target, styles))
            elif style.address or style.code:
                runs.append((piece, style.address, styles))
            else:
                spans = with_addresses(piece)
                runs += [(span.text, span.text if isinstance(span, Address) else "", styles) for span in spans]
        return runs

    def page(self, page: Page, anchor: str) -> Data:
        self.links.turn_to(page.who)
        blocks: list[Data] = []
        for plaques, run in groupby(expanded(page.blocks), lambda block: isinstance(block, Plaque)):
            laid = [each for block in run for each in self.block(block)]
            blocks += [{"kind": "plaques", "plaques": laid}] if plaques else laid
        subtitle = plain(page.subtitle)
        return {
            "anchor": anchor,
            "title": plain(page.title),
            "subtitle": subtitle if self.book else subtitle.removeprefix(f"{self.name} · "),  # it stands above
            "part": page.part,
            "dossier": bool(page.who),
            "blocks": blocks,
        }

    def block(self, block: Block) -> Iterator[Data]:
        match block:
            case Heading(text, level):
                if not self.sparing:
                    self.links.afresh()
                yield {"kind": "heading", "level": level, "text": plain(text)}
            case Para(text, tone):
                if lines := self.lines(text):
                    yield {"kind": "para", "tone": tone, "lines": lines}
            case Quote(text, by):
                yield {"kind": "quote", "lines": self.lines(text), "by": self.runs(by)}
            case Items(items):
                yield {"kind": "items", "lines": list(map(self.runs, items))}
            case Details(rows):
                yield {"kind": "facts", "rows": self.cells(rows)}
            case Grid(head, rows):
                columns = [_column([plain(row[at]) for row in rows if at < len(row)]) for at in range(len(head))]
                whole = [[*row, *[""] * len(head)][: len(head)] for row in rows]
                yield {"kind": "table", "head": list(map(plain, head)), "columns": columns, "rows": self.cells(whole)}
            case Plaque(name, subtitle, rows, motto, sign):
                self.links.afresh()
                texts = {"name": name, "subtitle": subtitle, "motto": motto, "sign": sign}
                yield {key: self.runs(text) for key, text in texts.items()} | {"rows": self.cells(rows)}
            case doc.Listing(listed, start):
                entries = [{"checked": item.checked, "blocks": self.inside(item.blocks)} for item in listed]
                yield {"kind": "list", "start": start, "entries": entries}
            case doc.Quotation(inside, by, secret):
                yield {"kind": "secret" if secret else "quotation", "blocks": self.inside(inside), "by": self.runs(by)}
            case doc.Code(text):
                yield {"kind": "code", "rows": text.split("\n")}
            case doc.Rule():
                yield {"kind": "rule"}
            case Picture():
                laid = {"kind": "picture", "role": block.kind, "width": block.width, "height": block.height}
                words = {"caption": self.runs(block.caption), "alt": plain(block.description), "secret": block.secret}
                yield laid | words | {"picture": block}  # each writer fetches the bytes when it comes to them
            case Tallies() | Form():
                yield from self.block(doc._off_paper(block))
            case Dial(segments):
                names = [(str(at), self.runs(name)) for at, name in enumerate(segments, 1) if name]
                yield {"kind": "dial", "svg": svg.draw(block, self.accent), "names": names}
            case _:
                yield {"kind": "chart", "title": plain(block.title), "svg": svg.draw(block, self.accent)}

    def inside(self, blocks: Sequence[Block]) -> list[Data]:
        return [each for block in blocks for each in self.block(block)]

    def lines(self, text: str) -> list[_Runs]:
        return list(map(self.runs, paragraphs(text)))

    def cells(self, rows: Sequence[Sequence[str]]) -> list[list[_Runs]]:
        return [list(map(self.runs, row)) for row in rows]


def _column(cells: list[str]) -> Data:
    lengths = sorted(map(len, cells)) or [0]
    longest, usual = lengths[-1], lengths[len(lengths) * 9 // 10]
    kind = "prose" if longest > _PROSE else "word" if longest > _SHORT else "short"
    kind = "number" if kind != "prose" and all(map(is_number, cells)) else kind
    return {"kind": kind, "share": round((usual + 4) ** 0.8, 1)}
