"""From a typed line to its outcome, or to the reason why not. Pure: the same inputs always give the same result."""

import re
from functools import lru_cache
from typing import Any

from rules.base.refusal import Incomplete, Misspelt, Refusal, quoted
from rules.base.text import _is_blank, key, listing, stem
from rules.engine import _following
from rules.engine._outcome import Outcome as Outcome
from rules.engine._sessions import open_session
from rules.engine.game import Game
from rules.engine.moves import Move
from rules.engine.turn import Context, Turn
from rules.model.patch import clone
from rules.model.state import Ref, State
from rules.parse import _fence
from rules.parse.names import _Exactly
from rules.parse.tokens import Line, Word, split


class Names:
    """Wording with no log at hand: names, and no free text."""

    def __init__(self, state: State) -> None:
        self.name = state.called

    def text(self, ref: Ref) -> str:
        return ""


def decide(game: Game[Any], state: State, typed: str, context: Context) -> Outcome:
    line = split(typed)
    if not line.words:
        raise Refusal("A line starts with a verb, such as `note: text`.")
    if _fence.OPENING.fullmatch(typed.strip()):
        raise Refusal(_fence.MISPLACED)
    if line.text and _is_blank(line.text) and not context.today:
        line = line._replace(text="")
    return _decide_line(game, state, line, context)


def _decide_line(game: Game[Any], state: State, line: Line, context: Context) -> Outcome:
    if not state.trackers:
        return _by_its_verb(game, state, line, context)
    if taken := _taken_over(game, state, line, refused=False):
        return _attempt(game, state, *taken, context)
    try:
        return _by_its_verb(game, state, line, context)
    except Refusal as refusal:
        if refusal.overrulable or not (taken := _taken_over(game, state, line, refused=True)):
            raise
    return _attempt(game, state, *taken, context)


def _taken_over(game: Game[Any], state: State, line: Line, *, refused: bool) -> tuple[Move, Line] | None:
    """A line about a tracker may start with another move's verb, or with none."""
    for move in game.moves:
        if move._takes_over and (words := move._takes_over(game, state, line, refused)):
            return move, line._replace(words=tuple(words))
    return None


def _by_its_verb(game: Game[Any], state: State, line: Line, context: Context) -> Outcome:
    move = None if isinstance(line.words[0].raw, _Exactly) else game.verbs.get(stem(line.words[0].raw))
    if move and not (move._yields and _had_a_meaning(game, state, line)):
        return _attempt(game, state, move, line._replace(words=line.words[1:]), context)
    return _guess(game, state, line, context)


def _had_a_meaning(game: Game[Any], state: State, line: Line) -> bool:
    """Whether a newer verb may also be a name that starts a line, or short for another: `tie 5 3` is a `tiebreak`."""
    return bool(game.guide.implied(state, line.words[0])) or (not line.text and bool(_begun(game, line.words[0].raw)))


def _begun(game: Game[Any], word: str) -> list[Move]:
    """The moves that a word is short for."""
    typed = key(word)
    longer = (move for move in game.moves if move.shortest <= len(typed) < len(key(move.verb)))
    return [move for move in longer if key(move.verb).startswith(typed)]


def _attempt(game: Game[Any], state: State, move: Move, line: Line, context: Context) -> Outcome:
    turn = Turn(game, state, line, context)
    turn.args.said.append(move.verb)
    try:
        before, start = _open(turn, state, move)
        _play(turn, move)
    except Refusal as refusal:
        if turn.broken and not line.overruled:
            turn.broken[0].overrulable = isinstance(refusal, Incomplete)
            raise turn.broken[0] from None
        if isinstance(refusal, Incomplete):
            refusal.offers = turn.args.offers
        if isinstance(refusal, Incomplete) or (isinstance(refusal, Misspelt) and _is_wrong_form(refusal, turn)):
            refusal.message += f" Its form: {move.form}"
        raise
    if turn.broken and not line.overruled:
        raise turn.broken[0]
    if state.house_rules and not (context.consequence or turn.order):
        _following.follow(turn, before, start, _decide_line)
    if line.text and turn.links and not turn.secret and not context.today:
        line = line._replace(text=turn.mask_secret_names(line.text))
    written = _fence.written(("!" if line.overruled else "") + " ".join(turn.args.said), line.text or "")
    text = line.text or "" if turn.text_kept else ""
    return Outcome(
        move, written, turn.state, turn.events, text, turn.links, turn.secret, bool(turn.broken), turn.filed,
        turn.order, turn.args.offers,
    )  # fmt: skip


