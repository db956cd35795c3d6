"""Text as typed spans: plain and styled words, names that link to a figure, breaks, things to type, and addresses.

`RichText` is a `str` that also knows its spans. `+`, slices, `strip` and the functions here keep them. An f-string,
`str.format` and `str.join` drop them, so use `fill` and `join` for any text that is bound for a page.
Every function here takes a plain `str` too.
"""

import re
from collections.abc import Iterable
from string import Formatter
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from msgspec import Struct, structs

PARAGRAPH = "¶"
_TO_TYPE = re.compile(r"(“[^”]*”)|`([^`]+)`")  # backticks inside quotes are the GM's own, and stay
_ADDRESS = re.compile(r"(?<![A-Za-z0-9])(?ai:https?)://[\w\[][^\s<>\"“”«»¶—…、。，！？「」（）]*")
_OPENING = 240  # characters of a long text, where only a line fits
_OPENERS = {")": "(", "]": "[", "}": "{"}


class Plain(Struct, frozen=True):
    text: str


class Style(NamedTuple):
    """How words of a Markdown text are set."""

    strong: bool = False
    emphasis: bool = False
    struck: bool = False
    code: bool = False
    address: str = ""  # the http or https address that they are the label of


class Styled(Struct, frozen=True):
    text: str
    style: Style


class _ToSession(Styled, frozen=True):
    """Words that link to a session's page. Whatever can't link them reads them as any styled words."""

    session: str  # its number, as it is shown


class Name(Struct, frozen=True):
    """A name that links to its figure."""

    text: str
    who: int
    style: Style = Style()


class Break(Struct, frozen=True):
    """The end of a paragraph."""

    text: str = PARAGRAPH


class LineBreak(Struct, frozen=True):
    """A new line in the same paragraph. Where there is only one line, it is a space."""

    text: str = " "


class Long(Struct, frozen=True):
    """A Markdown text that is more than a short paragraph. A page sets out its `blocks`; `spans` are its words."""

    text: str
    spans: tuple["Span", ...]
    blocks: tuple[Any, ...]

    def __hash__(self) -> int:
        return hash(self.text)


class ToType(Struct, frozen=True):
    """Something for the GM to type, in the app's own wording."""

    text: str


class Address(Struct, frozen=True):
    """An http or https address."""

    text: str


Span: TypeAlias = Plain | Styled | Name | Break | LineBreak | Long | ToType | Address


class RichText(str):
    """Its value is the text of its spans. It compares and hashes by that alone, so key a cache by `spans`."""

    spans: tuple[Span, ...]

    def __new__(cls, spans: Iterable[Span] = ()) -> "RichText":
        kept: list[Span] = []
        for span in spans:
            if kept and isinstance(span, Plain) and isinstance(kept[-1], Plain):
                kept[-1] = Plain(kept[-1].text + span.text)
            elif span.text:
                kept.append(span)
        made = super().__new__(cls, "".join([span.text for span in kept]))
        made.spans = tuple(kept)
        return made

    def __getnewargs__(self) -> tuple[tuple[Span, ...]]:  # type: ignore[override]
        return (self.spans,)

    def __add__(self, other: str) -> "RichText":
        return RichText((*self.spans, *spans_of(other))) if isinstance(other, str) else NotImplemented

    def __radd__(self, other: str) -> "RichText":
        return RichText((*spans_of(other), *self.spans)) if isinstance(other, str) else NotImplemented

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        if not isinstance(key, slice) or key.step:
            return super().__getitem__(key)
        start, stop, _ = key.indices(len(self))
        kept, at = [], 0
        for span in self.spans:
            part = span.text[max(start - at, 0) : max(stop - at, 0)]
            cut = isinstance(span, Long) and part != span.text
            kept.append(Plain(part) if cut else structs.replace(span, text=part))
            at += len(span.text)
        return RichText(kept)

    def strip(self, chars: str | None = None, /) -> str:
        start, stop = len(self) - len(self.lstrip(chars)), len(self.rstrip(chars))
        return self if (start, stop) == (0, len(self)) else self[start:stop]

    def removesuffix(self, suffix: str, /) -> str:
        """A name or a long text is left whole: "Sam Jr." keeps its stop."""
        ends = suffix and self.endswith(suffix) and not isinstance(self.spans[-1], Name | Long)
        return self[: -len(suffix)] if ends else self


def named(who: int, name: str) -> RichText:
    return RichText([Name(str(name), who)])


