"""A line that reads in the entry language. It keeps that meaning, unless someone who jotted it hardly meant it so."""

import re

from rules.assist._endings import endings
from rules.assist._loose import english, vocabulary
from rules.assist._loose.context import Position
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.several.parting import APART, in_parts, may_part
from rules.assist._loose.words import tokens
from rules.engine.decide import Outcome
from rules.parse.tokens import split


def read(position: Position, typed: str, outcome: Outcome) -> Understood:
    if ends := endings(position.game, position.state, typed, outcome, position.context):
        options = [Reading((o,), label=step.label) for step in ends if (o := position.attempt(step.line).outcome)]
        return Understood(question="What ends?", options=options)
    if rival := _about_instead(position, outcome, typed) or _one_die_fewer(position, outcome, typed):
        options = [Reading((each,), label=each.line) for each in (rival, outcome)]
        return Understood(question="Which did you mean?", options=options)
    if _names_a_piece(position, outcome, typed):
        other = one_move(position, typed)
        if other.fit and other.fit.move is not outcome.move:
            return other
        return Understood(question="A new name for the Roster?", options=[Reading((outcome,), label=outcome.line)])
    if _has_dice_as_text(position, outcome):
        rolled = one_move(position, typed)
        if rolled.fit and rolled.fit.move is outcome.move and ":" not in rolled.fit.line:
            return rolled
        if not any(event.throws() for event in outcome.events):
            kept = Reading((outcome,), label=outcome.line)
            return Understood(question="Keep those numbers as its text?", options=[kept])
    several = in_parts(position, typed, APART) if may_part(outcome) else None
    return several or Understood(Reading((outcome,), as_typed=typed))


def _about_instead(position: Position, outcome: Outcome, typed: str) -> Outcome | None:
    """A new place or faction named after someone at the table is more likely a word about them: `place roy: …`."""
    line = split(typed)
    if not position.said(outcome.move).links or line.overruled or len(line.words) != 2:
        return None
    name = line.words[1].raw
    named = position.mentions(tokens(name, position.speech)) if " " not in name and line.text else []
    return position.attempt(f"note: [[{name}]] {line.text}").outcome if named else None


def _names_a_piece(position: Position, outcome: Outcome, typed: str) -> bool:
    """`extra card for Walt` and `Extra White Die each: 6, 3` bring in nobody."""
    name = typed.partition(":")[0].split()[1:] if position.said(outcome.move).links and '"' not in typed else []
    words = [word for word in name[:1] if word.islower()] + [word for word in name if word.lower() in ("die", "dice")]
    is_a_verb = len(name) == 1 and name[0] in position.game.verbs  # `place element: …`
    return is_a_verb or not vocabulary.pieces_of(position.game).isdisjoint(map(english.root, words))


def _one_die_fewer(position: Position, outcome: Outcome, typed: str) -> Outcome | None:
    """In `642 v 53, 1 blood`, the entry language takes the 1 for a die."""
    extras = "|".join(position.said(outcome.move).extras)
    without = re.sub(rf"(?<=\d), 1 (?=(?:{extras})\b)", " ", typed) if extras else typed
    return position.attempt(without).outcome if without != typed else None


def _has_dice_as_text(position: Position, outcome: Outcome) -> bool:
    """ "Inside: 6, 7" is a roll, though the entry language would keep its dice as a text."""
    text = [token for token in tokens(outcome.text[:80], position.speech) if not token.is_filler]
    takes_dice = "DIE" in outcome.move.form or "DICE" in outcome.move.form
    return takes_dice and bool(text) and (bool(text[0].number) or talk.holds_dice(text))
