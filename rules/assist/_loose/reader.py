"""From a line as someone would jot it down to what it means, or to the question that would settle it."""

import re
from collections.abc import Callable
from typing import Any

from rules.assist import repair
from rules.assist._endings import endings
from rules.assist._loose import by_words, english, plainer, slips
from rules.assist._loose.context import Position
from rules.assist._loose.first_person import as_the_gm
from rules.assist._loose.fit import free_text, talk
from rules.assist._loose.one_move import one_move
from rules.assist._loose.own import house_rules, ties
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.several_moves import AND, APART, THEN, for_each, in_parts
from rules.assist._loose.words import tokens
from rules.base.refusal import Incomplete, Refusal
from rules.base.text import clean, stem
from rules.engine._speech import Said
from rules.engine.decide import Names, Outcome
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model._trackers import TrackerSet
from rules.model.moments import Words
from rules.parse.tokens import split

_LONGEST = 60  # words before any colon
_NO_PART = re.compile(r"[-*•\s]*(?:\d{1,3}[.)]|\[?\d\d?:\d\d ?(?:[ap]m)?\]?|wait,|hang on,)[\s–—-]+(?=[^\W\d])", re.I)
LastLine = Callable[[], tuple[str, Any] | None]  # the latest line in full, and the state before it


def understand(
    game: Game[Any], state: Any, typed: str, context: Context, last: LastLine = lambda: None, words: Words | None = None
) -> Understood:
    """`words` gives earlier texts, by which things may be named."""
    return understand_at(Position(game, state, context, words or Names(state)), typed, last)


def understand_at(position: Position, typed: str, last: LastLine) -> Understood:
    """What the strict reader refuses is read loosely.

    A line that reads strictly keeps that meaning, unless it is a bare `end`, files a place under a character's name,
    has dice for its text, or holds several moves.
    """
    line = clean(typed).strip()
    strict = position.attempt(line)
    steps = position.steps if strict.hopeless else []
    labelled = repair.from_label(steps, clean(typed))
    return _understand(position, line, labelled.strip(), last)._replace(strict=strict, steps=steps, labelled=labelled)


def _understand(position: Position, typed: str, labelled: str, last: LastLine) -> Understood:
    game, state, context, trial = position.game, position.state, position.context, position.attempt(typed)
    if trial.outcome:
        if ends := endings(game, state, typed, trial.outcome, context):
            options = [Reading((o,), label=step.label) for step in ends if (o := position.attempt(step.line).outcome)]
            return Understood(question="What ends?", options=options)
        if rival := _about_instead(position, trial.outcome, typed) or _one_die_fewer(position, trial.outcome, typed):
            options = [Reading((each,), label=each.line) for each in (rival, trial.outcome)]
            return Understood(question="Which did you mean?", options=options)
        rolled = one_move(position, typed) if _has_dice_as_text(position, trial.outcome) else Understood()
        if rolled.fit and rolled.fit.move is trial.outcome.move and ":" not in rolled.fit.line:
            return rolled
        if _has_dice_as_text(position, trial.outcome) and not any(event.throws() for event in trial.outcome.events):
            kept = Reading((trial.outcome,), label=trial.outcome.line)
            return Understood(question="Keep those numbers as its text?", options=[kept])
        several = in_parts(position, typed, APART) if _may_part(trial.outcome) else None
        return several or Understood(Reading((trial.outcome,), as_typed=typed))
    assert trial.refusal
    if rule := house_rules.read(position, typed, trial.refusal, lambda at, line: _understand(at, line, "", last)):
        return rule
    if len(typed) > 2000 or len(typed.partition(":")[0].split()) > _LONGEST or not typed.strip("! "):
        return Understood(refusal=trial.refusal, note=_note(position, typed))
    outcome = position.attempt(labelled).outcome if labelled else None
    if outcome and (":" in typed or outcome.text.partition(" ")[0] not in english.COPULAS):
        return Understood(Reading((outcome,)))
    slip = _slip(position, typed, last)
    if not slip and (opening := _NO_PART.match(typed)):  # a list's number, or the time at which a note was taken
        return _understand(position, typed[opening.end() :], "", last)
    found = slip or _with_ties(position, typed.lstrip("! "))
    if found.meant and house_rules.is_conditional(typed) and found.meant.outcomes[-1].move.verb != "when":
        found = Understood(options=[found.meant._replace(label="; ".join(found.meant.lines))])
    if typed.startswith("!") and found.overruled:
        found = _overruled(position, found)
    if not (found.meant or found.options) and stem(typed.split()[0]) in game.verbs:
        mended = repair.read_line(game, state, typed, context, Names(state), position.attempt).trial.outcome
        found = found._replace(options=[Reading((mended,), label=mended.line)] if mended else [])
    return _beside_strict(position, typed, _as_the_answer(position, typed, found), trial.refusal)


