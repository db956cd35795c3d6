"""What the writers share: paragraphs, links, and pictures put into words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from campaign.document.blocks import Block, Chart, Details, Dial, Document, Grid, Items, Para, Timeline
from campaign.document.links import marked, spans
from rules.base.text import PARAGRAPH, clean, plural
from rules.model.state import Id

Progress: TypeAlias = Callable[[int, int], object]
SECRET = "GM only"
_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 40


def quietly(done: int, total: int) -> None:
    """Progress that nobody watches."""


def share(progress: Progress, start: int, end: int) -> Progress:
    """Progress through one stage, as hundredths of the whole."""
    return lambda done, total: progress(start + (end - start) * done // max(total, 1), 100)


def paragraphs(text: str) -> list[str]:
    """A text split at each ¶, other than one inside a name."""
    if PARAGRAPH not in text:
        return [text] if text.strip() else []
    found = [""]
    for piece, who in spans(text):
        head, *rest = [marked(who, piece)] if who else piece.split(PARAGRAPH)
        found[-1] += head
        found += rest
    return [each.strip() for each in found if each.strip()]


def plain(text: str) -> str:
    """One line, with no link marks."""
    return "".join(clean(piece) for piece, _ in spans(" ".join(paragraphs(text))))


class Links:
    """Links a name to its page, the first time that it comes up under each heading."""

    def __init__(self, targets: Mapping[Id, str]) -> None:
        self.targets = targets
        self._own: Id = 0
        self._seen: set[Id] = set()

    @classmethod
    def within(cls, document: Document) -> "Links":
        """Anchors go by a page's place. A figure's id would tell how many secret names came before it."""
        return cls({page.who: f"p{at}" for at, page in enumerate(document.pages, 1) if page.who})

    def turn_to(self, who: Id) -> None:
        self._own, self._seen = who, {who}

    def afresh(self) -> None:
        self.turn_to(self._own)

    def pieces(self, text: str) -> list[tuple[str, str]]:
        """One line as runs of text, each with its target or none."""
        runs: list[tuple[str, str]] = []
        for piece, who in spans(" ".join(paragraphs(text))):
            target = "" if who in self._seen else self.targets.get(who, "")
            self._seen.add(who)
            if runs and not target and not runs[-1][1]:
                runs[-1] = (runs[-1][0] + clean(piece), "")
            else:
                runs.append((clean(piece), target))
        return runs


def in_words(picture: Chart | Timeline | Dial) -> Iterator[Block]:
    """A picture, for the formats that can't draw."""
    match picture:
        case Chart(title, unit, first, series):
            yield Para(f"{title}, {stretch(unit, first, picture.last)}", "aside")
            rows = [(each.label, _bars(each.values, picture.top), _latest(each.values)) for each in series]
            yield Grid(["Name", "Course", "Last"], rows)
        case Timeline(title, unit, each_span):
            yield Para(title, "aside")
            rows_ = [(s.label, ", ".join(filter(None, (stretch(unit, s.first, s.last), s.note)))) for s in each_span]
            yield Details(rows_)
        case Dial(segments):
            names = [name for name in segments if name is not None]
            face = "●" * len(names) + "○" * (len(segments) - len(names))
            yield Para(f"{face} {len(names)} of {len(segments)}")
            if any(names):
                yield Items(list(filter(None, names)))


def stretch(unit: str, first: int, last: int) -> str:
    return f"{unit} {first}" if first == last else f"{plural(unit)} {first}–{last}"


def is_number(cell: str) -> bool:
    return not cell.strip("0123456789+−-–·%(). ")


def _bars(values: Sequence[int | None], top: int) -> str:
    step = -(-len(values) // _MOST_BARS) or 1
    kept = values[::-step][::-1]
    return "".join("·" if value is None else _BARS[max(value, 0) * (len(_BARS) - 1) // top] for value in kept)


def _latest(values: Sequence[int | None]) -> str:
    return next((str(value).replace("-", "−") for value in reversed(values) if value is not None), "")
