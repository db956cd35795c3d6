"""Reading a line as it was jotted down, against an open campaign. The entry line and `play --loose` share this."""

from datetime import timedelta
from typing import Any
from weakref import WeakKeyDictionary

from campaign.read.reader import reader_for
from campaign.write.recorder import Recorder
from rules.assist._loose import reader
from rules.assist._loose.context import Position
from rules.assist._loose.readings import Understood as Understood
from rules.base.refusal import Refusal
from rules.base.text import listing
from rules.parse.tokens import _with_fence

_KEPT_FOR = timedelta(seconds=5)
_positions = WeakKeyDictionary[Recorder, Position]()


def understand(recorder: Recorder, typed: str) -> Understood:
    def last() -> tuple[str, Any] | None:
        latest = recorder.entries.latest(1)[0]
        if (
            latest.seq == 1
            or latest.wording.secret
            or latest.facts.secret
            or latest.facts.swaps
            or "\n" in latest.facts.line
        ):
            return None
        return latest.facts.line, recorder.entries.state_at(latest.place - 1)

    return reader.understand_at(position(recorder), typed, last)


def position(recorder: Recorder) -> Position:
    """One for all the keys of a line. It goes when the campaign changes, and soon anyway, since it holds the time."""
    context, kept = recorder.context(), _positions.get(recorder)
    is_same = kept and kept.context._replace(now=context.now, heard=context.heard) == context
    if kept and is_same and kept.state is recorder.state and abs(context.now - kept.context.now) < _KEPT_FOR:
        return kept
    words = reader_for(recorder.entries, recorder.state)
    _positions[recorder] = Position(recorder.game, recorder.state, context, words)
    return _positions[recorder]


def after_place(recorder: Recorder, place: int, typed: str) -> str:
    """One line of a correction, as the entry line would have read it then. Any other is left as it was typed."""
    state = recorder.entries.state_at(place)
    then = Position(recorder.game, state, recorder.context(), reader_for(recorder.entries, state))
    meant = None if then.attempt(typed).outcome else reader.understand_at(then, typed, lambda: None).meant
    return meant.lines[0] if meant and len(meant.lines) == 1 and not meant.outcomes[0].order else typed


def in_full(recorder: Recorder, typed: str) -> tuple[str, ...]:
    """The lines that Enter would record. Where the entry line would ask or offer a note, this refuses."""
    if _with_fence(typed):
        return (typed,)
    found = understand(recorder, typed)
    if found.meant:
        return found.meant.lines
    readings = [f"`{'; '.join(each.lines) or each.start + '…'}`" for each in found.options]
    if found.question:
        raise Refusal(f"{found.question} Write {listing(readings, 'or')}.")
    if found.refusal and (found.is_clear or not found.note):
        raise found.refusal
    why = f" {found.refusal.message}" if found.refusal else ""
    near = f" It may mean {listing(readings, 'or')}." if readings else ""
    raise Refusal(f"This line was not understood.{why}{near} To keep it as a note, start it with `note:`.")
