"""Signs that a line only talks of a move, or happens to hold one of its words. Such a line is offered, not recorded."""

import re
from collections.abc import Collection, Sequence

from rules.assist._loose import english
from rules.assist._loose.context import Mention
from rules.assist._loose.fit.parts import Cue, Parts
from rules.assist._loose.words import Token
from rules.engine.decide import Outcome

_INTENT = re.compile(r"\b(?:want\w*|will|(?:tr(?:y|ies|ied|ying)|going|about) to)\b|['’]ll\b", re.IGNORECASE)
_DONE_TO = english.root_set("kill capture arrest jail")
_DENIALS = english.root_set("no not without doesnt didnt wont decline skip")
_MORE = english.root_set("and also too add another extra more draw plus")
_ASKING = ("is", "was", "are", "did", "does", "has", "can", "will")


def is_weak(cues: Sequence[Cue]) -> bool:
    """Whether every cue is a weak one, or part of one: "alarm" in "alarm goes off"."""
    weak = [set(cue.place) for cue in cues if "?" in cue.flags]
    return bool(cues) and all(any(each.issuperset(cue.place) for each in weak) for cue in cues)


def is_doubled(cues: Sequence[Cue], line: Sequence[Token]) -> bool:
    """ "Side by side"."""
    return any(
        cue.place[0] + 2 == other.place[0] and line[cue.place[0] + 1].root == "by" for cue in cues for other in cues
    )


def is_overridden(cues: Sequence[Cue]) -> bool:
    """Whether a weak cue was declared in order to weaken one inside it: "agree with", beside "agree"."""
    return is_weak(cues) and any("?" not in cue.flags for cue in cues)


def is_a_question(line: Sequence[Token], named: Sequence[Mention]) -> bool:
    """ "Is Joe dead", with or without its mark."""
    opens = bool(named) and named[0].place[0] == 1 and not line[1].gap
    return opens and line[0].raw.lower() in _ASKING


def is_only_intended(source: str, line: Sequence[Token], cue: Cue | None, named: Sequence[Mention]) -> bool:
    """ "Sam wants to go home". A person called Will intends nothing by that."""
    names = {line[at].start for mention in named for at in mention.place}
    before = source[: line[cue.place[0]].start] if cue else source
    return any(found.start() not in names or found[0][0] in "'’" for found in _INTENT.finditer(before))


def is_not_done(line: Sequence[Token], cue: Cue) -> bool:
    """ "No rumour yet", "close to breaking his promise", "refuses to keep it"."""
    word, before = line[cue.place[0]], line[cue.place[0] - 1].root if cue.place[0] else ""
    is_a_thought = (
        word.raw.endswith("ing")
        and word.raw.islower()
        and word.root != word.raw
        and before in ("to", "of", "about", "from")
    )
    is_declined = before == "to" and cue.place[0] > 1 and line[cue.place[0] - 2].root in english.DECLINES
    is_declined |= word.article and before in english.DECLINES - {"fail"}
    return not word.gap and (before == "no" or is_a_thought or is_declined)


def denies_a_keyword(line: Sequence[Token], found: Parts, used: Collection[int]) -> bool:
    """ "Without spending blood"."""
    places = (term.place[0] for term in (*found.terms, *found.extras) if term.place[0] in used)
    leading = (line[at] for place in places if not line[place].gap for at in range(max(place - 2, 0), place))
    denials = [token for token in leading if token.root in _DENIALS]
    used = {*used, *(at for term in found.terms for at in term.place)}
    return any(line.index(token) not in used and not line[line.index(token) + 1].gap for token in denials)


def follows_an_unknown_word(found: Parts, used: Collection[int]) -> bool:
    """Whether a keyword that costs something may not be meant as one: "skips the Death Die", "covered in blood"."""
    line = found.line
    for at in (term.place[0] for term in found.extras if term.word.isalpha() and term.place[0] in used):
        at -= at > 1 and line[at - 1].root in english.PREPOSITIONS and not line[at].gap
        if at and not line[at].gap and found.is_unknown(at - 1) and line[at].root not in english.NO_TEXT:
            return True
        if line[at].gap and at + 1 < len(line) and not line[at + 1].gap and found.is_unknown(at + 1):
            return line[at].root not in english.NO_TEXT  # ", blood everywhere"
    return False


def is_anothers_die(line: Sequence[Token], named: Sequence[Mention], used: Collection[int]) -> bool:
    """ "Red meddles against Joe's 6"."""
    owners = (each.place[-1] for each in named if line[each.place[-1]].owns and each.place[0] not in used)
    return any(at + 1 in used and line[at + 1].number and at and line[at - 1].root != "with" for at in owners)


def is_the_giver(line: Sequence[Token], named: Sequence[Mention], used: Collection[int]) -> bool:
    """ "Bruno gives a rap" is no gain of his."""
    after = [line[each.place.stop :][:2] for each in named if each.place[0] in used]
    return any(
        len(words) == 2 and words[0].raw in ("gives", "gave") and words[1].raw not in ("up", "himself", "herself")
        for words in after
    )


def adds_to_a_hand(line: Sequence[Token]) -> bool:
    """A hand that is entered again replaces the first, so "Roy also has the 2C" would lose his other cards."""
    return sum(len(token.card) for token in line) <= len("10S") and any(token.root in _MORE for token in line)


