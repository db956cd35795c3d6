"""Reading what follows `whenever`, in any natural spelling."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile
from typing import Any, cast

from rules.base import limits
from rules.base.refusal import Choice, Misspelt, Refusal, Want, quoted
from rules.base.text import key, listing, stem
from rules.engine._causes import triggers
from rules.engine._triggers import Trigger
from rules.engine.game import Game
from rules.engine.turn import GameHooks, Turn
from rules.model._house_rules import FALLS, FILLS, REACHES
from rules.model._trackers import in_use
from rules.model.state import CHARACTER, HouseRule, State
from rules.parse.args import whole_number
from rules.parse.tokens import Word

_OWN_WORDS = 4
_SMALL = (
    "a an the of on at to is are was gets get has have been there we our his her their any each every up "
    "someone somebody anyone anybody trooper character player man ally pc happens occurs"
)
_ALIKE = {
    "begin": "beginning began begun start starting started open opening opened new",
    "end": "ending ended over close closing closed finish finishes finished done complete completed",
    "win": "won winning",
    "lose": "lost losing loss",
    "break": "broken broke breaking",
    "keep": "kept",
    "make": "made",
    "tell": "told",
    "die": "dies died dying",
    "jail": "jailed jailing imprisoned arrested",
    "fill": "filled filling full",
}
_ROOTS = {stem(word): root for root, words in _ALIKE.items() for word in words.split()}
_REACHING = re.compile(
    r"(?P<name>.+?) (?:(?P<down>(?:falls?|drops?|goes down|is down)(?: to)?|<=)|(?P<up>rises to|goes up to|>=)"
    r"|reach(?:es|ed|ing)?|hits?|gets to|is at|is|at|=) ?(?P<value>[-+−]?\d+|zero|on|off)",
    re.IGNORECASE,
)
_FILLING = re.compile(r"(?P<name>.+?) (?:fills?(?: up)?|filling|(?:is )?(?:filled|full)|runs out|completes)", re.I)


def choices(game: GameHooks[Any], state: State, *, secrets: bool) -> list[Choice]:
    """Each trigger's words and label. Those that end in `reaches` or `falls to` still need a number."""
    found = [Choice(each.words, each.label) for each in triggers(game).values()]
    for tracker in (tracker for _, tracker in in_use(state) if secrets or not tracker.secret):
        ways = {"countdown": (FILLS, REACHES), "condition": ("is on", "is off")}.get(tracker.kind, (REACHES, FALLS))
        found += [Choice(f"{tracker.name} {way}", f"{tracker.name} {way}") for way in ways]
    return found


def read(turn: Turn[Any]) -> HouseRule:
    """A rule with no consequence yet."""
    args, offered = turn.args, choices(turn.game, turn.state, secrets=turn.context.unfolded)
    args.need(Want("what sets it off", lambda: offered))
    marked = len(args.words) > 1 and not args.words[-1].quoted and key(args.words[-1].raw) == "secret"
    words = args.words[: -1 if marked else None]
    typed = " ".join(word.raw for word in words)
    if not (rule := _meant(turn, typed) or _in_own_words(turn, words)):
        raise _unknown(turn, typed, offered)
    args.said += [f'"{word.raw}"' if word.quoted else word.raw for word in words] + ["secret"] * marked
    args.words.clear()
    return HouseRule(rule.trigger, rule.tracker, rule.count, rule.value, secret=marked)


def _meant(turn: Turn[Any], typed: str) -> HouseRule | None:
    if (found := _FILLING.fullmatch(typed)) and (number := _tracker(turn.state, found["name"])):
        tracker = turn.state.trackers[number - 1]
        if tracker.kind == "countdown":
            return HouseRule(FILLS, number)
        if tracker.high is None:
            raise Refusal(f"{tracker.name} has no limit, so it never fills. Say `{tracker.name} reaches 5`.")
        return HouseRule(REACHES, number, value=tracker.high)
    if (found := _REACHING.fullmatch(typed)) and (rule := _reaching(turn, found)):
        return rule
    known = triggers(turn.game).values()
    return next((HouseRule(each.words) for each in known if _roots(typed) in _spellings(each)), None)


