"""Charts put into words, for the formats that can't draw."""

from collections.abc import Iterator, Sequence

from campaign.document._paper import Form, Tallies
from campaign.document.blocks import Block, Chart, Details, Dial, Grid, Items, Para, Timeline, _off_paper
from rules.base.spans import fill, join
from rules.base.text import plural

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 40


def in_words(picture: Chart | Timeline | Dial | Tallies | Form) -> Iterator[Block]:
    match picture:
        case Chart(title, unit, first, series):
            yield Para(fill("{}, {}", title, stretch(unit, first, picture.last)), "aside")
            rows = [(each.label, _bars(each.values, picture.top), _latest(each.values)) for each in series]
            yield Grid(["Name", "Course", "Last"], rows)
        case Timeline(title, unit, each_span):
            yield Para(title, "aside")
            rows_ = [(s.label, join(", ", filter(None, (stretch(unit, s.first, s.last), s.note)))) for s in each_span]
            yield Details(rows_)
        case Tallies() | Form():
            yield _off_paper(picture)
        case Dial(segments):
            names = [name for name in segments if name is not None]
            face = "●" * len(names) + "○" * (len(segments) - len(names))
            yield Para(f"{face} {len(names)} of {len(segments)}")
            if any(names):
                yield Items(list(filter(None, names)))


def stretch(unit: str, first: int, last: int) -> str:
    return f"{unit} {first}" if first == last else f"{plural(unit)} {first}–{last}"


def _bars(values: Sequence[int | None], top: int) -> str:
    step = -(-len(values) // _MOST_BARS) or 1
    kept = values[::-step][::-1]
    return "".join("·" if value is None else _BARS[max(value, 0) * (len(_BARS) - 1) // top] for value in kept)


def _latest(values: Sequence[int | None]) -> str:
    return next((str(value).replace("-", "−") for value in reversed(values) if value is not None), "")
