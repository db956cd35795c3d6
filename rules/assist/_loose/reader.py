"""From a line as someone would jot it down to what it means, or to the question that would settle it."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rules.assist._endings import endings
from rules.assist._loose import fitting, slips, typos
from rules.assist._loose.context import Position
from rules.assist._loose.fitting import Fit, Typed
from rules.assist._loose.words import tokens
from rules.base.refusal import Incomplete, Refusal
from rules.base.text import capital, clean, stem
from rules.engine.decide import Outcome
from rules.engine.game import Game
from rules.engine.turn import Context
from rules.model.events import Counted
from rules.parse.tokens import split

_CLOSE = 0.15  # two readings whose costs differ by less are a question
_LONGEST, _MOST_PARTS = 60, 8  # words before any colon, and moves on one line
_THEN = re.compile(r"\s*;\s*(?:(?:and )?then\b)?\s*|,?\s+(?:and )?then\b,?\s*", re.IGNORECASE)
_AND = re.compile(r"\s*;\s*|[,.]?\s+(?:and then|then|and|so|but)\b\s*|,\s*|\.\s+", re.IGNORECASE)
_NAME_LIST = re.compile(r"[^\W\d]+(?:(?:\s*,\s*(?:and\s+)?|\s+(?:and|&)\s+)[^\W\d]+)+", re.IGNORECASE)


class Reading(NamedTuple):
    """One thing that a line may mean."""

    outcomes: tuple[Outcome, ...] = ()
    implied: frozenset[int] = frozenset()  # which of them nobody typed
    label: str = ""
    start: str = ""  # a line that is still to be finished, where there are no outcomes
    as_typed: str = ""  # a line that reads strictly is recorded as it was typed

    @property
    def lines(self) -> tuple[str, ...]:
        if self.as_typed:
            return (self.as_typed,)
        return tuple(outcome.line for outcome in self.outcomes)


class Understood(NamedTuple):
    meant: Reading | None = None  # what Enter records
    question: str = ""
    options: Sequence[Reading] = ()  # the question's answers, or the nearest readings
    start: str = ""  # the line so far, if dice or a text are still to be typed
    refusal: Refusal | None = None  # why the likeliest reading can't be recorded
    overruled: tuple[str, ...] = ()  # the lines that would overrule it
    note: str = ""  # the line that keeps the words as a note
    fit: Fit | None = None


LastLine = Callable[[], tuple[str, Any] | None]  # the latest line in full, and the state before it


def understand(game: Game[Any], state: Any, typed: str, context: Context, last: LastLine = lambda: None) -> Understood:
    """A line that reads strictly keeps that meaning. Only what the strict reader refuses is read loosely."""
    position, typed = Position(game, state, context), clean(typed).strip()
    trial = position.attempt(typed)
    if trial.outcome:
        if ends := endings(game, state, typed, trial.outcome, context):
            options = [Reading((o,), label=step.label) for step in ends if (o := position.attempt(step.line).outcome)]
            return Understood(question="What ends?", options=options)
        several = _in_parts(position, typed, re.compile(r";\s*")) if ";" in typed and _may_part(trial.outcome) else None
        return several or Understood(Reading((trial.outcome,), as_typed=typed))
    assert trial.refusal
    if len(typed) > 2000 or len(typed.partition(":")[0].split()) > _LONGEST or not typed.strip("! "):
        return Understood(refusal=trial.refusal, note=_note(position, typed))
    found = _slip(position, typed, last) or _loosely(position, typed.lstrip("! "))
    if typed.startswith("!") and found.overruled:
        found = _overruled(position, found)
    return _beside_strict(position, typed, found, trial.refusal)


def _may_part(outcome: Outcome) -> bool:
    """A note's semicolons are its own."""
    return outcome.move.group not in ("Notes", "Putting things right")


def _beside_strict(position: Position, typed: str, found: Understood, refusal: Refusal) -> Understood:
    """A line in the entry language that breaks a rule, or isn't finished, is not taken for another move."""
    words = split(typed).words
    move = position.game.verbs.get(stem(words[0].raw)) if words else None
    formed = move and (refusal.overrulable or isinstance(refusal, Incomplete))
    if formed and found.meant and found.meant.outcomes[-1].move is not move and len(found.meant.outcomes) == 1:
        found = Understood(question="Did you mean this?", options=[found.meant], refusal=refusal)
    if found.meant:
        return found
    if refusal.overrulable and not found.overruled and not found.question and (move or not found.refusal):
        return Understood(refusal=refusal, overruled=(f"!{typed}",))
    if not found.refusal and not found.question and move:
        found = found._replace(refusal=refusal)
    return found if formed or found.overruled else found._replace(note=_note(position, typed))


