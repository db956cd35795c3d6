"""Words that a session's recap lacks."""

from typing import NamedTuple

FATE, TITLE, EPITAPH, DEED, COLOUR = range(5)  # the weightiest first


class Gap(NamedTuple):
    rank: int
    question: str  # the players may be looking, so it holds no secret
    line: str  # the answer follows it, and the two are recorded
