"""Which die someone rolls, and reading what came up."""

import re
from collections.abc import Callable
from typing import NamedTuple

from rules.base import limits
from rules.base.refusal import Choice, Refusal, Want, quoted
from rules.base.text import listing
from rules.model.state import Id
from rules.parse._notation import refuse_notation
from rules.parse.tokens import Word
from rules.syndicate import cards
from rules.syndicate.cards import CardHolder, Turn
from rules.syndicate.players import BUTTONS, EYE_GLASS, ICE, JOE, MAC
from rules.syndicate.state import Boss, Die, Syndicate


class Typed(NamedTuple):
    """A die as typed: `17bs` is a 17, bought with a bulge, with a stick taken."""

    face: int
    bulge: bool
    daring: bool
    stick: bool

    @property
    def advantage(self) -> bool:
        return self.bulge or self.daring


def trust_die(state: Syndicate, who: Id, sides: int) -> int:
    return {6: 8, 8: 12}.get(sides, sides) if state.role(who) == JOE else sides


def advantage_die(state: Syndicate, who: Id) -> int:
    return 12 if state.role(who) == BUTTONS else 20


def gets_advantage(state: Syndicate, who: Id) -> bool:
    return state.role(who) not in (MAC, ICE)


def finger_die(state: Syndicate, who: Id) -> int:
    return 12 if state.role(who) in (BUTTONS, EYE_GLASS) else 6


def want(turn: Turn, who: Id, sides: int, *, extras: bool = True) -> Want:
    """The faces that could come next, with the bought ones after them."""

    def choices() -> list[Choice]:
        faces = [Choice(str(face)) for face in range(1, sides + 1)]
        holder = turn.state.holder(who)
        if extras and holder and holder.sticks and holder is turn.state.principal:
            faces += [Choice(f"{face}s", "with a stick taken") for face in range(1, sides + 1)]
        if not extras or not gets_advantage(turn.state, who):
            return faces
        big = range(1, advantage_die(turn.state, who) + 1)
        ways = _buying(turn, who).items()
        return faces + [Choice(f"{face}{mark}", f"an advantage die, {how}") for mark, how in ways for face in big]

    return Want(f"{turn.called(who)}'s d{sides}", choices, "number")


def _buying(turn: Turn, who: Id) -> dict[str, str]:
    """The ways that he has of buying an advantage die, by their marks."""
    holder, story = turn.state.holder(who), turn.state.story
    ways = {"b": "for a played card"} if holder and holder.has_any("wine", "bulge") else {}
    return ways | ({"d": "by Daring Do"} if story and who == story.principal else {})


def one_too_many(turn: Turn, failed: int, what: str, rule: str) -> Refusal:
    problem = f"The {failed} failed and ended the {what}, so no die can follow it."
    if parted := turn.args.parted:
        return Refusal(f"{quoted(parted)} is read as {listing(parted)}. {problem} Check the dice.", rule)
    return Refusal(f"{problem} End the line there.", rule)


def _named_sides(turn: Turn) -> int:
    """The size of die that the next word names, as `d8` does, or 0."""
    found = re.fullmatch("1?d([0-9]{1,3})", turn.args.peek().lower())
    return int(found[1]) if found else 0


def _pass_named_die(turn: Turn, who: Id, sides: int) -> None:
    """A die may be named before its faces, if it is the right one."""
    if not (named := _named_sides(turn)):
        return
    if named != sides:
        bought = named == advantage_die(turn.state, who) and gets_advantage(turn.state, who)
        marks = listing((f"11{mark}" for mark in _buying(turn, who)), "or") if bought else ""
        way = (
            f"For an advantage die, mark its face, as in {marks}." if marks else f"Roll a d{sides}, and type its face."
        )
        raise Refusal(f"{turn.called(who)} rolls a d{sides} here, not a d{named}. {way}")
    turn.args.words.pop(0)


