"""Trades, hardships, promises and lies."""

from msgspec import structs

from rules.base.refusal import Choice, Refusal
from rules.base.text import listing
from rules.engine.moves import Moves
from rules.model.state import Id, Ref
from rules.parse import names
from rules.parse.args import whole_number
from rules.syndicate import cards, events
from rules.syndicate.cards import FIELDS, CardHolder, Turn, the_boss
from rules.syndicate.state import Boss, Promise

move = Moves("Cards and promises")


@move(
    "give NAME N CARD to NAME",
    "Hands cards over, one way. CARD: bulge, wine, rap, berry, stick or stone.",
    "C6",
    aside=True,
)
def give(turn: Turn) -> None:
    giver, count, card = _offer(turn)
    turn.args.filler("to")
    _hand_over(turn, giver, count, card, cards.read_holder(turn, "who gets it"))
    turn.maybe_text("what it is for")


@move("trade NAME N CARD for NAME N CARD", "Swaps cards. Each side must hold its part beforehand.", "C6", aside=True)
def trade(turn: Turn) -> None:
    first = _offer(turn)
    turn.args.filler("for")
    second = _offer(turn)
    _hand_over(turn, *first, second[0])
    _hand_over(turn, *second, first[0])
    turn.maybe_text("what it is for")


def _offer(turn: Turn) -> tuple[CardHolder, int, str]:
    args = turn.args
    giver = cards.read_holder(turn, "who gives")
    args.unglue(r"(\d+)(\D+)")
    if args.more() and whole_number(args.peek()) is None:
        args.said.append("1")
        count = 1
    else:
        count = args.number("how many cards", 1)
    card = args.keyword("a card", [card for card, field in FIELDS.items() if hasattr(giver, field)])
    cards.afford(turn, giver, FIELDS[card], count, "C5", "to give", "Give fewer, or mend the count with `set`.")
    return giver, count, card


def _hand_over(turn: Turn, giver: CardHolder, count: int, card: str, taker: CardHolder) -> None:
    if giver is taker:
        raise Refusal(f"{turn.called(giver.who)} can't trade with himself. Name someone else.")
    if isinstance(taker, Boss) and card in ("rap", "berry"):
        raise Refusal("The boss takes no rap or berries. Offer him bulge, a stick or a stone.", "C6*")
    for party in (giver, taker):
        cards.must_be_here(turn, party.who)
    turn.emit(events.Gave(giver.who, taker.who, count, card))
    turn.count(giver, FIELDS[card], -count, "C6", "traded away")
    turn.count(taker, cards.received_as(turn.state, taker, FIELDS[card]), count, "C6", "got in a trade")
    if card in ("stick", "stone"):
        taker.hardships += cards.shed_hardships(giver)


@move("stick [NAME]: text", "Writes down a revealed hardship. NAME defaults to the principal.", "C3", aside=True)
def stick(turn: Turn) -> None:
    holder = _burdened(turn)
    _store_hardship(holder, turn.text("the hardship"))
    turn.emit(events.Hardship(holder.who, "stick"))


@move("stone [NAME][: text]", "Turns one stick into a stone, and may write it down.", "C3", aside=True)
def stone(turn: Turn) -> None:
    holder = _burdened(turn)
    cards.afford(turn, holder, "sticks", 1, "C3", "to turn into a stone", "Name someone who holds a stick.")
    if text := turn.maybe_text("the hardship"):
        _store_hardship(holder, text)
    turn.emit(events.Hardship(holder.who, "stone"))
    turn.count(holder, "sticks", -1, "C3", "made a stone")
    turn.count(holder, "stones", 1, "C3", "a stick made a stone")
    unsettled = turn.state.story and turn.state.story.unsettled
    for fall in unsettled.fallout if unsettled else ():
        if (fall.who, fall.field) == (holder.who, "sticks"):
            fall.field = "stones"  # so that the fallout can still be taken back


def _store_hardship(holder: CardHolder, text: Ref) -> None:
    """Stores a hardship's text. If every card of the pile has one already, it replaces the latest."""
    holder.hardships[max(holder.sticks + holder.stones - 1, 0) :] = [text]


def _burdened(turn: Turn) -> CardHolder:
    principal = turn.state.principal
    if not principal:
        return cards.read_holder(turn, "whose hardship it is")
    return turn.state.holder(turn.args.maybe_name("whose hardship it is", names.characters(turn.state))) or principal


