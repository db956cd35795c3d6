"""Splitting a line into its words and its free text."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean, stem
from rules.parse import _fence

_TOKEN = re.compile(
    r"""["“”„«](?P<double>[^"“”»]*)["“”»]
      | ['‘](?P<single>[^'‘’:]*\s[^'‘’:]*)['’](?=[\s:,]|$)
      | (?P<plain>\d{1,2}:\d\d(?=\s*(?:[ap]\.?m\.?)?\s*(?::|$))[^\s,;:]* | [^\s,;:：]+)
      | (?P<colon>[:：])""",
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    raw: str
    quoted: bool = False


class Line(NamedTuple):
    overruled: bool
    words: tuple[Word, ...]
    text: str | None  # None where the line has no colon


def split(typed: str) -> Line:
    if not (line := _with_fence(typed)):
        return _on_one_line(typed)
    _fence.check_length(line.text or "")
    return line


def _cleaned(typed: str) -> str:
    """A line as it is kept. Only a fence has more than one row."""
    found = _fence.parts(typed) if _with_fence(typed) else None
    return _fence.fenced(*found) if found else clean(typed)


def _with_fence(typed: str) -> Line | None:
    """A fence stands in place of the colon. After a colon it is only text, unless it ends a correction's line."""
    if not (found := _fence.parts(typed)):
        return None
    line = _on_one_line(found[0])
    if line.text is None:
        return line._replace(text=found[1])
    corrects = line.words and stem(line.words[0].raw) in ("replace", "insert")
    if corrects and line.text and _on_one_line(line.text).text is None:
        return line._replace(text=_fence.fenced(line.text, found[1]))
    return None


def _on_one_line(typed: str) -> Line:
    if len(typed) > limits.LINE:
        raise Refusal(f"The line has {len(typed):,} characters, and the limit is {limits.LINE:,}. Split it in two.")
    line = clean(typed).strip()
    overruled = line.startswith("!")
    line = line.lstrip("! ")
    words: list[Word] = []
    for token in _TOKEN.finditer(line):
        if token.lastgroup == "colon":
            return Line(overruled, tuple(words), line[token.end() :].strip())
        words.append(Word(token[token.lastgroup or 0], token.lastgroup != "plain"))
    return Line(overruled, tuple(words), None)


def quote(name: str) -> str:
    """A name as one word of a line."""
    bare = re.sub('["“”„«»]', "", name).strip()
    return bare if re.fullmatch(r"[^\s,;:：!'‘]+(?:'\w+)?", bare) else f'"{bare}"'