def _is_wrong_form(refusal: Misspelt, turn: Turn[Any]) -> bool:
    """Whether to show the form: the word is near no known one, and more words follow, so it is hardly a typo."""
    return not refusal.nearest and len(turn.args.words) > 2


def _open(turn: Turn[Any], before: State, move: Move) -> tuple[State, int]:
    """Opens a session if the line needs one. Gives the state that the move starts from, and its first event's place.

    What follows from that opening comes first, as it would after a `session` line.
    """
    if move.live:
        turn.require(not before.over, "", "The campaign is over. `resume` takes it up again.")
        if not (before.in_session or turn.context.consequence):
            open_session(turn, turn.context.now.date(), 0)
            if before.house_rules:
                _following.follow(turn, before, 0, _decide_line)
                return clone(turn.state), len(turn.events)
    return before, 0


def _play(turn: Turn[Any], move: Move) -> None:
    turn.game.before(turn, move)
    move.decide(turn)
    if turn.args.more():
        raise Refusal(f"{quoted(turn.args.peek())} doesn't belong on this line. Its form: {move.form}")
    if turn.typed_text and not turn.text_read:
        raise Refusal(f"`{move.verb}` takes no text here. Put the words on a line of their own, after `note:`.")
    if _fence.is_markdown(turn.typed_text or "") and not turn.text_kept:
        raise Refusal(f"`{move.verb}` takes a few words after a colon, and no long text. Its form: {move.form}")
    if not turn.order:
        turn.game.after(turn)


def _guess(game: Game[Any], state: State, line: Line, context: Context) -> Outcome:
    """Decides a line that starts with part of a verb, or with none, if just one move fits it best now."""
    readings = _readings(game, state, line)
    if not readings:
        first = line.words[0].raw
        if first[:1].isdigit() and game._has_dice:
            raise Refusal("No dice are awaited now. Say first what they are for; the Now list shows what can happen.")
        if 0 < len(about := _moves_about(game, first)) <= 3:
            forms = listing((f"`{move.form}`" for move in about), "or")
            raise Refusal(f"{quoted(first)} doesn't start a line. You may want {forms}.")
        verbs = [move.verb for move in game.moves]
        raise Misspelt(first, f"{quoted(first)} isn't a word of this game.", verbs, "For a note, start with `note:`.")
    results: list[tuple[Move, Outcome | Refusal]] = []
    for move, words in readings:
        try:
            results.append((move, _attempt(game, state, move, line._replace(words=words), context)))
        except Refusal as refusal:
            results.append((move, refusal))
    likely = [game.move_of(step.line) for step in game.guide.now(state, Names(state))]

    def rank(result: tuple[Move, Outcome | Refusal]) -> tuple[int, bool, bool]:
        move, end = result
        near = isinstance(end, Refusal) and (isinstance(end, Incomplete) or bool(end.rule))
        return (
            (2 if isinstance(end, Outcome) else 1 if near else 0),
            move in likely,
            move.live and isinstance(end, Refusal) and not near,
        )

    best = max(map(rank, results))
    left = [result for result in results if rank(result) == best]
    if len(left) > 1:
        verbs = sorted({move.verb for move, _ in left})
        raise Refusal(f"{quoted(line.words[0].raw)} could be {listing(verbs, 'or')}. Type more of it.")
    end = left[0][1]
    if isinstance(end, Refusal):
        raise end
    return end


@lru_cache(maxsize=16)  # each key of a sentence asks again about its first word
def _moves_about(game: Game[Any], word: str) -> list[Move]:
    """Those with this word in their form or, failing that, in their help."""
    for wording in ((move.form for move in game.moves), (move.help for move in game.moves)):
        said = zip(game.moves, wording, strict=True)
        if found := [move for move, text in said if stem(word) in map(stem, re.findall(r"\w{4,}", text))]:
            return found
    return []


def _readings(game: Game[Any], state: State, line: Line) -> list[tuple[Move, tuple[Word, ...]]]:
    first, *rest = line.words
    readings = []
    for start in game.guide.implied(state, first):
        verb, *words = split(start).words
        readings.append((game.verbs[stem(verb.raw)], (*words, *line.words)))
    if not first.quoted:
        glued = re.fullmatch(r"([^\W\d]+)([-+]?\d.*)", first.raw)
        typed, rest = (key(glued[1]), [Word(glued[2]), *rest]) if glued else (key(first.raw), rest)
        exact = game.verbs.get(stem(typed))
        moves = [exact] if exact else []
        moves += _begun(game, typed) if not exact or (exact._yields and not line.text) else []
        readings += [(move, tuple(rest)) for move in moves]
    return readings