@move("promise NAME NAME: text", "Strikes a promise, numbered P1, P2… The boss may be a party.", "C7", aside=True)
def promise(turn: Turn) -> None:
    state = turn.state
    first, second = cards.read_holder(turn, "the first party"), cards.read_holder(turn, "the second party")
    if first is second:
        raise Refusal("A promise takes two different parties. Name someone else.")
    state.promises_made += 1
    state.promises.append(Promise(state.promises_made, (first.who, second.who), turn.text("the deal")))
    turn.emit(events.Promised(first.who, second.who, state.promises_made))
    turn.count(the_boss(turn), "promises", 1, "C7", f"P{state.promises_made} was struck", writer=the_boss(turn).who)


@move("connection P1: text", "Adds the connection that the boss sets for a promise.", "C7", aside=True)
def connection(turn: Turn) -> None:
    deal, promises = _read_promise(turn, broken=False), turn.state.promises
    promises[promises.index(deal)] = structs.replace(deal, connection=turn.text("the connection"))
    turn.emit(events.Connected(deal.number))


@move("keep P1", "A promise is kept, and the boss earns a wine. The goods move with their own `give`.", "C7")
def keep(turn: Turn) -> None:
    state, boss, deal = turn.state, the_boss(turn), _read_promise(turn, broken=False)
    turn.maybe_text("how")
    _end(turn, deal, "kept")
    writer = state.story.principal if state.story else deal.parties[0]
    cards.earn(turn, boss, "wine", 1, "C7", f"P{deal.number} was kept", writer)
    turn.count(boss, "sticks", 1, "C7*", f"the hardship on P{deal.number}")
    state.lap_wine += 1


@move("break P1", "A promise is broken, and becomes a lie.", "C7")
def break_promise(turn: Turn) -> None:
    deal = _read_promise(turn, broken=False)
    turn.maybe_text("how")
    _end(turn, deal, "broken")
    turn.state.promises.append(structs.replace(deal, broken=True))
    turn.count(the_boss(turn), "lies", 1, "C7", f"P{deal.number} was broken")


@move("bury P1", "The last principal gives up a bulge from his lay to trash a lie.", "W6")
def bury(turn: Turn) -> None:
    state, boss = turn.state, the_boss(turn)
    unnumbered = boss.lies > sum(deal.broken for deal in state.promises) and not turn.args.more()
    lie = None if unnumbered else _read_promise(turn, broken=True)
    earner = state.player(state.earner)
    if not earner:
        raise Refusal("Only a principal who has just been paid for a lay can bury a lie. Wait for the next lay.", "W6")
    message = f"{turn.called(earner.who)} has no bulge just earned from a lay to give up. Wait for the next lay."
    turn.require(state.earned, "W6*", message)
    cards.afford(turn, earner, "bulge", 1, "W6", "to bury a lie")
    state.earned = max(state.earned - 1, 0)
    turn.emit(events.Buried(earner.who))
    cards.trash(turn, earner, "bulge", 1, "W6", "given up to bury a lie")
    if lie:
        _end(turn, lie, "buried")
    else:
        turn.count(boss, "lies", -1, "W6", "a lie was buried")


def void_promises(turn: Turn, who: Id) -> None:
    for deal in [deal for deal in turn.state.promises if who in deal.parties and not deal.broken]:
        _end(turn, deal, "void")


def _end(turn: Turn, deal: Promise, how: str) -> None:
    turn.state.promises.remove(deal)
    ended = events.PromiseEnded(*deal.parties, deal.number, how, deal.text)
    turn.emit(ended)
    turn.count(the_boss(turn), "lies" if deal.broken else "promises", -1, ended.cites(), f"P{deal.number} was {how}")


def _read_promise(turn: Turn, *, broken: bool) -> Promise:
    what = "a lie" if broken else "an open promise"
    deals = {deal.number: deal for deal in turn.state.promises if deal.broken == broken}
    if not deals:
        none = (
            "lie. `break` turns a promise into one" if broken else "open promise. `promise NAME NAME: text` makes one"
        )
        raise Refusal(f"There is no {none}.")

    def known() -> list[Choice]:
        return [Choice(f"P{n}", listing(map(turn.called, deal.parties))) for n, deal in deals.items()]

    number = turn.args.numbered("P", what, known)
    if number not in deals:
        raise Refusal(f"P{number} isn't {what}. Try {listing((f'P{n}' for n in deals), 'or')}.")
    return deals[number]
