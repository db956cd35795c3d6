"""A Markdown text travels through the prose as one span. Here it becomes that span, and on the page blocks again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from campaign.document.blocks import (
    Block,
    Code,
    Details,
    Grid,
    Heading,
    Item,
    Items,
    Listing,
    Para,
    Plaque,
    Quotation,
    Quote,
    _Written,
)
from rules.base.spans import Break, LineBreak, Long, Plain, RichText, Span, Style, Styled, is_long, shortened, spans_of

_RUNS_ON = 600  # characters: a longer paragraph stands by itself
_GAP = (Plain(" "), Break(), Plain(" "))


def as_text(blocks: Sequence[Block]) -> str:
    """One short paragraph is an ordinary text, and runs on in a sentence of ours."""
    match blocks:
        case []:
            return ""
        case [Para(text)] if len(text) <= _RUNS_ON and LineBreak() not in spans_of(text):
            return text
    spans = tuple(span for row in _rows(blocks) for span in (*_GAP, *row))[len(_GAP) :] or (Plain("* * *"),)
    words = "".join(span.text for span in spans).replace(RichText(_GAP), " ").strip()
    return RichText([Long(words, spans, tuple(blocks))])


def expanded(blocks: Iterable[Block]) -> list[Block]:
    """A page's blocks, with each long text set out. Where only a line fits, such as in a table, it is cut short."""
    found: list[Block] = []
    level = 0
    for block in blocks:
        level = block.level if isinstance(block, Heading) else level
        found += _expanded(block, level)
    return found


def headings(blocks: Iterable[Block]) -> Iterator[Heading]:
    """Those inside lists and quotations too."""
    for block in blocks:
        match block:
            case Heading():
                yield block
            case Quotation(inside):
                yield from headings(inside)
            case Listing(items):
                yield from headings(each for item in items for each in item.blocks)


def _expanded(block: Block, level: int) -> Sequence[Block]:
    match block:
        case Para(text, "secret") if is_long(text):
            return [Quotation(list(_set_out(Para(text), level)), secret=True, sources=block.sources)]
        case Para(text) if is_long(text):
            return [_from(each, block.sources) for each in _set_out(block, level)]
        case Quote(text, by) if is_long(text):
            return [Quotation(list(_set_out(Para(text), level)), by, sources=block.sources)]
        case Heading(text) if is_long(text):
            return [replace(block, text=shortened(text))]
        case Items(items) if any(map(is_long, items)):
            return [replace(block, items=list(map(shortened, items)))]
        case Details(rows) | Plaque(rows=rows) if any(is_long(text) for _, text in rows):
            return [replace(block, rows=[(label, shortened(text)) for label, text in rows])]
        case Grid(_, cells) if any(is_long(cell) for row in cells for cell in row):
            return [replace(block, rows=[list(map(shortened, row)) for row in cells])]
    return [block]


def _set_out(para: Para, level: int) -> Iterator[Block]:
    """Our words before and after a long text are paragraphs of their own. Quotation marks around it set it in."""
    spans, words = spans_of(para.text), list[Span]()
    quoted = False
    for at, span in enumerate(spans):
        if isinstance(span, Long):
            before = RichText(words)
            quoted = before.endswith("“") and RichText(spans[at + 1 : at + 2]).startswith("”")
            yield from _our_words(before[:-1] if quoted else before, para)
            inside = _placed(span.blocks, level, para)
            yield from [Quotation(inside)] if quoted else inside
            words = []
        else:
            words.append(Plain(span.text.removeprefix("”").lstrip(".")) if quoted else span)
            quoted = False
    yield from _our_words(RichText(words), para)


def _our_words(text: str, para: Para) -> list[Block]:
    return [Para(said, para.tone)] if (said := text.strip(" ¶")) else []


def _placed(blocks: Sequence[Block], level: int, para: Para) -> list[Block]:
    """The text's highest heading comes just below the one that it stands under. Only its start is a lead.

    The first level parts a page, and is never a text's.
    """
    shift = max(level, 1) + 1 - min((each.level for each in headings(blocks)), default=0)
    placed = _lowered(blocks, shift)
    for at, block in enumerate(placed):
        if isinstance(block, Para) and (para.tone == "aside" or not at):
            placed[at] = Para(block.text, para.tone)
    return placed


def _lowered(blocks: Sequence[Block], shift: int) -> list[Block]:
    def lowered(block: Block) -> Block:
        match block:
            case Heading(text, level):
                return Heading(text, level + shift)
            case Quotation(inside):
                return Quotation(_lowered(inside, shift))
            case Listing(items, start):
                return Listing([Item(_lowered(item.blocks, shift), item.checked) for item in items], start)
        return block

    return list(map(lowered, blocks))


def _from(block: Block, sources: tuple[int, ...]) -> Block:
    return replace(block, sources=sources) if isinstance(block, _Written) else block


def _rows(blocks: Iterable[Block]) -> Iterator[list[Span]]:
    """The words alone, for a search hit or a row of the record."""
    for block in blocks:
        match block:
            case Heading(text):
                yield _flat(text + ":" if text[-1].isalnum() else text)
            case Para(text):
                yield _flat(text)
            case Code(text):
                for words in filter(None, map(str.strip, text.split("\n"))):
                    yield [Styled(words, Style(code=True))]
            case Quotation(inside):
                yield from _rows(inside)
            case Grid(head, rows):
                for row in (head, *rows):
                    yield [span for cell in row if cell for span in (Plain(" · "), *_flat(cell))][1:]
            case Listing(items):
                for sign, item in zip(block.signs(), items, strict=True):
                    first, *more = [*_rows(item.blocks)] or [[]]
                    yield from ([Plain(f"{sign} "), *first], *more)


def _flat(text: str) -> list[Span]:
    return [each for span in spans_of(text) for each in (_GAP if isinstance(span, LineBreak) else [span])]
