"""The sentences that a game reads by their shape, before any move is fitted to the words."""

from rules.assist._loose.context import Position
from rules.assist._loose.readings import Reading, Understood
from rules.engine.decide import Outcome


def by_shape(position: Position, typed: str) -> Understood | None:
    """The first sure meaning is recorded, or refused in its own words. Those that aren't sure are offered."""
    options = []
    for meaning in position.speech.sentences(position.state, typed.rstrip(".! ")):
        at, made = position, list[Outcome]()
        for line in meaning.lines:
            trial = at.attempt(line)
            if trial.refusal and meaning.sure:
                overruled = (*(each.line for each in made), f"!{line}") if trial.refusal.overrulable else ()
                return Understood(refusal=trial.refusal, overruled=overruled, is_clear=True)
            if not trial.outcome:
                break
            at, made = at.after(trial.outcome), [*made, trial.outcome]
        else:
            reading = Reading(tuple(made)).labelled()
            if meaning.sure:
                return Understood(reading, by_shape=True)
            options.append(reading)
    return Understood(options=options, by_shape=True) if options else None
