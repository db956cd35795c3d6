"""Finding the line that was meant when a word is misspelt, the colon is missing, or the verb comes second."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from rules.base.refusal import Incomplete, Misspelt, Refusal
from rules.base.text import stem
from rules.engine.decide import Outcome, decide
from rules.engine.game import Game
from rules.engine.moves import Move
from rules.engine.turn import Context
from rules.model.state import State
from rules.parse.tokens import Line, quote, split

_FEWEST_WORDS = 3  # in free text: one or two might be a mistyped name or number
_LAST_PLACE = 4  # the most words that are tried in front of a colon
_TAKES_NUMBERS = re.compile(r"\b(DICE|DIE|N|DATE|MISSION)\b")  # in a move's form
_CARD = re.compile(r"(?:[2-9]|10)[shdc♠♥♦♣]|[tjqka][♠♥♦♣]|[tjqk][shdc]|a[cd]|(?-i:A[SH])", re.IGNORECASE)
_NUMBER_WORD = re.compile("one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve", re.IGNORECASE)
_EVERYDAY_VERBS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("arrive", "arrived", "join", "joined"), ("back", "seat")),
    **dict.fromkeys(("return", "returned"), ("back",)),
    **dict.fromkeys(("left", "leave", "absent"), ("away",)),
}


class WithColon(NamedTuple):
    """A line that works once a colon is put in."""

    line: str
    text: list[str]  # the words after the colon
    outcome: Outcome


def decide_or_hint(game: Game[Any], state: State, typed: str, context: Context) -> Outcome:
    """Decides the line as it is typed. A refusal's `mended` is the line that was probably meant, if there is one."""
    line = split(typed)
    try:
        return decide(game, state, typed, context)
    except Refusal as refusal:
        if isinstance(refusal, Misspelt) and refusal.nearest:
            refusal.mended = _respelt(typed, refusal)
        if line.words and "\n" not in (line.text or "") and not refusal.rule and not isinstance(refusal, Incomplete):
            if mended := _likeliest(with_colon(game, state, typed, context)):
                raise Refusal(f"Free text goes after a colon: {mended[:60]}", mended=mended) from None
            if mended := _verb_first(game, state, line, context):
                raise Refusal(f"A line starts with its verb: {mended[:60]}", mended=mended) from None
        raise


def with_colon(game: Game[Any], state: State, typed: str, context: Context) -> list[WithColon]:
    """Every way in which a missing colon makes the line work, from left to right."""
    words = typed.split()
    move = game.verbs.get(stem(words[0].lstrip("!"))) if words else None
    if ":" in typed or not move:
        return []
    only_text = re.match(rf"{move.verb}( \[in SESSION\])?\[?:", move.form)
    fewest = 1 if only_text else _FEWEST_WORDS
    found = []
    for at in range(1, min(len(words) - fewest, _LAST_PLACE) + 1):
        if not words[at][0].isdigit() and (only_text or _is_prose(words[at:], move)):
            line = f"{' '.join(words[:at])}: {' '.join(words[at:])}"
            with suppress(Refusal):
                found.append(WithColon(line, words[at:], decide(game, state, line, context)))
    return found


def _is_prose(words: list[str], move: Move) -> bool:
    """Whether none of the words could be dice, a card or a count. "For 3 days" is prose on a line that takes none."""
    bare = [word.strip(",;.()") for word in words]
    if any(map(_CARD.fullmatch, bare)):
        return False
    numbers = [at for at, word in enumerate(bare) if re.search(r"\d", word)]
    if _TAKES_NUMBERS.search(move.form):
        return not numbers and not any(map(_NUMBER_WORD.fullmatch, bare))
    following = [*bare[1:], ""]
    return all(following[at].isalpha() and len(following[at]) > 2 and bare[at][0] not in "+-−" for at in numbers)


def _likeliest(ways: list[WithColon]) -> str:
    """The line with the latest colon that is followed by prose, and not by dice or counts."""
    for line, text, outcome in reversed(ways):
        if outcome.text and len(text) >= _FEWEST_WORDS and not any(map(str.isdigit, "".join(text[:_FEWEST_WORDS]))):
            return line
    return ""


def _respelt(typed: str, refusal: Misspelt) -> str:
    whole_word = rf"(?<![^\s!,]){re.escape(refusal.word)}(?![^\s:,])"
    return re.sub(whole_word, lambda _: refusal.nearest, typed, count=1)


def _verb_first(game: Game[Any], state: State, line: Line, context: Context) -> str:
    """The line as it would work, if it was typed as a sentence: "Ben away", "Dee arrives"."""
    if len(line.words) < 2 or game.verbs.get(stem(line.words[0].raw)):
        return ""
    name, said, *rest = line.words
    tries = [(verb, [name]) for verb in _EVERYDAY_VERBS.get(stem(said.raw), ())] or [(stem(said.raw), [name, *rest])]
    for verb, words in tries:
        if move := game.verbs.get(verb):
            mended = ("!" if line.overruled else "") + " ".join([move.verb, *(quote(word.raw) for word in words)])
            mended += "" if line.text is None else f": {line.text}"
            try:
                decide(game, state, mended, context)
            except Incomplete:
                return mended + " "
            except Refusal:
                continue
            return mended
    return ""