def says_where(line: Sequence[Token], cue: Cue) -> bool:
    """ "Bruno is outside", as against "Bruno is calling"."""
    at = cue.place[0]
    at -= at > 1 and line[at - 1].root in ("on", "in", "at")
    return at > 0 and line[at - 1].raw in english.COPULAS and not line[at].gap and not line[at].raw.endswith("ing")


def has_an_object(line: Sequence[Token], cue: Cue, named: Sequence[Mention]) -> bool:
    """Whether one person does it to another: "Joe killed the boss"."""
    subjects = {each.person for each in named if each.place[0] < cue.place[0]}
    objects = {each.person for each in named if each.place[0] == cue.place[-1] + 1 and not line[each.place[0]].gap}
    objects |= {each.person for each in named[1:] if each.place[0] < cue.place[0] and _follows_a_verb(line, each)}
    return len(subjects | objects) > 1 and bool(objects)


def _follows_a_verb(line: Sequence[Token], named: Mention) -> bool:
    """ "Joe sends Ice to the big house"."""
    before = line[named.place[0] - 1]
    return before.raw.islower() and before.root != "and" and not line[named.place[0]].gap


def is_done_to_another(line: Sequence[Token], cue: Cue, named: Sequence[Mention]) -> bool:
    """Whether the one who is named does it to someone not at the table: "Joe killed the guard"."""
    verb, after = line[cue.place[0]], line[cue.place[0] + 1 :][:1]
    if len(named) != 1 or len(cue.place) > 1 or named[0].place[-1] + 1 != cue.place[0] or verb.root not in _DONE_TO:
        return False
    is_active = verb.raw.endswith(("s", "ed")) and not (verb.gap or line[named[0].place[-1]].owns)
    return is_active and any(
        not each.gap and (each.article or each.raw.istitle() or each.raw in ("him", "them")) for each in after
    )


def counts_something(line: Sequence[Token], used: Collection[int], stray: Sequence[int], *, cued: bool) -> bool:
    """Whether the numbers are part of the sentence around them, and so no dice: "there are 6 cops inside"."""
    numbers = [at for at in used if line[at].number or line[at].card]
    if not numbers:
        return False
    if cued and (len(numbers) > 1 or any(len(line[at].number) > 2 or line[at].card for at in numbers)):
        return False
    first, last = stray[0], stray[-1]
    if last < min(numbers):
        return not any(token.gap for token in line[last + 1 : min(numbers) + 1])
    between = line[max((at for at in numbers if at < first), default=first - 1) + 1 : first + 1]
    goes_on = between[0].root in english.PREPOSITIONS or between[0].root == "and"
    return not (any(token.gap for token in between) or (goes_on and cued) or len(numbers) > 2)


def lacks_its_dice(outcome: Outcome) -> bool:
    """What comes next then tells what became of it: "he tries the inside job, but he's been set up"."""
    return "[DICE | +N" in outcome.move.form and not re.search(r"\d", outcome.line.partition(":")[0])


def names_a_side(found: Parts, at: int) -> bool:
    """ "Germans 6 6"."""
    token, has_dice = found.line[at], any(at + 1 == run.place[0] for run in found.runs)
    return has_dice and found.is_unknown(at) and token.raw.istitle() and (not at or bool(token.gap))


def holds_dice(text: Sequence[Token]) -> bool:
    """Whether a text has a number that counts nothing in it."""
    ends = [not after or bool(after.gap or after.number) for after in (*text[1:], None)]
    return any(token.number.isdigit() and len(token.number) < 3 and end for token, end in zip(text, ends, strict=False))


def is_a_quantity(line: Sequence[Token], mended: str) -> bool:
    """Whether the word taken for a typo is what the line's one number counts: "3 guys outside"."""
    numbers = [at for at, token in enumerate(line) if token.number.isdigit()]
    counted = line[numbers[0] + 1 :][:1] if len(numbers) == 1 else []
    return any(token.raw not in mended and token.raw.endswith("s") for token in counted)


def is_only_one(line: Sequence[Token], found: Parts, used: Collection[int]) -> bool:
    """Whether a number that is taken for the amount is a die: "spends a berry and gets a six"."""
    is_single = any(line[term.place[0]].article and term.place[0] in used for term in found.terms)
    dice = [at for at in used if line[at].number[:1].isdigit() and not any(at + 1 in t.place for t in found.terms)]
    return any(line[at].article or (is_single and line[at].number != "1" and line[at - 1].root != "to") for at in dice)


def is_a_common_word(line: Sequence[Token], at: int, cue: Cue | None) -> bool:
    """Whether a would-be new name is only part of the sentence: "contact the judge", "the place is empty"."""
    token = line[at]
    remark = line[0].article and (at == 1 or (at == 2 and line[1].raw in english.COPULAS))
    remark |= at == 0 and len(line) > 2 and line[1].raw[:1].isupper()  # "when Joe arrives the place is empty"
    remark |= bool(cue and any(each.gap for each in line[at + 1 : cue.place[0]]))
    return token.raw.islower() and not token.gap and (token.article or remark)


def is_a_name(text: str, source: str) -> bool:
    """Someone who types capitals gives a name one."""
    return source.islower() or any(word[:1].isupper() for word in text.split())
