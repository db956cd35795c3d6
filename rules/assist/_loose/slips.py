"""Mending the last line without typing it again: "no, that was a 5"."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from rules.assist._loose.context import Position
from rules.assist._loose.english import RANKS, SORRY, VERSUS, root, root_set
from rules.assist._loose.one_move import one_move
from rules.assist._loose.readings import Reading, Understood
from rules.assist._loose.words import Token, roots, tokens
from rules.base.refusal import Refusal
from rules.engine.decide import Outcome
from rules.parse.tokens import quote, split

_ALSO = root_set("last die instead really rather read say misread wrong than hold hang")
_THE_OTHERS = {root("win"): "lost", root("lose"): "won"}
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
_ADMITS = re.compile(
    r"\W*(?:(?:no(?=\W*[,.!–—-]| (?:he|she|it|they|that|wait|sorry)\b| (?-i:[A-Z]))|nope|sorry|oops|whoops|correction|"
    r"my bad|my mistake|wait|hold on|hang on|i got that wrong|"
    r"actually|forgot|i forgot|i meant)\b[\s,;:.!–—-]*)+"
    r"(?:it was |that was |make (?:that|it) )?",
    re.IGNORECASE,
)
_OPENING = re.compile(
    r"\W*(?:that|it|(?:the|that)(?: \w+){0,2}|\w+ die|last \w+|\w+['’]s \w+) was|the \d+ is|make (?:that|it)",
    re.IGNORECASE,
)
_OF_THE_PAST = re.compile(r"\b(?:was|were|had|been|meant|make (?:that|it)|^change|^fix)\b", re.IGNORECASE)
_AS_WELL = re.compile(r"\b(?:too|also|as well|another)\b", re.IGNORECASE)
_ONE_DIE = re.compile(r"\b(?:the|that|his|\w+['’]s) \d+ (?:was|is|should)\b\D{0,16}\d", re.IGNORECASE)
_CANT_MEND = "The last line can't be mended that way. Undo it and type it again, or replace an earlier one in History."
_OLD_ROLL = re.compile(r"(?<=\d),? (?:not|instead of|rather than) \d(?:,? \d)+\W*$")
_DICE = re.compile(r"(?<= )\d+[bds]*(?: \d+[bds]*)*(?= |$)")
LastLine = Callable[[], tuple[str, Any] | None]  # the latest line in full, and the state before it


def mended(position: Position, typed: str, last: LastLine) -> Understood | None:
    if not _looks_like_one(typed) or _AS_WELL.search(typed) or not (latest := last()):
        return None
    context = position.context._replace(number=position.context.number + 1)
    before = Position(position.game, latest[1], context, position.words)
    lines, named = _mended_lines(before, latest[0], typed)
    undo = position.attempt("undo").outcome
    options = [Reading((undo, o), label=line) for line in lines if undo and (o := before.attempt(line).outcome)]
    is_admitted = re.search("[a-z]", _said_again(typed)) and not typed.lower().startswith("actually")
    if len(options) == 1 and (named or is_admitted):
        return Understood(options[0])
    if not options and _ONE_DIE.search(typed):
        return Understood(refusal=Refusal(_CANT_MEND), is_clear=True)
    if undo and not options and (again := _made_again(before, latest[0], typed)):
        redone, anew = Reading((undo, again), label=again.line), position.attempt(again.line).outcome
        if not anew or re.match(r"(?i)\W*(?:no|correction|i meant)\b", typed):
            return Understood(redone)
        if anew.state == again.state or (
            typed.lower().startswith("actually") and "-{}" in position.said(anew.move).marks
        ):
            return None
        instead, as_well = (
            redone._replace(label=f"instead: {again.line}"),
            Reading((anew,), label=f"as well: {anew.line}"),
        )
        return Understood(question="Which did you mean?", options=[instead, as_well])
    return Understood(question="Change the last line to this?", options=options) if options else None


def _made_again(before: Position, last: str, typed: str) -> Outcome | None:
    """ "No, it was Roy who bought the card" is the last move once more, made another way."""
    rest, was = _said_again(typed), before.attempt(last).outcome
    if not (rest and was):
        return None
    last = last.replace('"', "")
    if named := before.read(last).mentions:
        rest = re.sub(r"^he\b", lambda _: before.names[named[0].person][0], rest, flags=re.IGNORECASE)
    meant = one_move(before, rest).meant
    if not meant and ":" not in last and not re.search(r"\d", rest):  # "forgot the Death Die"
        added = one_move(before, f"{last}, {rest}")
        only_adds = added.fit and added.fit.outcome and _DICE.findall(added.fit.outcome.line) == _DICE.findall(last)
        meant = added.meant if added.fit and only_adds and not (added.fit.runs_on or added.is_skimmed) else None
    again = meant.outcomes[0] if meant and len(meant.outcomes) == 1 else None
    if not (again and was and again.move is was.move and again.line != was.line):
        return None
    rolled = [any(event.throws() for event in each.events) for each in (was, again)]
    return again if rolled[1] or not rolled[0] else None


def _mended_lines(before: Position, last: str, typed: str) -> tuple[list[str], bool]:
    """What the last line may have been, the likeliest first, and whether the slip leaves no doubt what to change."""
    line = tokens(_OLD_ROLL.sub("", typed), before.speech)
    said = [token for token in line if not (token.is_filler or token.root in SORRY | _ALSO or token.raw in _PLACES)]
    named = {at for mention in before.mentions(line) for at in mention.place}
    values = [token for token in said if line.index(token) not in named] or said
    if len([token for token in values if token.number]) == 2:  # "just one rap, not two"
        values = [token for token in values if token.number or token.root not in roots(last)]
    of_the_past, runs = bool(_OF_THE_PAST.search(typed)), _runs(line)
    if any(len(run) > 1 or len(run[0]) > 2 for run in runs):
        only_dice = all(token.number or token.root in VERSUS for token in values)
        return _that_work(before, last, _with_dice(before, last, line, runs)) if only_dice else [], of_the_past
    if not 0 < len(said) <= 3 or len(values) > 2:
        return [], False
    new, old = values[-1], values[0] if len(values) == 2 else None
    if old and before.speech.cards and ({new.raw, old.raw} & RANKS.keys() or (new.card and not old.card)):
        return _that_work(before, last, _with_rank(last, new, old)), True
    if old and any(token.root in ("not", root("instead"), "than") for token in line[line.index(old) : line.index(new)]):
        new, old = old, new
    people = {each.person for each in before.mentions(line) if line[each.place[0]] not in values}
    if not people <= before.concerned(before.attempt(last).outcome) | {*before.roles.values()}:
        return [], False
    if before.roles.get(before.speech.second) in people and new.root in _THE_OTHERS:  # "no, the Foe won"
        return _that_work(before, last, _with(last, _THE_OTHERS[new.root], None)), False
    found = _with(last, new.number or new.card or new.raw, (old.number or old.card or old.raw) if old else None)
    if new.number and len(people) == 1 and " v " in last:  # a name says whose die
        other = 0 if before.roles.get(before.speech.second) in people else 2
        found = (each for each in found if each.partition(" v ")[other] == last.partition(" v ")[other])
    which = next((_PLACES[token.raw] for token in line if token.raw in _PLACES), None)
    if new.number and which is not None and not old and (people or " v " not in last):
        return _that_work(before, last, iter(list(found)[::-1][which:][:1])), of_the_past
    return _that_work(before, last, found), old is not None or (of_the_past and not (new.number or new.card))


def _said_again(typed: str) -> str:
    """What follows the words that admit a slip, which may be the last line as it should have been."""
    admitted = _ADMITS.match(typed)
    return typed[admitted.end() :] if admitted else ""


def _runs(line: Sequence[Token]) -> list[list[str]]:
    """The numbers that stand together."""
    runs: list[list[str]] = []
    said = [token for token in line if token.root not in ("and", "then")]
    for at, token in enumerate(said):
        denied = at > 1 and said[at - 2].root == "not"  # "not 7, 5"
        if token.number and at and said[at - 1].number and not token.gap.strip(" ,") and not denied:
            runs[-1].append(token.number)
        elif token.number:
            runs.append([token.number])
    return runs


def _with_dice(before: Position, last: str, line: Sequence[Token], runs: list[list[str]]) -> Iterator[str]:
    """The line with a whole roll typed anew, or both sides' rolls. A name says whose."""
    head, colon, text = last.partition(":")
    rolls = list(_DICE.finditer(head))[:2]
    people = {mention.person for mention in before.mentions(line)}
    in_it = {mention.person for mention in before.mentions(tokens(head.replace('"', ""), before.speech))}
    second = before.roles.get(before.speech.second)
    if len(people) > 1 or not people <= in_it | {second, before.roles.get(before.speech.first)}:
        return
    if len(runs) == len(rolls) == 2 and second not in people and any(token.root in VERSUS for token in line):
        both = f"{' '.join(runs[0])} v {' '.join(runs[1])}"
        yield head[: rolls[0].start()] + both + head[rolls[1].end() :] + colon + text
    elif len(runs) == 1:
        for roll in rolls[-1:] if second in people else rolls[:1] if people else rolls:
            yield head[: roll.start()] + " ".join(runs[0]) + head[roll.end() :] + colon + text


