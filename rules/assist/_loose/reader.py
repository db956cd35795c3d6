"""From a line as someone would jot it down to what it means, or to the question that would settle it."""

import re
from typing import Any

from rules.assist import repair
from rules.assist._loose import answers, by_words, cautions, english, plainer, slips, strict_lines
from rules.assist._loose.context import Position
from rules.assist._loose.first_person import as_the_gm
from rules.assist._loose.fit import free_text
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.own import house_rules, options, ties
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.several.further import hides_a_part, opens_with_another, with_a_description
from rules.assist._loose.several.lists import for_each
from rules.assist._loose.several.parting import AND, APART, THEN, in_parts, may_part
from rules.assist._loose.slips import LastLine
from rules.assist._loose.words import tokens
from rules.base.refusal import Incomplete, Refusal
from rules.base.text import clean, stem
from rules.engine.decide import Names
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model._trackers import TrackerSet
from rules.model.moments import Words
from rules.parse.tokens import split

_LONGEST = 60  # words before any colon
_NO_PART = re.compile(r"[-*•\s]*(?:\d{1,3}[.)]|\[?\d\d?:\d\d ?(?:[ap]m)?\]?|wait,|hang on,)[\s–—-]+(?=[^\W\d])", re.I)


def understand(
    game: Game[Any], state: Any, typed: str, context: Context, last: LastLine = lambda: None, words: Words | None = None
) -> Understood:
    """`words` gives earlier texts, by which things may be named."""
    return understand_at(Position(game, state, context, words or Names(state)), typed, last)


def understand_at(position: Position, typed: str, last: LastLine) -> Understood:
    """What the strict reader refuses is read loosely."""
    line = clean(typed).strip()
    strict = position.attempt(line)
    steps = position.steps if strict.hopeless else []
    labelled = repair.from_label(steps, clean(typed))
    return _understand(position, line, labelled.strip(), last)._replace(strict=strict, steps=steps, labelled=labelled)


def _understand(position: Position, typed: str, labelled: str, last: LastLine) -> Understood:
    game, state, context, trial = position.game, position.state, position.context, position.attempt(typed)
    if trial.outcome:
        return cautions.of_a_note(position, strict_lines.read(position, typed, trial.outcome))
    assert trial.refusal
    if rule := house_rules.read(position, typed, trial.refusal, lambda at, line: _understand(at, line, "", last)):
        return rule
    if len(typed) > 2000 or len(typed.partition(":")[0].split()) > _LONGEST or not typed.strip("! "):
        return Understood(refusal=trial.refusal, note=_note(position, typed))
    outcome = position.attempt(labelled).outcome if labelled else None
    if outcome and (":" in typed or outcome.text.partition(" ")[0] not in english.COPULAS):
        several = in_parts(position, labelled, APART) if may_part(outcome) else None
        return several or Understood(Reading((outcome,)))
    slip = slips.mended(position, typed, last)
    if slip and options.read(position, typed):  # "we're not using Bloodthirst"
        slip = None
    if not slip and (opening := _NO_PART.match(typed)):  # a list's number, or the time at which a note was taken
        return _understand(position, typed[opening.end() :], "", last)
    found = slip or cautions.heeded(position, typed, _with_ties(position, typed.lstrip("! ")))
    if found.meant and house_rules.is_conditional(typed) and found.meant.outcomes[-1].move.verb != "when":
        found = Understood(options=[found.meant.labelled()])
    if typed.startswith("!") and found.overruled:
        found = _overruled(position, found)
    if not (found.meant or found.options) and stem(typed.split()[0]) in game.verbs:
        mended = repair.read_line(game, state, typed, context, Names(state), position.attempt).trial.outcome
        found = found._replace(options=[Reading((mended,), label=mended.line)] if mended else [])
    return _beside_strict(position, typed, answers.with_the_answer(position, typed, found), trial.refusal)


