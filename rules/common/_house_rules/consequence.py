"""Reading a house rule's consequence, trying it out, and writing it again.

It is kept as words in which each name and each tracker is a number, so that renaming one breaks no rule.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from msgspec import structs

from rules.base.refusal import Incomplete, Misspelt, Refusal
from rules.base.text import LINK, fold, key, stem
from rules.engine import _following
from rules.engine._causes import Cause, trigger_named
from rules.engine.decide import Names, Outcome, _decide_line, decide
from rules.engine.game import Game
from rules.engine.turn import Context, Turn
from rules.model import _house_rules as house
from rules.model import name_index
from rules.model._trackers import in_use
from rules.model.state import HouseRule, Id, Phrase, RuleWord, State
from rules.parse import names
from rules.parse.tokens import Word, quote, split

_PRONOUNS = dict.fromkeys(("who", "whom", "whoever", "him", "her", "them", "he", "she", "they"), house.WHO)
_PRONOUNS |= {"other": house.OTHER, "everyone": house.EVERYONE, "everybody": house.EVERYONE}
_FATES = {"death": "dead", "jailing": "jailed", "home": "home"}  # the triggers after which `who` is out of play
_REMINDER = re.compile(r"remind(?:er)?(?: (?:me|us)\b)?(?: to\b)?(?:\s*:|\s|$)(.*)", re.IGNORECASE)
_NAMED = re.compile(rf"{LINK.pattern}|\{{(\w+)\}}|\b(WHO)\b")
_LONGEST_NAME = 6  # words
_STAGES = 3  # steps of play that a consequence is tried ahead


def read(turn: Turn[Any], rule: HouseRule, typed: str) -> HouseRule:
    if reminder := _REMINDER.fullmatch(typed):
        if not reminder[1].strip():
            raise Refusal("A reminder needs its words: `remind: Pour one out.`")
        rule = structs.replace(rule, text=_phrase(turn.state, reminder[1].strip(), links=False))
        _check_pronouns(turn, rule)
        return _with_secrecy(turn, rule)
    line = split(typed)
    if not line.words:
        raise Refusal("What follows is a line, such as `set heat +1`, or `remind:` and your own words.")
    if any(word.raw.endswith(";") and not word.quoted for word in line.words):
        raise Refusal("One line follows from a house rule. Make a rule for each, with the same trigger.")
    if move := cast(Game[Any], turn.game).verbs.get(stem(line.words[0].raw)):
        _following.refuse_if_barred(move)
    words = tuple(_words(turn.state, line.words, keep_first=bool(move)))
    rule = structs.replace(rule, words=words, text=_phrase(turn.state, line.text or ""), overruled=line.overruled)
    _check_pronouns(turn, rule)
    if outcome := _tried(turn, rule):
        _following.refuse_if_barred(outcome.move)
        words = tuple(_in_full(turn.state, words, outcome))
        tracked = any(event.is_secret for event in outcome.events)
        rule = structs.replace(rule, words=words, secret=rule.secret or (outcome.secret and not tracked))
    return _with_secrecy(turn, rule)


def written(state: State, rule: HouseRule) -> str:
    """The consequence as it would be typed today."""

    def word(stored: RuleWord) -> str:
        if stored.who < 0:
            return house.PRONOUNS[stored.who]
        if not (stored.who or stored.tracker):
            return f'"{stored.text}"' if stored.quoted else stored.text
        name = state.called(state.final(stored.who)) if stored.who else state.trackers[stored.tracker - 1].name
        return f'"{name}"' if key(name) in _PRONOUNS else quote(name)

    text = house.worded(rule.text, lambda who: f"[[{house.PRONOUNS.get(who) or state.called(state.final(who))}]]")
    head = "!" * rule.overruled + (" ".join(map(word, rule.words)) or house.REMIND)
    return f"{head}: {text}" if text else head


def _words(state: State, words: Sequence[Word], *, keep_first: bool) -> Iterator[RuleWord]:
    """The longest run of words that spells a name is that name."""
    at = 0
    while at < len(words):
        word, length = words[at], 1
        found = None
        if not word.quoted and (pronoun := _PRONOUNS.get(re.sub(r"^\W+|['’]s$|\W+$", "", word.raw.lower()))):
            found = RuleWord(who=pronoun)
        for size in range(min(len(words) - at, _LONGEST_NAME) if at or not keep_first else 0, 0, -1):
            if not found and (found := _named(state, " ".join(each.raw for each in words[at : at + size]))):
                length = size
        yield found or RuleWord(word.raw, word.quoted)
        at += length


def _named(state: State, typed: str) -> RuleWord | None:
    if found := [number for number, tracker in in_use(state) if stem(tracker.name) == stem(typed)]:
        return RuleWord(tracker=found[0])
    return RuleWord(who=who) if (who := _figure(state, typed)) else None


def _figure(state: State, typed: str) -> Id:
    """By a whole name, or by one word of the name of someone at the table."""
    if named := name_index.called(state, typed):
        seated = [who for who in named if state.seat_of(who)] or named
        return state.final(seated[0]) if len(seated) == 1 else 0
    partly = [who for who in _seated(state) if key(typed) in map(key, state.called(who).split())]
    return partly[0] if len(partly) == 1 and key(typed) not in ("the", "of", "to", "a") else 0


def _seated(state: State) -> list[Id]:
    return [who for seat in state.seats for who in (seat.character, seat.person) if who]


def _in_full(state: State, words: Sequence[RuleWord], outcome: Outcome) -> Iterator[RuleWord]:
    """A word that the line read as the start of a verb, a name or a tracker is kept as the whole of it."""
    said = [word.raw for word in split(outcome.line).words]
    for at, word in enumerate(words):
        longer = [each for each in said if names.matches(word.text, [names.Candidate(0, (each,))])]
        if not longer or key(word.text) in map(key, said) or not word.text[:1].isalpha():
            yield word
        elif not at and longer[0] == outcome.move.verb:
            yield RuleWord(outcome.move.verb)
        else:
            yield next(filter(None, (_named(state, each) for each in longer)), word)


def _phrase(state: State, text: str, *, links: bool = True) -> Phrase:
    """Without `links`, a link to a name that isn't known is only its words."""
    parts: list[str | Id] = []
    at = 0
    for found in _NAMED.finditer(text):
        inside = found[1] or found[2] or found[3]
        who = _PRONOUNS.get(inside.strip().lower()) or (found[1] and _figure(state, inside))
        parts += [text[at : found.start()], who or (found[0] if links or not found[1] else inside)]
        at = found.end()
    return tuple(filter(None, (*parts, text[at:])))


