"""Splitting a line into its words and its free text."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean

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
