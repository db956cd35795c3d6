"""Everyday wording for the table's own trackers: "Roy takes a wound", "heat goes up by two"."""

import re
from collections.abc import Iterator, Sequence

from rules.assist._loose.context import Position
from rules.assist._loose.english import root_set
from rules.assist._loose.own.amounts import EVERYONE, amounts
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.words import Token, places, tokens
from rules.base.refusal import Incomplete
from rules.base.text import stem
from rules.model._trackers import CONDITION, holders, in_use
from rules.model.state import CHARACTER, Id, Tracker
from rules.parse import names
from rules.parse.tokens import quote

VERBS = ("counter", "countdown", "condition", "track", "tick", "tracker")
_TABLE = root_set("crew squad gang outfit party company group team our their")  # whose a campaign's tracker is
_SPENDS = root_set("spend pay use burn earn")  # what one character may do with the campaign's
_REASON = re.compile(r":|\s[-–—]\s|\s(?=(?:because|after|thanks to|due to|from|when)\s+\D)", re.IGNORECASE)
_WEAK_REASON = re.compile(r"\s(?=(for|on|at|to|by)\s+(?!each\b|every)\D+$)", re.IGNORECASE)
_UNDONE = root_set("want will try lets roll throw")
_HANDLES = root_set("take get use burn lose drop pick")
_IS = root_set("is are was were have been and now again")
_SIZED = re.compile(r"(\d+)[- ](?:segment|step|tick|part) (clock|countdown)(?::| called| named| for)? (.+)", re.I)
_DECLARES = re.compile(
    r"(?:(?:add|new|start|make|create|set up) (?:an? )?(?:new )?)?(?P<secret>secret )?"
    r"(?P<kind>counter|tracker|countdown|clock|condition)(?:\s*:| called| named| for)? (?P<rest>[^\W\d].*)",
    re.IGNORECASE,
)
_A_KIND = r"(?: (?:counter|tracker|countdown|clock|condition))"
_RENAMES = re.compile(rf"rename (?:the )?(.+?){_A_KIND}? (?:to|as) (.+)", re.IGNORECASE)
_RETIRES = re.compile(
    rf"(?:retire|delete|stop tracking|get rid of) (?:the )?(.+?){_A_KIND}?"
    r"|(?:remove|drop) the (.+) (?:counter|tracker)",
    re.IGNORECASE,
)
_KINDS = {"tracker": "counter", "clock": "countdown"}


def read(position: Position, typed: str) -> Understood | None:
    """None unless every word before the reason is understood, so that talk about the heat stays a note."""
    if declares := _DECLARES.fullmatch(_SIZED.sub(r"\2 \3 \1", typed)):
        return _declaration(position, declares)
    if not position.state.trackers:
        return None
    if changed := _change(position, typed.rstrip(".! ")):
        return changed
    for source, why, is_weak in _partings(typed.rstrip(".! ")):
        line = tokens(source, position.speech) if ":" not in source and ";" not in source else []
        for _, tracker in sorted(in_use(position.state), key=lambda each: -len(each[1].name)):
            for place in places(tracker.name, line):
                named, rest = line[place.stop - 1], [*line[: place.start], *line[place.stop :]]
                if found := _moved(position, tracker, named, rest, why, is_weak):
                    return found
                if not (why or _whom(position, tracker, rest)[1]) and (begun := _begun(position, typed)):
                    return begun
    return None


def _partings(typed: str) -> Iterator[tuple[str, str, bool]]:
    """The words, their reason, and whether only a small word parts the two."""
    yield typed, "", False
    head, *reason = _REASON.split(typed, maxsplit=1)
    yield from ((head, each.strip(), False) for each in reason)
    for found in _WEAK_REASON.finditer(head):
        if not (found[1].lower() == "to" and re.search(r"(?i)\b(?:adds|added|gives|gave)\b", head)):
            yield typed[: found.start()], typed[found.end() :], True


def _moved(
    position: Position, tracker: Tracker, named: Token, rest: list[Token], why: str, is_weak: bool
) -> Understood | None:
    """`named` is the last word of the tracker's name, as it was typed."""
    whom, rest = _whom(position, tracker, rest)
    if (len(whom) > 1 and not _is_a_list(rest)) or (len(rest) == 1 and rest[0].times):
        return None
    word, found, sure = named.raw.lower(), amounts(tracker, rest), True
    is_inflected = stem(word) != stem(tracker.name.split()[-1])
    if is_inflected and word.endswith("ing"):
        return None  # "Roy is hunting" doesn't make him Hunted
    if is_inflected and word.endswith("ed") and whom and not found and _is_only_is(rest):
        found, sure = ["+1"], False  # "Roy is wounded"
    elif is_weak and tracker.kind == CONDITION:
        found = found if whom and why.startswith("by ") else []
    elif is_weak:
        is_counted = named.article or any(token.number for token in rest)
        found = [each for each in found if is_counted and each[0] in "+-"]

    sure &= not _is_talk(tracker, named, rest)

    def lines(amount: str) -> list[str]:
        said = (" ".join(filter(None, ("set", who, quote(tracker.name), amount))) for who in whom or [""])
        return [f"{each}: {why}" if why else each for each in said]

    tries = [_tried(position, lines(amount)) for amount in found]
    if len(tries) == 1 and sure:
        return tries[0]
    options = [each.meant.labelled() for each in tries if each.meant]
    return Understood(question="Up or down?" if len(options) > 1 else "", options=options) if options else None


