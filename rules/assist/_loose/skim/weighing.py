"""How much of a line a skimmed move accounts for. A word of its own weighs 1."""

from rules.assist._loose import english
from rules.assist._loose.fit.doubt import evidence
from rules.assist._loose.skim.candidate import Candidate

ENOUGH = 3.0


def weight(read: Candidate) -> float:
    position, verb = read.position, read.fit.move.verb
    expected = 1 if verb == position.awaited else 0.5 if verb in position.likely else 0
    return _of_its_words(read) + _of_its_cue(read) + expected + _of_the_rest(read)


def _of_its_words(read: Candidate) -> float:
    line = read.line
    faces = {at for at in read.used if line[at].card or line[at].number}
    words = [at for at in read.used - read.names - faces if not line[at].is_filler]
    beside = [at for at in read.kept if at in read.whole.spare - read.used and not line[at].is_filler]
    dice = min(len(faces), 3) + any(token.root in english.ROLLS for token in line) if read.fit.has_dice else 0
    is_echoed = any(at > min(read.used) for at in read.echoes)
    return len(words) + len(beside) / 2 + bool(read.used & read.names) + dice + is_echoed


def _of_its_cue(read: Candidate) -> float:
    is_a_phrase = any(len(cue.place) > 1 and read.used.issuperset(cue.place) for cue in read.cues)
    is_a_label = read.typed.text and any(cue.place[-1] == len(read.line) - 1 for cue in read.cues)
    is_own = any(evidence.is_own_word(read.fit.move, cue, read.line) for cue in read.cues)
    return 0.5 * is_a_phrase + (2.5 if is_a_label else 0.5 * is_own)


def _of_the_rest(read: Candidate) -> float:
    """Unknown words tell most against a move that could be anyone's, or that narration often sounds like."""
    line = read.line
    unknown = [at for at in read.passed if not line[at].raw.endswith("ly") and (at or at not in read.names)]
    unknown += [at for at in read.kept if at and at in read.names - read.used and line[at - 1].root in ("on", "at")]
    each = 1.5 if read.said.befalls or read.said.takes_counts else 0.25 if read.fit.has_dice else 0.35
    against = len(unknown) * each + (0 if read.fit.has_dice else 0.25 * len(read.dropped))
    return (0 if unknown else 2 if not read.told else 1.5 * _ends_in_a_sentence(read)) - against


def _ends_in_a_sentence(read: Candidate) -> bool:
    """Whether what it reads is the line's last clause and could stand alone, if need be with the line's subject."""
    is_expected = read.fit.move.verb in read.position.likely and len(read.kept) > 2
    return read.kept[-1] == len(read.line) - 1 and (is_expected or 0 in read.used & read.names)
