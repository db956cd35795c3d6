"""Choosing among the moves that a line could be, or finding the question that would choose."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.assist._loose.context import Position, Typed
from rules.assist._loose.fit import fitting, judging, parts, typos
from rules.assist._loose.fit.doubt import talk
from rules.assist._loose.fit.judging import Fit
from rules.assist._loose.own import options, ties, trackers
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.sentences import by_shape
from rules.assist._loose.skim import search, weighing
from rules.assist._loose.words import tokens
from rules.base.refusal import Incomplete
from rules.base.text import capital, listing
from rules.engine.decide import Outcome
from rules.engine.moves import Move

_CLOSE = 0.15  # two readings whose costs differ by less are a question
_READ_ELSEWHERE = {"game", *ties.VERBS, *trackers.VERBS}
_NOT_THAT = re.compile(r"^([^:]+), not (?:\d+|one|two|three|four|five|six)\W*$", re.IGNORECASE)
_STATED = re.compile(r"(.+?) (?:is|was) (?:to|that) (.+)")
_PAIR = re.compile(r"(\w+)(?: [-–—=] | is (?=[A-Z]))([^:]+)")


def one_move(position: Position, typed: str) -> Understood:
    if typed not in position.moves_read:
        position.moves_read[typed] = _one_move(position, typed)
    found: Understood = position.moves_read[typed]
    return found


def _one_move(position: Position, typed: str) -> Understood:
    if shaped := by_shape(position, typed):
        return shaped
    typed = _NOT_THAT.sub(r"\1", typed)
    if tracked := trackers.read(position, typed) or options.read(position, typed):
        return tracked
    found = list(_all_fits(position, typed)) or list(_as_an_answer(position, typed))
    if not any(fit.cost < judging.BROKEN and not (fit.doubtful or fit.answer or fit.runs_on) for fit in found):
        head, colon, text = _at_colon(typed)
        line = tokens(head, position.speech)
        formal = bool(colon) or any(token.number or token.card for token in line)
        told = any(fit.outcome and fit.runs_on and not fit.doubtful for fit in found)
        for mended, sure in typos.mended(position, head, line):
            plain = formal and not talk.is_a_quantity(line, mended)
            for fit in _all_fits(position, mended + colon + text) if sure or not told else ():
                if not fit.runs_on or fit.line.partition(": ")[2] in typed:
                    found.append(
                        replace(
                            fit, cost=fit.cost + 0.3, doubtful=fit.doubtful or not (sure or (plain and not fit.runs_on))
                        )
                    )
    if any(fit.outcome and not (fit.doubtful or fit.answer) for fit in found):
        found = [fit for fit in found if not (fit.coins and fit.doubtful)]
    found.sort(key=lambda fit: fit.cost)
    chosen = _choose(position, found)
    wrong = {fit.line.partition(":")[0] for fit in found if fit.contradicted}
    if (skim := _skimmed(position, typed, chosen)) and skim.fit and skim.fit.line.partition(":")[0] not in wrong:
        return skim
    if (
        found
        and found[0].contradicted
        and found[0].move.verb == "set"
        and (gifts := _from_the_principal(position, typed))
    ):
        return Understood(question="Which did you mean?", options=[*gifts, *chosen.options[:1]])
    if chosen.is_clear and not chosen.options and (others := _otherwise(position, found[0], typed)):
        return Understood(question="What are the dice for?", options=others)
    return chosen


def _skimmed(position: Position, typed: str, chosen: Understood) -> Understood | None:
    """For a line that isn't read, or only by making a text of words that another move accounts for."""
    taken = chosen.fit if chosen.meant else None
    if taken and (not taken.runs_on or taken.move._is_note):
        return None
    head, colon, text = _at_colon(typed)
    ways = [position.read(head.rstrip(".! "), text.strip())]
    if colon and len(text.split()) < 20 and ":" not in text:
        ways.insert(0, position.read(f"{head},{text}".rstrip(".! ")))
    elif not colon and (stated := _STATED.fullmatch(typed)):
        ways.append(position.read(stated[1], stated[2]))
    for read in ways:
        if found := search.skimmed(position, read, _moves(position, read), one_move):
            if taken and (found.fit.move is taken.move or found.weight < len(taken.used) + weighing.ENOUGH):
                return None
            return Understood(_reading(found.fit), fit=found.fit, is_skimmed=True)
    return None


def _moves(position: Position, read: Typed) -> list[Move]:
    return [move for move in parts.possible(position, read) if move.verb not in _READ_ELSEWHERE]


def _as_an_answer(position: Position, typed: str) -> Iterator[Fit]:
    """A name and what the table is asking of that person: "Cleo - Anna Berg"."""
    if found := _PAIR.fullmatch(typed):
        for fit in _all_fits(position, f"{found[1]}: {found[2]}"):
            if fit.move.verb == position.awaited:
                named = position.said(fit.move).names and found[2][:1].isupper()
                yield replace(fit, doubtful=fit.doubtful or not named)