def _beside_strict(position: Position, typed: str, found: Understood, refusal: Refusal) -> Understood:
    """A line in the entry language that breaks a rule, or isn't finished, is not taken for another move."""
    words = split(typed).words
    move = position.game.verbs.get(stem(words[0].raw)) if words else None
    formed = move and (refusal.overrulable or isinstance(refusal, Incomplete))
    formed = formed and not (refusal.rule and not position.attempt(f"!{typed}").outcome and found.meant)
    formed = formed and not (isinstance(refusal, Incomplete) and split(typed).text)
    formed = formed and not (move and move._yields and found.fit and len(found.fit.used) > 2)  # "tie break 5 1"
    if formed and found.meant and found.meant.outcomes[-1].move is not move and len(found.meant.outcomes) == 1:
        found = Understood(question="Did you mean this?", options=[found.meant], refusal=refusal)
    if found.meant:
        return found
    if refusal.overrulable and not found.question and (move or not (found.refusal or found.options)):
        return Understood(refusal=refusal, overruled=(f"!{typed}",))
    if not found.refusal and not found.question and move:
        found = found._replace(refusal=refusal)
    return found if formed or found.overruled else found._replace(note=_note(position, typed))


def _note(position: Position, typed: str) -> str:
    verb = "secret" if cautions.is_for_the_gm(typed) else "note"
    return f"{verb}: {free_text.link_names(typed, position)}" if typed.strip("! ") else ""


def _overruled(position: Position, found: Understood) -> Understood:
    outcomes = []
    for line in found.overruled:
        if not (outcome := position.attempt(line).outcome):
            return found
        outcomes.append(outcome)
        position = position.after(outcome)
    return Understood(Reading(tuple(outcomes)))


def _with_ties(position: Position, typed: str) -> Understood:
    """A line that may only be talk of a standing or a tie is offered, after whatever the game makes of it."""
    reading, sure = ties.read(position, typed)
    if reading and sure:
        return Understood(reading)
    found = _loosely(position, typed)
    at_the_table = position.mentions(tokens(typed, position.speech)) if reading else []
    if not reading or found.meant or (at_the_table and (found.question or found.is_clear)):
        return found
    others = [each.labelled() for each in found.options if each.outcomes]
    return Understood(options=sorted([reading, *others], key=lambda each: not _moves_a_tracker(each))[:3])


def _moves_a_tracker(reading: Reading) -> bool:
    return any(isinstance(event, TrackerSet) for event in reading.outcomes[-1].events)


def _loosely(position: Position, typed: str) -> Understood:
    if (values := plainer.without_labels(typed)) != typed and (found := _loosely(position, values)).meant:
        return found
    if (stated := plainer.without_contrasts(typed)) != typed:
        found = one_move(position, stated)
        is_whole = found.meant and not talk.lacks_its_dice(found.meant.outcomes[-1])  # "inside, no luck"
        if found.meant and is_whole and found.fit and (not found.fit.runs_on or position.said(found.fit.move).names):
            return found if not position.said(found.fit.move).verbatim else Understood(options=[found.meant])
    whole = one_move(position, typed)
    if own := as_the_gm(position, typed, whole):
        return own
    if (numbered := by_words.numbered(position, typed)) != typed and (found := one_move(position, numbered)).meant:
        return found
    plain = whole.meant and whole.fit and not (whole.fit.runs_on or whole.is_skimmed)
    a_note = whole.meant and not may_part(whole.meant.outcomes[-1]) and not whole.meant.outcomes[-1].order
    if plain and whole.meant and opens_with_another(position, typed, whole.meant):
        return in_parts(position, typed, AND) or whole
    if a_note or (plain and ";" not in typed and typed.count(":") < 2):
        return whole
    if whole.meant and whole.fit and position.said(whole.fit.move).links and not THEN.search(typed):
        return whole
    text = whole.meant.outcomes[-1].text if whole.meant and whole.by_shape else ""
    if text and AND.split(typed.rstrip(".! "))[-1].lower() not in text.lower():
        return whole  # the sentence's shape has a place for its last part: "Sam rolled a 7, partial"
    for parted in (in_parts(position, typed, THEN), None if whole.meant else for_each(position, typed)):
        if parted:
            return parted
    if parted := in_parts(position, typed, AND):
        return parted
    if not (whole.meant and whole.fit and (whole.fit.runs_on or whole.is_skimmed)):
        return whole
    if hides_a_part(position, typed, whole.meant.outcomes[-1]):
        return Understood(options=[whole.meant])
    described = position.said(whole.fit.move).names and with_a_description(position, typed, whole.meant.outcomes[-1])
    return Understood(described) if described else whole
