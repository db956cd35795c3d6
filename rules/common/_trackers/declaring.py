"""Declaring a tracker: its name, who has it, its limits, and whether it is secret."""

import re
from dataclasses import dataclass
from typing import Any

from msgspec import structs

from rules.base import limits
from rules.base.refusal import Choice, Incomplete, Refusal, Want, quoted
from rules.base.text import key, stem
from rules.common import _naming
from rules.common._trackers import moving, reading
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _trackers
from rules.model._trackers import CONDITION, COUNTDOWN, COUNTER, TrackerDeclared
from rules.model.state import CHARACTER, PERSON, WORLD, State, Tracker
from rules.parse import names
from rules.parse.args import whole_number
from rules.parse.tokens import Word, quote

move = Moves("Trackers", aside=True, _yields=True)
MOST, MOST_SEGMENTS = 100, 100

_WHOSE = "[each [place|faction]|on NAME]"
_KINDS = dict.fromkeys(("character", "player", "trooper", "pc", "person"), CHARACTER) | {
    "place": "place",
    "faction": "faction",
}
_LIMITS = {"min": "low", "minimum": "low", "max": "high", "maximum": "high", "limit": "high"}
_LIMITS |= {"start": "start", "starts": "start", "starting": "start"}
_LEADS = {"from": "low", "to": "high", "at": "start", "of": "high"}  # keywords only where a number follows
_KEYWORDS = ("each", "per", "on", "secret", *_LIMITS)
_PADDING = ("for", "up", "with", "and", "segments", "segment", "ticks", "steps")
_RANGE = re.compile(r"([-−]?[0-9]+)(?:\.\.+|[-–…])([-−]?[0-9]+)")


@dataclass
class _Terms:
    """What a line says after the name."""

    each: str = ""
    on: str = ""
    secret: bool = False
    low: int | None = None
    high: int | None = None
    start: int | None = None


@move(
    f"counter NAME {_WHOSE} [LOW to HIGH] [start N] [secret]",
    "Declares a count of the table's own: for the campaign, for each character, or on a place or a faction.",
    shortest=len("counter"),
)
def counter(turn: Turn[Any]) -> None:
    _declare(turn, COUNTER)


@move(
    f"countdown NAME SEGMENTS {_WHOSE} [secret]",
    "Declares a clock of the table's own. `tick` fills it, and it says when it is full.",
    shortest=len("countdown"),
)
def countdown(turn: Turn[Any]) -> None:
    _declare(turn, COUNTDOWN)


@move(
    f"condition NAME {_WHOSE} [secret]",
    "Declares something that is either on or off, such as being shaken.",
    shortest=len("condition"),
)
def condition(turn: Turn[Any]) -> None:
    _declare(turn, CONDITION)


def line_for(state: State, number: int) -> str:
    """A tracker's declaration in full. One that is on several names needs a line for each; this is the first."""
    tracker = state.trackers[number - 1]
    on = quote(state.called(state.final(tracker.on[0]))) if tracker.on else ""
    return " ".join([tracker.kind, *_in_full(tracker, on)])


def check_name(turn: Turn[Any], name: str, *, held: bool) -> None:
    """Refuses a name that would be read as something else, and says so where only `set` can reach it."""
    game, state = turn.game, turn.state
    if not any(char.isalpha() or ord(char) > 0x2300 for char in name) or key(name) in reading.SWITCH:
        raise Refusal(f"{quoted(name)} would be read as a value. Give the tracker a name, such as Heat.")
    if turn.context.today:
        return
    for field, noun in game.nouns.items():
        if stem(name) in (stem(field), stem(noun)) or (held and field.startswith(key(name))):
            raise Refusal(f"{quoted(name)} already means the game's own count, {field}. Pick another name.")
    if key(name) in (holder.of for holder in game.holders(state)):
        raise Refusal(f"{quoted(name)} already has counts of the game's own. Pick another name.")
    for who in (who for seat in state.seats for who in (seat.person, seat.character) if who):
        if key(name) in map(key, (state.called(who), *state.called(who).split())):
            raise Refusal(f"{quoted(name)} already means {state.called(who)}. Pick another name.")


