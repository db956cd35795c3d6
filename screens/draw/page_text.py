"""The document model's writer for the screen."""

from collections.abc import Sequence
from itertools import groupby, zip_longest

from textual.content import Content

from campaign.document import blocks as doc
from campaign.document._long_texts import expanded
from campaign.document._paper import Form, Tallies
from campaign.document.blocks import Block, Details, Grid, Heading, Items, Page, Para, Plaque, Quote
from rules.base.spans import LineBreak, RichText, from_help, paragraphs, spans_of
from screens.draw import _pictures, charts, styled
from screens.draw.styled import box, centred, fit, line, prose, rule, wrap

_TONES = {"plain": "", "lead": "strong", "aside": "aside", "secret": "secret"}
_CHART, _GUTTER = 54, 4  # the least width of a chart beside another, and the gap between them
_SHORT = 12  # a column no wider than this is never wrapped, while there is any other to wrap


def ours(shown: Sequence[Block]) -> list[Block]:
    """Marks blocks as the app's own wording, where backticks stand around what to type."""

    def marked(each: Block) -> Block:
        match each:
            case Para(text, tone):
                return Para(from_help(text), tone)
            case Details(rows):
                return Details([(label, from_help(text)) for label, text in rows])
        return each

    return [marked(each) for each in shown]


def page(shown: Page, width: int) -> list[Content]:
    head = wrap(prose(shown.title, "heading"), width) if shown.title else []
    head += wrap(prose(shown.subtitle, "dim"), width) if shown.subtitle else []
    return ([*head, Content()] if head else []) + blocks(shown.blocks, width)


