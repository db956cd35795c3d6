"""Finding the tracker, its holder and its new value among a line's words."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules.base.refusal import Choice, Misspelt, Refusal, Want, quoted
from rules.base.text import key, listing, stem
from rules.common import _naming
from rules.engine.turn import Turn
from rules.model import _trackers
from rules.model.state import CHARACTER, WORLD, Id, State, Tracker
from rules.parse import names
from rules.parse.names import Candidate
from rules.parse.tokens import Word, quote

SWITCH = {"on": 1, "yes": 1, "true": 1, "off": 0, "no": 0, "false": 0}
HOW_TO_DECLARE = "`counter NAME`, `countdown NAME 8` or `condition NAME` declares one."
_NUMBER = re.compile(r"=?[-+−–]?[0-9]+")
_JOINERS = ("for", "on", "to", "of", "by")
_LONGEST = 24  # words in a name


class Phrase(NamedTuple):
    number: int
    holder: str  # as typed, or empty
    amount: str


def joined(words: Sequence[Word]) -> str:
    """One word stays as it is, since a house rule's may mean one figure exactly."""
    return words[0].raw if len(words) == 1 else " ".join(word.raw for word in words)


def is_amount(word: Word) -> bool:
    return not word.quoted and (bool(_NUMBER.fullmatch(word.raw)) or word.raw.lower() in SWITCH)


def called(state: State, typed: str) -> int:
    """The tracker in use whose whole name this is, in the singular or the plural, or 0."""
    found = [number for number, tracker in _trackers.in_use(state) if stem(tracker.name) == stem(typed)]
    return found[0] if found else 0


def visible(turn: Turn[Any]) -> list[tuple[int, Tracker]]:
    """Those that a choice or a refusal may name."""
    unfolded = turn.context.unfolded or not turn.context.heard
    return [(number, tracker) for number, tracker in _trackers.in_use(turn.state) if unfolded or not tracker.secret]


def choices(turn: Turn[Any], who: Id | None = None) -> list[Choice]:
    """All that may be named, or those of one holder."""
    return [
        Choice(quote(tracker.name), tracker.kind)
        for _, tracker in visible(turn)
        if who is None or who in _trackers.holders(turn.state, tracker)
    ]


def want(turn: Turn[Any], who: Id | None = None) -> Want:
    return Want("a tracker", lambda: choices(turn, who))


def find(turn: Turn[Any], typed: str) -> int:
    """A whole name wins. A part of one will do for those that may be named, the public ones first."""
    if number := called(turn.state, typed):
        return number
    known = visible(turn)
    for among in ([each for each in known if not each[1].secret], known):
        if names.matches(typed, candidates := [Candidate(number, (tracker.name,)) for number, tracker in among]):
            return names.find(typed, candidates, "a tracker").who
    for tracker in turn.state.trackers:
        if stem(tracker.name) == stem(typed) and not tracker.secret:
            raise Refusal(f"{tracker.name} is retired. Declaring it again brings it back.")
    spelt = [quote(tracker.name) for _, tracker in known]
    way = f"Try {listing(spelt[:12], 'or')}." if spelt else HOW_TO_DECLARE
    raise Misspelt(typed, f"{quoted(typed)} isn't a tracker.", spelt, way)


def phrase(state: State, words: Sequence[Word]) -> Phrase | None:
    """The words as a tracker's whole name, with its holder and an amount in any order."""
    found = list(_phrases(state, words))
    sound = (each for each in found if not each.holder or may_hold(state, each))
    return next(sound, found[0] if found else None)


def parted(state: State, words: Sequence[Word]) -> list[Word]:
    """With each amount as one word of its own: `heat+2` and `heat + 2` are `heat +2`."""
    found: list[Word] = []
    for word in words:
        glued = None if word.quoted else re.fullmatch(r"(.*[^-+−=])(=-?[0-9]+|[-+−][0-9]+)", word.raw)
        if glued and called(state, glued[1]) and not called(state, word.raw):
            found += [Word(glued[1]), Word(glued[2])]
        elif found and found[-1].raw in ("+", "-", "−", "=") and _NUMBER.fullmatch(found[-1].raw + word.raw):
            found[-1] = Word(found[-1].raw + word.raw)
        else:
            found.append(word)
    return found


def _phrases(state: State, words: Sequence[Word]) -> Iterator[Phrase]:
    """The longest names first."""
    for length in range(len(words) if len(words) <= 2 * _LONGEST else 0, 0, -1):
        for at in range(len(words) - length, -1, -1):
            if number := called(state, joined(words[at : at + length])):
                before, after = list(words[:at]), list(words[at + length :])
                amount = _take_amount(after) or _take_amount(before, signed=True)
                while after and key(after[0].raw) in _JOINERS and (len(after) > 1 or amount):
                    del after[0]
                if not (before and after):
                    yield Phrase(number, joined(before or after), amount)


def _take_amount(words: list[Word], *, signed: bool = False) -> str:
    """From either end, since a holder's name may hold a number."""
    for at in (-1, 0) if words else ():
        switch = words[at].raw.lower() in SWITCH and (signed or (at == 0 and len(words) > 1))
        if is_amount(words[at]) and not switch and not (signed and words[at].raw.isdigit()):
            return words.pop(at).raw
    return ""


def may_hold(state: State, found: Phrase) -> bool:
    tracker = state.trackers[found.number - 1]
    if tracker.each == CHARACTER:
        among = names.characters(state) + names.figures(state, state.everyone(CHARACTER))
    else:
        among = names.figures(state, [who for who in _trackers.holders(state, tracker) if who])
    return bool(names.matches(found.holder, among))


def read_holder(turn: Turn[Any], tracker: Tracker, typed: str) -> Id:
    """Reads whose tracker is meant, and writes the name into the line."""
    state, args = turn.state, turn.args
    if not tracker.is_held:
        if typed and key(typed) not in ("the", _trackers.CAMPAIGN):
            raise Refusal(f"{tracker.name} belongs to the whole campaign, so leave out {quoted(typed)}.")
        return 0
    among, what = _trackers.holders(state, tracker), f"one who has {tracker.name}"
    if not typed and tracker.on and len(among) == 1:
        typed = state.called(among[0])
    args.words = [Word(typed, True)] if typed else []
    if tracker.each != CHARACTER:
        return _naming.read_figure(turn, what, among, 1, secret=tracker.secret)
    playing = names.characters(state)
    gone = names.figures(state, [who for who in state.everyone(CHARACTER) if who not in among])
    if typed and not names.matches(typed, playing) and (found := names.matches(typed, gone)):
        args.take(quote(found[-1].names[0]))
        return found[-1].who
    return args.name(what, playing)


def names_a_figure(state: State, typed: str) -> bool:
    """Whether this is the whole name of an extra, a place or a faction, or of anyone else a word of it."""
    return any(
        key(typed) in map(key, (figure.name, *(() if figure.kind in WORLD else figure.name.split())))
        for figure in state.figures
        if not figure.merged
    )
