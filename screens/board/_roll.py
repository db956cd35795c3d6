"""A roll of names under its title, for a game's set piece."""

from collections.abc import Callable, Mapping, Sequence

from textual.content import Content

from campaign.document.blocks import Plaque
from rules.base.text import plural
from rules.model.state import Id
from screens.draw.styled import centred, clipped, cut, line, prose, rule, spread, wrap

_LATEST = 40  # names under one heading; the page in full has them all
Telling = tuple[tuple[str, ...], bool]  # which of a plaque's rows are told, and whether the names stand apart


def head(title: str, parts: Sequence[str], width: int, tall: bool) -> list[Content]:
    spaced = " ".join(title.upper())
    title = spaced if title.isascii() and len(spaced) <= width - 8 else title.upper()
    if line(" · ".join(parts)).cell_length <= width:
        setting = [" · ".join(parts)]
    else:
        setting = [" · ".join(parts[:-1]), parts[-1]]
    gap = [line()] if tall else []
    rows = clipped(wrap((title, "heading"), width), 2, width)
    rows += [*gap, *(line((cut(part, width), "quote")) for part in setting if part)] if parts else []
    half = "─" * (min(width, 100) // 2 - 8)
    rows += [*gap, line((half, "frame"), (" ✦ ", "accent"), (half, "frame")), *gap]
    return [centred(row, width) for row in (*gap, *rows)]


def roll(
    groups: Mapping[str, Sequence[Id]],
    draw: Callable[[Id, tuple[str, ...]], list[Content]],
    tellings: Sequence[Telling],
    width: int,
    height: int,
) -> list[Content]:
    """The first of the tellings that is all in view, or else the last, which scrolls."""
    for told, apart in tellings:
        rows: list[Content] = []
        for title, names in ((title, names) for title, names in groups.items() if names):
            rows += [line()] if rows else []
            rows.append(rule(f"{title} · {len(names):,}" if len(names) > 3 else title, width))
            if len(names) > _LATEST:
                earlier = f"{len(names) - _LATEST:,} {plural('earlier name', len(names) - _LATEST)}: f shows them all."
                rows.append(line((earlier, "aside", "!do in_full")))
            for at, who in enumerate(names[-_LATEST:]):
                rows += [line()] if apart and at else []
                rows += draw(who, told)
                if apart and len(rows) > height:
                    break
        if len(rows) <= height:
            break
    return rows


def entry(name: Content, dates: Content, plaque: Plaque, told: tuple[str, ...], width: int) -> list[Content]:
    """One name with its dates, its epitaph, and those of the plaque's rows that are told."""
    fits = name.cell_length + dates.cell_length + 2 <= width
    rows = [spread(name, dates, width)] if fits else [name, *wrap(dates, width, "  ")]
    if plaque.motto:
        rows += wrap(line(("“", "quote"), prose(plaque.motto, "quote"), ("”", "quote")), width, "  ")
    for label, text in plaque.rows:
        if label in told:
            rows += wrap(line(("" if label == "How" else f"{label}: ", "dim"), prose(text, "dim")), width, "  ")
    return rows
