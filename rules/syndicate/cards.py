"""Earning, playing and trashing cards, and finding who holds them."""

from typing import TypeAlias

from rules.base.refusal import Refusal
from rules.base.text import counted
from rules.engine.turn import Turn as AnyTurn
from rules.model.state import Id, Ref
from rules.parse import names
from rules.syndicate.players import EYE_GLASS
from rules.syndicate.state import Boss, Player, Story, Syndicate

Turn: TypeAlias = AnyTurn[Syndicate]
CardHolder: TypeAlias = Player | Boss

FIELDS = {"bulge": "bulge", "rap": "rap", "berry": "berries", "wine": "wine", "stick": "sticks", "stone": "stones"}
NOUNS = {field: card for card, field in FIELDS.items()}
NOUNS |= {"promises": "promise", "lies": "lie", "presence": "presence", "tails": "tail", "progress": "progress"}
PLAYERS_CARDS = ("bulge", "rap", "berry")


def received_as(state: Syndicate, holder: CardHolder, field: str) -> str:
    if field == "berries" and state.role(holder.who) == EYE_GLASS:
        return "rap"
    if field in ("bulge", "wine"):
        return "wine" if isinstance(holder, Boss) else "bulge"
    return field


def earn(turn: Turn, holder: CardHolder, field: str, count: int, rule: str, cause: str, writer: Id = 0) -> None:
    """A new card, written by its source: the boss, unless another is named."""
    held = received_as(turn.state, holder, field)
    if held != field:
        rule, cause = "K5", f"{cause}, as a rap for a berry"
    writer = writer or the_boss(turn).who
    if not turn.state.seat_of(writer):  # his person writes if he has left
        writer = turn.state.figure(writer).person
    turn.count(holder, held, count, rule, cause, "for a berry" if held != field else "", writer)


def trash(turn: Turn, holder: CardHolder, field: str, count: int, rule: str, cause: str) -> None:
    turn.count(holder, field, -count, rule, cause, how="trashed")


def play(turn: Turn, holder: CardHolder, field: str, count: int, rule: str, cause: str) -> None:
    """A played card reveals its hardship, and a played rap earns a tail."""
    played = -turn.count(holder, field, -count, rule, cause, how="played")
    turn.count(holder, "sticks", played, "C2", f"the hardship on a played {NOUNS[field]}")
    if field == "rap":
        turn.count(holder, "tails", played, "C2", "a played rap")


def afford(turn: Turn, holder: CardHolder, field: str, count: int, rule: str, purpose: str, way: str = "") -> None:
    held = holder.get(field)
    cause = f"{turn.called(holder.who)} holds {counted(held, NOUNS[field])}, and needs {count} {purpose}."
    turn.require(held >= count, rule, f"{cause} {way or 'He can trade for it first, or go without.'}")


def shed_hardships(holder: CardHolder) -> list[Ref]:
    """Takes away the newest written hardships, where the pile no longer has a card for them."""
    pile = holder.sticks + holder.stones
    holder.hardships, shed = holder.hardships[:pile], holder.hardships[pile:]
    return shed


def empty_pile(turn: Turn, holder: CardHolder, rule: str, cause: str) -> int:
    pile = holder.sticks + holder.stones
    turn.count(holder, "sticks", -holder.sticks, rule, cause)
    turn.count(holder, "stones", -holder.stones, rule, cause)
    holder.hardships = []
    return pile


def the_boss(turn: Turn) -> Boss:
    if not turn.state.boss:
        raise Refusal("Nobody is seated yet. Start with the boss: `seat PERSON PLAYER`.")
    return turn.state.boss


def the_story(turn: Turn) -> Story:
    if not turn.state.story:
        raise Refusal("No story is open. `story` opens the next one.")
    return turn.state.story


def the_principal(turn: Turn) -> Player:
    story = the_story(turn)
    if not (principal := turn.state.principal):
        raise Refusal(f"{turn.called(story.principal)} has left play. Finish the wrap-up.")
    return principal


def read_holder(turn: Turn, what: str = "a player or the boss") -> CardHolder:
    holder = turn.state.holder(turn.args.name(what, names.characters(turn.state)))
    assert holder
    return holder


def read_player(turn: Turn, what: str = "a player") -> Player:
    holder = read_holder(turn, what)
    if isinstance(holder, Boss):
        raise Refusal(f"{turn.called(holder.who)} is the boss, and this takes {what}. Name someone else.")
    return holder


def must_be_here(turn: Turn, who: Id) -> None:
    turn.require(not turn.state.is_away(who), "T7", f"{turn.called(who)} is away. `back` brings him back.")


def not_the_principal(turn: Turn, holder: CardHolder) -> None:
    if holder.who == the_story(turn).principal:
        raise Refusal(f"{turn.called(holder.who)} is the principal. Name one of the cast.")
    must_be_here(turn, holder.who)
