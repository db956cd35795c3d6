"""Spending Strain on Memories and cards."""

from rules.base.refusal import Refusal
from rules.base.text import listing, stem
from rules.engine.moves import Moves
from rules.model.state import Ref
from rules.parse import names
from rules.war.events.scenes import Bought
from rules.war.lookups import Turn, house_rule, must_be_here, prices, read_trooper, set_boxes, the_mission, word_for
from rules.war.records import Memory
from rules.war.state import STRAINS, Trooper, War

move = Moves("A Mission", live=True)


@move(
    "buy NAME card|memory STRAIN [for N][: the Memory]",
    "Buys a Memory or a card with Strain, checking off a Cost Box.",
    "N4",
)
def buy(turn: Turn) -> None:
    state, args = turn.state, turn.args
    if not state.play and any(stem(word.raw) == "memory" for word in args.words):
        line = f"past {word_for(read_trooper(turn).who, names.characters(state))} memory: "
        problem = f"No Mission is open to buy it in. For a Memory from paper, type `{line}text`."
        raise Refusal(problem, mended=line + (turn.typed_text or ""))
    the_mission(turn)
    house_rule(turn, not hands_are_down(state), "N4*", "A hand has been shown, so it is too late to buy.")
    trooper = read_trooper(turn)
    must_be_here(turn, trooper.who)
    what = args.keyword("what he buys", ["memory", "card"])
    args.unglue(r"([a-z]+)([0-9]+)")
    strain = args.keyword("a Strain", STRAINS)
    price = _read_price(turn, trooper)
    held = trooper.get(strain)
    message = f"{turn.called(trooper.who)} has {held} {strain.capitalize()}, and the box costs {price}."
    house_rule(turn, held >= price, "N4*", message)
    text = turn.text("the Memory") if what == "memory" else turn.maybe_text("how")
    priced = state._follows("boxes")
    turn.emit(Bought(trooper.who, strain, price, state.memories_made + 1 if what == "memory" else 0, priced))
    if what == "memory":
        add_memories(turn, trooper, 1, text, "N4", "bought")
    else:
        turn.count(trooper, "cards", 1, "N4", "bought")
    if priced:
        turn.count(trooper, strain, -price, "N4*", f"a {'Memory' if what == 'memory' else 'card'} bought")
        boxes = list(trooper.boxes)
        if price in boxes:
            boxes.remove(price)
        set_boxes(turn, trooper, boxes, "N4*", "a purchase")


def _read_price(turn: Turn, trooper: Trooper) -> int:
    """His cheapest open box, unless the line picks another."""
    args, name = turn.args, turn.called(trooper.who)
    house_rule(turn, trooper.boxes, "N4*", f"{name} has no open Cost Box until the next Mission.")
    if args.peek().isdigit():
        args.filler("for")
    elif not args.maybe(["for"]):
        return min(trooper.boxes, default=0) if turn.state._follows("boxes") else 0
    price = args.number("the box's price", usual=max(prices(turn.state)))
    message = f"{name} has no open box that costs {price}. His open ones cost {listing(map(str, trooper.boxes))}."
    house_rule(turn, price in trooper.boxes, "N4*", message)
    return price


def add_memories(turn: Turn, trooper: Trooper, count: int, text: Ref, rule: str, cause: str) -> None:
    state = turn.state
    new = (Memory(state.memories_made + n + 1, text, state.mission) for n in range(count))
    state.revise_service(trooper.who, memories=(*state.service(trooper.who).memories, *new))
    state.memories_made += count
    turn.count(trooper, "memories", count, rule, cause)


def hands_are_down(state: War) -> bool:
    return bool(state.endgame and (state.endgame.hands or state.endgame.foe))


def can_buy(state: War, trooper: Trooper) -> bool:
    richest = max(trooper.valour, trooper.horror, trooper.hubris)
    if not state._follows("boxes"):
        return True
    return bool(trooper.boxes) and richest >= trooper.boxes[0] and not hands_are_down(state)
