"""The document model's writer for the screen."""

from collections.abc import Sequence
from itertools import zip_longest

from rules.pages import Block, Chart, Dial, Facts, Heading, Items, Page, Para, Plaque, Quote, Table, Timeline
from screens import charts, ink
from screens.text import Text

_TONES = {"plain": "", "lead": "strong", "aside": "aside", "secret": "secret"}


def page(shown: Page, width: int) -> list[Text]:
    head = ink.wrap(ink.prose(shown.title, "heading"), width) if shown.title else []
    head += ink.wrap(ink.prose(shown.subtitle, "dim"), width) if shown.subtitle else []
    return [*head, *[ink.line()] * bool(head), *blocks(shown.blocks, width)]


def blocks(shown: Sequence[Block], width: int) -> list[Text]:
    rows: list[Text] = []
    for before, each in zip([None, *shown], shown, strict=False):
        if before and not isinstance(before, Heading):
            rows.append(ink.line())
        rows += block(each, width)
    return rows


def block(shown: Block, width: int) -> list[Text]:
    match shown:
        case Heading(text, level):
            return (
                [ink.rule(ink.prose(text).plain, width)] if level == 1 else ink.wrap(ink.prose(text, "heading"), width)
            )
        case Para(text, tone):
            return ink.wrap(
                ink.prose(text, _TONES[tone]), width, ("Secret: ", "secret") if tone == "secret" else "", ""
            )
        case Quote(text, by):
            bar = ("│ ", "accent")
            teller = ink.wrap(ink.prose(f"— {by}", "dim"), width, bar, bar) if by else []
            return ink.wrap(ink.prose(text, "quote"), width, bar, bar) + teller
        case Items(items):
            return [row for item in items for row in ink.wrap(ink.prose(item), width, ("• ", "accent"))]
        case Facts(rows):
            return _facts(rows, width)
        case Table():
            return _table(shown, width)
        case Plaque():
            return _plaque(shown, width)
        case Chart():
            return charts.chart(shown, width)
        case Timeline():
            return charts.timeline(shown, width)
        case Dial():
            return charts.dial(shown, width)


def _facts(rows: Sequence[tuple[str, str]], width: int) -> list[Text]:
    labels = [ink.prose(label, "dim") for label, _ in rows]
    column = max((label.cell_len for label in labels if label.cell_len <= width // 3), default=0) + 2
    lines = []
    for label, (_, text) in zip(labels, rows, strict=True):
        if label.cell_len < column:
            lines += ink.wrap(ink.prose(text), width, ink.fit(label, column))
        else:
            lines += ink.wrap(label, width) + ink.wrap(ink.prose(text), width, " " * column)
    return lines


def _table(table: Table, width: int) -> list[Text]:
    rows = [[ink.prose(cell, "dim") for cell in table.head], *([ink.prose(cell) for cell in row] for row in table.rows)]
    widths = [max(row[at].cell_len for row in rows) for at in range(len(table.head))]
    gap = 2 if sum(widths) + 2 * len(widths) <= width else 1
    room = width - gap * (len(widths) - 1)
    cap = next((cap for cap in range(min(max(widths), width), 3, -1) if sum(min(w, cap) for w in widths) <= room), 3)
    lines = []
    for row in rows:
        cells = [ink.wrap(cell, min(size, cap)) for cell, size in zip(row, widths, strict=True)]
        for parts in zip_longest(*cells, fillvalue=ink.line()):
            lines.append(ink.line(*(ink.fit(p, min(size, cap) + gap) for p, size in zip(parts, widths, strict=True))))
    return lines


def _plaque(plaque: Plaque, width: int) -> list[Text]:
    inner = width - 4

    def middle(text: str, style: str) -> list[Text]:
        return [ink.centred(row, inner) for row in ink.wrap(ink.prose(text, style), inner)] if text else []

    name = ink.prose(plaque.name).plain
    rows = middle(f"{plaque.sign}  {name}  {plaque.sign}".strip(), "heading") + middle(plaque.subtitle, "dim")
    rows += [ink.line(), *_facts(plaque.rows, inner)] if plaque.rows else []
    rows += [ink.line(), *middle(f"“{plaque.motto}”", "quote")] if plaque.motto else []
    return ink.box("", rows, width, len(rows) + 2, ink.SQUARE)
