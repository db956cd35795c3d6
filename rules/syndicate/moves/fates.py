"""Leaving play, and succession."""

from rules.base.refusal import Refusal
from rules.base.text import listing
from rules.engine.moves import Moves
from rules.model.state import Id, Seat, replaced
from rules.syndicate import cards, events
from rules.syndicate.cards import CardHolder, Turn, the_boss
from rules.syndicate.moves import laps, seats
from rules.syndicate.moves.deals import void_promises
from rules.syndicate.state import Boss, Gone, Player, Reign, Spread

move = Moves("The wrap-up")


def fall(turn: Turn, holder: CardHolder, fate: str, cause: str, by: Id = 0) -> None:
    state = turn.state
    present = tuple(s.character for s in state.seats if s.character not in (0, holder.who) and not s.away)
    state.gone += (Gone(holder.who, fate, cause, state.session, state.stories, turn.context.number, by, present),)
    turn.emit(events.Fell(holder.who, fate, cause, by))
    _leave_play(turn, holder, fingered=cause in ("charges", "fingered"))


def _leave_play(turn: Turn, holder: CardHolder, *, fingered: bool = False) -> None:
    state = turn.state
    void_promises(turn, holder.who)
    if seat := state.seat_of(holder.who):
        seat.character = 0
    if isinstance(holder, Boss):
        return
    state.players.remove(holder)
    if state.story and state.story.principal == holder.who:
        state.story.pile_left = holder.sticks + holder.stones
    if turn.option("cant-beat-the-rap") == "on" and not fingered and state.present:
        each, odd = divmod(holder.rap + (state.spread.rap if state.spread else 0), len(state.present))
        for player in state.present:
            turn.count(player, "rap", each, "V5", "a share of a departed player's rap")
        state.spread = Spread(odd, [player.who for player in state.present]) if odd else None


def succeed(turn: Turn, heir: Player, how: str) -> None:
    state, old = turn.state, the_boss(turn)
    if how == "mitt":
        fall(turn, old, "whacked", "deposed", heir.who)
    elif how == "named":
        _leave_play(turn, old)
    state.reigns = replaced(state.reigns, -1, fell="quit" if how == "named" else state.gone[-1].fate)
    state.reigns += (Reign(heir.who, how, state.session, state.stories, turn.context.number),)
    turn.emit(events.Rose(heir.who, how, old.who))
    bulge = heir.bulge
    turn.count(heir, "bulge", -bulge, "W8", "became wine")
    for field in ("rap", "berries"):
        cards.trash(turn, heir, field, heir.get(field), "W8", "he became the boss")
    state.players.remove(heir)
    state.promises = [deal for deal in state.promises if not deal.broken]
    state.boss = boss = Boss(heir.who, sticks=heir.sticks, stones=heir.stones, hardships=heir.hardships)
    turn.count(boss, "promises", old.promises, "W8", "taken over from the old boss")
    turn.count(boss, "wine", bulge, "W8", "his bulge, as the new boss")
    if bulge < state.opening_wine:
        cards.earn(turn, boss, "wine", state.opening_wine - bulge, "W8", "topped up to the opening wine", old.who)
    state.last_turn = state.lap_wine = state.earned = 0
    state.spotlight = None
    if state.story:
        state.story.turn = 0  # the new lap starts from his seat, whoever's turn this was
    if turn.option("rise-and-fall") == "on":
        state.over = True
        turn.emit(events.Won(heir.who))


@move("spread NAME…", "The boss names who takes the odd rap of a player who has left.", "V5")
def spread(turn: Turn) -> None:
    odd = turn.state.spread
    if not odd:
        raise Refusal("No rap is waiting to be shared. The wrap-up asks when there is some.")
    takers: list[Player] = []
    while len(takers) < odd.rap:
        taker = cards.read_player(turn, "who takes an odd rap")
        others = listing((turn.called(who) for who in odd.among if who not in [t.who for t in takers]), "or")
        turn.require(taker not in takers and taker.who in odd.among, "V5", f"The rap is shared evenly. Name {others}.")
        takers.append(taker)
    turn.emit(events.Shared(tuple(taker.who for taker in takers)))
    for taker in takers:
        turn.count(taker, "rap", 1, "V5", "an odd rap of a departed player's")
    turn.state.spread = None


def goes_away(turn: Turn, seat: Seat) -> None:
    state = turn.state
    if state.story and seat.character == state.story.principal:
        turn.require(False, "T7", f"{turn.called(seat.character)} is the principal. Finish his story first.")
    if seat.person == state.boss_person:
        state.spotlight = None
    for cameo in state.story.cameos if state.story else ():
        cameo.open &= cameo.who != seat.character


def quits(turn: Turn, seat: Seat) -> None:
    state = turn.state
    holder, story = state.holder(seat.character), state.story
    if state.sessions:
        turn.require(len(state.seats) > 3, "T1*", "A table needs three people. Seat a newcomer first.")
    if story and (isinstance(holder, Boss) or seat.character == story.principal or seat.person == story.turn):
        turn.require(False, "T7", f"{turn.called(seat.person)} has a part in this story. Finish it first.")
        turn.remind("The story ends there, unpaid.", "T7")
        laps.end_story(turn)
    if isinstance(holder, Boss) and not state.sessions:
        _hand_over_unplayed(turn)
    elif isinstance(holder, Boss):
        turn.args.filler("to")
        succeed(turn, cards.read_player(turn, "the player who succeeds him"), "named")
    elif holder:
        _leave_play(turn, holder)
    if state.last_turn == seat.person:
        state.last_turn = state.clockwise_from(seat.person)[-2].person
    state.seats.remove(seat)
    _forget(turn, holder.who if holder else 0)


def _hand_over_unplayed(turn: Turn) -> None:
    """Before the first session nobody has reigned, so there is no succession."""
    state = turn.state
    if state.players:
        turn.args.filler("to")
        heir = cards.read_player(turn, "the player who succeeds him").who
        _leave_play(turn, the_boss(turn))
        seats.make_boss(turn, heir)
        turn.emit(events.Joined(heir, state.figure(heir).person, boss=True))
    else:
        state.boss, state.reigns = None, tuple(reign for reign in state.reigns if reign.fell)


def _forget(turn: Turn, who: Id) -> None:
    """Drops whatever was waiting on someone who has quit."""
    state = turn.state
    if state.spotlight and who and state.spotlight.who == who:
        state.spotlight = None
    if state.spread:
        state.spread.among = [other for other in state.spread.among if state.player(other)]
        state.spread.rap = min(state.spread.rap, len(state.spread.among))
        state.spread = state.spread if state.spread.rap else None
    if story := state.story:
        story.cameos = [cameo for cameo in story.cameos if cameo.who != who]
        if story.face_off and story.face_off.who == who:
            story.face_off = None
