"""Mending the last line without typing it again: "no, that was a 5"."""

import re
from collections.abc import Iterator

from rules.assist._loose.context import Position
from rules.assist._loose.english import root, root_set
from rules.assist._loose.words import tokens
from rules.parse.tokens import quote, split

_SORRY = root_set("no nope sorry oops whoops actually wait meant mean correction fix change should not typo")
_ALSO = root_set("last die instead really rather read say misread wrong than")
_OPENING = re.compile(r"\W*(?:that|it|the(?: last)?(?: \w+)?|last \w+) was|make (?:that|it)", re.IGNORECASE)


def mended_lines(before: Position, last: str, typed: str) -> tuple[list[str], bool]:
    """What the last line may have been, the likeliest first, and whether the slip named the word to change."""
    line = tokens(typed, before.speech)
    said = [token for token in line if not token.is_filler and token.root not in _SORRY | _ALSO]
    if not 0 < len(said) <= 3:
        return [], False
    named = {at for mention in before.mentions(line) for at in mention.place}
    values = [token for token in said if line.index(token) not in named] or said
    if len(values) > 2:
        return [], False
    new, old = values[-1], values[0] if len(values) == 2 else None
    if old and any(token.root in ("not", root("instead"), "than") for token in line[line.index(old) : line.index(new)]):
        new, old = old, new
    found = _with(last, new.number or new.card or new.raw, (old.number or old.card or old.raw) if old else None)
    move, was = before.game.move_of(last.lstrip("!")), before.attempt(last).outcome
    works = {
        outcome.line: None
        for outcome in (before.attempt(each).outcome for each in found)
        if outcome and was and outcome.line != was.line and (outcome.move.group == move.group)
    }
    return list(works)[:3], old is not None


def _with(last: str, new: str, old: str | None) -> Iterator[str]:
    """The line with one die or one word changed, from its end backwards."""
    line = split(last)
    words, tail = [quote(word.raw) for word in line.words], f": {line.text}" if line.text else ""
    for at in reversed(range(len(words))):
        word = words[at]
        if word[0].isdigit() != new[0].isdigit() and not re.fullmatch(r"(10|\w)[SHDC]", new):
            continue
        together = word.isdigit() and new.isdigit() and len(new) == 1 and "v" in words
        pieces = list(word) if together else [word]
        for place in reversed(range(len(pieces))):
            face = pieces[place].rstrip("bds") if new.isdigit() else pieces[place]
            marks = pieces[place].removeprefix(face)
            if old is None or root(face) == root(old):
                changed = "".join([*pieces[:place], new + marks, *pieces[place + 1 :]])
                yield ("!" if line.overruled else "") + " ".join([*words[:at], changed, *words[at + 1 :]]) + tail


def looks_like_one(typed: str) -> bool:
    """Whether it is worth looking up the last line."""
    return bool(_OPENING.match(typed)) or not _SORRY.isdisjoint(map(root, re.findall(r"[^\W\d]+", typed)))