def _at_colon(typed: str) -> tuple[str, str, str]:
    found = re.search(r"(?<!\d):|:(?!\d\d(?:[ap]m)?\b)", typed)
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
        read = position.read(source, after)
        made.append([fit for move in _moves(position, read) for fit in fitting.fits(position, move, read)])
    if len(made) == 1:
        yield from made[0]
        return
    formed = {fit.move for fit in made[1] if fit.outcome and not fit.runs_on}
    has_dice = any(token.number or token.card for token in tokens(text, position.speech))
    named = any(each.place[0] == 0 for each in position.read(text).mentions)
    for fit in made[0]:
        takes_dice = re.search(r"DICE|DIE|CARDS", fit.move.form)
        if fit.answer and named and any(each.move is fit.move and each.outcome for each in made[1]):
            continue  # the name that it lacks comes after the colon
        loses_dice = has_dice and takes_dice and (not fit.has_dice or re.match(r"\s*\d+\s*(?:$|[\d,.]|and)", text))
        if fit.move not in formed and not loses_dice:
            yield fit
    for fit in made[1]:
        spans_the_colon = fit.runs_on and not fit.move._is_note and fit.line.partition(": ")[2] not in typed
        yield replace(fit, cost=fit.cost + (1 if fit.runs_on else 0.2), doubtful=fit.doubtful or spans_the_colon)


def _choose(position: Position, found: list[Fit]) -> Understood:
    if not found:
        return Understood()
    best = found[0]
    if best.answer:
        answers = [fit for fit in found if fit.move is best.move and fit.answer and fit.cost < best.cost + _CLOSE]
        if position.said(best.move).infers:  # one that only needs more words is as good
            begun = (fit for fit in found if fit.move is best.move and isinstance(fit.refusal, Incomplete))
            answers += [fit for fit in begun if fit.answer and fit.cost < best.cost + judging.UNFINISHED + _CLOSE]
        answers = list({fit.line: fit for fit in answers}.values())
        rivals = [fit for fit in found if fit.outcome and not fit.answer and fit.cost < best.cost + 1]
        if rivals and not rivals[0].doubtful:
            expected = best.move.verb in position.likely and rivals[0].move.verb not in position.likely
            if expected and len(answers) == 1 and best.outcome and position.said(best.move).infers:
                return Understood(question="Which did you mean?", options=[_reading(best), _reading(rivals[0])])
            return _choose(position, [fit for fit in found if not fit.answer])
        allowed = best.cost < judging.IMPOSSIBLE - 2 and not (best.refusal and best.refusal.overrulable)
        if allowed and (len(answers) > 1 or not position.said(best.move).infers):
            options = [_reading(fit)._replace(label=fit.answer.strip('"')) for fit in answers]
            if by_hand := [fit for fit in found if _is_a_gain(position, best, fit)]:
                return Understood(question="Which did you mean?", options=list(map(_reading, by_hand[:1] + answers)))
            few = listing((each.label for each in options), "or") if 1 < len(options) <= 3 else ""
            return Understood(question=capital(few or best.asked.partition(":")[0]) + "?", options=options)
    near = _distinct([fit for fit in found if fit.outcome])
    if best.outcome:
        close = [fit for fit in near if fit.cost < best.cost + _CLOSE]
        if len(close) > 1:
            return Understood(question="Which did you mean?", options=list(map(_reading, close[:4])))
        if best.doubtful:
            return Understood(options=list(map(_reading, near[:3])))
        if best.may_add and (gain := position.attempt(best.may_add).outcome) and not _same(gain, best.outcome):
            options = [Reading((gain,), label=gain.line), _reading(best)]
            return Understood(question="That many more, or that many in all?", options=options)
        return Understood(_reading(best), fit=best)
    before = tuple(outcome.line for outcome in best.before)
    if isinstance(best.refusal, Incomplete):
        return Understood(
            start="" if ": " in best.line else _reading(best).start,
            refusal=best.refusal,
            options=list(map(_reading, near[:3])),
        )
    overruled = (
        (*before, f"!{best.line}")
        if best.refusal and best.refusal.overrulable and not (best.doubtful or best.answer)
        else ()
    )
    return Understood(
        options=list(map(_reading, near[:3])), refusal=best.refusal, overruled=overruled, is_clear=not best.doubtful
    )


def _is_a_gain(position: Position, unfinished: Fit, other: Fit) -> bool:
    """ "Give Bruno 1 rap" may be the start of his giving it away, or all of his getting it."""
    is_set = bool(other.outcome) and other.move.verb == "set" and not (other.answer or other.doubtful)
    return is_set and position.said(unfinished.move).counts and not position.read(unfinished.lead).mentions


def _from_the_principal(position: Position, typed: str) -> list[Reading]:
    """ "Joe takes a rap", where it may be handed over."""
    line = re.sub(r" (?:from|off) him$", "", typed.rstrip(".")) + f" from the {position.speech.first}"
    fits = _all_fits(position, line) if position.speech.first in position.roles else ()
    return [_reading(fit) for fit in fits if fit.outcome and position.said(fit.move).counts and not fit.doubtful][:1]


def _otherwise(position: Position, refused: Fit, typed: str) -> list[Reading]:
    """The moves that would take the dice of one that is refused."""
    made = []
    for verb in position.said(refused.move).otherwise:
        read = position.read(f"{verb} {typed}")
        if any(token.number for token in read.line):
            fits = fitting.fits(position, position.game.move_of(verb), read)
            made += [_reading(fit) for fit in fits[:1] if fit.outcome and not (fit.doubtful or fit.runs_on)]
    return made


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
