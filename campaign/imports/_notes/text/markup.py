"""Turning other programs' markup into plain Markdown, and cutting a text that is too long for one entry."""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent

from rules.base import limits
from rules.base.text import capital

_PART = limits.TEXT // 2  # characters, which leaves its links room to grow
_CODE = re.compile(r"(^[ >]*(`{3,}|~{3,})[^`\n]*\n(?s:.*?)(?:^[ >]*\2[`~]* *$|\Z)|`[^`\n]{1,500}`)", re.MULTILINE)
_CALLOUT = re.compile(r"^([ \t>]*)\[!([^\]|\n]*)[^\]\n]*\][-+]?[ \t]*(.*)$", re.MULTILINE)
_ADMONITION = re.compile(r"^(`{3,})ad-([\w-]+)\n(?:title: *(.*)\n)?((?s:.*?))^\1 *$", re.MULTILINE)
_INDENTED = re.compile(r'^(!!!|\?\?\?\+?) ([\w-]+)(?: "(.*)")? *\n((?:\n?    .*(?:\n|\Z))+)', re.MULTILINE)  # MkDocs's
_HEADING = re.compile(r"^#{1,6}(?= )", re.MULTILINE)
_IMAGE = re.compile(r"<img\b[^<>]*>", re.IGNORECASE)
_ANCHOR = re.compile(r"<a\b[^<>]*\bhref=\"([^\"<>]+)\"[^<>]*>([^<>\[\]\n]*)</a>", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:(div|p|br|hr|li|ul|ol|tr|td|th|table|thead|tbody|aside|section|details|summary|center|figure|figcaption|"
    r"blockquote|h[1-6]|secret|gm|dm)|span|a|b|i|u|s|em|strong|sub|sup|mark|small|font|label|input|pre|code)"
    r"(?:\s+[\w-]+=(?:\"[^\"<>]*\"|'[^'<>]*'|[^\s<>]+))*\s*/?>",
    re.IGNORECASE,
)
_TABLE = re.compile(r"^(.*\|.*)\n([ >]*\|?(?: *:?-+:? *\|)+(?: *:?-+:?)? *)\n((?:.*\|.*(?:\n|\Z))+)", re.MULTILINE)


def outside_code(text: str, change: Callable[[str], str]) -> str:
    parts, at = [], 0
    for found in _CODE.finditer(text):
        parts += [change(text[at : found.start()]), found[0]]
        at = found.end()
    return "".join([*parts, change(text[at:])])


def tidied(text: str) -> str:
    text = _ADMONITION.sub(_as_callout, text)
    text = outside_code(text, lambda part: _INDENTED.sub(_as_callout, part))
    text = _raised(outside_code(text, _prose))
    return _TABLE.sub(_widened, text) if "-|" in text.replace(" ", "").replace(":", "") else text


def unquoted_secrets(text: str) -> str:
    """The GM's part is set off as a whole, so a callout that only says "secret" needs no frame of its own."""
    callout = re.compile(r"^> ?\[!(?:secret\][-+]?|warning\] GM only) *\n((?:>.*(?:\n|\Z))+)", re.MULTILINE | re.I)
    return callout.sub(lambda found: re.sub(r"(?m)^> ?", "", found[1]), text)


def parts(text: str) -> Iterator[str]:
    """Cut between paragraphs if it can be, and else between rows or words."""
    while len(text) > _PART:
        at = next((at for gap in ("\n\n", "\n", " ") if (at := text.rfind(gap, _PART // 2, _PART)) > 0), _PART)
        yield text[:at]
        text = text[at:]
    yield text


def _raised(text: str) -> str:
    """A note's highest heading becomes the first level, whatever it stood under."""
    levels = [len(marks) for marks in _HEADING.findall(_CODE.sub("", text))]
    if (extra := min(levels, default=1) - 1) == 0:
        return text
    return outside_code(text, lambda part: _HEADING.sub(lambda found: found[0][extra:] or "#", part))


def _prose(text: str) -> str:
    text = _CALLOUT.sub(_titled, text)
    if "<" in text:
        text = _ANCHOR.sub(r"[\2](\1)", _IMAGE.sub(_image, text))
        text = _TAG.sub(lambda found: " " if found[1] else "", text)
    text = re.sub(r"==(?=[^\s=])([^=\n]{1,500})(?<=\S)==", r"**\1**", text)
    text = re.sub(r"(?m)^([ >]*)\[(\^?[^\[\]\n]+)\]: ", r"\1\\[\2]: ", text)  # a definition would not be shown
    return re.sub(r"(?m) ?\{#[\w:.-]+\}$| \^(?=[a-z]*\d)[a-z0-9]{6}$|^\{ \.block-language-\w+\}$", "", text)


def _titled(found: re.Match[str]) -> str:
    """A callout's kind is its title where it has none."""
    kind, title = capital(found[2].strip().lower()), found[3].strip()
    if not title or kind.lower() in title.lower():
        return f"{found[1]}**{title.strip('*') or kind or 'Note'}**"
    return f"{found[1]}**{kind}:** {title}"


def _as_callout(found: re.Match[str]) -> str:
    rows = (f"> {row}" for row in dedent(found[4]).splitlines())
    return "\n".join([f"> [!{found[2]}] {found[3] or ''}", *rows]) + "\n" * found[0].endswith("\n")


def _image(found: re.Match[str]) -> str:
    given = dict(re.findall(r"(\w+)=[\"']([^\"'<>]*)", found[0]))
    return f"![{given.get('alt', '')}](<{given['src']}>)" if given.get("src") else ""


def _widened(found: re.Match[str]) -> str:
    """Markdown drops the cells that a row has more than the head."""

    def cells(row: str) -> int:
        return len(re.findall(r"(?<!\\)\|", re.sub(r"\[\[[^\[\]]*\]\]", "", row).strip(" >").strip("|"))) + 1

    extra = max(map(cells, found[3].splitlines())) - cells(found[2])
    if extra <= 0:
        return found[0]
    head, rule = (each.rstrip().removesuffix("|") + "|" for each in (found[1], found[2]))
    return f"{head}{' |' * extra}\n{rule}{'---|' * extra}\n{found[3]}"
