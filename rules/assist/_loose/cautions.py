"""Words that put a whole line in question, whichever move it was read as."""

import re

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood

_SECRET = re.compile(
    r"\b(?:secret(?:ly)?|privately|(?:in|note\W*) private|hidden|"
    r"(?:gm|dm|me|my eyes) only|(?:only|just) for (?:me|the gm))\b",
    re.IGNORECASE,
)
_TAKEN_BACK = re.compile(
    r"^make (?:that|it)\b|(?:[,;.]| [-–—]) (?:sorry|i meant?|no wait|wait no|oops|or rather|make that|scratch that)\b",
    re.IGNORECASE,
)


def heeded(position: Position, typed: str, found: Understood) -> Understood:
    if not found.meant or any(each.secret or each.order for each in found.meant.outcomes):
        return found
    head, _, text = typed.partition(":")
    last = found.meant.outcomes[-1]
    if _SECRET.search(head) and (
        secret := position.attempt(f"secret: {text if last.move._is_note and text else typed}").outcome
    ):
        kept = Reading((secret,), label=secret.line)
        if last.move._is_note and text:
            return Understood(kept)
        public = found.meant._replace(label="; ".join(found.meant.lines))
        return Understood(question="A secret, or for the players too?", options=[kept, public])
    if _TAKEN_BACK.search(head) and not last.move._is_note and not last.move._amends:
        return Understood()
    return found