def _note(position: Position, typed: str) -> str:
    return f"note: {fitting.link_names(typed, position)}" if typed.strip("! ") else ""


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
    before = Position(position.game, latest[1], position.context._replace(number=position.context.number + 1))
    lines, named = slips.mended_lines(before, latest[0], typed)
    undo = position.attempt("undo").outcome
    options = [Reading((undo, o), label=line) for line in lines if undo and (o := before.attempt(line).outcome)]
    if named and len(options) == 1:
        return Understood(options[0])
    return Understood(question="Change the last line to this?", options=options) if options else None


def _loosely(position: Position, typed: str) -> Understood:
    whole = _one_move(position, typed)
    plain = whole.meant and whole.fit and not whole.fit.runs_on
    a_note = whole.meant and not _may_part(whole.meant.outcomes[-1]) and not whole.meant.outcomes[-1].order
    if a_note or (plain and ";" not in typed):
        return whole
    for parted in (_in_parts(position, typed, _THEN), None if whole.meant else _for_each(position, typed)):
        if parted:
            return parted
    return _in_parts(position, typed, _AND) or whole


def _in_parts(position: Position, typed: str, separator: re.Pattern[str]) -> Understood | None:
    """Several moves. Each takes as many of the pieces as it can, and each must be certain."""
    cuts = [(found.start(), found.end()) for found in separator.finditer(typed)]
    if ":" in typed and ";" not in typed:
        cuts = [cut for cut in cuts if cut[0] < typed.index(":")]
    if not 0 < len(cuts) <= 2 * _MOST_PARTS:
        return None
    outcomes: list[Outcome] = []
    implied: set[int] = set()
    start, lead, parts = 0, list[str](), 0
    while start < len(typed):
        ends = [cut for cut in [*cuts, (len(typed), len(typed))] if cut[0] > start and (start or cut[0] < len(typed))]
        tries = ((end, _part(position, typed[start : end[0]], lead)) for end in _in_order(ends, separator))
        end, found = next(((end, found) for end, found in tries if found), (None, None))
        if not end or not found or not found.meant or (parts := parts + 1) > _MOST_PARTS:
            return None
        lead = lead or _leads(position, typed[start : end[0]], found)
        for at, outcome in enumerate(found.meant.outcomes):
            if outcome.order and end[1] < len(typed):
                return None
            if not _restates(outcome, outcomes):
                implied |= {len(outcomes)} if at in found.meant.implied else set()
                outcomes.append(outcome)
                position = position.after(outcome)
        start = end[1]
    return Understood(Reading(tuple(outcomes), frozenset(implied)))


def _in_order(ends: list[tuple[int, int]], separator: re.Pattern[str]) -> list[tuple[int, int]]:
    """Commas also stand between dice, so there the longest piece is tried first."""
    return ends[::-1] if separator is _AND else ends


def _part(position: Position, piece: str, leads: list[str]) -> Understood | None:
    """A later part may lean on the first one's subject or verb: "Bruno gets a rap and a tail"."""
    for typed in (piece, *(f"{lead} {piece}" for lead in leads)):
        words = split(typed).words
        strict = position.attempt(typed).outcome if words and stem(words[0].raw) in position.game.verbs else None
        if strict and strict.move.verb == "end" and len(words) == 1:
            return None
        found = Understood(Reading((strict,))) if strict else _one_move(position, typed)
        swallows = found.fit and found.fit.runs_on and (typed != piece or _AND.search(found.fit.line.partition(":")[2]))
        if found.meant and not swallows:
            return found
    return None


def _leads(position: Position, piece: str, found: Understood) -> list[str]:
    line = tokens(piece, position.speech)
    subject = [piece[line[m.place[0]].start : line[m.place[-1]].end] for m in position.mentions(line)[:1]]
    lead = [found.fit.lead] if found.fit and found.fit.lead else []
    verb = [found.meant.outcomes[-1].move.verb] if found.meant and not found.fit else []
    return list(dict.fromkeys([*lead, *subject, *verb]))


def _restates(outcome: Outcome, earlier: list[Outcome]) -> bool:
    """Whether a count set by hand is only what the line before has just done: "calling 2, so he gets a rap"."""
    moved = [(e.count, e.by > 0) for each in earlier if each.move.verb != "set" for e in each.events if isinstance(e, Counted)]
    own = [(event.count, event.by > 0) for event in outcome.events if isinstance(event, Counted)]
    return outcome.move.verb == "set" and bool(earlier) and all(each in moved for each in own)


def _for_each(position: Position, typed: str) -> Understood | None:
    """One move for each name in a list: "Ben and Cleo are away"."""
    spaced = re.fullmatch(r"(\w+s:? )(\w+(?: \w+){2,})", typed)
    head = typed if re.match(r"\w+:", typed) else typed.partition(":")[0]
    listed = _NAME_LIST.search(head)
    if not (listed or spaced):
        return None
    start, end = listed.span() if listed else spaced.span(2) if spaced else (0, 0)
    outcomes = []
    for name in re.split(r"\W+(?:and\W+)?", typed[start:end])[: _MOST_PARTS + 1]:
        found = _one_move(position, typed[:start] + name + typed[end:])
        if not found.meant or not found.fit or found.fit.runs_on or not position.said(found.fit.move).each:
            return None
        outcomes += found.meant.outcomes
        position = position.after(outcomes[-1])
    return Understood(Reading(tuple(outcomes)))


