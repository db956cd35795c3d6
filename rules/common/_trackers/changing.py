"""Renaming, retiring and revealing a tracker."""

from collections.abc import Sequence
from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import stem
from rules.common._trackers import declaring, reading
from rules.engine.game import Game
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _trackers
from rules.model._trackers import TrackerChanged, TrackerRenamed
from rules.model.state import State, replaced
from rules.parse import names
from rules.parse.tokens import Line, Word, quote

move = Moves("Trackers", aside=True, _yields=True)
_WAYS = {
    "rename": "give it another name, everywhere at once",
    "retire": "take it off the board, and keep its history",
    "reveal": "show a secret one to the players, from here on",
}


def _takes_over(game: Game[Any], state: State, line: Line, refused: bool) -> Sequence[Word] | None:
    """`rename heat: Notoriety`, `retire heat` and `reveal offensive`, unless someone or something has that name."""
    if refused and state.trackers and [word.raw.lower() for word in line.words] == ["retire"]:
        return line.words  # so that the trackers are offered
    if line.words[0].raw.lower() not in _WAYS or not reading.called(state, name := reading.joined(line.words[1:])):
        return None
    return line.words if refused or not reading.names_a_figure(state, name) else None


@move(
    "tracker rename|retire|reveal TRACKER[: new name]",
    "Renames a tracker, takes it off the board, or shows a secret one to the players.",
    shortest=len("tracker"),
    _takes_over=_takes_over,
)
def change(turn: Turn[Any]) -> None:
    args, state = turn.args, turn.state
    if args.more() and not any(way.startswith(args.peek().lower()) for way in _WAYS):
        raise Refusal(f"`tracker` renames, retires or reveals one that exists. {reading.HOW_TO_DECLARE}")
    how = args.keyword("what to do with it", _WAYS)
    args.need(reading.want(turn))
    number = reading.find(turn, args.rest())
    tracker = state.trackers[number - 1]
    args.said.append(quote(tracker.name))
    if how == "reveal":
        _reveal(turn, number)
        return
    turn.secret = tracker.secret
    if how == "rename":
        new = names.checked(turn.words_after_colon("the new name"))
        if any(stem(each.name) == stem(new) for at, each in enumerate(state.trackers, 1) if at != number):
            raise Refusal(f"The name {new} is taken by another tracker. Pick another.")
        declaring.check_name(turn, new, held=tracker.is_held)
        state.trackers = replaced(state.trackers, number - 1, name=new, former=(*tracker.former, tracker.name))
        turn.emit(TrackerRenamed(number, tracker.name, tracker.secret, tracker.name, new))
    else:
        state.trackers = replaced(state.trackers, number - 1, retired=True)
        turn.emit(TrackerChanged(number, tracker.name, tracker.secret, how))


def _reveal(turn: Turn[Any], number: int) -> None:
    """Its earlier entries, with their reasons, stay secret, and so do its earlier names."""
    state = turn.state
    tracker = state.trackers[number - 1]
    if not tracker.secret:
        raise Refusal(f"{tracker.name} is no secret, so there is nothing to reveal.")
    state.trackers = replaced(state.trackers, number - 1, secret=False, former=())
    held = [each for each in _trackers.tallies(state) if each.number == number]
    told = [each for each in held if not tracker.each or (each.value != tracker.start and turn.is_heard(each.who))]
    turn.emit(TrackerChanged(number, tracker.name, how="reveal", values=tuple((each.who, each.shown) for each in told)))
