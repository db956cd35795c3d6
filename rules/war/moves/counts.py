"""The `set` line, for the counts that are more than a number, and what follows a change of option."""

from collections import Counter

from rules.base.refusal import Choice, Refusal, Want
from rules.engine.game import Holder
from rules.war.lookups import Turn, house_rule, prices, set_boxes
from rules.war.moves import buying, clock, scenes
from rules.war.state import FOE, TOKENS, TROOPERS, Trooper

_BY_HAND = "set by hand"


def set_count(turn: Turn, holder: Holder, field: str) -> None:
    state = turn.state
    if field == "boxes" and isinstance(holder.counts, Trooper):
        _boxes(turn, holder.counts)
    elif field == "memories" and isinstance(holder.counts, Trooper):
        _memories(turn, holder.counts)
    elif field == "tokens":
        _tokens(turn, TROOPERS if holder.of == "squad" else FOE)
    elif field == "filled":
        clock.fill_to(turn, turn.args.amount("the segments filled", state.clock.filled), "", _BY_HAND)
    else:
        turn.set_by_hand(holder.counts, field)


def _boxes(turn: Turn, trooper: Trooper) -> None:
    args, full = turn.args, prices(turn.state)
    boxes: list[int] = []
    want = Want("the price of an open box", lambda: [Choice(str(n)) for n in Counter(full) - Counter(boxes)], "number")
    word = args.maybe(["none", "all"])
    if not word:
        args.need(want)
        args.offers.clear()
        while args.offer(want):
            boxes.append(args.number("a box's price"))
    message = f"A Trooper's Cost Boxes are priced {' '.join(map(str, full))}. List the open ones, or say `none`."
    house_rule(turn, Counter(boxes) <= Counter(full), "N4*", message)
    set_boxes(turn, trooper, full if word == "all" else boxes, "", _BY_HAND)


def _memories(turn: Turn, trooper: Trooper) -> None:
    """Added Memories have no text, and the latest are the first to go."""
    wanted = max(turn.args.amount("the new count", trooper.memories), 0)
    if wanted > trooper.memories:
        buying.add_memories(turn, trooper, wanted - trooper.memories, 0, "", _BY_HAND)
    else:
        turn.state.revise_service(trooper.who, memories=turn.state.service(trooper.who).memories[:wanted])
        turn.count(trooper, "memories", wanted - trooper.memories, "", _BY_HAND)


def _tokens(turn: Turn, side: str) -> None:
    """Tokens come from the middle first, and the third wins the conflict."""
    state = turn.state
    holder, other = scenes.sides(state, side)
    wanted = turn.args.amount("the new count", holder.tokens)
    if wanted > TOKENS:
        raise Refusal(f"There are only three Conflict Tokens, so a side can't hold {wanted}.", "G11")
    if wanted > 0:
        scenes.the_conflict(turn)
    turn.count(holder, "tokens", wanted - holder.tokens, "", _BY_HAND)
    turn.count(other, "tokens", min(state.middle, 0), "G11", "there are only three")
    scenes.end_if_won(turn)
    if state.scene and wanted == TOKENS:
        state.scene.unconfirmed = True


def option_changes(turn: Turn, key: str) -> None:
    state = turn.state
    if key == "clock-segments":
        clock.fill_to(turn, state.clock.filled, "K1", "a smaller dial")
    elif key == "box-prices" and not state.missions:
        for trooper in state.serving:
            set_boxes(turn, trooper, prices(state), "N4*", "new prices")
