"""How far, and which way, everyday words move a tracker."""

from collections.abc import Sequence

from rules.assist._loose import english
from rules.assist._loose.english import root_set
from rules.assist._loose.words import Token
from rules.model._trackers import CONDITION, COUNTDOWN, typed_value
from rules.model.state import Tracker

EVERYONE = root_set("everyone everybody all each")
_MORE = root_set(
    "up rise rose climb grow grew increase raise add gain get take suffer earn receive advance tick mark fill bump "
    "more another plus become give pick"
)
_FEWER = root_set(
    "down drop fall fell lose lower reduce decrease remove subtract spend use burn heal recover less fewer minus off "
    "back untick cool away pay"
)
_CLEARS = root_set("clear reset empty")
_NOT = root_set("no not isnt longer anymore stop shake end over")  # of a condition
_BESIDE = root_set("point step segment notch level clock countdown counter track tracker stand should x time")
_GETS = root_set("get take gain earn give receive")
_TIMES = {"once": "1", "twice": "2"}


def amounts(tracker: Tracker, rest: Sequence[Token]) -> list[str]:
    """What a `set` line would say for the words beside the names. Two, if they could mean either way."""
    rest = _without_size(tracker, rest)
    numbers = [each for token in rest if (each := token.number or _TIMES.get(token.raw.lower()))]
    said = {token.root for token in rest if not (token.number or token.raw.lower() in _TIMES)}
    is_a_condition = tracker.kind == CONDITION
    known = english.FILLERS | _MORE | _FEWER | _CLEARS | EVERYONE | _BESIDE | (_NOT if is_a_condition else set())
    if (
        not rest
        or len(numbers) > 1
        or not said <= known | root_set("full")
        or (numbers and not numbers[0][-1].isdigit())
    ):
        return []
    if is_a_condition:
        if numbers:
            return []
        return ["on" if "back" in said or not said & (_FEWER | _CLEARS | _NOT) else "off"]
    if said & root_set("each everyone everybody") and not tracker.is_held:
        return []  # "2 coin each" is no total
    ways = _ways(tracker, rest, said)
    if not numbers:
        if tracker.kind == COUNTDOWN and ways != "-" and said & root_set("full fill") and not said & _BESIDE:
            return [str(tracker.high)]
        if "off" in said and not said & root_set("take tick mark cool drop fall"):
            return []  # "the alarm goes off"
        clears = said & _CLEARS or (ways == "-" and "all" in said)
        return [typed_value(tracker, tracker.start)] if clears else [f"{way}1" for way in ways]
    if not numbers[0].isdigit():
        return numbers
    if not ways:
        return [] if said & root_set("x time") else numbers
    at = next((at for at, token in enumerate(rest) if token.number), 0)
    outright = at > 0 and rest[at - 1].root in ("to", "at") and "by" not in said
    return numbers if outright else [way + numbers[0] for way in ways]


def _without_size(tracker: Tracker, rest: Sequence[Token]) -> Sequence[Token]:
    """ "5/8" and "5 of 8" are 5."""
    if len(rest) < 2 or rest[-1].number != str(tracker.high):
        return rest
    if len(rest) > 2 and rest[-2].root == "of" and rest[-3].number:
        return rest[:-2]
    return rest[:-1] if rest[-1].gap.strip() == "/" else rest


def _ways(tracker: Tracker, rest: Sequence[Token], said: set[str]) -> str:
    """A plus, a minus, both or neither."""

    def has(words: str) -> bool:
        return bool(said & root_set(words))

    is_spent = tracker.start > tracker.low  # like hit points, and unlike wounds
    if has("give") and has("up away"):
        return "-"
    if has("back") and has("up"):
        return "+"
    if has("take recover") and rest[-1].root == "from":
        return "-"
    if has("heal"):
        return "+" if is_spent else "-"
    if has("recover") or (has("back") and said & _GETS and not has("give")):
        return "+" if is_spent else "+-"
    is_to_the_holder = tracker.is_held and any(token.raw.lower() in ("give", "given") for token in rest)
    either = has("give") and (has("back") or not is_to_the_holder)
    either |= has("pay") and has("get is are was were be been")
    either |= tracker.kind == COUNTDOWN and has("off") and has("tick mark")
    if either:
        return "+-"
    if said & (_FEWER | _CLEARS):
        return "-"
    if is_spent and tracker.is_held and has("take suffer"):
        return "+-"
    to_someone = len(rest) == 2 and rest[1].root in ("to", "for") and rest[0].number  # one wound to Roy
    return "+" if said & _MORE or to_someone else ""
