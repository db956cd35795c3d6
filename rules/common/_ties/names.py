"""Reading the names on a `standing`, `member` or `tie` line. They need no quotes, and may be new."""

import re
from collections.abc import Sequence
from typing import Any

from rules.base.refusal import Choice, Incomplete, Refusal, Want, quoted
from rules.base.text import key
from rules.common import _naming
from rules.engine.turn import Turn
from rules.model import name_index
from rules.model.state import CHARACTER, PERSON, WORLD, Figure, Id, State
from rules.parse.tokens import Word, quote

_JOINERS = ("to", "and", "with", "of", "in", "from", "&", "->", "→")
_LONGEST = 12  # words in a name without quotes
_Name = Sequence[Word]


def read_one(turn: Turn[Any]) -> Id:
    words = _all_words(turn, 1)
    if not words:
        raise Incomplete(_want(turn, "a name"))
    if turn.typed_text is None and len(words) > 1 and not _known(turn, words):  # the colon is missing
        length = next((n for n in range(min(len(words), _LONGEST), 1, -1) if _known(turn, words[:n])), 1)
        who = _read(turn, words[:length])
        turn.args.words = words[length:]
        return who
    return _finish(turn, _read(turn, words))


def read_two(turn: Turn[Any], joiner: str, second: str, *, new: bool = True) -> tuple[Id, Id]:
    words = _all_words(turn, 2)
    if not words:
        raise Incomplete(_want(turn, "a name"))
    lone = words[:-1] if len(words) > 1 and _is_joiner(words[-1]) else words
    if len(lone) == 1 or (len(lone) <= _LONGEST and _known(turn, lone)):
        _read(turn, lone, new=new)
        raise Incomplete(_want(turn, second, "faction" if joiner else ""))
    first, last = _parted(turn, words)
    who = _read(turn, first, new=new)
    turn.args.said += [joiner] if joiner else []
    other = _read(turn, last, new=new)
    if who == other:
        raise Refusal(f"That names {turn.called(who)} twice. Give two different names.")
    return who, _finish(turn, other)


def _all_words(turn: Turn[Any], fewest: int) -> list[Word]:
    """The line's words, less a `secret` at either end."""
    words, turn.args.words = turn.args.words, []
    for at in (-1, 0):
        if len(words) > fewest and not words[at].quoted and key(words[at].raw) in ("secret", "secretly"):
            del words[at]
            turn.secret = True
    return words


def _finish(turn: Turn[Any], who: Id) -> Id:
    if turn.secret:
        turn.args.said.append("secret")
    elif turn.typed_text is None:
        turn.args.offer(Want("secret", lambda: [Choice("secret", "for the GM only")]))
    return who


def _parted(turn: Turn[Any], words: list[Word]) -> tuple[_Name, _Name]:
    """The way to part the words in two that finds most of them in known names."""
    if len(words) > 2 * _LONGEST:
        raise Refusal("That is too many words for two names. Put a colon after the second name.")
    ways: list[tuple[float, _Name, _Name]] = []
    for at in range(1, len(words)):
        for skip in (0, 1) if _is_joiner(words[at]) and words[at + 1 :] else (0,):
            both = words[:at], words[at + skip :]
            if not any(len(name) > 1 and any(word.quoted for word in name) for name in both):
                score = sum(len(name) for name in both if _known(turn, name))
                ways.append((score + 1.5 * skip + 0.25 * (both[1][0].raw == "the"), *both))
    ways.sort(key=lambda way: -way[0])
    if not ways or (len(ways) > 1 and ways[0][0] == ways[1][0]):
        raise Refusal('Where does the first name end? Put quotes around each: "Kyle Dunn" "Ma Barker", then a colon.')
    _, first, last = ways[0]
    runs_on = len(last) > 1 and last[0].raw != "the" and (last[0].raw[:1].isupper() or _known(turn, last[:1]))
    if turn.typed_text is None and runs_on and not last[-1].raw[:1].isupper() and not _known(turn, last):
        raise Refusal(f"Put a colon after the second name, or quotes around it if it is {quoted(_joined(last))}.")
    return first, last


def _read(turn: Turn[Any], name: _Name, *, new: bool = True) -> Id:
    state, args = turn.state, turn.args
    everyone = state.everyone(PERSON, CHARACTER, *WORLD)
    known, typed = _known(turn, name), _joined(name)
    if not known and not name[0].quoted and (not re.search(r"[^\W\d]{2}|[^\x00-\x7f]|[A-Z]", typed)):
        raise Refusal(f"{quoted(typed)} isn't a name. Put quotes around it if it is a new one.")
    if known or not new:
        args.words = [Word(known or typed, True)]
        return _naming.read_figure(turn, "anyone or anything named so far", everyone, 1, secret=turn.secret)
    args.words = [Word(_joined(name[1:]) if name[0].raw == "the" and name[1:] else typed, True)]
    called = args.new_name("a name")
    if args.said[-1] == quote(called) == called and _with_word(state, called):
        args.said[-1] = f'"{called}"'  # or it would be read as part of a longer name, once that is no secret
    _naming.require_distinct(turn, called, WORLD[0])
    return int(state.add(Figure(called, WORLD[0])))


def _known(turn: Turn[Any], name: _Name) -> str:
    """A whole name, present or former, or one word of a name. A mere start is never enough, since it may be new."""
    state, typed = turn.state, _joined(name)
    bare = _joined(name[1:]) if key(name[0].raw) == "the" and name[1:] else typed
    for each in (typed,) if name[0].quoted else dict.fromkeys((typed, bare, f"the {bare}")):
        if any(not state.figure(who).merged for who in name_index.called(state, each)):
            return each
        if earlier := name_index.ever_called(state, key(each)):
            who = state.final(earlier[-1])
            if not (turn.secret or turn.may_name(who)):  # the preview would show what the name is today
                raise Refusal("That name can't be used openly as things stand. Unfold the secrets to see why.")
            return str(state.called(who))
    if numbered := re.fullmatch(r"(.+?)##?\d+", typed):
        return typed if name_index.called(state, numbered[1]) else ""
    if name[0].quoted or " " in bare or key(bare) in (*_JOINERS, "the"):
        return ""
    return bare if any(turn.secret or turn.may_name(who) for who in _with_word(state, bare)) else ""


def _with_word(state: State, word: str) -> list[Id]:
    wanted = key(word)
    figures = enumerate(state.figures, 1)
    return [who for who, each in figures if not each.merged and wanted in map(key, each.name.split())]


def _want(turn: Turn[Any], what: str, kind: str = "") -> Want:
    def choices() -> list[Choice]:
        state = turn.state
        shown = list(filter(turn.may_name, state.everyone(*([kind] if kind else [PERSON, CHARACTER, *WORLD]))))
        return [Choice(word) for word in dict.fromkeys(quote(state.called(who)) for who in reversed(shown))]

    return Want(what, choices, "free")


def _is_joiner(word: Word) -> bool:
    return not word.quoted and word.raw in _JOINERS


def _joined(name: _Name) -> str:
    return " ".join(word.raw for word in name)
