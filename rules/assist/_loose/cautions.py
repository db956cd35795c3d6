"""Words that put a whole line in question, whichever move it was read as."""

import re

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood

_NOT_FOR_PLAYERS = (
    r"secret(?:ly)?|privately|hidden|(?:gm|dm|me|my eyes) only|(?:only |just )for me|for (?:the )?gm|"
    r"players (?:must|do|ca|should)n?(?:['’]?t| not) (?:know|see)|don['’]?t tell"
)
_SECRET = re.compile(rf"\b(?:{_NOT_FOR_PLAYERS}|(?:in|note\W*) private)\b", re.IGNORECASE)
_MARKED_SECRET = re.compile(rf"[(\[](?:{_NOT_FOR_PLAYERS}|private)[)\]]", re.IGNORECASE)
_A_SECRET_NOTE = re.compile(rf"(?:[^:]*:|\w+\W+(?:{_NOT_FOR_PLAYERS})(?: only)?\W*[,–—-]) *(.+)", re.IGNORECASE)
_A_PLAN = re.compile(r"(?:note )?(?:for )?next (?:time|session|week)\b[:,]? *(.+)", re.IGNORECASE)
_TAKEN_BACK = re.compile(
    r"^make (?:that|it)\b|(?:[,;.]| [-–—]) (?:sorry|i meant?|no wait|wait no|oops|or rather|make that|scratch that)\b",
    re.IGNORECASE,
)
_MAY_MEND = re.compile(r"(?:actually|no,|no wait|sorry|oops|misread|it was(?=.*\d)|he really)\W", re.IGNORECASE)


def heeded(position: Position, typed: str, found: Understood) -> Understood:
    """For a line that was read loosely."""
    if not found.meant or any(each.secret or each.order for each in found.meant.outcomes):
        return found
    head, last = typed.partition(":")[0], found.meant.outcomes[-1]
    if _SECRET.search(head):
        marked = _A_SECRET_NOTE.fullmatch(typed) if last.move._is_note else None
        return _kept_from_players(
            position, f"secret: {marked[1] if marked else typed}", found.meant, is_sure=bool(marked)
        )
    if plan := _A_PLAN.fullmatch(typed):
        return _kept_from_players(position, f"prep: {plan[1]}", found.meant, is_sure=last.move._is_note)
    if last.move._is_note or last.move._amends:
        return found
    if _TAKEN_BACK.search(head):
        return Understood()
    may_mend = _MAY_MEND.match(typed) and "-{}" not in position.said(last.move).marks
    return Understood(question="Add this as a new line?", options=[found.meant.labelled()]) if may_mend else found


def is_for_the_gm(typed: str) -> bool:
    return bool(_SECRET.search(typed))


def of_a_note(position: Position, found: Understood) -> Understood:
    """For a line in the entry language: `note: Sam is a spy (GM only)`."""
    note = found.meant.outcomes[-1] if found.meant else None
    if found.meant and note and note.move.verb == "note" and _MARKED_SECRET.search(note.text):
        return _kept_from_players(position, f"secret: {note.text}", found.meant, is_sure=False)
    return found


def _kept_from_players(position: Position, line: str, public: Reading, *, is_sure: bool) -> Understood:
    if not (outcome := position.attempt(line).outcome):
        return Understood(options=[public.labelled()])
    kept = Reading((outcome,)).labelled()
    if is_sure:
        return Understood(kept)
    return Understood(question="For the GM only, or for the players too?", options=[kept, public.labelled()])
