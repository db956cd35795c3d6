"""How a correction would change today's trackers."""

from rules.model._trackers import Tally, tallies
from rules.model.state import State
from rules.parse import names
from rules.parse.tokens import quote


def differences(today: State, corrected: State) -> list[tuple[Tally, Tally]]:
    """Numbers and ids may shift in a recomputed past, so trackers and their holders are matched by name."""
    theirs = {(each.tracker.name, corrected.called(each.who)): each for each in tallies(corrected)}
    pairs = ((was, theirs.get((was.tracker.name, today.called(was.who)))) for was in tallies(today))
    return [(was, now) for was, now in pairs if now and now.value != was.value]


def set_line(today: State, was: Tally, now: Tally) -> str:
    playing = names.characters(today)
    if any(each.who == was.who for each in playing):
        holder = names.word_for(was.who, playing)
    else:
        holder = quote(today.called(was.who)) if was.who else ""
    return " ".join(filter(None, ("set", holder, quote(was.tracker.name), now.as_typed)))
