"""Whether a line with no dice gives grounds enough to record it.

Any sentence that holds one of a move's words can be fitted to that move, by taking the rest as its text. So the word
alone is not enough: the line must also have the shape of an entry, or the table must be waiting for the move.
"""

import re
from collections.abc import Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Position, Typed
from rules.assist._loose.fit.parts import Cue
from rules.assist._loose.words import Token
from rules.engine.moves import Move

_DESCRIBING = re.compile(r"[a-z]{2,}ing|[a-z]{3,}(?:ed|ly|ous|ful|less)")
_DEGREES = english.root_set("very too so quite pretty really still rather nearly almost not way more less")


def is_own_word(move: Move, cue: Cue, line: Sequence[Token]) -> bool:
    """The move's own verb, as against an everyday word for it."""
    return any(line[at].root in map(english.root, (move.verb, *move.aliases)) for at in cue.place)


def is_lone_synonym(move: Move, cue: Cue, line: Sequence[Token]) -> bool:
    return len(cue.place) == 1 and not is_own_word(move, cue, line)


def only_a_sentence(position: Position, move: Move, typed: Typed, cue: Cue, text: Sequence[Token]) -> bool:
    """Whether a text that no punctuation sets off is more likely the rest of a sentence. It starts at any copula."""
    line, said = typed.line, position.said(move)
    if move._is_note or said.takes_counts or (said.numbered and any(token.number or token.is_id for token in line[:2])):
        return False
    if text[0].raw in english.COPULAS and len(text) > 1:
        return _is_a_remark(position, move, text[1:])
    word, opening = line[cue.place[0]], text[0].raw.lower()
    unnamed = not typed.mentions or not re.search("NAME|PERSON", move.form)
    if unnamed and len(cue.place) == 1 and _is_the_subject(word, text, ":" in cue.flags):
        return True
    if word.article and typed.mentions and text[0].root in english.PREPOSITIONS:
        return move.verb != position.awaited and (
            opening != "for" or move.verb not in position.likely
        )  # "Bruno takes a stick to the dog"
    if unnamed and not (move.live or move.verb in position.likely) and _may_be_one_noun(word, text):
        return bool(position.state.in_session)
    is_a_noun = any(line[at].article or line[at - 1].owns for at in cue.place)
    if opening == "about" and is_a_noun and move.verb not in position.likely:
        return True  # "Sam's story about the colonel gets longer"
    if said.befalls:  # a state is not an event: "Joe is dead on his feet"
        stated = any(token.raw in english.COPULAS for token in line[: cue.place[0]])
        stated |= word.raw.lower() == "dead" or opening.endswith("ing")
        return stated and len(cue.place) == 1 and not word.raw.endswith("ed") and opening not in ("by", "for", "from")
    if not is_lone_synonym(move, cue, line) or opening in ("that", "called", "named") or opening[:1].isdigit():
        return False
    if move.verb == position.awaited and text[0].raw[:1].isupper():
        return False
    return _is_in_a_sentence(typed, cue) and not said.names


def _is_the_subject(word: Token, text: Sequence[Token], may_be_a_verb: bool) -> bool:
    """Whether the move's word only starts a phrase of its own: "scene ran long", "falling snow", "lay of the land"."""
    first, second = text[0], text[1] if len(text) > 1 else None
    if first.article:
        return may_be_a_verb
    if (first.raw == "of" and not (second and second.raw.istitle())) or english.is_a_finite_verb(first.raw):
        return True
    if not first.raw.islower() or first.is_filler or first.number:
        return False
    is_a_noun = second and (second.gap.startswith(",") or (first.raw.endswith("s") and second.raw.endswith("ed")))
    return bool(is_a_noun or word.raw.endswith("ing"))


def _may_be_one_noun(word: Token, text: Sequence[Token]) -> bool:
    """ "Front line moves east"."""
    first = text[0]
    return (
        first.raw.islower() and not (first.article or first.is_filler) and word.end + 1 == first.start and len(text) > 1
    )


def _is_a_remark(position: Position, move: Move, text: Sequence[Token]) -> bool:
    """ "The job is dangerous" says what it is like, and "the job is to rob a bank" what it is."""
    first = text[0]
    if first.root in english.NO_TEXT and len(text) > 1 and text[1].gap:
        return True
    if first.article or not first.raw.islower() or first.raw in ("to", "that", "called", "named"):
        return False
    if first.root in _DEGREES or any(token.raw == "than" for token in text[:2]):
        return True
    if first.root in english.PREPOSITIONS:
        return move.verb not in position.likely or (len(text) < 3 and not text[-1].article)
    if _DESCRIBING.fullmatch(first.raw) and not (len(text) > 1 and text[1].article):
        return len(text) <= 2
    return len(text) == 1 and (position.state.in_session or move.live or move.verb not in position.likely)


def _is_in_a_sentence(typed: Typed, cue: Cue) -> bool:
    """ "Roy bg farm boy" is no English, so it is an entry. "Sam gossips with the cook" is, and may be anything."""
    at = cue.place[0]
    word, before = typed.line[at], [each for each in typed.mentions if each.place[0] < at]
    if not before:
        return word.article
    return word.article or len(before) > 1 or typed.line[at - 1].owns or word.raw.endswith(("s", "ed"))
