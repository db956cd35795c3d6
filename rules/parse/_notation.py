"""Words such as `2d6`, which say what is rolled and not what came up."""

import re

from rules.base.refusal import Refusal, quoted

_NOTATION = re.compile(r"(?:^|(?<!\d)\d{1,2}|(?<![a-z])vs?)d(?:4|6|8|10|12|20|100)(?!\d)", re.IGNORECASE)


def refuse_notation(word: str, example: str) -> None:
    if _NOTATION.search(word):
        raise Refusal(f"{quoted(word)} says which dice are rolled. Type the faces that came up, such as {example}.")
