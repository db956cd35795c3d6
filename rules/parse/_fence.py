"""A line whose text is Markdown: its words, then the text between two rows of backticks.

A Markdown text is kept with a newline at its end. No other text can hold one, so that is its mark wherever it goes.
"""

import re

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import clean

MISPLACED = (
    "A long text starts under a line with no text of its own, such as `note:`, and ends at a row of as many backticks."
)
OPENING = re.compile(r"(`{3,})[ \t]*(?:markdown|md)?", re.IGNORECASE)
_FENCED = re.compile(rf"([^\n]*)\n[ \t]*{OPENING.pattern}[ \t]*(\n.*)", re.IGNORECASE | re.DOTALL)
_LINE_END = re.compile("\r\n|[\r\x0b\x0c\x85\u2028\u2029]")


def is_markdown(text: str) -> bool:
    return text.endswith("\n")


def markdown(source: str) -> str:
    """The text as it is kept: plain line ends, nothing that a terminal would obey, and its mark. Empty if blank."""
    rows = (clean(row.expandtabs(4)) for row in _LINE_END.sub("\n", source).rstrip().split("\n"))
    text = "\n".join(map(str.rstrip, rows)).lstrip("\n").rstrip()
    return text and text + "\n"


def fenced(words: str, source: str) -> str:
    """The line that records a Markdown text. `words` are what would stand before a colon, such as `story Ana`."""
    return written(words.strip().removesuffix(":").rstrip(), markdown(source) or "\n")


def written(words: str, text: str) -> str:
    """A line in full, from its words and its text of either kind."""
    if not is_markdown(text):
        return f"{words}: {text}" if text else words
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", text))])
    return f"{words}\n{fence}markdown\n{text}{fence}"


def parts(typed: str) -> tuple[str, str] | None:
    """What stands before the fence and the text inside it, if there is a fence."""
    if "```" not in typed or not (found := _FENCED.fullmatch(_LINE_END.sub("\n", typed).strip())):
        return None
    inside, _, closing = found[3].rpartition("\n")
    if not re.fullmatch(found[2] + "+", closing.strip()):
        return None
    return clean(found[1]).strip(), markdown(inside)


def check_length(text: str) -> None:
    if len(text) > limits.TEXT:
        raise Refusal(f"The text has {len(text):,} characters, and the limit is {limits.TEXT:,}. Split it in two.")
