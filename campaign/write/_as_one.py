"""Recording many lines as one step of undo.

They are stored as a correction's lines are, and a last entry holds their places, so undo and redo act on them all.
"""

from collections.abc import Iterable

from campaign.store import log
from campaign.store.log import Facts
from campaign.write import corrections
from campaign.write.recorder import Recorder
from rules.engine.decide import decide
from rules.model.events import Event
from rules.model.patch import diff
from rules.parse.tokens import _cleaned


def write(recorder: Recorder, lines: Iterable[str], called: str, event: Event) -> None:
    """Inside the caller's transaction. `called` and `event` are the last entry's line, and what it says."""
    game, at, swaps = recorder.game, recorder.clock().isoformat(), []
    for line in lines:
        outcome = decide(game, recorder.state, line, recorder.context())
        facts = log.facts_of(game, recorder.state, outcome, recorder.head + 1)
        seq = recorder._append(log.REVISION, at, _cleaned(line), facts, diff(recorder.state, outcome.state))
        recorder.entries.add(seq * log.SPACING, seq, facts)
        recorder.state = outcome.state
        swaps.append((seq * log.SPACING, 0, seq))
    whereabouts = corrections._whereabouts(game, recorder.state)
    facts = Facts(recorder.head + 1, called, (event,), swaps=tuple(swaps), **whereabouts)
    seq = recorder._append(log.LINE, at, called, facts, [])
    recorder.entries.add(seq * log.SPACING, seq, facts)
    recorder._recount()
