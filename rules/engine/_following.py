"""Playing the consequences of a table's house rules, as part of the line that set them off."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import structs

from rules.base import limits
from rules.base.refusal import Refusal
from rules.base.text import LINK, listing
from rules.engine._causes import Cause, causes
from rules.engine._outcome import Outcome
from rules.engine.moves import Move
from rules.engine.turn import Context, Turn
from rules.model import _house_rules as house
from rules.model._house_rules import Followed, RuleReminded, RuleSkipped, RuleWrote
from rules.model.events import Counted, Event
from rules.model.sentences import tell
from rules.model.state import HouseRule, Id, Phrase, Ref, RuleWord, State
from rules.parse import _links, names
from rules.parse.tokens import Line, Word

Decide = Callable[[Any, State, Line, Context], Outcome]
ADJUSTED = "a correction to an earlier line"  # the reason on a count that has its consequences in it already
_ON_THE_RECORD = ("game", "session", "recap", "attach", "whenever", "house-rule", "load-preset")
_BY_HAND = ("SetByHand", "TrackerSet")  # the tags of events that say only that


def refuse_if_barred(move: Move) -> None:
    if move._amends or move.verb in _ON_THE_RECORD:
        raise Refusal(f"`{move.verb}` acts on the record itself, so no house rule can do it. Give a line of play.")
    if move.verb == "foreword":
        raise Refusal("A session has one foreword, so a house rule's would replace yours. Give `note:` and the words.")


def line_of(state: State, rule: HouseRule, cause: Cause) -> Line:
    """The consequence, already split into words, so that no name can change what it means."""

    def word(stored: RuleWord) -> Word:
        if stored.who:
            return Word(names._Exactly.of(state, _meant(state, stored.who, cause)), True)
        if stored.tracker:
            name = state.trackers[stored.tracker - 1].name
            return Word(name, " " in name)
        return Word(stored.text, stored.quoted)

    text = house.worded(_filled(state, rule.text, cause), state.called)
    return Line(rule.overruled, tuple(map(word, rule.words)), re.sub(r"\[(?=\[)", "", text) or None)


def follow(turn: Turn[Any], before: State, start: int, decide: Decide) -> None:
    """Adds what follows from the turn's events from `start` on."""
    if turn.typed_text != ADJUSTED:
        _follow(turn, before, turn.events[start:], (), decide)


def _follow(turn: Turn[Any], before: State, events: Sequence[Event], chain: tuple[int, ...], decide: Decide) -> None:
    for cause in _for_everyone(turn, causes(turn.game, before, turn.state, events)):
        state, longer = turn.state, (*chain, cause.number)
        turn.followed.append(cause.number)
        if len(longer) > limits.RULE_DEPTH:
            raise _runaway(turn, longer, f"set each other off more than {limits.RULE_DEPTH} deep")
        if len(turn.followed) > limits.CONSEQUENCES:
            raise _runaway(turn, turn.followed, f"would have more than {limits.CONSEQUENCES} consequences")
        done = _apply(turn, cause, decide)
        _follow(turn, state, done, longer, decide)


def _for_everyone(turn: Turn[Any], found: list[Cause]) -> Iterator[Cause]:
    for cause in found:
        if house.EVERYONE in house.named_in(turn.state.house_rules[cause.number - 1]):
            yield from [cause._replace(each=seat.character) for seat in turn.state.seats if seat.character]
        else:
            yield cause


def _apply(turn: Turn[Any], cause: Cause, decide: Decide) -> Sequence[Event]:
    """Gives the events as the consequence made them. One that can't apply is skipped, and play goes on."""
    state = turn.state
    rule = state.house_rules[cause.number - 1]
    trigger, secret = house.trigger_of(state, rule), cause.secret or house.is_secret(state, rule)
    done: Sequence[Event] = ()
    try:
        text = _filled(state, rule.text, cause)
        if rule.words:
            context = turn.context._replace(consequence=len(turn.followed), unfolded=secret)
            outcome = decide(turn.game, state, line_of(state, rule, cause), context)
            refuse_if_barred(outcome.move)
            done = outcome.events
            secret = secret or outcome.secret or any(each.private or each.is_secret for each in done)
            text = _linked(turn, outcome.state, text) if outcome.text else ()
            why = "the GM's word" if secret else f"a house rule ({trigger})"
            events = list(_as_consequences(outcome, text, context.consequence, why))
            turn.state = outcome.state
        else:
            events = [RuleReminded(text, secret)]
    except Refusal as refusal:
        reason = re.split(r"(?<=[.?]) (?=[A-Z`])", refusal.message)[0]
        turn.emit(RuleSkipped(cause.number, trigger, reason, secret))
        return ()
    if events:
        turn.events += [Followed(cause.number, trigger, len(events), secret), *events]
    return done


def _as_consequences(outcome: Outcome, text: Phrase, consequence: int, why: str) -> Iterator[Event]:
    held = []
    for event in outcome.events:
        if event.__struct_config__.tag in _BY_HAND:
            continue
        if event.wordy or (event.quotes and outcome.move.aside) or (outcome.secret and not event.is_secret):
            held.append(event)
        elif isinstance(event, Counted) and not event.rule:
            yield structs.replace(event, cause=why, rule=house.CITED)
        else:
            yield event
    if text or held:
        said = re.split("\0(\\d+)\0", tell(held, "", _Numbers()).story)
        lead = tuple(int(part) if at % 2 else part for at, part in enumerate(said) if part)
        tags = tuple(dict.fromkeys(tag for event in held for tag in event.tags()))
        yield RuleWrote(consequence, text, lead, msgspec.json.encode(held).decode(), tags, outcome.secret)


class _Numbers:
    """Wording in which each name can be found again."""

    def name(self, who: Id) -> str:
        return f"\0{who}\0"

    def text(self, ref: Ref) -> str:
        return ""


def _meant(state: State, stored: Id, cause: Cause) -> Id:
    meant = {house.WHO: cause.who, house.OTHER: cause.other, house.EVERYONE: cause.each}.get(stored, stored)
    if not meant:
        raise Refusal(f"This time there is nobody for “{house.PRONOUNS[stored]}” to mean.")
    return state.final(meant)


def _filled(state: State, text: Phrase, cause: Cause) -> Phrase:
    return tuple(part if isinstance(part, str) else _meant(state, part, cause) for part in text)


def _linked(turn: Turn[Any], state: State, text: Phrase) -> Phrase:
    """A link to a name that was new when the rule was made brings it into being, as in any text."""
    linking, parts = Turn(turn.game, state, Line(False, (), None), turn.context), list[str | Id]()
    for part in text:
        for at, piece in enumerate(LINK.split(part) if isinstance(part, str) else [part]):
            link = _links.read(str(piece))
            parts.append(link.shown or linking._linked(link.name) or piece if at % 2 else piece)
    state.figures = linking.state.figures
    return tuple(filter(None, parts))


def _runaway(turn: Turn[Any], chain: Sequence[int], problem: str) -> Refusal:
    state, numbers = turn.state, sorted(set(chain))

    def called(number: int) -> str:
        rule = state.house_rules[number - 1]
        folded = house.is_secret(state, rule) and not turn.context.unfolded
        return f"H{number}" if folded else f"H{number} ({house.trigger_of(state, rule)})"

    named = listing([*map(called, numbers[:9]), *(["others"] if numbers[9:] else [])])
    return Refusal(
        f"The house rules {named} {problem}, so nothing is recorded. `house-rule H{chain[-1]} off` switches one off."
    )
