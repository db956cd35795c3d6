"""A house rule in everyday wording: `whenever someone dies, add 1 to heat`.

Its consequence must never be taken for a line to play now.
"""

import re
from collections.abc import Callable, Iterator

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood
from rules.base.refusal import Refusal
from rules.engine.decide import Outcome
from rules.parse.tokens import quote, split

_STRICT = re.compile(r"[!\s]*(?:house-rule h?\d|load-preset\b)", re.IGNORECASE)
_OPENING = re.compile(r"[!\s]*(?:(?P<sure>whenever|(?:every|each|any) ?time)|when|if) (?P<rest>.+)", re.IGNORECASE)
_PARTING = re.compile(r"\s*(?:[:,]|->|→|\bthen\b)\s*(?:then\b\s*)?", re.IGNORECASE)
_PRONOUN = re.compile(r"\b(?:(?P<all>everyone|everybody)|who|he|she|they|him|them)\b", re.IGNORECASE)
_COUNTING = ("set", "track", "tick")
_LONGEST_TRIGGER = 9  # words

Reader = Callable[[Position, str], Understood]


def read(position: Position, typed: str, refusal: Refusal, loosely: Reader) -> Understood | None:
    """None if the line is no house rule. `refusal` is the strict reader's."""
    if _STRICT.match(typed):
        return Understood(refusal=refusal)
    if not (opening := _OPENING.fullmatch(typed)):
        return None
    for trigger, follows in _partings(opening["rest"][:2000], anywhere=bool(opening["sure"])):
        if not (tried := position.attempt(f"whenever {trigger}: remind: …").outcome):
            continue
        if '"' in tried.state.house_rules[-1].trigger and f"{trigger} {follows}".split() == opening["rest"].split():
            continue  # any word may be the table's own, so only a mark can say where those end
        start = f"whenever {trigger}:"
        trial = position.attempt(f"{start} {follows}")
        made = (trial.outcome,) if trial.outcome else _from_everyday_words(position, start, follows, loosely)
        if made and opening["sure"]:
            return Understood(Reading(made))
        if made:
            return Understood(question="Make this a house rule?", options=[_labelled(made)], note=f"note: {typed}")
        if not opening["sure"]:
            return None
        reminder = position.attempt(f"{start} remind: {follows}").outcome
        is_talk = reminder and trial.refusal and "remind:" in trial.refusal.message
        return Understood(refusal=trial.refusal, options=[_labelled((reminder,))] if reminder and is_talk else [])
    if not opening["sure"] or not typed.lstrip("! ").lower().startswith("whenever"):
        return None
    return Understood(refusal=refusal, note="" if ":" in typed else f"note: {typed}")


def is_conditional(typed: str) -> bool:
    """ "When Roy dies, heat +1" may be about the future, even though it can't be made a rule."""
    return bool(_OPENING.fullmatch(typed))


def _partings(words: str, *, anywhere: bool) -> Iterator[tuple[str, str]]:
    """The ways to part a trigger from what follows it. Without a mark between them, the longest trigger is first."""
    if len(parts := _PARTING.split(words, maxsplit=1)) == 2 and all(parts):
        yield parts[0], parts[1]
    each = words.split()
    for at in range(min(len(each) - 1, _LONGEST_TRIGGER) if anywhere else 0, 0, -1):
        if not _PARTING.search(trigger := " ".join(each[:at])):
            yield trigger, " ".join(each[at:])


def _from_everyday_words(position: Position, start: str, follows: str, loosely: Reader) -> tuple[Outcome, ...]:
    """A rule for each count that the words move. They are read with someone at the table standing in for a pronoun."""
    state, pronouns = position.state, list(_PRONOUN.finditer(follows))
    playing = (state.called(seat.character) for seat in state.seats if seat.character)
    stand_in = next((name for name in playing if not _mentions(follows, name)), "") if pronouns else ""
    if pronouns and (not stand_in or len({bool(each["all"]) for each in pronouns}) > 1):
        return ()
    meant = loosely(position, _PRONOUN.sub(lambda _: stand_in, follows)).meant
    if not meant or any(outcome.move.verb not in _COUNTING for outcome in meant.outcomes):
        return ()
    made: list[Outcome] = []
    for outcome in meant.outcomes:
        line, pronoun = split(outcome.line), "everyone" if pronouns and pronouns[0]["all"] else "who"
        words = " ".join(pronoun if word.raw == stand_in else quote(word.raw) for word in line.words)
        if not (rule := position.attempt(f"{start} {words}").outcome):
            return ()
        made.append(rule)
        position = position.after(rule)
    return tuple(made)


def _mentions(words: str, name: str) -> bool:
    return not set(name.lower().split()).isdisjoint(re.findall(r"\w+", words.lower()))


def _labelled(outcomes: tuple[Outcome, ...]) -> Reading:
    return Reading(outcomes).labelled()