def _check_pronouns(turn: Turn[Any], rule: HouseRule) -> None:
    trigger, state = trigger_named(turn.game, rule.trigger), turn.state
    tracker = state.trackers[rule.tracker - 1] if rule.tracker else None
    someone = trigger.names_someone if trigger else bool(not tracker or tracker.each or tracker.on)
    for pronoun, is_there in ((house.WHO, someone), (house.OTHER, trigger and trigger.names_another)):
        if pronoun in house.named_in(rule) and not is_there:
            raise Refusal(f"This trigger has nobody for “{house.PRONOUNS[pronoun]}” to mean. Give a name instead.")


def _with_secrecy(turn: Turn[Any], rule: HouseRule) -> HouseRule:
    """A rule is secret if it names what the players haven't heard of."""
    text = fold(" ".join(part for part in rule.text if isinstance(part, str)))
    hidden = (fold(tracker.name) for _, tracker in in_use(turn.state) if tracker.secret)
    tells = any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in hidden)
    unheard = any(who > 0 and not turn.is_heard(who) for who in house.named_in(rule))
    return structs.replace(rule, secret=rule.secret or tells or unheard)


def _tried(turn: Turn[Any], rule: HouseRule) -> Outcome | None:
    """What the consequence would do, with anyone as `who`. None if that depends on how things will stand."""
    game, context = cast(Game[Any], turn.game), turn.context._replace(consequence=1)
    unread, overruled = None, structs.replace(rule, overruled=True)
    for state in _stages(game, turn.state, context):
        refusals = []
        for cause in _trial_causes(state) if min(house.named_in(rule), default=0) < 0 else [Cause(0, 0, 0)]:
            try:
                outcome = _decide_line(game, state, _following.line_of(state, overruled, cause), context)
            except Refusal as refusal:
                refusals.append(refusal)
                continue
            _refuse_if_too_late(game, state, overruled, context)
            return outcome
        if refusals and all(map(_blames_the_words, refusals)):
            unread = unread or refusals[-1]
    if unread:
        raise Refusal(f"That consequence can't be read. {_reason(unread)}")
    return None


def _refuse_if_too_late(game: Game[Any], state: State, rule: HouseRule, context: Context) -> None:
    """A line that works for someone in play, but not once the trigger has taken them out, would always be skipped."""
    verb = state._fate_verbs.get(_FATES.get(rule.trigger, ""))
    if not verb or context.today or house.WHO not in house.named_in(rule):
        return
    fate, failed = HouseRule(rule.trigger, words=(RuleWord(verb), RuleWord(who=house.WHO)), overruled=True), False
    for stage in _stages(game, state, context):
        for cause in _trial_causes(stage):
            with suppress(Refusal):
                after = _decide_line(game, stage, _following.line_of(stage, fate, cause), context).state
                failed = True
                _decide_line(game, after, _following.line_of(after, rule, cause), context)
                return
    if failed:
        raise Refusal(
            "By then “who” is out of play, so that line would always be skipped. "
            "Name someone else, or write it down: `note: [[who]] …`."
        )


def _trial_causes(state: State) -> list[Cause]:
    """With each character in play as `who`, and the next as `other` and as `everyone`."""
    playing = [seat.character for seat in state.seats if seat.character]
    pairs = zip(playing, playing[1:] + playing[:1], strict=True)
    return [Cause(0, 0, who, other, each=other) for who, other in pairs]


def _blames_the_words(refusal: Refusal) -> bool:
    if isinstance(refusal, Misspelt):
        return not isinstance(refusal.word, names._Exactly) or "word of this game" in refusal.message
    about_words = bool(re.search("“|^`|^No dice|limit|Give another number", refusal.message))
    return isinstance(refusal, Incomplete) or bool(refusal.mended) or about_words


def _reason(refusal: Refusal) -> str:
    if re.search("isn't a word of this game|doesn't start a line", refusal.message):
        return f"{refusal.message.partition('. ')[0]}. For your own words, start with `remind:`."
    if "something with counts" in refusal.message:
        return f"{refusal.message.partition('. ')[0]}. If it is a new tracker, `counter NAME` declares it first."
    return refusal.message


def _stages(game: Game[Any], state: State, context: Context) -> Iterator[State]:
    """The table as it is, then with the practice game's people if it has none, then a few likely steps into play."""
    yield state
    if not any(seat.character for seat in state.seats):
        for line in game.guide.practice:
            with suppress(Refusal):
                state = decide(game, state, line, context).state
        yield state
    for _ in range(_STAGES):
        for step in game.guide.now(state, Names(state))[:4]:
            with suppress(Refusal):
                state = decide(game, state, f"!{step.line}", context).state
                yield state
                break


def needs_this_table(rule: HouseRule) -> bool:
    """Whether its line names someone. A link in its text would make the name anew in another campaign."""
    return any(word.who > 0 for word in rule.words)
