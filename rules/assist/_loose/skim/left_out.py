"""Whether the words that a skimmed move leaves out could change what the line means."""

import re
from collections.abc import Callable, Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Position
from rules.assist._loose.fit import parts
from rules.assist._loose.fit.doubt import evidence, rolls, talk
from rules.assist._loose.readings import Understood
from rules.assist._loose.skim.candidate import Candidate
from rules.assist._loose.skim.clauses import Clause
from rules.engine.moves import Move
from rules.model.state import Id

_UNREAL = english.root_set(
    "if unless would might could should maybe perhaps suppose imagine pretend dream hope kidding joke whether "
    "week tomorrow later"
)
_HEARSAY = english.root_set("say claim think believe wonder ask wish fear threaten")
_DENIES = english.root_set("no nope sorry correction")
_AMOUNTS = english.root_set("twice thrice couple first second third")
_OF_CARDS = english.root_set(" ".join([*english.SUITS, *english.REPEATS, "ace king queen jack"]))
ReadAlone = Callable[[Position, str], Understood]


def is_only_colour(read: Candidate) -> bool:
    """False too if nothing is left out, since that fit was judged as a whole line."""
    if not (read.passed or read.dropped or read.echoes):
        return False
    unused = {*range(len(read.line))} - read.used - read.echoes - read.whole.spare
    stated = unused - {at for each in read.parted if each.is_aside for at in each.place}
    return not (
        _loses_dice(read, unused)
        or any(rolls.contradicts(read.after_implied_steps(), read.outcome, term.word) for term in read.whole.results)
        or _is_in_doubt(read, stated)
        or _loses_a_keyword(read, unused, stated)
        or _others_named(read) - read.position.concerned(read.outcome) - {*read.position.roles.values()}
        or any(_changes_the_word_before(read, at) for at in read.passed)
        or (read.fit.coins and any(at and read.line[at].raw.istitle() for at in read.passed))
        or any(_is_in_a_list(read, each) for each in read.dropped)
    )


def hides_a_move(read: Candidate, moves: Sequence[Move], read_alone: ReadAlone) -> bool:
    after = read.after_implied_steps().after(read.outcome)
    likely = after.likely | read.position.likely
    left = {*range(len(read.line))} - read.used - read.echoes - read.whole.spare
    left -= {at for each in read.dropped if each.is_aside for at in each.place}
    for move in (each for each in moves if each is not read.fit.move and (each.verb in likely or each._is_note)):
        for cue in parts.cues(move, after.said(move), read.typed):
            if "?" not in cue.flags and evidence.is_own_word(move, cue, read.line) and not left.isdisjoint(cue.place):
                return True
    if read.said.takes_counts and _names_its_cause(read, moves, left):
        return True
    others = (read_alone(after, read.words_of(each)) for each in read.told)
    return any(each.meant or (each.question and _others_named(read)) for each in others)


def _names_its_cause(read: Candidate, moves: Sequence[Move], left: set[int]) -> bool:
    """Whether the count may be only one effect of a move that is told with it: "cools his heels and trashes a rap"."""
    position, others = read.position, [each for each in moves if each is not read.fit.move and each.live]
    cues = (cue for move in others for cue in parts.cues(move, position.said(move), read.typed))
    refusals = (at for at in left if read.line[at].root in english.DECLINES)
    return any(len(cue.place) > 1 and not left.isdisjoint(cue.place) for cue in cues) or any(refusals)


def _loses_dice(read: Candidate, unused: set[int]) -> bool:
    if "DI" in read.fit.move.form and not read.fit.has_dice and any(map(str.isdigit, read.typed.text)):
        return True
    if re.search(r"\d\W+\d\W+\d|\d (?:vs?|against) \d", read.typed.text):
        return True
    tokens = (read.line[at] for at in unused)
    amounts = _AMOUNTS | (_OF_CARDS if "CARDS" in read.fit.move.form else frozenset())
    is_lost = any(t.number or t.card or t.is_id or t.is_die_size or t.root in amounts for t in tokens)
    return is_lost or (talk.lacks_its_dice(read.outcome) and bool(read.told or not read.used & read.names))


def _is_in_doubt(read: Candidate, stated: set[int]) -> bool:
    """A denial after the move, in a clause of its own, is about something else: "and they did not stick"."""
    line, last = read.line, max(read.used, default=0)
    if any(line[at].root in english.DOUBTS or line[at].raw.lower() in ("no", "or", "x") for at in read.passed):
        return True
    if 0 in stated and line[0].root in _DENIES and not read.outcome.order:
        return True  # it may be about the last line
    return any(line[at].root in _UNREAL or (at < last and line[at].root in english.DOUBTS | _HEARSAY) for at in stated)


def _loses_a_keyword(read: Candidate, unused: set[int], stated: set[int]) -> bool:
    """One of the move's own, or a count that it leaves as it is."""
    written = read.outcome.line.casefold().split()
    own = (term for term in (*read.whole.terms, *read.whole.extras) if term.word not in written)
    counts = (term for term in read.counts if term.word != "squad")
    return any(term.place[0] in unused for term in own) or any(term.place[0] in stated for term in counts)


def _others_named(read: Candidate) -> set[Id]:
    """The subjects of the clauses left out. One about someone else may be a move that isn't understood."""
    starts = {at for each in read.told for at in each.place[:2]}
    return {each.person for each in read.typed.mentions if each.place[0] in starts}


def _changes_the_word_before(read: Candidate, at: int) -> bool:
    """ "Joe's cousin gets a rap", "3 guards outside"."""
    line = read.line
    if at and line[at - 1].owns and not line[at].gap and read.typed.text:
        return True
    if line[at].gap or at - 1 not in read.used:
        return False
    is_a_die = line[at - 1].article or (at > 1 and (line[at - 2].number or line[at - 2].root in english.ROLLS))
    return line[at - 1].owns or bool(line[at - 1].number and not is_a_die)


def _is_in_a_list(read: Candidate, clause: Clause) -> bool:
    """The "Cleo" of "Cleo and Dev sit down", unless the move concerns her anyway."""
    words = [at for at in clause.place if not read.line[at].is_filler]
    named = {each.person for each in read.typed.mentions if each.place[0] in words}
    if clause.is_aside or (named and named <= read.position.concerned(read.outcome)):
        return False
    return 0 < len(words) <= 2 and (read.said.each or read.names.issuperset(words))