def _declare(turn: Turn[Any], kind: str) -> None:
    args, state = turn.args, turn.state
    args.need(Want(f"a name for the {kind}", kind="free"))
    name, terms = _read(turn, kind)
    new = _tracker(name, kind, terms)
    turn.secret, on = new.secret, ""
    if terms.on:
        args.words = [Word(terms.on, True)]
        among = state.everyone(CHARACTER, *WORLD)
        if not names.matches(terms.on, names.figures(state, among)):
            way = f"`place {quote(terms.on)}` or `faction {quote(terms.on)}` adds it."
            raise Refusal(f"{quoted(terms.on)} isn't in the Roster. {way} Put a name that holds “on” in quotes.")
        who = _naming.read_figure(turn, "a place, a faction or a character", among, 1, secret=new.secret)
        new, on = structs.replace(new, on=(who,)), args.said.pop()
    added = new.on
    number = next((at for at, each in enumerate(state.trackers, 1) if stem(each.name) == stem(name)), 0)
    if again := bool(number):
        new = _declared_again(state.trackers[number - 1], new, terms)
        state.trackers = (*state.trackers[: number - 1], new, *state.trackers[number:])
    elif len(_trackers.in_use(state)) >= MOST:
        raise Refusal(f"A campaign can have {MOST} trackers at once. `tracker retire NAME` frees a place.")
    else:
        check_name(turn, name, held=new.is_held)
        state.trackers += (new,)
        number = len(state.trackers)
    args.said += _in_full(new, on)
    turn.emit(TrackerDeclared(number, new.name, new.secret, kind, new.each, added, new.low, new.high, new.start, again))
    for who, value in new.values:
        moving.move_to(turn, number, who, value, "new limits")
    _offer_more(turn, new)


def _declared_again(old: Tracker, new: Tracker, terms: _Terms) -> Tracker:
    """That changes its limits, puts it on one more name, or brings it back from retirement."""
    if (old.kind, old.each, bool(old.on), old.secret) != (new.kind, new.each, bool(new.on), new.secret):
        raise Refusal(
            f"The name {new.name} is taken by another tracker. Pick another name, or `replace` the line that "
            "declared that one."
        )
    if terms.low is None and terms.high is None and terms.start is None:
        new = structs.replace(new, low=old.low, high=old.high)
    start = moving.within(new, old.start) if terms.start is None else new.start
    on = tuple(dict.fromkeys(old.on + new.on))
    changed = structs.replace(old, low=new.low, high=new.high, start=start, on=on, retired=False)
    if changed == old:
        raise Refusal(f"{old.name} is a tracker already. `set` moves it.")
    return changed


def _tracker(name: str, kind: str, terms: _Terms) -> Tracker:
    low, high = terms.low or 0, terms.high
    if kind == CONDITION:
        if (terms.low, terms.high, terms.start) != (None, None, None):
            raise Refusal("A condition is on or off, so it takes no numbers. For a number, declare a `counter`.")
        high = 1
    elif kind == COUNTDOWN and high is None:
        sizes = [Choice(str(size)) for size in (4, 6, 8, 10, 12)]
        raise Incomplete(Want("its number of segments", lambda: sizes, "number"))
    elif kind == COUNTDOWN and (low or not 1 <= (high or 0) <= MOST_SEGMENTS):
        raise Refusal(f"A countdown has 1 to {MOST_SEGMENTS} segments, and starts empty. For more, use a `counter`.")
    if any(abs(each or 0) > limits.COUNT for each in (low, high, terms.start)):
        raise Refusal(f"A count can't pass the limit of {limits.COUNT:,}. Give a smaller number.")
    if high is not None and high <= low:
        raise Refusal(f"The upper limit, {high}, must be above the lower one, {low}. Give them as in `0 to 10`.")
    tracker = Tracker(name, kind, terms.each, low=low, high=high, secret=terms.secret)
    start = moving.within(tracker, terms.start or 0)
    if terms.start not in (None, start):
        raise Refusal(f"It can't start at {terms.start}, outside its limits. Give wider ones, as in `-5 to 10`.")
    return structs.replace(tracker, start=start)


