"""Standings, factions and ties in everyday words: "Kyle is missing", "Kyle joins the North Side".

The other moves are fitted to those at the table. These may name anyone, so they are read by the sentence's shape.
"""

import re
from collections.abc import Iterator

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading
from rules.base.text import key
from rules.engine.decide import Outcome
from rules.model.state import PERSON, WORLD, Id

VERBS = ("standing", "member", "tie", "untie")

_WORDS = r"[^\s:;,?\"]+(?: [^\s:;,?\"]+){0,4}?"
_WHO = rf"(?P<who>{_WORDS})(?P<secret> (?:is |has )?secretly)?"
_IS = r"(?: is| was| has been|['’]s|(?<=secretly))(?: now| still| really| actually)?"
_WHY = r"(?:(?:: |, | as )(?P<text>.+))?"
_STANDINGS = (
    "alive|dead|missing|captured|kidnapped|arrested|jailed|in jail|in prison|in hiding|on the run|wounded|in hospital|"
    "presumed dead|missing in action|killed|murdered|exiled|retired"
)
_BECOMES = {
    "dead": "dies|died|has died|turns up dead|turned up dead|is found dead|was found dead",
    "missing": "goes missing|went missing|has gone missing|disappears|disappeared|has disappeared|vanishes|vanished",
    "alive": "turns up alive|turned up alive|is found alive|was found alive|survives|survived",
}
_JOINS = (
    rf"(?: joins| joined| has joined| defects to| defected to| belongs to|{_IS} (?:a member of|one of|part of|in with))"
)
_WITH = rf"(?:{_IS} (?:with|in)| works for| runs with)"
_LEAVES = rf"(?: leaves| left| has left| quits| quit|{_IS} (?:(?:thrown|kicked) out of|no longer (?:with|in)))"
_FEELS = "owes|loves|hates|fears|trusts|distrusts|betrayed|blackmails|protects|married|works for|informs on|spies on"
_FEELS += "|is married to|is in love with|is blackmailing|is loyal to"
_KIN = "brother|sister|father|mother|son|daughter|wife|husband|cousin|uncle|aunt|nephew|niece|lover|friend|enemy|rival"
_KIN += "|partner|informant|lawyer|driver|bodyguard|girlfriend|boyfriend|fiancée?|mentor"
_NO_NAME = re.compile(
    r"(?:he|she|it|they|we|i|you|who|that|this|there|and|but|if|maybe|is|no|not|(?:no|some|every|any)(?:one|body|thing))\b",
    re.IGNORECASE,
)


def read(position: Position, typed: str) -> tuple[Reading | None, bool]:
    """The line that is meant, and whether it is plain enough to record without asking."""
    for line, plain in _lines(typed.rstrip(".! ")):
        outcome = position.attempt(line).outcome
        sure = _sureness(position, outcome, typed, plain) if outcome and outcome.move.verb in VERBS else None
        if outcome and sure is not None:
            return Reading((outcome,), label=outcome.line), sure
    return None, False


def _lines(typed: str) -> Iterator[tuple[str, bool]]:
    """Each with whether its words could hardly mean anything else."""

    def match(pattern: str) -> re.Match[str] | None:
        found = re.fullmatch(pattern, typed, re.IGNORECASE)
        return found if found and not _NO_NAME.match(found["who"]) else None

    def line(verb: str, found: re.Match[str], other: str = "", text: str = "") -> str:
        words = (verb, found["who"], other and f"to {other}", "secret" if found["secret"] else "")
        return " ".join(filter(None, words)) + (f": {text}" if text else "")

    verb, _, rest = typed.partition(" ")
    if verb.lower() in VERBS:
        yield from ((each, True) for each in _with_colon(verb, rest.split()) if ":" not in typed)
        return
    if found := match(rf"{_WHO}{_IS} (?P<word>{_STANDINGS})"):
        yield line("standing", found, text=found["word"].lower()), True
    for word, ways in _BECOMES.items():
        if found := match(rf"{_WHO} (?:{ways})"):
            yield line("standing", found, text=word), True
    for verb, ways, plain in (("member", _JOINS, True), ("member", _WITH, False), ("untie", _LEAVES, True)):
        if found := match(rf"{_WHO}{ways} (?P<other>{_WORDS}){_WHY}"):
            yield line(verb, found, found["other"], found["text"]), plain
    if found := match(rf"{_WHO}{_IS} (?P<text>(?P<other>{_WORDS})['’]s? (?:\w+ )?(?:{_KIN}))"):
        yield line("tie", found, found["other"], found["text"]), True
    if found := match(rf"{_WHO} (?P<text>(?:{_FEELS}) (?P<rest>[^:;?]+))"):
        words = found["rest"].replace(",", " ").split()
        for length in range(min(len(words), 4), 0, -1):
            yield line("tie", found, " ".join(words[:length]), found["text"]), True


def _with_colon(verb: str, words: list[str]) -> Iterator[str]:
    """The names end where the first word in lower case follows enough of them."""
    fewest = 1 if verb.lower() == "standing" else 2
    for at in range(fewest, min(len(words), 8)):
        if not words[at][0].isupper() and words[at] not in ("secret", "the", "of", "to", "and"):
            text = words[at + 1 :] if fewest == 1 and words[at] == "is" else words[at:]
            yield f"{verb} {' '.join(words[:at])}: {' '.join(text)}"
            return


def _sureness(position: Position, outcome: Outcome, typed: str, plain: bool) -> bool | None:
    """None where the words are not worth offering as this."""
    state, verb, named = position.state, outcome.move.verb, list(outcome.events[0].figures())
    subject, target = named[0], named[-1]

    def kind(who: Id) -> str:
        return str(state.figure(who).kind) if who <= len(state.figures) else "new"

    new = [outcome.state.called(who) for who in named if kind(who) == "new"]
    if not all(word[0].isupper() or word == "of" for name in new for word in name.split()):
        return None
    if verb == "standing":
        return kind(subject) == "extra" and not _is_like_one_at_the_table(position, subject)
    other = kind(target)
    if verb == "member":
        if other == "faction":
            return plain or kind(subject) == "extra"
        if not plain or other not in ("new", "extra"):
            return None
        return kind(subject) != PERSON and f"the {outcome.state.called(target)}" in typed
    if verb == "untie":
        return True if other == "faction" else None
    return None if other == "new" else kind(subject) in WORLD


def _is_like_one_at_the_table(position: Position, who: Id) -> bool:
    words = set(map(key, position.state.called(who).split()))
    return any(key(word) in words for names in position.names.values() for name in names for word in name.split())