def _is_talk(tracker: Tracker, named: Token, rest: Sequence[Token]) -> bool:
    """ "We want 3 coin", "Roy rolls stress 4" and "they take the heat" may move nothing."""
    said = {token.root for token in rest}
    is_the_thing = named.article and not (tracker.is_held or any(token.number for token in rest))
    return bool(said & _UNDONE or (is_the_thing and said & _HANDLES))


def _is_only_is(rest: Sequence[Token]) -> bool:
    return all(token.root in _IS for token in rest)


def _change(position: Position, typed: str) -> Understood | None:
    """ "Rename heat to Notoriety", "stop tracking heat" and "heat: 3"."""
    if found := _RENAMES.fullmatch(typed):
        name, line = found[1], f"tracker rename {quote(found[1])}: {found[2]}"
    elif found := _RETIRES.fullmatch(typed):
        name, line = found[1] or found[2], f"tracker retire {quote(found[1] or found[2])}"
    elif found := re.fullmatch(r"([^:]+): *([-+]?[0-9]+)", typed):
        name, line = found[1], f"set {quote(found[1])} {found[2]}"
    else:
        return None
    is_one = any(stem(tracker.name) == stem(name) for _, tracker in in_use(position.state))
    return _tried(position, [line]) if is_one else None


def _begun(position: Position, typed: str) -> Understood | None:
    """`heat` and `roy wounds` only lack their number."""
    short = position.attempt(typed).refusal
    is_begun = isinstance(short, Incomplete) and stem(typed.split()[0]) not in position.game.verbs
    return Understood(refusal=short, is_clear=True) if is_begun else None


def _declaration(position: Position, found: re.Match[str]) -> Understood | None:
    """ "Add a clock called Offensive 8". A bare `clock` may be a game's own, so it needs a capital and a size."""
    kind, rest = found["kind"].lower(), found["rest"]
    if not found.start("kind") and not (kind in _KINDS and rest[0].isupper() and re.search(r"\s\d", rest)):
        return None
    outcome = position.attempt(f"{_KINDS.get(kind, kind)} {rest}{' secret' if found['secret'] else ''}").outcome
    return Understood(Reading((outcome,))) if outcome else None


def _is_a_list(rest: Sequence[Token]) -> bool:
    """In "Roy gives Walt a wound", only one of the two is meant."""
    return any(token.root == "and" or token.root in EVERYONE for token in rest)


def _whom(position: Position, tracker: Tracker, line: list[Token]) -> tuple[list[str], list[Token]]:
    """The holders that the line names, each as a word, and its other tokens."""
    state, among = position.state, holders(position.state, tracker)
    if not tracker.is_held:
        after = next((each.place[-1] + 1 for each in position.mentions(line) if not each.place[0]), 0)
        spends = after < len(line) and line[after].root in _SPENDS
        return [], [token for token in line[after if spends else 0 :] if token.root not in _TABLE]
    found: dict[Id, range] = {}
    if tracker.each == CHARACTER:
        found = {state.seat_of(each.person).character: each.place for each in position.mentions(line)}
        if not found and any(token.root in EVERYONE for token in line):
            found = {who: range(0) for who in among if not state.is_away(who)}
        words = [names.word_for(who, names.characters(state)) for who in found if who]
    else:
        found = {who: place for who in among for place in places(state.called(who), line)}
        words = [quote(state.called(who)) for who in found]
    named = {at for who, place in found.items() if who for at in place}
    return words, [token for at, token in enumerate(line) if at not in named]


def _tried(position: Position, lines: Sequence[str]) -> Understood:
    outcomes = []
    for line in lines:
        trial = position.attempt(line)
        if isinstance(trial.refusal, Incomplete) and (options := _for_whom(position, line, trial.refusal)):
            return Understood(question="For whom?", options=options)
        if not trial.outcome:
            return Understood(refusal=trial.refusal, is_clear=True)
        outcomes.append(trial.outcome)
        position = position.after(trial.outcome)
    return Understood(Reading(tuple(outcomes)))


def _for_whom(position: Position, line: str, short: Incomplete) -> list[Reading]:
    tries = ((each, position.attempt(line.replace("set", f"set {each.word}", 1))) for each in short.want.choices()[:9])
    return [Reading((trial.outcome,), label=each.word.strip('"')) for each, trial in tries if trial.outcome]
