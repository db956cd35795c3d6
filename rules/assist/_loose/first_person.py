"""A line in which the GM says "I" or "my", in a game where the GM has a part to play."""

import re

from rules.assist._loose.context import Position
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Understood

_THE_GM = re.compile(r"\b(?:(?P<owns>my|gm['’]s)|i(?:['’]ve)?|me|mine|gm)\b(?!['’])", re.IGNORECASE)


def as_the_gm(position: Position, typed: str, plain: Understood) -> Understood | None:
    """None unless reading those words as the GM's role changes `plain`, which is the line read as typed."""
    role, (head, colon, text) = position.speech.typist, typed.partition(":")
    if not role or not _THE_GM.search(head):
        return None
    own = one_move(position, _THE_GM.sub(lambda word: f"{role}'s" if word["owns"] else role, head) + colon + text)
    if not (own.meant and own.fit) or own.fit.runs_on:
        guessed = plain.fit and position.said(plain.fit.move).in_turn and not position.read(head).mentions
        return Understood(question="Did you mean this?", options=[plain.meant]) if plain.meant and guessed else None
    if position.said(own.fit.move).in_turn or plain.question:
        return own
    if plain.meant and plain.fit and plain.fit.move is own.fit.move and plain.meant.lines != own.meant.lines:
        return Understood(question="Which did you mean?", options=[own.meant, plain.meant])
    return None
