"""Parting a note's rows into what the players may read and what is marked for the GM. In doubt, it is the GM's."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from campaign.imports._notes.text import session_names
from campaign.imports._notes.text.vocabulary import is_for_the_gm, is_only_a_mark, is_prep, names_sessions

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_HIDDEN = re.compile(
    r"""(?P<quoted>`(?:%%|<!--)`) | %%(?P<obsidian>.*?)(?:%%|\Z) | <!--(?P<html>.*?)(?:-->|\Z) | <%.*?(?:%>|\Z)
      | (?<![|\S])\|\|(?=[^\s|])[^|]{1,2000}\|\| | >![^\n]{1,2000}?!<
      | ^\[(?://|comment)\]:[^\n]* | \[(?P<code>secret|spoiler|hidden|gm|dm)\].{0,20000}?\[/(?P=code)\]
      | ^(?:!!!|\?\?\?\+?)[ ](?P<admonition>[^\n]+)
      | ^:::+[ ]*(?P<container>[^\n:]+)$ | <(?P<tag>div|span|section|p|details|aside|secret|gm|dm)\b[^<>]*>""",
    re.DOTALL | re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(r"(?:%%|<!--)[^\n%>]{0,20}(?:\bend\b|/\w)[^\n%>]{0,20}(?:%%|-->)", re.IGNORECASE)
_SUMMARY = re.compile(r"\s*<summary[^<>]*>(.{0,200}?)</summary>", re.DOTALL | re.IGNORECASE)
_CALLOUT = re.compile(r"([ \t>*-]*)\[!([^\]\n]*)\][-+]?(.*)")
_LEAD = re.compile(r"[\W\d_]*([^\W\d][\w '’/&-]{0,40}?)[*_ ]*(?:[:\])]|[*_]{2}| [-–—] )")
_ASIDE = re.compile(
    r"[(\[](?:secret|hidden|spoilers?|[gd]m(?:[ -]only| notes?)?)[:)\]]|\b[gd]m(?:[ -]only|['’]?s? notes?:)|"
    r"(?<!\S)#(?:secrets?|[gd]m|[gd]m[-_/]\w+|private|spoilers?)\b|\bsecrets?[*_]*::?[*_]* ",
    re.IGNORECASE,
)
_IN_CONTENTS = re.compile(r"[-*+_>\d.\s]*(?:(?:\[(?:\\.|[^\[\]\\])*\]\(#[^\s]*\)|\[\[#[^\[\]]*\]\])[*_\s]*)+")
_QUERIES = ("dataview", "dataviewjs", "base", "query", "tasks", "button", "meta-bind", "meta-bind-button", "leaflet")
_SHORT = 100  # characters: a longer row is no heading
_MARKS = re.compile(r"%%|<!--|-->")


class Row(NamedTuple):
    public: str | None
    secret: str | None = None
    level: int = 0  # of a heading
    heading: str = ""

    def hidden(self, whole: str) -> "Row":
        return self._replace(public=None, secret=whole)


def parted(text: str, *, is_long: bool = False) -> list[Row]:
    """One for each row of the text. With `is_long`, a row such as "Session 3" may stand for a heading."""
    text = re.sub(r"(?m)^<!-- ?more ?-->$", "", text)  # where a blog cuts its excerpt
    whole, rows = _MARKS.sub("", text).split("\n"), _without_comments(text)
    lines = [row.public or "" for row in rows]
    tokens = _parser().parse("\n".join(lines))
    for at, token in enumerate(tokens):
        if token.type == "heading_open" and token.map and not token.level:
            start = token.map[0]
            rows[start] = rows[start]._replace(level=int(token.tag[1]), heading=plain(tokens[at + 1].content))
    rows = _with_plain_headings(rows) if is_long else rows
    secret = [False] * len(rows)
    for start, end in sorted((*_sections(rows), *_blocks(tokens, lines, rows), *_callouts(lines), *_contents(lines))):
        secret[start:end] = [True] * len(secret[start:end])
    return [row.hidden(text) if hide else row for row, text, hide in zip(rows, whole, secret, strict=True)]


def plain(heading: str) -> str:
    """A heading's words, without its emphasis, escapes, links and anchor."""
    words = re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\([^()]*\)", r"\1\2", heading)
    words = re.sub(r"\{#[^{}]*\}|</?\w+[^<>]*>|(?<!\\)[*`]|(?<![\w\\])_+|(?<!\\)_+(?!\w)", "", words)
    return " ".join(re.sub(r"\\(?=\W|_)", "", words).split())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("js-default").disable(["code", "inline", "text_join"])


def _with_plain_headings(rows: list[Row]) -> list[Row]:
    """In a text file, or where bold type stands for a heading, a short row that starts "Session 3" is one."""
    if any(row.level and session_names.read(row.heading).number is not None for row in rows):
        return rows
    found = list(rows)
    for at, row in enumerate(rows):
        text = (row.public or "").strip()
        if 0 < len(text) < _SHORT and not text.startswith(("- ", "* ", "|", ">", "[")) and not text.endswith("."):
            named = session_names.read(words := plain(text).strip("=- "))
            if named.number is not None and named.leads and not is_prep(words):
                found[at] = Row(f"## {words}", row.secret, 2, words)
    return found


def _without_comments(text: str) -> list[Row]:
    public, secret, at = [], [], 0
    for start, end in (*_comments(text), (len(text), len(text))):
        shown, hidden = text[at:start], text[start:end]
        public += [shown, "\n" * hidden.count("\n")]
        secret += ["\n" * shown.count("\n"), _MARKS.sub("", hidden).replace("\n", " \n ") + " " * bool(hidden)]
        at = end
    pairs = zip("".join(public).split("\n"), "".join(secret).split("\n"), strict=True)
    return [
        Row(shown if shown.strip(" >-*") or not hidden else None, hidden.strip() if hidden else None)
        for shown, hidden in pairs
    ]


def _comments(text: str) -> Iterator[tuple[int, int]]:
    """Where each starts and ends. Spoilers and marked HTML count too."""
    at, is_unpaired = 0, text.replace("`%%`", "").count("%%") % 2
    while found := _HIDDEN.search(text, at):
        start, at = found.span()
        if found["quoted"] or (found["admonition"] and not is_for_the_gm(found["admonition"])):
            at = start + 3
            continue
        if is_unpaired and found["obsidian"] is not None:  # nothing says which mark is the odd one
            at = len(text)
        elif found["admonition"]:
            at = _after(re.compile(r"(?=\n\S)"), text, at)
        elif found["container"]:
            if not is_for_the_gm(found["container"]):
                continue
            at = _after(re.compile(r"^:::+ *$", re.MULTILINE), text, at)
        elif tag := found["tag"]:
            summary = _SUMMARY.match(text, at)
            marks = re.findall(r"[\w-]+", re.sub(r"(?:aria-|overflow)[\w-]*(?:=|: ?)\S+", "", found[0]))
            is_aside = tag.lower() == "aside" and _is_marked(text[at : at + 300].strip().partition("\n")[0])
            if not (is_aside or any(map(is_only_a_mark, marks)) or (summary and is_for_the_gm(summary[1]))):
                continue
            at = _closing(tag, text, at)
        elif is_only_a_mark(label := found["obsidian"] or found["html"] or "") and len(label) < 40:
            # Such a comment is about what follows it: up to one that says "end", or else to the next heading.
            start, end = text.rfind("\n", 0, start) + 1, _END.search(text, at)
            at = end.end() if end else _after(re.compile(r"\S.*(?:\n(?!#+ ).*)*"), text, at)
        yield max(start, found.pos), at


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.search(text, at)) else len(text)


def _closing(tag: str, text: str, at: int) -> int:
    depth = 1
    for found in re.compile(rf"<(/?){tag}\b[^<>]*>", re.IGNORECASE).finditer(text, at):
        if not (depth := depth + (-1 if found[1] else 1)):
            return found.end()
    return len(text)


def _sections(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """A heading hides all that stands under it. The first, and a session's, are titles."""
    first = next((at for at, row in enumerate(rows) if row.public and row.public.strip()), 0)
    end = 0
    for at, row in enumerate(rows):
        if row.level and at >= end:
            title = (at == first and row.level == 1) or (names_sessions(row.heading) and ":" in row.heading)
            if is_for_the_gm(row.heading, title=title) or _ASIDE.search(row.heading):
                end = _next_heading(rows, at, row.level)
                yield at, end


def _next_heading(rows: Sequence[Row], at: int, level: int = 6) -> int:
    return next((n for n in range(at + 1, len(rows)) if 0 < rows[n].level <= level), len(rows))


def _blocks(tokens: Sequence["Token"], lines: Sequence[str], rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """A row that starts with a mark, or holds one, hides the rest of its paragraph, item or quotation."""
    around: list[tuple[str, int]] = []  # the open blocks, and where each ends
    for token in tokens:
        start, end = token.map or (0, 0)
        if token.nesting > 0:
            around.append((token.type, end))
        elif token.nesting < 0:
            around.pop()
        if token.type == "fence":
            title = re.match(r"\s*title:(.*)", token.content)
            if (
                token.info.strip() in _QUERIES
                or is_for_the_gm(token.info.replace("ad-", ""))
                or (title and is_for_the_gm(title[1]))
            ):
                yield start, end
        elif token.type == "table_open" and any(map(is_for_the_gm, lines[start].split("|"))):
            yield start, end
        elif token.type == "tr_open":
            if _is_marked(lines[start]) or is_only_a_mark(lines[start].strip(" >|").partition("|")[0]):
                yield start, end
        elif token.type == "heading_open" and token.level and is_for_the_gm(lines[start]):
            yield start, around[-2][1]
        elif token.type == "paragraph_open":
            outer = around[-2][1] if len(around) > 1 else 0
            for at in range(start, end):
                if _is_a_label(lines[at]):
                    yield at, outer or _next_heading(rows, at)
                elif _is_marked(lines[at]):
                    is_a_property = re.fullmatch(r"\W*[gd]m[*_]*::?[*_]* +\S+(?: \S+)?\s*", lines[at], re.IGNORECASE)
                    yield at, at + 1 if is_a_property else _with_its_quotation(lines, outer or end)


def _is_a_label(line: str) -> bool:
    """Such as **DM notes** on a row of its own, which stands for a heading."""
    text = line.strip(" >-")
    styled = text.endswith(("**", "__", ":")) and len(text) < 60 and not re.search(r":[*_]* +\w", text)
    return "[[" not in text and "[!" not in text and (is_for_the_gm(text) if styled else is_only_a_mark(text))


def _is_marked(line: str) -> bool:
    lead = _LEAD.match(line[:200])
    return bool(_ASIDE.search(line) or (lead and "[[" not in lead[0] and is_for_the_gm(lead[1], title=True)))


def _with_its_quotation(lines: Sequence[str], end: int) -> int:
    """A quotation right after a secret may be the rest of it."""
    at = next((n for n in range(end, len(lines)) if lines[n].strip()), len(lines))
    if at == len(lines) or not lines[at].startswith(">") or _CALLOUT.match(lines[at]):
        return end
    return next((n for n in range(at, len(lines)) if not lines[n].strip()), len(lines))


def _contents(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """A table of contents names the secret headings too."""
    return ((at, at + 1) for at, line in enumerate(lines) if len(line) < 500 and _IN_CONTENTS.fullmatch(line))


def _callouts(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    end = 0
    for at, line in enumerate(lines):
        found = _CALLOUT.match(line) if at >= end else None
        if found and any(map(is_for_the_gm, (*found[2].split("|"), found[3]))):
            depth, end = found[1].count(">"), at + 1
            while end < len(lines) and _goes_on(lines[end], depth):
                end += 1
            yield at, end


def _goes_on(line: str, depth: int) -> bool:
    """A row with fewer marks is still inside, unless it is blank or starts something else."""
    words = line.lstrip("> \t")
    if depth and line[: len(line) - len(words)].count(">") >= depth:
        return True
    return bool(words) and not re.match(r"#+ |\[!", words)