def read_typed(turn: Turn, sides: int) -> Typed:
    args = turn.args
    refuse_notation(args.peek(), "5 3")
    if re.fullmatch("[1-9]{2,}", args.peek()) and int(args.peek()[:3]) > 20 and int(max(args.peek())) <= sides:
        args.parted = args.peek()
        args.words[:1] = [Word(digit) for digit in args.peek()]  # no die shows 67, so it is a 6 and a 7
    if len(args.words) > limits.DICE:
        raise Refusal(f"That is more than the limit of {limits.DICE} dice on a line. Enter them on several.")
    found = re.fullmatch(r"([0-9]{1,6})([bd]?s?|s[bd])", args.peek().lower())
    if not found:
        raise Refusal(f"{quoted(args.peek())} isn't a die. Type its face, then b (bulge), d (Daring Do) or s (stick).")
    args.take(found[0])
    return Typed(int(found[1]), *(letter in found[2] for letter in "bds"))


def read_face(turn: Turn, who: Id, sides: int) -> int:
    """A die that nothing can improve."""
    _pass_named_die(turn, who, sides)
    turn.args.need(want(turn, who, sides, extras=False))
    typed = read_typed(turn, sides)
    if typed.advantage or typed.stick:
        raise Refusal("This die takes no bulge, Daring Do or stick. Type its face alone.")
    check_face(turn, who, typed.face, sides, hint=False)
    return typed.face


def check_face(turn: Turn, who: Id, face: int, sides: int, *, hint: bool = True) -> None:
    if not 1 <= face <= sides:
        bought = hint and gets_advantage(turn.state, who) and sides < face <= advantage_die(turn.state, who)
        marks = listing((f"{face}{mark}" for mark in _buying(turn, who)), "or") if bought else ""
        way = f"If it was an advantage die, type {marks}." if marks else f"Type 1 to {sides}."
        raise Refusal(f"{turn.called(who)} rolls a d{sides} here, which can't show {face}. {way}")


def pay_for(turn: Turn, roller: CardHolder, typed: Typed) -> None:
    """The cost of an advantage die."""
    story, name = cards.the_story(turn), turn.called(roller.who)
    if (typed.daring or typed.stick) and roller.who != story.principal:
        way = "can add only `b`" if gets_advantage(turn.state, roller.who) else "rolls it plain"
        raise Refusal(f"Only the principal has Daring Do and sticks to take. {name} {way}.", "D3")
    if typed.advantage:
        turn.require(gets_advantage(turn.state, roller.who), "K3", f"{name} never gets advantage dice. Roll it plain.")
    if typed.bulge:
        card = "wine" if isinstance(roller, Boss) else "bulge"
        cards.afford(turn, roller, card, 1, "D3", "for an advantage die", "Roll it plain, or trade for one first.")
        cards.play(turn, roller, card, 1, "D3", "an advantage die")
    if typed.daring:
        if story.daring and turn.option("daring-do") == "once":
            turn.require(False, "D3*", f"Daring Do is once a story at this table, and {name} has used it.")
        elif story.daring:
            turn.remind("That is Daring Do more than once in a story; the book sets no limit.", "D3*")
        story.daring += 1
        turn.count(roller, "tails", 1, "D3", "Daring Do")


def take_stick(turn: Turn, roller: CardHolder) -> None:
    cards.afford(turn, roller, "sticks", 1, "D4", "to take one", "Let the die stand as it is.")
    cards.trash(turn, roller, "sticks", 1, "D4", "taken on a die")
    cards.shed_hardships(roller)


def roll(turn: Turn, roller: CardHolder, sides: int, on_advantage: Callable[[], None] = lambda: None) -> Die:
    """Reads one die, and pays for whatever was spent on it."""
    _pass_named_die(turn, roller.who, sides)
    turn.args.need(want(turn, roller.who, sides))
    typed = read_typed(turn, sides)
    pay_for(turn, roller, typed)
    if typed.advantage:
        sides = advantage_die(turn.state, roller.who)
        on_advantage()
    check_face(turn, roller.who, typed.face, sides)
    if typed.stick:
        take_stick(turn, roller)
    return Die(typed.face, sides, typed.stick)
