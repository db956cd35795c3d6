"""Moving a tracker. However it is typed, the line is stored as a `set`."""

from collections.abc import Sequence
from typing import Any

from rules.base import limits
from rules.base.refusal import Choice, Incomplete, Refusal, Want, nearest, quoted
from rules.base.text import key, stem
from rules.common._trackers import reading
from rules.common._trackers.reading import Phrase
from rules.engine.game import Game
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _trackers
from rules.model._trackers import BY_HAND, CAMPAIGN, CONDITION, Tracked, TrackerFilled, TrackerSet
from rules.model.state import Id, State, Tracker, replaced
from rules.parse import names
from rules.parse.args import whole_number
from rules.parse.tokens import Line, Word, quote

move = Moves("Trackers", aside=True, _yields=True)


def _takes_over(game: Game[Any], state: State, line: Line, refused: bool) -> Sequence[Word] | None:
    """A `set` line about a tracker, and one that is only a tracker's name with its holder and an amount."""
    if not refused:
        return None
    if stem(line.words[0].raw) == "set" and not reading.called(state, "set"):
        words = reading.parted(state, line.words[1:])
        if state.trackers and not game.holders(state):  # the game has no counts of its own
            return words or None
        return words if words and _is_about_a_tracker(game, state, words) else None
    words = reading.parted(state, line.words)
    found = reading.phrase(state, words)
    if not found or (stem(words[0].raw) in game.verbs and not reading.called(state, words[0].raw) and found.holder):
        return None
    if found.holder and not reading.may_hold(state, found):
        return None
    is_a_condition = state.trackers[found.number - 1].kind == CONDITION
    if is_a_condition and found.holder and not found.amount:
        return [*words, Word("on")]
    return words if found.amount or stem(words[0].raw) not in game.verbs else None


def _is_about_a_tracker(game: Game[Any], state: State, words: Sequence[Word]) -> bool:
    """Not if it goes on to one of the game's own counts, whose refusal then stands."""
    if reading.phrase(state, words):
        return True
    named = words[:-1] if reading.is_amount(words[-1]) else words
    own = {key(field) for holder in game.holders(state) for field in holder.fields}
    if not named or any(field.startswith(stem(word.raw)) for field in own for word in named[1:]):
        return False
    public = [tracker.name for _, tracker in _trackers.in_use(state) if not tracker.secret]
    last = named[-1].raw
    if len(named) == 1 and names.matches(last, names.characters(state)):
        return False
    return bool(nearest(last, public)) or any(key(name).startswith(key(last)) for name in public)


@move(
    "track [WHO] TRACKER N|+N|-N|on|off[: why]",
    "Moves one of the table's own trackers. `set heat +2` and `heat +2` do the same.",
    shortest=len("track"),
    _takes_over=_takes_over,
)
def track(turn: Turn[Any]) -> None:
    _move(turn, ticks=False)


@move("tick [WHO] TRACKER [N][: why]", "Fills a segment of a countdown, or adds to a counter.", shortest=len("tick"))
def tick(turn: Turn[Any]) -> None:
    _move(turn, ticks=True)


def _move(turn: Turn[Any], *, ticks: bool) -> None:
    args, state = turn.args, turn.state
    number, holder, amount = _phrase(turn)
    tracker = state.trackers[number - 1]
    turn.secret, args.said[0], args.words = tracker.secret, "set", []
    who = reading.read_holder(turn, tracker, holder)
    args.said.append(quote(tracker.name))
    if ticks:
        amount = f"+{amount}" if amount.isdigit() else amount or "+1"
    was = _trackers.tally(state, number, who).value
    wanted = _wanted(turn, tracker, was, amount)
    now = within(tracker, wanted)
    stopped = now != wanted
    turn.emit(
        TrackerSet(number, tracker.name, tracker.secret, who, tracker.kind, now - was, now, tracker.high, stopped)
    )
    move_to(turn, number, who, now, BY_HAND)
    turn.maybe_text("the reason")


def _phrase(turn: Turn[Any]) -> Phrase:
    """Whole names first. Failing that, the last word before any amount is a part of a tracker's name."""
    if not _trackers.in_use(turn.state) or not (turn.args.more() or reading.visible(turn)):
        raise Refusal(f"This campaign has no tracker yet. {reading.HOW_TO_DECLARE}")
    turn.args.need(reading.want(turn))
    words = reading.parted(turn.state, turn.args.words)
    if found := reading.phrase(turn.state, words):
        return found
    amount = words.pop().raw if len(words) > 1 and reading.is_amount(words[-1]) else ""
    if not amount and len(named := names.matches(reading.joined(words), names.characters(turn.state))) == 1:
        raise Incomplete(reading.want(turn, named[0].who))
    return Phrase(reading.find(turn, words[-1].raw), reading.joined(words[:-1]), amount)


def _wanted(turn: Turn[Any], tracker: Tracker, was: int, amount: str) -> int:
    """The value that the line asks for. One given outright must be within the limits."""
    is_a_condition = tracker.kind == CONDITION
    if not amount:
        offered = ("on", "off") if is_a_condition else ("+1", "-1", "+2", "-2", *"012345")
        what = "on or off" if is_a_condition else "the new count"
        raise Incomplete(Want(what, lambda: [Choice(each) for each in offered], "word" if is_a_condition else "number"))
    switch, value = reading.SWITCH.get(amount.lower()), whole_number(amount.removeprefix("="))
    if is_a_condition:
        now = int((value or 0) > 0) if switch is None else switch
        turn.args.said.append(_trackers.typed_value(tracker, now))
        return now
    if value is None:
        raise Refusal(f"{quoted(amount)} isn't a number. Give the new count, such as 3, +1 or -1.")
    relative = amount[0] != "=" and not amount[0].isdigit()
    wanted = was + value if relative else value
    if abs(value) > limits.COUNT or abs(within(tracker, wanted)) > limits.COUNT:
        raise Refusal(f"A count can't pass the limit of {limits.COUNT:,}. Give a smaller number.")
    if not relative and within(tracker, wanted) != wanted:
        span = f"from {tracker.low} " + ("up" if tracker.high is None else f"to {tracker.high}")
        problem = "That is outside its limits." if tracker.secret else f"{tracker.name} runs {span}, so not {wanted}."
        raise Refusal(f"{problem} Give another number, or declare it again with wider limits.")
    turn.args.said.append(f"{value:+}" if relative else _trackers.typed_value(tracker, value))
    return wanted


def within(tracker: Tracker, value: int) -> int:
    return max(value if tracker.high is None else min(value, tracker.high), tracker.low)


def move_to(turn: Turn[Any], number: int, who: Id, value: int, cause: str) -> None:
    state = turn.state
    _, tracker, _, was = _trackers.tally(state, number, who)
    if (now := within(tracker, value)) == was:
        return
    state.trackers = replaced(state.trackers, number - 1, values=tuple((dict(tracker.values) | {who: now}).items()))
    turn.emit(
        Tracked(
            _trackers.field_of(number), tracker.name, now - was, now, cause, who=who, of="" if who else CAMPAIGN,
            tracker=number, kind=tracker.kind, secret=tracker.secret,
        )
    )  # fmt: skip
    if _trackers.tally(state, number, who).is_full:
        turn.emit(TrackerFilled(number, tracker.name, tracker.secret, who))
