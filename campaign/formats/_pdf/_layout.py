"""A document as data for the PDF's templates, where that differs from a web page's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from campaign.document._paper import Cell, Form, Tallies, Tally
from campaign.document.blocks import Block, Chart, Dial, Document, Heading, Page, Picture, Plaque, Timeline
from campaign.formats import svg
from campaign.formats._pdf._plain_names import PlainNames
from campaign.formats.inline import Links, plain
from campaign.formats.template_data import Data, _Layout, _Runs, laid_out
from rules.base.text import fold
from rules.model.state import Id

_CHART_ROWS = 5  # in one picture, since a tall one leaves a gap where it doesn't fit
_LATEST = 20  # more rows than a sheet shows of a list that grows
_HALF_A_PAGE = 1500  # letters
_NARROW = 12  # letters in a column that need not wrap


def outline(document: Document) -> Data:
    """All but what is on the pages."""
    data = laid_out(replace(document, pages=[replace(page, blocks=[]) for page in document.pages]))
    cover = _Paper(document).picture(document.cover and replace(document.cover, caption=""))
    data |= {"look": document.look, "players": list(map(plain, document.players)), "cover": cover}
    data["contents"] = data.pop("parts")
    return data | {"indexed": document.book and any(page.who for page in document.pages)}


def pages(document: Document) -> Iterator[Data]:
    layout = _Paper(document)
    return (layout.page(page, f"p{at}") for at, page in enumerate(document.pages, 1))


def names(document: Document) -> list[Data]:
    """The index's entries: whoever has a dossier. The first under each letter holds that letter."""
    found = [(at, page) for at, page in enumerate(document.pages, 1) if page.who]
    found.sort(key=lambda each: (_initial(each[1]), fold(each[1].title)))
    return [
        {"title": plain(page.title), "anchor": f"p{at}", "note": _note(page), "letter": "" if later else letter}
        for letter, run in groupby(found, lambda each: _initial(each[1]))
        for later, (at, page) in enumerate(run)
    ]


def _initial(page: Page) -> str:
    return next((char.upper() for char in fold(page.title) if char.isalnum()), "")


def _note(page: Page) -> str:
    """What tells namesakes apart: the end of the subtitle, such as who plays them."""
    note = plain(page.subtitle).rpartition(" · ")[2]
    return note[:1].lower() + note[1:]


class _EveryName(Links):
    def _target(self, who: Id) -> str:
        return self.targets.get(who, "")


class _Paper(_Layout):
    def __init__(self, document: Document) -> None:
        super().__init__(document, sparing=True, addresses=True)
        self.links = _EveryName.within(document)
        self._plain_names = PlainNames(document)
        self._linked: set[str] = set()
        self._on_a_sheet = False

    def runs(self, text: str) -> _Runs:
        """Every name has its target, for the index. Links are slow to typeset, so only a name's first is one."""
        runs: _Runs = []
        for words, target, styles in super().runs(text):
            if target:
                runs.append((words, target, f"{styles} unlinked" if target in self._linked else styles))
                self._linked.add(target)
            else:
                pieces = self._plain_names.pieces(words)
                runs += [(piece, name, f"{styles} unlinked" if name else styles) for piece, name in pieces]
        return runs

    def page(self, page: Page, anchor: str) -> Data:
        self._linked, self._on_a_sheet = {anchor}, page.printed_as == "sheet"
        first = next(iter(page.blocks), None)
        portrait = first if self.book and isinstance(first, Picture) and first.kind == "portrait" else None
        data = super().page(replace(page, blocks=page.blocks[1:]) if portrait else page, anchor)
        blocks = list(_pictures_together(data["blocks"], floating=not page.who))
        return data | {"blocks": blocks, "portrait": self.picture(portrait), "printed_as": page.printed_as}

    def picture(self, picture: Picture | None) -> Data | None:
        return next(super().block(picture)) if picture else None

    def inside(self, blocks: Sequence[Block]) -> list[Data]:
        return list(_pictures_together(super().inside(blocks), floating=False))

    def block(self, block: Block) -> Iterator[Data]:
        match block:
            case Heading(text, level):
                yield {"kind": "heading", "level": level, "runs": self.runs(text)}
            case Plaque():
                yield next(super().block(block)) | {"portrait": self.picture(block.portrait)}
            case Chart() | Timeline():
                drawn = svg.draw(block, self.accent, most_rows=_CHART_ROWS * (2 if isinstance(block, Timeline) else 1))
                yield {"kind": "chart", "title": plain(block.title), "svg": drawn}
            case Dial(segments):
                yield next(super().block(block)) | {"size": len(segments)}
            case Tallies(rows) if self._on_a_sheet:
                yield {"kind": "tallies", "rows": list(map(self._cell, rows))}
            case Form() if self._on_a_sheet:
                yield self._form(block)
            case _:
                yield from super().block(block)

    def _form(self, form: Form) -> Data:
        rows = form.rows[-_LATEST:] if form.grows else form.rows
        widths = [_width(head, [row[at] for row in rows]) for at, head in enumerate(form.head)]
        laid = {"kind": "form", "head": list(map(plain, form.head)), "widths": widths, "spare": form.spare}
        cells = [list(map(self._cell, row)) for row in rows]
        return laid | {"rows": cells, "grows": form.grows, "earlier": len(form.rows) - len(rows)}

    def _cell(self, cell: Cell) -> Data | _Runs:
        if isinstance(cell, Tally):
            return {"label": plain(cell.label), "value": cell.value, "boxes": cell.boxes}
        return self.runs(cell)


def _width(head: str, cells: Sequence[Cell]) -> float | None:
    """A column's share of the spare room, or none if it needs no more than it holds. An empty one needs room too."""
    if any(isinstance(cell, Tally) for cell in cells):
        return None
    longest = max(map(len, cells), default=0) or len(head) * 3
    return round(float(min(longest, 90) ** 0.8), 1) if longest > _NARROW else None


def _pictures_together(blocks: list[Data], *, floating: bool) -> Iterator[Data]:
    """A picture near its page's title may only float down, or it could come before that title."""
    letters = 0
    for are_pictures, run in groupby(blocks, lambda block: block["kind"] == "picture"):
        if are_pictures:
            floats = "" if not floating else "down" if letters < _HALF_A_PAGE else "anywhere"
            yield {"kind": "pictures", "pictures": list(run), "floats": floats}
        else:
            for block in run:
                letters += sum(len(words) for line in block.get("lines", ()) for words, *_ in line)
                yield block
