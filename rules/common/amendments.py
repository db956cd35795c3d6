"""Lines about earlier entries. Amendments change how an entry reads; corrections change what it did."""

from typing import Any, Literal

from rules.base.refusal import Want
from rules.base.text import listing, plural
from rules.engine.moves import Moves
from rules.engine.turn import Order, Turn
from rules.model.events import DETAIL, Event, Words

move = Moves("Putting things right", aside=True, shortest=3, _amends=True)

_AMENDMENTS = {
    "hide": ("Makes an entry's text secret.", "is now secret"),
    "reveal": ("Makes an entry's text public.", "is now public"),
    "strike": ("Strikes out an entry's text.", "is struck out"),
    "unstrike": ("Brings back a struck text.", "stands again"),
    "pin": ("Puts an entry in its recap's opening.", "is pinned to its recap"),
    "omit": ("Leaves an entry out of its recap.", "is left out of its recap"),
    "unpin": ("Takes back a `pin` or an `omit`.", "is told as usual in its recap"),
}
MODES = {
    "recompute": "play every later line again",
    "drop": "the same, dropping lines that no longer hold",
    "adjust": "leave the past, and change only today's counts",
}


class Amended(Event, frozen=True):
    target: int
    how: str
    weight = DETAIL
    topic = "corrections"
    quotes = private = True

    def say(self, words: Words) -> str:
        return f"Entry {self.target} {'now reads' if self.how == 'edit' else _AMENDMENTS[self.how][1]}."


class Corrected(Event, frozen=True):
    target: int
    how: str
    mode: str
    changed: int = 0
    dropped: tuple[int, ...] = ()
    topic = "corrections"
    private = True

    def say(self, words: Words) -> str:
        done = {"replace": "Entry {} is replaced", "remove": "Entry {} is removed", "insert": "A line follows entry {}"}
        what = done[self.how].format(self.target)
        if self.mode == "adjust":
            return f"{what}, in today's counts only."
        dropped = (
            f" It drops {plural('entry', len(self.dropped))} {listing(map(str, self.dropped))}." if self.dropped else ""
        )
        return f"{what}, and all since is recomputed.{dropped}"


@move("undo", "Takes back the last line, also after a restart.", shortest=1)
def undo(turn: Turn[Any]) -> None:
    turn.order = Order("undo")


@move("redo", "Brings back what was just undone.")
def redo(turn: Turn[Any]) -> None:
    turn.order = Order("redo")


@move("edit [ENTRY]: text", "Rewrites an entry's text. ENTRY is its number in History, the last one by default.")
def edit(turn: Turn[Any]) -> None:
    target = _entry(turn)
    turn.text("the new text")
    turn.emit(Amended(target, "edit"))


def _amendment(how: str) -> None:
    @move(f"{how} [ENTRY]", _AMENDMENTS[how][0])
    def amend(turn: Turn[Any]) -> None:
        turn.emit(Amended(_entry(turn), how))


for _how in _AMENDMENTS:
    _amendment(_how)


@move("replace ENTRY [recompute|drop|adjust]: line", "Puts another line in place of a past one.")
def replace(turn: Turn[Any]) -> None:
    _correct(turn, "replace")


@move("remove ENTRY [recompute|drop|adjust]", "Takes a past line out.")
def remove(turn: Turn[Any]) -> None:
    _correct(turn, "remove")


@move("insert after ENTRY [recompute|drop|adjust]: line", "Adds a forgotten line to the past.")
def insert(turn: Turn[Any]) -> None:
    turn.args.filler("after")
    _correct(turn, "insert")


def _correct(turn: Turn[Any], how: Literal["replace", "remove", "insert"]) -> None:
    target = _number(turn)
    mode = turn.args.maybe(MODES) or "recompute"
    turn.order = Order(how, target, "" if how == "remove" else turn.words_after_colon("the line"), mode)


def _entry(turn: Turn[Any]) -> int:
    if turn.args.offer(Want("an entry's number", kind="free")):
        return _number(turn)
    turn.args.said.append(str(turn.context.previous))
    return turn.context.previous


def _number(turn: Turn[Any]) -> int:
    turn.args.need(Want("an entry's number, as History shows it", kind="free"))
    return turn.args.number("an entry's number", 1, 10**9)
