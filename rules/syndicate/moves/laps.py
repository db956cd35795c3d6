"""Turns, laps and the boss's spotlight."""

from rules.base.refusal import Refusal
from rules.common.people import read_seat
from rules.engine.moves import Moves
from rules.syndicate import cards, events
from rules.syndicate.cards import FIELDS, PLAYERS_CARDS, Turn, the_boss
from rules.syndicate.state import Spotlight

move = Moves("Between stories")


def end_story(turn: Turn) -> None:
    state, story = turn.state, cards.the_story(turn)
    for player in state.players:
        turn.count(player, "presence", -player.presence, "W9", "the story ended")
    if story.turn:
        state.last_turn = story.turn
    state.offered = story.lay if story.agenda != "lay" and story.turn else 0  # a lay lapses when the boss changes
    state.story = None


def end_lap_if_due(turn: Turn) -> None:
    state = turn.state
    if state.story or not state.last_turn or state.next_in_lap:
        return
    boss = the_boss(turn)
    lean = turn.option("outside-pressure") == "on" and state.lap_wine < len(state.seats) // 2
    how = "pressure" if lean else "absent" if state.is_away(boss.who) else "spotlight"
    turn.emit(events.LapEnded(boss.who, how))
    if lean:
        cards.trash(turn, boss, "wine", 1, "V3", f"a lap that earned only {state.lap_wine} wine")
    state.spotlight = Spotlight() if how == "spotlight" else None
    state.last_turn = state.lap_wine = 0


@move(
    "boss NAME give|play|trash CARD",
    "The boss's spotlight. Each card after the first costs him a wine.",
    "T5",
    live=True,
)
def boss_spotlight(turn: Turn) -> None:
    state, boss = turn.state, the_boss(turn)
    turn.require(state.spotlight, "T3", "The boss has no spotlight now. It comes when the turns get round to him.")
    spotlight = state.spotlight or Spotlight()
    player = cards.read_player(turn)
    cards.must_be_here(turn, player.who)
    if spotlight.who:
        message = f"The spotlight is on {turn.called(spotlight.who)}, and stays on one player."
        turn.require(spotlight.who == player.who, "T5", message)
        cards.afford(turn, boss, "wine", 1, "T5", "for another card", "`story` opens the next story.")
    how = turn.args.keyword("what the boss does", ["give", "play", "trash"])
    card = turn.args.keyword("a card", PLAYERS_CARDS)
    turn.maybe_text("what happens")
    turn.emit(events.BossActed(boss.who, player.who, how, card))
    if spotlight.who:
        cards.play(turn, boss, "wine", 1, "T5", "a further card in his spotlight")
    if how != "give":
        cards.afford(turn, player, FIELDS[card], 1, "T5", f"to {how} one", "Pick a card that he holds, or `give`.")
    act = {"give": cards.earn, "play": cards.play, "trash": cards.trash}[how]
    act(turn, player, FIELDS[card], 1, "T5", "the boss's spotlight")
    spotlight.who, state.earned = player.who, 0


@move("turn PERSON", "Gives someone the next turn, when coming from paper or after a mix-up.")
def give_turn(turn: Turn) -> None:
    state, seat = turn.state, read_seat(turn)
    if state.story or seat.away or seat.person == state.boss_person:
        raise Refusal("A turn can be given only between stories, to a player who is here.")
    before = state.clockwise_from(seat.person)[-2].person
    state.last_turn = 0 if before == state.boss_person else before
    turn.emit(events.TurnGiven(seat.person))