def from_help(text: str) -> RichText:
    """The app's own wording, where backticks stand around what to type."""
    pieces = enumerate(_TO_TYPE.split(text))
    return RichText(ToType(piece) if at % 3 == 2 else Plain(piece) for at, piece in pieces if piece)


def from_lines(typed: Iterable[str]) -> str:
    """An editor's lines, as they would be typed on the entry line. `lines` gives them back."""
    return join(f" {PARAGRAPH} ", (line.strip() for line in typed))


def spans_of(text: str) -> tuple[Span, ...]:
    """A plain `str` is read as typed text."""
    return text.spans if isinstance(text, RichText) else _parse(text)


def _parse(text: str) -> tuple[Span, ...]:
    pieces = re.split(f"({PARAGRAPH})", text)
    return tuple(Break() if piece == PARAGRAPH else Plain(piece) for piece in pieces if piece)


def with_addresses(words: str) -> list[Plain | Address]:
    """Plain words, with each web address in them as a span of its own."""
    found: list[Plain | Address] = []
    at = 0
    for match in _ADDRESS.finditer(words):
        address = _without_punctuation(match[0])
        found += [Plain(words[at : match.start()]), Address(address)]
        at = match.start() + len(address)
    return [span for span in (*found, Plain(words[at:])) if span.text]


def _without_punctuation(address: str) -> str:
    """What ends the sentence, or closes a bracket that opened before the address, is no part of it."""
    spare = {closer: address.count(closer) - address.count(opener) for closer, opener in _OPENERS.items()}
    end = len(address)
    while (last := address[end - 1]) in ".,;:!?'’*`" or spare.get(last, 0) > 0:
        if last in spare:
            spare[last] -= 1
        end -= 1
    return address[:end]


def unlinked(text: str) -> str:
    """The same words as a plain `str`."""
    return str(text)


def is_name(text: str) -> bool:
    """Whether a text, or a slice of one, is all one linked name."""
    return isinstance(text, RichText) and len(text.spans) == 1 and isinstance(text.spans[0], Name)


def is_long(text: str) -> bool:
    """Whether it holds a Markdown text that needs paragraphs of its own."""
    return isinstance(text, RichText) and Long in map(type, text.spans)


def flat(text: str) -> str:
    """With each long text as its words and breaks alone."""
    if not is_long(text):
        return text
    return RichText(each for span in spans_of(text) for each in (span.spans if isinstance(span, Long) else [span]))


def shortened(text: str) -> str:
    """With only the opening words of each long text."""

    def opening(long: Long) -> tuple[Span, ...]:
        most = _OPENING
        words = one_line(RichText(long.spans[:most]))
        if len(words) > most or len(long.spans) > most:
            words = words[: words.rfind(" ", most // 2, most) + 1 or most].strip() + " …"
        return spans_of(words)

    if not is_long(text):
        return text
    return RichText(each for span in spans_of(text) for each in (opening(span) if isinstance(span, Long) else [span]))


def join(separator: str, parts: Iterable[str]) -> str:
    """`str.join`, keeping spans."""
    texts = list(parts)
    if RichText not in map(type, texts):
        return separator.join(texts)
    between, spans = spans_of(separator), list(spans_of(texts[0]))
    for text in texts[1:]:
        spans += (*between, *spans_of(text))
    return RichText(spans)


def fill(template: str, /, *values: object, **fields: object) -> str:
    """`str.format`, keeping spans. The template is always our own wording, with `{}` or `{field}` in it."""
    if RichText not in map(type, (*values, *fields.values())):
        return template.format(*values, **fields)
    parts, in_order = [], iter(values)
    for words, field, spec, _ in Formatter().parse(template):
        parts.append(words)
        if field is not None:
            value = fields[field] if field else next(in_order)
            parts.append(value if isinstance(value, RichText) else format(value, spec or ""))
    return join("", parts)


def lines(text: str) -> list[str]:
    """What stands between the breaks, trimmed, and with the empty ones kept."""
    found: list[list[Span]] = [[]]
    for span in spans_of(text):
        if isinstance(span, Break):
            found.append([])
        else:
            found[-1].append(span)
    if len(found) == 1:
        return [text.strip()]
    made = [RichText(spans).strip() for spans in found]
    return made if isinstance(text, RichText) else list(map(unlinked, made))


def paragraphs(text: str) -> list[str]:
    return list(filter(None, lines(text)))


def one_line(text: str) -> str:
    return join(" ", paragraphs(shortened(text)))


def without_outer_breaks(text: str) -> str:
    return text.strip(PARAGRAPH)
