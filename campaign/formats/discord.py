"""Messages for Discord: no tables, no pings, and none too long to post."""

import re
from collections.abc import Iterator, Sequence

from campaign.document.blocks import Code, Document
from campaign.formats.inline import plain
from campaign.formats.markdown import Markdown
from rules.base.spans import fill, join

LIMIT = 1950  # Discord takes 2,000; the rest is room for a word of the GM's, or a dividing line copied by mistake
# A backslash doesn't stop a ping, but a space of no width does.
_PINGS = re.compile(r"\\?@|(?<=<)(?=\\?[#:/]|t:|a:|id:)")
_EMOJI = re.compile(r":(?=[a-z][\w\\]*:)")
_ADDRESS = re.compile(r"<https?://[^\s<>]+>", re.IGNORECASE)
_CALLS_ALL = re.compile(r"(?<=@)(?:e(?=veryone)|h(?=ere))")


class _Discord(Markdown):
    _rule, _line_break = "⁂", "\n"
    _boxes = {None: "", False: "☐ ", True: "☑ "}

    def heading(self, text: str, level: int) -> str:
        return super().heading(text, min(level, 2))

    def table(self, head: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        return "\n".join(self._row(head, row) for row in rows) or self.line(join(" · ", head))

    def _row(self, head: Sequence[str], row: Sequence[str]) -> str:
        cells = [fill("{} {}", label, cell) for label, cell in zip(head[1:], row[1:], strict=False) if cell]
        first = f"**{self.inline(plain(row[0]))}**" if row[0] else ""
        return "- " + " · ".join(filter(None, (first, self.inline(join(" · ", cells)))))

    def quoted(self, lines: list[str]) -> str:
        return "\n".join(f"> {row}" for line in lines for row in line.split("\n"))

    def _code(self, code: Code) -> Iterator[str]:
        """In pieces that each fit a message, since a fence doesn't reach into the next."""
        for piece in re.findall(r"(?s)(.{1,900})(?:\n|$)|(.{900})", _silenced(code.text).replace("``", "`\u200b`")):
            yield f"```\n{''.join(piece)}\n```"

    def _code_span(self, text: str) -> str:
        return super()._code_span(_silenced(text))

    def _destination(self, address: str) -> str:
        return self._address(address)

    def _address(self, address: str) -> str:
        """A letter written as its code leads to the same page, and can't ping."""
        return super()._address(_CALLS_ALL.sub(lambda found: f"%{ord(found[0]):X}", address))

    def escape(self, text: str) -> str:
        escaped = _EMOJI.sub(r"\\:", re.sub(r"(?<=[^\W_])_(?=[^\W_])", r"\\_", super().escape(text)))
        return _silenced(escaped)


def _silenced(text: str) -> str:
    return _PINGS.sub(lambda found: found[0].lstrip("\\") + "\u200b", text)


def parts(document: Document) -> list[str]:
    """Split between paragraphs, and never between a heading and what it heads."""
    found, heads = [""], ""
    for paragraph in (text for page in document.pages for text in _Discord().page(page)):
        if paragraph.startswith("#") and _length(heads + paragraph) < LIMIT // 2:
            heads += paragraph + "\n"
            continue
        for piece in _pieces(heads + paragraph):
            if found[-1] and _length(joined := f"{found[-1]}\n\n{piece}") <= LIMIT:
                found[-1] = joined
            else:
                found.append(piece)
        heads = ""
    return list(filter(None, [*found, heads.strip()]))


def write(document: Document) -> str:
    first, *rest = parts(document)
    cuts = (f"\n\n-------- part {at} of {len(rest) + 1} --------\n\n{part}" for at, part in enumerate(rest, 2))
    return first + "".join(cuts) + "\n"


def _pieces(paragraph: str) -> Iterator[str]:
    """A paragraph too long for one message breaks at a line, else a sentence, else a word, and not in an address."""
    while _length(paragraph) > LIMIT:
        room = paragraph.encode("utf-16-le")[: LIMIT * 2].decode("utf-16-le", "ignore")
        breaks = (room.rfind(mark, len(room) // 2) + len(mark) for mark in ("\n", ". ", " "))
        cut = next((at for at in breaks if at > 2), len(room))
        cut -= (cut - len(room[:cut].rstrip("\\"))) % 2  # a backslash stays with what it escapes
        for address in _ADDRESS.finditer(paragraph, 0, cut + LIMIT):
            if address.start() < cut < address.end() and _length("> " + address[0]) <= LIMIT:
                cut = address.start()
        head, rest = paragraph[:cut], paragraph[cut:]
        if not head.endswith("\n"):
            rest = re.sub(r"^(?=[-+#])", r"\\", rest.lstrip())
            if head.rpartition("\n")[2].startswith("> "):
                rest = "> " + rest
        yield head.rstrip()
        paragraph = rest
    yield paragraph


def _length(text: str) -> int:
    """Discord counts an emoji as two."""
    return len(text.encode("utf-16-le")) // 2
