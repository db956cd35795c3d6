"""The one document model, behind recaps, exports and the app's reading screens.

Any text is a plain `str` or a `rules.base.spans.RichText`. Each writer escapes it for its own format.
"""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from campaign.document._paper import Form, Tallies, Tally
from rules.base.spans import fill
from rules.model.state import Id


@dataclass(frozen=True)
class _Sourced:
    # The numbers of the entries that a recap's block was made from, the one that it starts with first.
    # No writer shows them, since a gap in the numbers would betray a secret.
    sources: tuple[int, ...] = field(default=(), compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Heading(_Sourced):
    text: str
    level: int = 1  # below the page's own title


@dataclass(frozen=True)
class Para(_Sourced):
    text: str
    tone: Literal["plain", "lead", "aside", "secret"] = "plain"


@dataclass(frozen=True)
class Quote(_Sourced):
    text: str
    by: str = ""


@dataclass(frozen=True)
class Items:
    items: Sequence[str]


@dataclass(frozen=True)
class Details(_Sourced):
    rows: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Grid(_Sourced):
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


class Item(NamedTuple):
    blocks: Sequence["Block"]
    checked: bool | None = None  # None where it has no box


@dataclass(frozen=True)
class Listing(_Sourced):
    """A list whose items hold blocks, and so other lists."""

    items: Sequence[Item]
    start: int | None = None  # the first item's number; None for bullets

    @property
    def is_numbered(self) -> bool:
        return self.start is not None

    def signs(self) -> list[str]:
        """What stands before each item, where the format has no lists of its own."""
        boxes = [{None: "", False: "☐", True: "☑"}[item.checked] for item in self.items]
        if self.start is None:
            return [box or "•" for box in boxes]
        return [f"{number}. {box}".strip() for number, box in enumerate(boxes, self.start)]


@dataclass(frozen=True)
class Quotation(_Sourced):
    """Blocks set apart: someone's words, or with `secret` what is for the GM only."""

    blocks: Sequence["Block"]
    by: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Code(_Sourced):
    """Rows that keep their spaces."""

    text: str
    language: str = ""


@dataclass(frozen=True)
class Rule(_Sourced):
    """A line across the page."""


class Series(NamedTuple):
    label: str
    values: Sequence[int | None]  # None before it began and after it ended
    tone: str = ""  # "good" or "bad" where it is plainly one, and "aside" for a line that is only there to compare with


@dataclass(frozen=True)
class Chart:
    """Counts over time: one value for each story or Mission from `first` on."""

    title: str
    unit: str
    first: int
    series: Sequence[Series]

    @property
    def last(self) -> int:
        return self.first + len(self.series[0].values) - 1

    @property
    def top(self) -> int:
        return max([1, *(value or 0 for each in self.series for value in each.values)])


class Span(NamedTuple):
    label: str
    first: int
    last: int
    note: str = ""


@dataclass(frozen=True)
class Timeline:
    title: str
    unit: str
    spans: Sequence[Span]

    @property
    def first(self) -> int:
        return min(span.first for span in self.spans)

    @property
    def last(self) -> int:
        return max(span.last for span in self.spans)


@dataclass(frozen=True)
class Dial:
    """A clock face. Filled segments hold a name, and empty ones None."""

    segments: Sequence[str | None]


@dataclass(frozen=True)
class Plaque:
    """One name, set apart."""

    name: str
    subtitle: str
    rows: Sequence[tuple[str, str]]
    motto: str = ""
    sign: str = ""
    portrait: "Picture | None" = None  # for print


@dataclass(frozen=True)
class Picture(_Sourced):
    """A JPEG or a PNG. Its bytes are fetched only when a writer calls `read`, while the campaign is open."""

    kind: Literal["portrait", "map", "photograph"]
    file_name: str  # made from its content, and safe in any folder or address
    width: int
    height: int
    read: Callable[[], bytes] = field(compare=False, repr=False)
    caption: str = ""
    of: str = ""  # the name of whom or what it shows; empty for a session's
    secret: bool = False  # only ever in the GM's version

    @property
    def label(self) -> str:
        return f"{self.kind.capitalize()} of {self.of}" if self.of else "Picture"

    @property
    def description(self) -> str:
        return fill("{}: {}", self.label, self.caption) if self.caption else self.label

    def in_words(self) -> Para:
        """For where it can't be shown."""
        return Para(self.description, "secret" if self.secret else "aside")

    def data_address(self) -> str:
        media = "png" if self.file_name.endswith(".png") else "jpeg"
        return f"data:image/{media};base64,{b64encode(self.read()).decode()}"


_Written: TypeAlias = Heading | Para | Listing | Quotation | Grid | Code | Rule  # all that Markdown can say
Block: TypeAlias = _Written | Quote | Items | Details | Chart | Timeline | Dial | Plaque | Picture | Tallies | Form


@dataclass
class Page:
    title: str
    subtitle: str = ""
    blocks: list[Block] = field(default_factory=list)
    who: Id = 0  # the figure whose page this is
    part: str = ""  # the part of the book, and the folder of a vault
    details: dict[str, str | int] = field(default_factory=dict)  # a vault's front matter
    printed_as: Literal["text", "memorial", "sheet"] = "text"  # a sheet is one page, to be written on


@dataclass
class Document:
    title: str
    subtitle: str
    pages: list[Page]
    accent: str
    credit: str
    book: bool = False  # with a cover and contents
    look: str = "plain"  # its ornament in print: a file in formats/templates/pdf/looks
    players: Sequence[str] = ()  # for the cover
    cover: Picture | None = None

    def pictures(self) -> Iterator[Picture]:
        return (block for page in self.pages for block in page.blocks if isinstance(block, Picture))


def section(title: str, blocks: Sequence[Block], level: int = 1) -> list[Block]:
    """A heading and its blocks, or nothing where there is nothing to put under it."""
    kept = [block for block in blocks if _holds_something(block)]
    return [Heading(title, level), *kept] if kept else []


def _off_paper(block: Tallies | Form) -> Block:
    """For where nothing can be written in."""
    if isinstance(block, Tallies):
        return Details([(row.label, row.in_words()) for row in block.rows])
    rows = [[cell.value if isinstance(cell, Tally) else cell or "—" for cell in row] for row in block.rows]
    if not rows:
        return Para("None yet.", "aside")
    return Grid(block.head, rows) if block.head else Details([(label, text) for label, text in rows])


def filled_rows(*rows: tuple[str, str]) -> list[tuple[str, str]]:
    return [row for row in rows if row[1]]


def _holds_something(block: Block) -> bool:
    match block:
        case Items(items):
            return bool(items)
        case Details(rows) | Grid(_, rows):
            return bool(rows)
        case Para(text) | Quote(text):
            return bool(text)
        case Chart(series=series):
            return bool(series)
        case Timeline(spans=spans):
            return bool(spans)
    return True