def blocks(shown: Sequence[Block], width: int) -> list[Content]:
    rows: list[Content] = []
    before: Block | None = None
    for band in _bands(expanded(shown), (width + _GUTTER) // (_CHART + _GUTTER)):
        if before and not isinstance(before, Heading):
            rows.append(Content())
        rows += _abreast(band, width) if len(band) > 1 else block(band[0], width)
        before = band[-1]
    return rows


def _bands(shown: Sequence[Block], across: int) -> list[list[Block]]:
    """The blocks, with those charts together that can stand side by side."""
    bands: list[list[Block]] = []
    for charted, group in groupby(shown, lambda each: isinstance(each, doc.Chart | doc.Timeline)):
        run, step = list(group), max(across, 1) if charted else 1
        bands += [run[at : at + step] for at in range(0, len(run), step)]
    return bands


def _abreast(band: Sequence[Block], width: int) -> list[Content]:
    column = (width + _GUTTER) // len(band) - _GUTTER
    drawn = zip_longest(*(block(each, column) for each in band), fillvalue=Content())
    return [line(" " * _GUTTER).join(fit(part, column) for part in parts) for parts in drawn]


def block(shown: Block, width: int) -> list[Content]:
    match shown:
        case Heading(text, level):
            return [rule(prose(text).plain, width)] if level == 1 else wrap(prose(text, "heading"), width)
        case Para(text, tone):
            lead = ("Secret: " if tone == "secret" else "", "secret")
            return _apart([_broken(each, _TONES[tone], width, lead) for each in _paragraphs(text)], Content())
        case Quote(text, by):
            bar = ("│ ", "accent")
            teller = wrap(prose("— " + by, "dim"), width, bar, bar) if by else []
            return (
                _apart([wrap(prose(each, "quote"), width, bar, bar) for each in _paragraphs(text)], line(bar)) + teller
            )
        case Items(items):
            return [row for item in items for row in wrap(prose(item), width, ("• ", "accent"))]
        case Details(rows):
            return _details(rows, width)
        case Grid():
            return _grid(shown, width)
        case Plaque():
            return _plaque(shown, width)
        case doc.Listing():
            return _listing(shown, width)
        case doc.Quotation(inside, by, secret):
            edge = ("┆ ", "secret") if secret else ("│ ", "accent")
            rows_ = [*([line(("Secret", "secret"))] if secret else []), *blocks(inside, width - 2)]
            return [line(edge, row) for row in rows_ + (wrap(prose("— " + by, "dim"), width - 2) if by else [])]
        case doc.Code(text):
            return [row for each in text.split("\n") for row in wrap((each, "code"), width, "  ")]
        case doc.Rule():
            return [centred(("* * *", "dim"), width)]
        case doc.Picture():
            return _pictures.drawn(shown, width)
        case Tallies() | Form():
            return block(doc._off_paper(shown), width)
        case doc.Chart():
            return charts.chart(shown, width)
        case doc.Timeline():
            return charts.timeline(shown, width)
        case doc.Dial():
            return charts.dial(shown, width)


def _broken(text: str, style: str, width: int, lead: styled.Part) -> list[Content]:
    """A paragraph, with a new row after each of its line breaks."""
    parts = groupby(spans_of(text), lambda span: isinstance(span, LineBreak))
    first, *more = [RichText(spans) for is_break, spans in parts if not is_break] or [RichText()]
    return wrap(prose(first, style), width, lead, "") + [
        row for each in more for row in wrap(prose(each, style), width)
    ]


def _listing(listing: doc.Listing, width: int) -> list[Content]:
    signs = listing.signs()
    column, rows = max(map(len, signs), default=0) + 1, list[Content]()
    for sign, item in zip(signs, listing.items, strict=True):
        inside = [row for each in item.blocks for row in block(each, width - column)]
        rows += styled.beside([line((sign, "accent"))], column, inside)
    return rows


def _paragraphs(text: str) -> list[str]:
    return paragraphs(text) or [""]


def _apart(each: Sequence[list[Content]], gap: Content) -> list[Content]:
    return [row for rows in each for row in (gap, *rows)][1:]


def _details(rows: Sequence[tuple[str, str]], width: int) -> list[Content]:
    labels = [prose(label, "dim") for label, _ in rows]
    column = max((label.cell_length for label in labels if label.cell_length <= width // 3), default=0) + 2
    lines = []
    for label, (_, text) in zip(labels, rows, strict=True):
        first, *more = _paragraphs(text)
        if label.cell_length < column:
            lines += wrap(prose(first), width, fit(label, column))
        else:
            lines += wrap(label, width) + wrap(prose(first), width, " " * column)
        lines += [row for each in more for row in wrap(prose(each), width, " " * column)]
    return lines


def _grid(table: Grid, width: int) -> list[Content]:
    rows = [[prose(cell, "dim") for cell in table.head], *([prose(cell) for cell in row] for row in table.rows)]
    widths, gap = _widths([[cell.cell_length for cell in column] for column in zip(*rows, strict=True)], width)
    lines = []
    for row in rows:
        cells = [wrap(cell, size) for cell, size in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=Content()):
            lines.append(line(*(fit(part, size + gap) for part, size in zip(parts, widths, strict=True))))
    return lines


def _widths(columns: list[list[int]], width: int) -> tuple[list[int], int]:
    """Each column's width and the gap, from its cells' lengths. The columns with the most text get the most room."""
    widths, count = [max(column) for column in columns], len(columns)
    spare = width - sum(widths)
    gap = 2 if spare >= 2 * (count - 1) or (spare < count - 1 and width >= _SHORT * count) else 1
    bulk = [sum(column) or 1 for column in columns]
    widths = [min(each, width) for each in widths]
    while sum(widths) + gap * (count - 1) > width and max(widths) > 4:
        long = [at for at in range(count) if widths[at] > _SHORT] or [widths.index(max(widths))]
        widths[min(long, key=lambda at: bulk[at] / widths[at] ** 2)] -= 1
    return widths, gap


def _plaque(plaque: Plaque, width: int) -> list[Content]:
    inner = width - 4

    def middle(text: str, style: str) -> list[Content]:
        return [centred(row, inner) for row in wrap(prose(text, style), inner)] if text else []

    name = prose(plaque.name).plain
    rows = middle(f"{plaque.sign}  {name}  {plaque.sign}".strip(), "heading") + middle(plaque.subtitle, "dim")
    rows += [Content(), *_details(plaque.rows, inner)] if plaque.rows else []
    rows += [Content(), *middle("“" + plaque.motto + "”", "quote")] if plaque.motto else []
    return box("", rows, width, len(rows) + 2, styled.SQUARE)