def _in_own_words(turn: Turn[Any], words: Sequence[Word]) -> HouseRule | None:
    """`result triumph`. Unless it is in quotes, the word must not look like a name, a line or a slip of the hand."""
    known = triggers(turn.game)
    trigger = known.get(key(words[0].raw)) if words else None
    rest = list(dropwhile(lambda word: not word.quoted and key(word.raw) in ("is", "of", "a", "an"), words[1:]))
    if not (trigger and trigger.own_word and rest):
        return None
    own = " ".join(word.raw for word in rest).replace('"', "")
    if not rest[0].quoted:
        names = {key(part) for each in turn.state.everyone(CHARACTER) for part in turn.state.called(each).split()}
        is_a_line = len(rest) > 1 and stem(rest[0].raw) in cast(Game[Any], turn.game).verbs
        if len(rest) > _OWN_WORDS or is_a_line or key(rest[0].raw) in names or re.search(r"\d", own):
            return None
        usual = (each for each in known if each.startswith(f"{trigger.words} "))
        if slip := next((each for each in usual if sorted(each) == sorted(f"{trigger.words} {own.lower()}")), ""):
            raise Refusal(f"Did you mean `{slip}`? If {quoted(own)} is the table's own word, put it in quotes.")
    return HouseRule(f'{trigger.words} "{own}"') if key(own) else None


def _reaching(turn: Turn[Any], found: re.Match[str]) -> HouseRule | None:
    """A value that is no higher than where the count starts can only be reached from above."""
    number = _tracker(turn.state, found["name"])
    count = "" if number else next((each for each in turn.game.nouns if stem(each) == stem(found["name"])), "")
    if not (number or count):
        return None
    value = whole_number(found["value"]) or int(key(found["value"]) == "on")
    tracker = turn.state.trackers[number - 1] if number else None
    low, high = (tracker.low, tracker.high) if tracker else (0, None)
    high = limits.COUNT if high is None else high
    if not low <= value <= high:
        raise Refusal(f"{quoted(found['name'])} stays from {low:,} to {high:,}, so it never reaches {value:,}.")
    start = tracker.start if tracker else 0
    falls = found["down"] or (not found["up"] and value <= start and value != high)
    return HouseRule(FALLS if falls else REACHES, number, count, value)


def _tracker(state: State, typed: str) -> int:
    for name in (typed, re.sub(r"(?i)^(?:the|an?|(?:any|some)(?:one|body)['’]s) | (?:clock|countdown)$", "", typed)):
        if found := [number for number, tracker in in_use(state) if stem(tracker.name) == stem(name)]:
            return found[0]
    return 0


def _unknown(turn: Turn[Any], typed: str, offered: list[Choice]) -> Refusal:
    words = typed.split()
    for at in range(1, min(len(words), 8)):
        if _meant(turn, " ".join(words[:at])) and not turn.typed_text and len(words) > at + 1:
            head, rest = " ".join((*turn.args.said, *words[:at])), " ".join(words[at:])
            return Refusal(f"Put a colon before what follows: {head}: {rest[:40]}", mended=f"{head}: {rest}")
    if found := _REACHING.fullmatch(typed) or _FILLING.fullmatch(typed):
        return Refusal(f"{quoted(found['name'])} isn't a tracker. `counter NAME` or `countdown NAME 8` declares one.")
    if typed.lower().endswith((REACHES, FALLS)):
        return Refusal(f"Say which number: `{typed[:40]} 5`.")
    if near := [f"`{each.word}`" for each in offered if _roots(typed) and _roots(typed) < _roots(each.word)]:
        return Refusal(f"{quoted(typed)} isn't the whole of a trigger. Say {listing(near[:6], 'or')}.")
    known = list(triggers(turn.game))
    way = f"Use {', '.join(known)}, or a tracker's name and `reaches 5`."
    return Misspelt(typed, f"{quoted(typed)} isn't a trigger of this game.", known, way)


@lru_cache(maxsize=512)
def _roots(phrase: str) -> frozenset[str]:
    words = (word for word in re.findall(r"\w+", phrase.lower()) if word not in _SMALL.split())
    return frozenset(_ROOTS.get(stem(word), stem(word)) for word in words)


def _spellings(trigger: Trigger) -> set[frozenset[str]]:
    return set(map(_roots, (trigger.words, trigger.label, *trigger.spellings.split("|")))) - {frozenset()}
