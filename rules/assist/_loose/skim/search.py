"""Fitting each move to the clauses that hold its words, and passing over the words there that mean nothing to it.

Such a fit counts only if the move accounts for enough of the line, and nothing left out could change its meaning.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.assist._loose import english
from rules.assist._loose.context import Position, Typed
from rules.assist._loose.fit import fitting, parts
from rules.assist._loose.fit.judging import IMPOSSIBLE, Fit
from rules.assist._loose.fit.parts import Cue, Parts
from rules.assist._loose.skim import left_out, weighing
from rules.assist._loose.skim.candidate import Candidate
from rules.assist._loose.skim.clauses import Clause, clauses
from rules.engine.moves import Move


class Skimmed(NamedTuple):
    fit: Fit
    weight: float


def skimmed(position: Position, typed: Typed, moves: Sequence[Move], read_alone: left_out.ReadAlone) -> Skimmed | None:
    """The one move that plainly accounts for the most."""
    if len(typed.line) < 2 or any(token.raw == "?" for token in typed.line):
        return None
    parted = clauses(typed.line)
    found = filter(None, (_candidate(position, move, typed, parted) for move in moves))
    weighed = sorted(((weighing.weight(each), each) for each in found), key=lambda pair: -pair[0])
    if not weighed or weighed[0][0] < weighing.ENOUGH:
        return None
    most, best = weighed[0]
    if any(weight > most - 1 and each.outcome.state != best.outcome.state for weight, each in weighed):
        return None
    return None if left_out.hides_a_move(best, moves, read_alone) else Skimmed(best.with_text(), most)


def _candidate(position: Position, move: Move, typed: Typed, parted: list[Clause]) -> Candidate | None:
    said = position.said(move)
    cues = parts.cues(move, said, typed)
    if not (cues or said.anytime or (said.bare and move.verb in position.likely)) or (move._is_note and not typed.text):
        return None
    if said.verbatim and typed.line[-1].raw.istitle():
        return None  # a title or a name
    if not (said.after or said.follows) and position.attempt(f"!{move.verb}").hopeless:
        return None
    whole = parts.sort(position, move, typed.line, typed.mentions, cues)
    if not (cues or whole.terms or any(token.card or token.root in english.ROLLS for token in typed.line)):
        return None
    if said.takes_counts and not whole.terms:
        return None
    core = _core(typed, parted, cues, whole)
    for kept in dict.fromkeys(_with_names(typed, parted, core, any_name=not (said.takes_counts or said.befalls))):
        made = _fits(position, move, typed, kept)
        possible = [fit for fit in made if fit.cost < IMPOSSIBLE - 2]
        fit = next((fit for fit in possible if fit.outcome and not fit.doubtful), None)
        if fit and (not fit.answer or (said.infers and len(possible) == 1)):
            candidate = Candidate(position, typed, parted, kept, whole, cues, fit)
            return candidate if left_out.is_only_colour(candidate) else None
    return None


def _fits(position: Position, move: Move, typed: Typed, kept: tuple[int, ...]) -> list[Fit]:
    """An earlier clause is the same at each key of a later one."""
    key = (move.verb, tuple(typed.line[at] for at in kept), typed.source[: typed.line[kept[-1]].end], typed.text)
    if key not in position.clauses_fitted:
        position.clauses_fitted[key] = fitting.fits(position, move, position.within(typed, kept))
    fits: list[Fit] = position.clauses_fitted[key]
    return fits


def _core(typed: Typed, parted: list[Clause], cues: list[Cue], whole: Parts) -> list[Clause]:
    """The clauses with dice, or with the move's words. After the dice, its cue alone only says how they came out."""
    dice = {at for at, token in enumerate(typed.line) if token.card or token.is_id or token.number[:1].isdigit()}
    last = max(dice) if dice and not whole.counts else len(typed.line)
    own = {at for term in (*whole.terms, *whole.extras, *whole.marks) for at in term.place}
    cued = {at for cue in cues for at in cue.place}

    def bears(clause: Clause) -> bool:
        words = own | cued if clause.place[0] <= last else own
        return not dice.isdisjoint(clause.place) or not (clause.is_aside or words.isdisjoint(clause.place))

    return list(filter(bears, parted))


def _with_names(typed: Typed, parted: list[Clause], core: list[Clause], *, any_name: bool) -> Iterator[tuple[int, ...]]:
    """The core's tokens: with the subject before them, then alone, then with more of the other clauses."""
    kept, names = {at for each in core for at in each.place}, {at for each in typed.mentions for at in each.place}
    if not kept:
        return
    starts = {each.place[0] for each in parted if each.place[0] < min(kept) and not each.is_aside}
    subjects = [each for each in typed.mentions if each.place[0] in starts]
    if not kept & names and len({each.person for each in subjects}) == 1 and not _has_own_subject(typed, core[0]):
        yield tuple(sorted(kept.union(subjects[0].place)))
    yield tuple(sorted(kept))
    if any_name:
        told = {at for each in parted if not each.is_aside for at in each.place}
        yield tuple(sorted(kept | (names & told)))
        yield tuple(sorted(kept | told))


def _has_own_subject(typed: Typed, clause: Clause) -> bool:
    """In "Roy shoots the sentry and he dies", "he" may be either."""
    words = [typed.line[at] for at in clause.place][:2]
    return any(token.raw.lower() in ("he", "she", "it", "they") for token in words) or words[-1].article
