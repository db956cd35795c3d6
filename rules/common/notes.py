"""Notes, secrets, prep, and the GM's choices for a recap."""

from typing import Any

from rules.base.refusal import Refusal
from rules.base.text import key
from rules.common import _rewriting
from rules.engine.moves import Moves
from rules.engine.turn import Turn
from rules.model import _session_keys
from rules.model.events import DETAIL, NOTABLE, Event, Words
from rules.parse.args import whole_number

move = Moves("Notes", aside=True, _is_note=True)


class Noted(Event, frozen=True):
    weight = NOTABLE
    topic = "notes"
    quotes = wordy = True


class Prepared(Event, frozen=True):
    session: int
    says = "Prep for session {session}"
    topic = "prep"
    quotes = wordy = private = True


class Prefaced(Event, frozen=True):
    says = "Foreword"
    topic = "recap"
    quotes = wordy = True


class RecapChosen(Event, frozen=True):
    length: str
    first: int
    weight = DETAIL
    topic = "recap"
    private = True

    def say(self, words: Words) -> str:
        return f"The recap is {self.length}, and starts with session {self.first}."


@move(
    "note [in SESSION]: text", "A public note. `[[Name]]` links to anyone or anything. `in 3` files it under session 3."
)
def note(turn: Turn[Any]) -> None:
    _filed(turn, paper=True)
    turn.text("the note")
    turn.emit(Noted())


@move("secret [in SESSION]: text", "A note for the GM only.")
def secret(turn: Turn[Any]) -> None:
    note(turn)
    turn.secret = True


@move("prep: text", "The GM's notes for the next session, in place of any earlier ones. ¶ starts a new line.")
def prep(turn: Turn[Any]) -> None:
    turn.text("the prep notes")
    turn.secret = True
    turn.emit(Prepared(turn.state._next_session))


@move("foreword [in SESSION]: text", "Opens a session's recap in the GM's own words.")
def foreword(turn: Turn[Any]) -> None:
    _filed(turn)
    turn.text("the foreword")
    turn.emit(Prefaced())


@move("recap short|full [from SESSION] [in SESSION]", "How long a session's recap is, and how far back it reaches.")
def recap(turn: Turn[Any]) -> None:
    if (how := key(turn.args.peek())) in ("rewritten", "generated"):
        turn.args.take(how)
        _rewrite(turn, how)
        return
    length = turn.args.keyword("a recap's length", ["short", "full"])
    first = _session(turn) if turn.args.maybe(["from"]) else 0
    _filed(turn)
    last = turn.filed or turn.state.session
    if _session_keys.is_imported(min(first, last)):
        raise Refusal("An imported session is told in full, and by itself. `recap --session 2-5` gives a range.")
    if not turn.state.sessions or first > last:
        raise Refusal("A recap must start with a session that comes no later than its last.")
    turn.emit(RecapChosen(length, first or last))


def _rewrite(turn: Turn[Any], how: str) -> None:
    """The text's links are resolved when it is read, so that rewriting names nobody new and adds to no dossier."""
    state, session = turn.state, turn.state.session
    if not (state.sessions or state.zero or state.imported):
        raise Refusal("No session has been played yet. `session` opens the first.")
    if state.zero and [word.raw for word in turn.args.words] == ["in", "0"]:
        turn.args.take()
        session = turn.args.number("a session's number")
    else:
        _filed(turn)
    if how == "rewritten":
        _rewriting.read(turn.typed_text or "")
        turn.text_read = turn.text_kept = True
    turn.emit(_rewriting.RecapRewritten(turn.filed or session, generated=how == "generated"))


def _filed(turn: Turn[Any], *, paper: bool = False) -> None:
    if turn.args.maybe(["in"], whole=True):
        turn.filed = _session(turn, paper=paper)


def _imported_session(turn: Turn[Any]) -> int:
    """Reads an imported session's number, such as 7.5, or the key that a screen gives for it. 0 if that isn't next."""
    state, typed = turn.state, turn.args.peek()
    number = whole_number(typed)
    keys = (_session_keys.read(typed) if number is None or number < 0 else state._session_called(number), number)
    if found := next((each for each in keys if each in state.imported_keys), 0):
        turn.args.take(_session_keys.label(found))
    return found or 0


def _session(turn: Turn[Any], *, paper: bool = False) -> int:
    """A session on paper has no recap of its own, so it takes only notes."""
    state = turn.state
    if imported := _imported_session(turn):
        return imported
    numbers = range(1, state.session + 1) if paper else state.session_numbers
    if state.zero and not state.session:
        numbers = range(1)
    if not numbers:
        raise Refusal("No session has been played yet. `session` opens the first.")
    number = turn.args.number("a session's number", numbers[0], numbers[-1], usual=numbers[-1])
    if number > state.on_paper and not state._is_played(number):
        raise Refusal(f"There is no session {number}: the imported notes skip that number.")
    return number
