"""Reading Markdown into blocks. Raw HTML is text, an image is at most a link, and only the web and sessions link."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from campaign.document._long_texts import as_text
from campaign.document.blocks import Block, Code, Grid, Heading, Item, Listing, Para, Quotation, Rule
from rules.base.spans import (
    Address,
    LineBreak,
    Name,
    Plain,
    RichText,
    Span,
    Style,
    Styled,
    _ToSession,
    spans_of,
    with_addresses,
)
from rules.base.text import clean
from rules.model import _session_keys
from rules.parse import _links
from rules.parse._fence import markdown

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

Resolve = Callable[[str], str]  # from what stands between a link's brackets to its words, which may be a linked name

_NAME = re.compile("\ufffe(\\d+)\uffff")  # stands for a link while the rest is read. No cleaned text holds these.
_WEB = re.compile(r"https?://[^\s]{1,2000}", re.IGNORECASE)
_BOX = re.compile(r"\[([ xX])\](?: +|$)")
_STYLES = {"em": "emphasis", "strong": "strong", "s": "struck"}
_DEEPEST = 6  # lists and quotations inside each other. Deeper ones are set at this depth.
_GIVES_UP = 98  # the parser drops what is nested further


def blocks_of(source: str, resolve: Resolve = lambda inside: f"[[{inside}]]") -> list[Block]:
    """A heading's level is one less than its number of #, as the Markdown writer has it."""
    return list(_read(*_with_names(source, resolve))[0])


def text_of(source: str, resolve: Resolve) -> str:
    """The same as one text, which can stand wherever a typed one can."""
    return _read(*_with_names(source, resolve))[1]


def _with_names(source: str, resolve: Resolve) -> tuple[str, tuple[tuple[Span, ...], ...]]:
    parts = _links.split(markdown(source))
    names = tuple(spans_of(resolve(inside)) for inside in parts[1::2])
    parts[1::2] = (f"\ufffe{at}\uffff" for at in range(len(names)))
    return "".join(parts), names


@lru_cache(maxsize=256)  # each new reader asks for the same texts
def _read(source: str, names: tuple[tuple[Span, ...], ...]) -> tuple[Sequence[Block], str]:
    from markdown_it.tree import SyntaxTreeNode

    tokens, reader = _parser().parse(source), _Reader(names)
    if any(token.level >= _GIVES_UP for token in tokens):
        blocks: list[Block] = [Code(reader.words(source).rstrip())]
    else:
        for token in tokens:
            token.meta["inside"], token.children = token.children or [], None  # emphasis can nest too deep for a tree
        blocks = reader.blocks(SyntaxTreeNode(tokens).children, 0)
    return blocks, as_text(blocks)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    class Parser(MarkdownIt):
        def validateLink(self, url: str) -> bool:
            return bool(_WEB.fullmatch(url) or _session_in(url))

        def normalizeLinkText(self, link: str) -> str:
            return link

    return Parser("js-default").disable("code")  # a pasted paragraph may be indented, and is still prose


def _session_in(address: str) -> str:
    key = _session_keys.read(address.removeprefix(_links.SESSION)) if address.startswith(_links.SESSION) else None
    return "" if key is None else _session_keys.label(key)


def _to_its_session(span: Span) -> Span:
    if isinstance(span, Styled) and (session := _session_in(span.style.address)):
        return _ToSession(span.text, span.style._replace(address=""), session)
    return span


class _Reader:
    def __init__(self, names: Sequence[Sequence[Span]]) -> None:
        self.names = names

    def blocks(self, nodes: Sequence["SyntaxTreeNode"], depth: int) -> list[Block]:
        found: list[Block] = []
        for block in (block for node in nodes for block in self._block(node, depth)):
            last = found[-1] if found else None
            if isinstance(block, Listing) and isinstance(last, Listing) and block.is_numbered == last.is_numbered:
                found[-1] = Listing([*last.items, *block.items], last.start)  # only their markers differed
            else:
                found.append(block)
        return found

    def words(self, text: str) -> str:
        return _NAME.sub(lambda found: RichText(self.names[int(found[1])]), text)

    def _block(self, node: "SyntaxTreeNode", depth: int) -> Iterator[Block]:
        match node.type:
            case "paragraph" if text := self._text(node):
                yield Para(text)
            case "heading" if text := self._text(node):
                yield Heading(text, int(node.tag[1]) - 1)
            case "fence" if node.content.strip():
                language = node.info.strip() if re.fullmatch(r"[\w+-]+", node.info.strip()) else ""
                yield Code(self.words(node.content).strip("\n"), language)
            case "hr":
                yield Rule()
            case "table":
                head, *rows = (
                    [self._text(cell) for cell in row.children] for part in node.children for row in part.children
                )
                yield Grid(head, rows)
            case "blockquote" | "bullet_list" | "ordered_list" | "list_item" if depth >= _DEEPEST:
                yield from self.blocks(node.children, depth)
            case "blockquote" if inside := self.blocks(node.children, depth + 1):
                yield Quotation(inside)
            case "ordered_list":
                yield Listing([self._item(each, depth) for each in node.children], int(node.attrs.get("start", 1)))
            case "bullet_list":
                items = (self._item(each, depth) for each in node.children)
                if kept := [item for item in items if item.blocks or item.checked is not None]:
                    yield Listing(kept)

    def _item(self, node: "SyntaxTreeNode", depth: int) -> Item:
        checked = None
        if node.children and node.children[0].type == "paragraph":
            inline = node.children[0].children[0]
            if (box := _BOX.match(inline.content)) and (first := inline.meta["inside"][0]).type == "text":
                checked, first.content = box[1] != " ", first.content[box.end() :]
        return Item(self.blocks(node.children, depth + 1), checked)

    def _text(self, node: "SyntaxTreeNode") -> str:
        return RichText(map(_to_its_session, self._spans(node.children[0].meta["inside"], Style()))).strip()

    def _spans(self, tokens: Sequence["Token"], outer: Style) -> Iterator[Span]:
        styles = [outer]
        for token in tokens:
            style = styles[-1]
            if token.nesting < 0:
                styles.pop()
            elif token.type == "link_open":
                styles.append(style._replace(address=str(token.attrs["href"])))
                if token.markup == "autolink" and with_addresses(styles[-1].address) == [Address(styles[-1].address)]:
                    styles[-1] = style  # the writers link a bare address by themselves
            elif token.nesting > 0:
                styles.append(Style._make({**style._asdict(), _STYLES[token.tag]: True}.values()))
            elif token.type in ("softbreak", "hardbreak"):
                yield LineBreak()
            elif token.type == "image":
                address = style.address or str(token.attrs["src"])
                label = RichText(self._spans(token.children or [], style)).strip()
                yield Styled(str(label) or address, style._replace(address=address))
            elif token.type == "code_inline":
                yield Styled(self.words(token.content), style._replace(code=True))
            else:
                yield from self._named(token.content, style)

    def _named(self, text: str, style: Style) -> Iterator[Span]:
        for at, piece in enumerate(_NAME.split(text)):
            for span in self.names[int(piece)] if at % 2 else [Plain(clean(piece))]:
                if isinstance(span, Name) and not style.address:
                    yield Name(span.text, span.who, style)
                else:
                    yield Styled(span.text, style) if any(style) else Plain(span.text)