def _one_move(position: Position, typed: str) -> Understood:
    found = list(_all_fits(position, typed))
    if not any(fit.cost < fitting.BROKEN for fit in found):
        head, colon, text = _at_colon(typed)
        line = tokens(head, position.speech)
        mended, sure = typos.mended(position, head, line)
        sure |= bool(colon) or any(token.number or token.card for token in line)
        if mended != head:
            for fit in _all_fits(position, mended + colon + text):
                if not fit.runs_on or fit.line.partition(": ")[2] in typed:
                    found.append(replace(fit, cost=fit.cost + 0.3, doubtful=fit.doubtful or not sure))
    return _choose(position, sorted(found, key=lambda fit: fit.cost))


def _at_colon(typed: str) -> tuple[str, str, str]:
    found = re.search(r"(?<!\d):|:(?!\d\d\b)", typed)
    return (typed[: found.start()], ":", typed[found.end() :]) if found else (typed, "", "")


def _all_fits(position: Position, typed: str) -> Iterator[Fit]:
    """A colon starts the text, or is only punctuation: "Roy: valour 442 v 63"."""
    head, colon, text = _at_colon(typed)
    ways = [(head.rstrip(".! "), text.strip())]
    if colon and len(text.split()) < 20:
        second, again, rest = _at_colon(text)
        ways.append((f"{head},{second}".rstrip(".! "), rest.strip() if again else ""))
    made: list[list[Fit]] = []
    for source, after in ways:
        line = tokens(source, position.speech)
        read = Typed(source, line, after, position.mentions(line))
        made.append([fit for move in position.game.moves if move.verb != "game" for fit in fitting.fits(position, move, read)])
    if len(made) == 1:
        yield from made[0]
        return
    formed = {fit.move for fit in made[1] if fit.outcome and not fit.runs_on}
    has_dice = any(token.number or token.card for token in tokens(text, position.speech))
    for fit in made[0]:
        takes_dice = re.search(r"DICE|DIE|CARDS", fit.move.form)
        if fit.move not in formed and not (has_dice and takes_dice and not re.search(r"\d", head)):
            yield fit
    yield from (replace(fit, cost=fit.cost + (1 if fit.runs_on else 0.2)) for fit in made[1])


def _choose(position: Position, found: list[Fit]) -> Understood:
    if not found:
        return Understood()
    best = found[0]
    if best.answer:
        answers = [fit for fit in found if fit.move is best.move and fit.answer and fit.cost < best.cost + _CLOSE]
        answers = list({fit.line: fit for fit in answers}.values())
        rivals = [fit for fit in found if fit.outcome and not fit.answer and fit.cost < best.cost + 1]
        if rivals and not rivals[0].doubtful:
            return _choose(position, [fit for fit in found if not fit.answer])
        if best.cost < fitting.IMPOSSIBLE - 2 and not (best.refusal and best.refusal.overrulable):
            if len(answers) > 1 or not position.said(best.move).infers:
                options = [_reading(fit)._replace(label=fit.answer.strip('"')) for fit in answers]
                return Understood(question=capital(best.asked.partition(":")[0]) + "?", options=options)
    near = _distinct([fit for fit in found if fit.outcome])
    if best.outcome:
        close = [fit for fit in near if fit.cost < best.cost + _CLOSE]
        if len(close) > 1:
            return Understood(question="Which did you mean?", options=list(map(_reading, close[:4])))
        if best.doubtful:
            return Understood(options=list(map(_reading, near[:3])))
        return Understood(_reading(best), fit=best)
    before = tuple(outcome.line for outcome in best.before)
    if isinstance(best.refusal, Incomplete):
        return Understood(start=_reading(best).start, refusal=best.refusal, options=list(map(_reading, near[:3])))
    overruled = (*before, f"!{best.line}") if best.refusal and best.refusal.overrulable and not best.doubtful else ()
    return Understood(options=list(map(_reading, near[:3])), refusal=best.refusal, overruled=overruled)


def _distinct(found: list[Fit]) -> list[Fit]:
    kept: list[Fit] = []
    for fit in found:
        if not any(fit.outcome and other.outcome and _same(fit.outcome, other.outcome) for other in kept):
            kept.append(fit)
    return kept


def _same(one: Outcome, other: Outcome) -> bool:
    return (one.state, one.order, one.secret) == (other.state, other.order, other.secret)


def _reading(fit: Fit) -> Reading:
    if not fit.outcome:
        wants_text = isinstance(fit.refusal, Incomplete) and fit.refusal.want.kind == "text"
        return Reading(label=fit.line, start=fit.line + (": " if wants_text else " "))
    return Reading((*fit.before, fit.outcome), frozenset(range(len(fit.before))), fit.outcome.line)
