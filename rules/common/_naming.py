"""Reading the name of anyone or anything, without giving away a name that the players haven't heard."""

import re
from collections.abc import Sequence
from typing import Any

from rules.base.refusal import Refusal, quoted
from rules.base.text import key
from rules.engine.turn import Turn
from rules.model.state import CHARACTER, PERSON, WORLD, Id
from rules.parse import names
from rules.parse.names import Candidate
from rules.parse.tokens import Word

_ARTICLES = ("a", "an", "the")
_JOINERS = ("the", "of", "and", "on", "in", "at", "de", "del", "di", "da", "du", "la", "le", "van", "von", "der")


def read_figure(turn: Turn[Any], what: str, among: Sequence[Id], length: int, *, secret: bool = False) -> Id:
    """Reads a name of up to `length` words. One that is folded away needs all of it, unless the line is secret."""
    args, everyone = turn.args, names.figures(turn.state, among)
    shown = [each for each in everyone if turn.may_name(each.who)]
    if not args.more():
        return args.name(what, shown)
    args._whole_name(everyone)
    if length > 1 and not args.words[0].quoted:
        joined = " ".join(word.raw for word in args.words[:length])
        if names.matches(joined, everyone if secret else shown):
            args.words[:length] = [Word(joined, True)]
    who = _meant(turn, what, everyone, shown, secret)
    namesakes = [each.who for each in everyone if key(each.names[0]) == key(turn.called(who))]
    word_for = names.word_for if all(map(turn.is_heard, namesakes)) else names._fixed_word_for
    args.take(word_for(who, everyone))
    return who


def _meant(turn: Turn[Any], what: str, everyone: list[Candidate], shown: list[Candidate], secret: bool) -> Id:
    """Whole names first, then those at the table, then everyone else, then former names."""
    state, typed = turn.state, turn.args.peek()

    def whole(among: list[Candidate]) -> list[Candidate]:
        return [each for each in among if key(typed) in map(key, each.names)]

    if named := whole(shown) or whole(everyone):
        return names.find(typed, named, what).who
    fixed = re.fullmatch(r"(.+)#(#\d+)", typed)
    found = names.matches("".join(fixed.groups()) if fixed else typed, everyone)
    if len(found) == 1 and (key(fixed[1]) == key(found[0].names[0]) if fixed else turn.context.today):
        return found[0].who
    if secret and any(each not in shown for each in found):
        if len(found) > 1:
            raise Refusal(f"{quoted(typed)} could be more than one name. Type more of it.")
        return found[0].who
    if found := names.matches(typed, shown):
        whole_word = [each for each in found if key(typed) in map(key, each.names[0].split())]
        near = [each for each in whole_word or found if state.seat_of(each.who)]
        return near[0].who if len(turn.args.words) == 1 and len(near) == 1 else names.find(typed, shown, what).who
    once = []
    for each in shown:  # an extra's old name may have been a secret, so it is never offered
        figure = state.figure(each.who)
        safe = figure.kind not in WORLD or turn.context.unfolded or not turn.context.heard
        former = [name for name in figure.former if safe or key(name) == key(typed)]
        once.append(Candidate(each.who, (figure.name, *former)))
    return names.find(typed, once, what).who


def read_new(turn: Turn[Any]) -> str:
    """Reads the name of an extra, a place or a faction, which may be new and of several words."""
    args, things = turn.args, turn.state.everyone(*WORLD)
    if args.more():
        args._whole_name(names.figures(turn.state, things))
    words = [word.raw for word in args.words]
    if len(words) > 1 and words[-1] == "secret":
        raise Refusal("This description would be public. For a secret one, use `about NAME secret: text`.")
    if len(words) > 1 and not args.words[0].quoted and _is_one_name(words, turn.typed_text):
        args.words[:] = [Word(" ".join(words), True)]
    return args.new_name("a name", names.figures(turn.state, list(filter(turn.may_name, things))))


def _is_one_name(words: list[str], text: str | None) -> bool:
    """Whether these are all a name, and not a name and the start of a description that lacks its colon."""
    if not words[-1].islower() and all(not word.islower() or word in _JOINERS for word in words[1:]):
        return True
    if words[-1] in (*_ARTICLES, *_JOINERS) or {"a", "an", "is"} & set(words[1:]):
        return False
    uncapitalised = words[0].islower() or words[0].lower() in _ARTICLES
    if text is None:
        return uncapitalised and len(words) <= 3
    return uncapitalised or not text[:1].islower() or text.split()[0] in _ARTICLES or len(text.split()) < 3


def require_distinct(turn: Turn[Any], name: str, kind: str) -> None:
    """An extra, a place or a faction doesn't take the name of someone at the table."""
    state = turn.state
    for who in [] if turn.context.today else state.everyone(PERSON, CHARACTER):
        figure, seated = state.figure(who), state.seat_of(who)
        whole = key(name) == key(figure.name) and (seated or figure.kind == PERSON)
        if whole or (kind == "extra" and seated and key(name) in map(key, figure.name.split())):
            word = names.word_for(who, names.figures(state, state.everyone(PERSON, CHARACTER)))
            way = f"`about {word}: text` describes them. For something else, pick a distinct name."
            turn.require(False, "", f"{figure.name} has that name already. {way}")