def _as_the_answer(position: Position, typed: str, found: Understood) -> Understood:
    """Where the table is asked for a text, a sentence may be that text. It may as well be a note, so it is offered."""
    settled = (
        found.meant or found.is_clear or found.start or found.overruled or re.search(r"[\d:!?]", typed.rstrip("!"))
    )
    asked = position.game.verbs.get(position.awaited)
    if (
        settled
        or not asked
        or not position.said(asked).tells
        or position.said(asked).terms
        or not _may_answer(position.said(asked), typed)
    ):
        return found
    if found.question and not all(each.outcomes and each.outcomes[-1].text for each in found.options):
        return found
    for step in (step for step in position.steps if position.game.move_of(step.line) is asked):
        if outcome := position.attempt(f"{step.line.rstrip(':')}: {typed}").outcome:
            others = [] if found.question else [each for each in found.options if each.label != outcome.line]
            return Understood(options=[*others[:2], Reading((outcome,), label=outcome.line)])
    return found


def _may_answer(said: Said, typed: str) -> bool:
    words = typed.split()
    return 1 < len(words) < 4 and all(word[0].isupper() for word in words) if said.names else len(words) > 2


def _about_instead(position: Position, outcome: Outcome, typed: str) -> Outcome | None:
    """A new place or faction named after someone at the table is more likely a word about them: `place roy: …`."""
    line = split(typed)
    if not position.said(outcome.move).links or line.overruled or len(line.words) != 2:
        return None
    name = line.words[1].raw
    named = position.mentions(tokens(name, position.speech)) if " " not in name and line.text else []
    return position.attempt(f"note: [[{name}]] {line.text}").outcome if named else None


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


def _may_part(outcome: Outcome) -> bool:
    """A note's semicolons are its own."""
    return not (outcome.move._is_note or outcome.move._amends)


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
    return f"note: {free_text.link_names(typed, position)}" if typed.strip("! ") else ""


def _overruled(position: Position, found: Understood) -> Understood:
    outcomes = []
    for line in found.overruled:
        if not (outcome := position.attempt(line).outcome):
            return found
        outcomes.append(outcome)
        position = position.after(outcome)
    return Understood(Reading(tuple(outcomes)))


def _slip(position: Position, typed: str, last: LastLine) -> Understood | None:
    if not slips.looks_like_one(typed) or not (latest := last()):
        return None
    context = position.context._replace(number=position.context.number + 1)
    before = Position(position.game, latest[1], context, position.words)
    lines, named = slips.mended_lines(before, latest[0], typed)
    undo = position.attempt("undo").outcome
    options = [Reading((undo, o), label=line) for line in lines if undo and (o := before.attempt(line).outcome)]
    if len(options) == 1 and (named or re.search("[a-z]", slips.said_again(typed))):
        return Understood(options[0])
    if undo and not options and (again := _made_again(before, latest[0], typed)):
        mended, anew = Reading((undo, again), label=again.line), position.attempt(again.line).outcome
        if not anew or re.match(r"(?i)\W*(?:no|correction|i meant)\b", typed):
            return Understood(mended)
        return Understood(question="Which did you mean?", options=[mended, Reading((anew,), label=anew.line)])
    return Understood(question="Change the last line to this?", options=options) if options else None


def _made_again(before: Position, last: str, typed: str) -> Outcome | None:
    """ "No, it was Roy who bought the card" is the last move once more, made another way."""
    rest, was = slips.said_again(typed), before.attempt(last).outcome
    meant = one_move(before, rest).meant if rest and was else None
    again = meant.outcomes[0] if meant and len(meant.outcomes) == 1 else None
    if not (again and was and again.move is was.move and again.line != was.line):
        return None
    rolled = [any(event.throws() for event in each.events) for each in (was, again)]
    return again if rolled[1] or not rolled[0] else None


def _with_ties(position: Position, typed: str) -> Understood:
    """A line that may only be talk of a standing or a tie is offered, after whatever the game makes of it."""
    reading, sure = ties.read(position, typed)
    if reading and sure:
        return Understood(reading)
    found = _loosely(position, typed)
    at_the_table = position.mentions(tokens(typed, position.speech)) if reading else []
    if not reading or found.meant or (at_the_table and (found.question or found.is_clear)):
        return found
    others = [each._replace(label="; ".join(each.lines)) for each in found.options if each.outcomes]
    options = sorted([reading, *others], key=lambda each: not _moves_a_tracker(each))
    return Understood(options=options[:3])


def _moves_a_tracker(reading: Reading) -> bool:
    return any(isinstance(event, TrackerSet) for event in reading.outcomes[-1].events)


def _loosely(position: Position, typed: str) -> Understood:
    if (values := plainer.without_labels(typed)) != typed and (found := _loosely(position, values)).meant:
        return found
    if (stated := plainer.without_contrasts(typed)) != typed:
        found = one_move(position, stated)
        if found.meant and found.fit and (not found.fit.runs_on or position.said(found.fit.move).names):
            return found
    whole = one_move(position, typed)
    if own := as_the_gm(position, typed, whole):
        return own
    if (numbered := by_words.numbered(position, typed)) != typed and (found := one_move(position, numbered)).meant:
        return found
    plain = whole.meant and whole.fit and not (whole.fit.runs_on or whole.is_skimmed)
    a_note = whole.meant and not _may_part(whole.meant.outcomes[-1]) and not whole.meant.outcomes[-1].order
    if a_note or (plain and ";" not in typed):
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
    return whole
