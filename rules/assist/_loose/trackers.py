"""Everyday wording for the table's own trackers: "Roy takes a wound", "heat goes up by two"."""

import re
from collections.abc import Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.english import root_set
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.words import Token, places, tokens
from rules.base.refusal import Incomplete
from rules.base.text import stem
from rules.model._trackers import CONDITION, COUNTDOWN, holders, in_use, typed_value
from rules.model.state import CHARACTER, Id, Tracker
from rules.parse import names
from rules.parse.tokens import quote

VERBS = ("counter", "countdown", "condition", "track", "tick", "tracker")
_MORE = root_set(
    "up rise rose climb grow grew increase raise add gain get take suffer earn receive advance tick mark fill bump "
    "more another plus become give pick"
)
_FEWER = root_set(
    "down drop fall fell lose lower reduce decrease remove subtract spend use burn heal recover less fewer minus off "
    "back untick cool away"
)
_CLEARS = root_set("clear reset empty")
_NOT = root_set("no not isnt longer anymore stop shake end over")  # of a condition
_EVERYONE = root_set("everyone everybody all each")
_BESIDE = root_set("point step segment notch level clock countdown counter track tracker stand should x time")
_TABLE = root_set("crew squad gang outfit party company group team our their")  # whose a campaign's tracker is
_TIMES = {"once": "1", "twice": "2"}
_REASON = re.compile(r":|\s[-–—]\s|\s(?=(?:because|after|thanks to|due to|from|when)\s+\D)", re.IGNORECASE)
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
    if declares := _DECLARES.fullmatch(typed):
        return _declaration(position, declares)
    if not position.state.trackers:
        return None
    if changed := _change(position, typed.rstrip(".! ")):
        return changed
    head, *reason = _REASON.split(typed.rstrip(".! "), maxsplit=1)
    for source, why in ((typed.rstrip(".! "), ""), *((head, each.strip()) for each in reason)):
        line = tokens(source, position.speech) if ":" not in source and ";" not in source else []
        for _, tracker in sorted(in_use(position.state), key=lambda each: -len(each[1].name)):
            for place in places(tracker.name, line):
                rest = [*line[: place.start], *line[place.stop :]]
                if lines := _lines(position, tracker, rest):
                    return _tried(position, [f"{each}: {why}" if why else each for each in lines])
                if not (why or _whom(position, tracker, rest)[1]) and (begun := _begun(position, typed)):
                    return begun
    return None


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


def _lines(position: Position, tracker: Tracker, rest: list[Token]) -> list[str]:
    whom, rest = _whom(position, tracker, rest)
    if not (amount := _amount(tracker, rest)) or (len(whom) > 1 and not _is_a_list(rest)):
        return []
    return [" ".join(filter(None, ("set", who, quote(tracker.name), amount))) for who in whom or [""]]


def _is_a_list(rest: Sequence[Token]) -> bool:
    """In "Roy gives Walt a wound", only one of the two is meant."""
    return any(token.root == "and" or token.root in _EVERYONE for token in rest)


def _whom(position: Position, tracker: Tracker, line: list[Token]) -> tuple[list[str], list[Token]]:
    """The holders that the line names, each as a word, and its other tokens."""
    state, among = position.state, holders(position.state, tracker)
    if not tracker.is_held:
        return [], [token for token in line if token.root not in _TABLE]
    found: dict[Id, range] = {}
    if tracker.each == CHARACTER:
        found = {state.seat_of(each.person).character: each.place for each in position.mentions(line)}
        if not found and any(token.root in _EVERYONE for token in line):
            found = {who: range(0) for who in among if not state.is_away(who)}
        words = [names.word_for(who, names.characters(state)) for who in found if who]
    else:
        found = {who: place for who in among for place in places(state.called(who), line)}
        words = [quote(state.called(who)) for who in found]
    named = {at for who, place in found.items() if who for at in place}
    return words, [token for at, token in enumerate(line) if at not in named]


def _amount(tracker: Tracker, rest: Sequence[Token]) -> str:
    numbers = [each for token in rest if (each := token.number or _TIMES.get(token.raw.lower()))]
    said = {token.root for token in rest if not (token.number or token.raw.lower() in _TIMES)}
    is_a_condition = tracker.kind == CONDITION
    known = english.FILLERS | _MORE | _FEWER | _CLEARS | _EVERYONE | _BESIDE | (_NOT if is_a_condition else set())
    if not rest or len(numbers) > 1 or not said <= known | {"full"} or (numbers and not numbers[0][-1].isdigit()):
        return ""
    if is_a_condition:
        return "" if numbers else "off" if said & (_FEWER | _CLEARS | _NOT) else "on"
    way = "-" if said & (_FEWER | _CLEARS) else "+" if said & _MORE else ""
    if len(rest) == 2 and rest[1].root in ("to", "for") and (rest[0].number or rest[0].raw.lower() in ("a", "an")):
        way = "+"  # one wound to Roy
    if not numbers:
        if tracker.kind == COUNTDOWN and way != "-" and said & root_set("full fill") and not said & _BESIDE:
            return str(tracker.high)
        clears = said & _CLEARS or (way == "-" and "all" in said)
        return typed_value(tracker, tracker.start) if clears else way and f"{way}1"
    if not numbers[0].isdigit():
        return numbers[0]
    at = next((at for at, token in enumerate(rest) if token.number), 0)
    outright = not way or (at > 0 and rest[at - 1].root in ("to", "at") and "by" not in said)
    return numbers[0] if outright else way + numbers[0]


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