def _read(turn: Turn[Any], kind: str) -> tuple[str, _Terms]:
    """The name runs up to the first word from which all the rest reads as terms."""
    words, turn.args.words = _with_ranges_parted(turn.args.words), []
    if words[-1].raw.lower() == "on" and len(words) > 1:
        things = [who for who in turn.state.everyone("place", "faction") if turn.may_name(who)]
        raise Incomplete(Want("a place or a faction", lambda: [Choice(quote(turn.called(who))) for who in things]))
    if words[-1].raw.lower() in (*_LIMITS, "to") and len(words) > 1:
        raise Incomplete(Want(f"a number after `{words[-1].raw}`", kind="number"))
    for length in range(1, min(len(words), 1 if words[0].quoted else 40) + 1):
        if terms := _terms(turn.state, words[length:], kind):
            if length > 1 and any(word.raw in ("secret", "each") for word in words[1:length]):
                break  # taken into the name, `secret` would leave it public
            return names.checked(reading.joined(words[:length])), terms
    raise Refusal(f'That isn\'t a name and its terms. Put the name in quotes, as in `{kind} "Red alert" each secret`.')


def _terms(state: State, words: list[Word], kind: str) -> _Terms | None:
    terms, rest = _Terms(), list(words)
    while rest:
        word = rest.pop(0)
        plain = "" if word.quoted else word.raw.lower()
        if plain in ("start", "starts", "starting") and rest and rest[0].raw.lower() == "at":
            del rest[0]
        following = whole_number(rest[0].raw) if rest else None
        slot = _LIMITS.get(plain) or _LEADS.get(plain)
        if plain == "secret":
            terms.secret = True
        elif plain in ("each", "per", "everyone") and not (terms.each or terms.on):
            terms.each = _KINDS[stem(rest.pop(0).raw)] if rest and stem(rest[0].raw) in _KINDS else CHARACTER
        elif slot and following is not None and getattr(terms, slot) is None:
            setattr(terms, slot, following)
            del rest[0]
        elif (number := whole_number(plain)) is not None:
            opens = bool(rest) and (rest[0].raw.lower() == "to" or (following is not None and kind == COUNTER))
            if getattr(terms, slot := "low" if opens else "high") is not None:
                return None
            setattr(terms, slot, number)
        elif plain in ("on", "for") and not (terms.each or terms.on) and (length := _name_length(state, rest, plain)):
            terms.on, rest = reading.joined(rest[:length]), rest[length:]
        elif plain not in _PADDING or not (rest or terms.high):
            return None
    return terms


def _name_length(state: State, words: list[Word], lead: str) -> int:
    """How many words name the holder. After `for`, only a name that is known does."""
    known = {key(figure.name) for figure in state.figures if figure.kind != PERSON}
    for length in range(min(len(words), 12), 0, -1):
        if key(reading.joined(words[:length])) in known:
            return length
    ends = (at for at, word in enumerate(words) if word.raw.lower() in _KEYWORDS or reading.is_amount(word))
    return next(ends, len(words)) if lead == "on" else 0


def _with_ranges_parted(words: list[Word]) -> list[Word]:
    found = words[:1]
    for word in words[1:]:
        span = None if word.quoted else _RANGE.fullmatch(word.raw)
        found += [Word(span[1]), Word("to"), Word(span[2])] if span else [word]
    return found


def _in_full(tracker: Tracker, on: str) -> list[str]:
    words = [quote(tracker.name)]
    if tracker.kind == COUNTDOWN:
        words.append(str(tracker.high))
    if tracker.each:
        words.append("each" if tracker.each == CHARACTER else f"each {tracker.each}")
    if on:
        words.append(f"on {on}")
    if tracker.kind == COUNTER and (tracker.low or tracker.high is not None):
        words.append(f"min {tracker.low}" if tracker.high is None else f"{tracker.low} to {tracker.high}")
    if tracker.start != moving.within(tracker, 0):
        words.append(f"start {tracker.start}")
    return [*words, "secret"] if tracker.secret else words


def _offer_more(turn: Turn[Any], tracker: Tracker) -> None:
    more = {} if tracker.is_held else {"each": "one for each character", "on": "on a place or a faction"}
    if tracker.kind == COUNTER and tracker.high is None:
        more["max"] = "an upper limit"
    if not tracker.secret:
        more["secret"] = "for the GM only"
    turn.args.offer(Want("who has it, or a limit", lambda: [Choice(*each) for each in more.items()]))