def _that_work(before: Position, last: str, found: Iterator[str]) -> list[str]:
    move, was = before.game.move_of(last.lstrip("!")), before.attempt(last).outcome
    works = {
        outcome.line: None
        for outcome in (before.attempt(each).outcome for each in found)
        if outcome and was and outcome.line != was.line and (outcome.move.group == move.group)
    }
    return list(works)[:3]


def _with(last: str, new: str, old: str | None) -> Iterator[str]:
    """The line with one die or one word changed, from its end backwards."""
    line = split(last)
    words, tail = [quote(word.raw) for word in line.words], f": {line.text}" if line.text else ""
    for at in reversed(range(len(words))):
        word = words[at]
        if re.fullmatch(r"[-+]\d+", word) and new.isdigit() and old in (None, word[1:]):
            yield " ".join([*words[:at], word[0] + new, *words[at + 1 :]]) + tail
        if word[0].isdigit() != new[0].isdigit() and not re.fullmatch(r"(10|\w)[SHDC]", new):
            continue
        together = word.isdigit() and new.isdigit() and len(new) == 1 and "v" in words
        pieces = list(word) if together else [word]
        for place in reversed(range(len(pieces))):
            face = pieces[place].rstrip("bds") if new.isdigit() else pieces[place]
            marks = pieces[place].removeprefix(face)
            if old is None or root(old) in roots(face):
                changed = "".join([*pieces[:place], new + marks, *pieces[place + 1 :]])
                yield ("!" if line.overruled else "") + " ".join([*words[:at], changed, *words[at + 1 :]]) + tail


def _with_rank(last: str, new: Token, old: Token) -> Iterator[str]:
    """ "The queen was a king" keeps its suit."""
    rank, was = (RANKS.get(each.raw, each.number) for each in (new, old))
    for card in re.finditer(rf"\b{was}([SHDC])\b", last) if was else ():
        yield last[: card.start()] + (new.card or rank + card[1]) + last[card.end() :]


def _looks_like_one(typed: str) -> bool:
    """Whether it is worth looking up the last line."""
    if _OPENING.match(typed) or _ADMITS.match(typed) or re.search(r"\b(?:rather than|instead of)\b", typed):
        return True
    return not SORRY.isdisjoint(map(root, re.findall(r"[^\W\d]+", typed)))
