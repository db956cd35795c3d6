"""Opening a story, its agenda, and presence."""

from rules.base.refusal import Refusal
from rules.base.text import counted, listing
from rules.engine.moves import Moves
from rules.model.state import Id
from rules.parse import names
from rules.syndicate import cards, events, players
from rules.syndicate.cards import Turn, the_boss, the_principal, the_story
from rules.syndicate.dice import read_face
from rules.syndicate.moves import laps
from rules.syndicate.state import Player, Story

move = Moves("A story", live=True)


@move(
    "story [NAME][: the lay]",
    "Opens the next story, with the job that the boss offers. NAME stands in for whoever has the turn.",
    "T3",
)
def story(turn: Turn) -> None:
    state, boss = turn.state, the_boss(turn)
    if state.story:
        raise Refusal(f"{turn.called(state.story.principal)}'s story is still open. `wrap` or `pass` ends it.")
    if state.spread:
        raise Refusal("A departed player's odd rap is still to be placed: `spread NAME`.", "V5")
    if empty := [turn.called(seat.person) for seat in state.seats if not seat.character and not seat.away]:
        turn.require(False, "T6*", f"{listing(empty)} must take a new player first: `seat {empty[0]} PLAYER`.")
    seat = state.seat_of(state.turn)
    if not seat:
        raise Refusal("Every player is away. `back PERSON` brings someone back.")
    named = turn.args.maybe_name("a stand-in", names.characters(state, [player.who for player in state.players]))
    principal = named or seat.character
    if not principal:
        raise Refusal(f"It is {turn.called(seat.person)}'s turn, with no player. `seat` one, or name a stand-in.")
    cards.must_be_here(turn, principal)
    if state.spotlight and not state.spotlight.who:
        turn.emit(events.LapEnded(boss.who, "waived"))
    lay = turn.maybe_text("the lay")
    state.story = Story(principal, seat.person, lay or state.offered)
    state.stories += 1
    state.spotlight, state.earner, state.earned = None, 0, 0
    namer = seat.character or seat.person if principal != seat.character else 0
    turn.emit(events.StoryOpened(principal, state.stories, namer, 0 if lay else state.offered))


@move("lay", "The principal takes the boss's job.", "A1")
def lay(turn: Turn) -> None:
    principal, wine = _choosing(turn), the_boss(turn).wine
    turn.require(
        principal.bulge <= wine,
        "A1",
        f"{turn.called(principal.who)} holds {principal.bulge} bulge and the boss {wine} wine, so he can't take the "
        "lay. He can put the screws on, tip his mitt or pass.",
    )
    _choose(turn, "lay")


@move("screws NAME", "The principal puts the screws on a player who holds rap.", "A2")
def screws(turn: Turn) -> None:
    _choosing(turn)
    target = cards.read_player(turn, "the target")
    cards.not_the_principal(turn, target)
    marked = [turn.called(player.who) for player in turn.state.cast if player.rap]
    way = f"Try {listing(marked, 'or')}." if marked else "Nobody else holds any, so take the lay or pass."
    turn.require(target.rap, "A2", f"{turn.called(target.who)} holds no rap, so the screws can't go on him. {way}")
    the_story(turn).target = target.who
    _choose(turn, "screws", target.who)


@move("mitt", "The principal tips his mitt, and challenges the boss.", "A3")
def mitt(turn: Turn) -> None:
    principal, boss = _choosing(turn), the_boss(turn)
    turn.require(
        not turn.state.is_away(boss.who), "T7", "The boss is away, so no mitt can be tipped. Pick another agenda."
    )
    toll, way = mitt_toll(principal), "Trade first, or pick another agenda."
    cards.afford(turn, principal, "bulge", toll, "A3", f"to pay off the {toll} rap beyond his berries", way)
    _choose(turn, "mitt", boss.who)
    for field in ("bulge", "rap"):
        cards.trash(turn, principal, field, toll, "A3", "the toll for a mitt")


def mitt_toll(player: Player) -> int:
    return max(player.rap - player.berries, 0)


@move("pass", "The principal passes his turn, with no wrap-up.", "A4*")
def pass_turn(turn: Turn) -> None:
    principal = _choosing(turn)
    turn.maybe_text("why")
    turn.emit(events.Passed(principal.who))
    laps.end_story(turn)


def _choosing(turn: Turn) -> Player:
    if the_story(turn).agenda:
        raise Refusal(f"The agenda is already chosen: {the_story(turn).agenda}. Work an angle, `wrap`, or `undo`.")
    return the_principal(turn)


def _choose(turn: Turn, agenda: str, other: Id = 0) -> None:
    the_story(turn).agenda = agenda
    turn.emit(events.Chose(the_story(turn).principal, agenda, other))


def story_before_wrap_up(turn: Turn) -> Story:
    """The story, which must not have reached its wrap-up."""
    story = the_story(turn)
    if story.wrap_up:
        raise Refusal("The story is in its wrap-up. Finish that, or `undo` back into the story.")
    return story


def story_ready_for_dice(turn: Turn) -> Story:
    """The story, which must be ready for dice."""
    story = story_before_wrap_up(turn)
    if not story.agenda:
        raise Refusal(f"{turn.called(story.principal)} needs an agenda first: `lay`, `screws NAME` or `mitt`.")
    if story.face_off:
        raise Refusal("A face off is under way. Enter its dice, the principal's first: `tug 5 3`.")
    return story


@move("cliche NAME WHICH", "Someone works in a cliché. Its first use in a story earns a presence.", "A5")
def cliche(turn: Turn) -> None:
    story, user = story_before_wrap_up(turn), cards.read_holder(turn, "who uses it")
    cards.must_be_here(turn, user.who)
    which = turn.args.keyword("a cliché", players.cliches(turn.state))
    turn.maybe_text("how")
    turn.emit(events.ClicheUsed(user.who, which, which in story.cliches))
    if which not in story.cliches:
        story.cliches.append(which)
        if isinstance(user, Player):
            turn.count(user, "presence", 1, "A5", f"the {which} cliché")


@move("conflict NAME beats NAME", "A conflict between the principal and one of the cast.", "A6")
def conflict(turn: Turn) -> None:
    story, winner = story_before_wrap_up(turn), cards.read_player(turn, "the winner")
    turn.args.filler("beats")
    loser = cards.read_player(turn, "the loser")
    if winner is loser:
        raise Refusal("A conflict takes two. Name the other player.")
    message = f"A conflict counts only if the principal, {turn.called(story.principal)}, is one side of it."
    turn.require(story.principal in (winner.who, loser.who), "A6", message)
    for player in (winner, loser):
        cards.must_be_here(turn, player.who)
    turn.maybe_text("what it was about")
    turn.emit(events.Clashed(winner.who, loser.who))
    turn.count(winner, "presence", 1, "A6", "a conflict won")
    if loser.who == story.principal:
        cards.play(turn, loser, "berries" if loser.berries else "bulge", 1, "A6", "a conflict lost")


@move("drink", "The principal drinks deeply: a presence for a berry.", "A7")
def drink(turn: Turn) -> None:
    story, principal, wine = story_before_wrap_up(turn), the_principal(turn), the_boss(turn).wine
    message = f"{turn.called(principal.who)} holds {counted(principal.berries, 'berry')} and the boss {wine} wine."
    turn.require(principal.berries < wine, "A7", f"{message} To drink deeply he needs fewer.")
    cards.afford(turn, principal, "presence", 1, "A7", "to drink deeply", "A cliché or a conflict earns one.")
    turn.maybe_text("how")
    turn.emit(events.Drank(principal.who))
    if story.drinks:
        turn.remind("A second drink in one story needs the boss's approval.", "A7")
    story.drinks += 1
    turn.count(principal, "presence", -1, "A7", "drinking deeply")
    cards.earn(turn, principal, "berries", 1, "A7", "drinking deeply")


@move("resist DIE", "Mac rolls a d12 against his taste. No count moves.", "K3")
def resist(turn: Turn) -> None:
    state = turn.state
    mac = next(
        (seat.character for seat in state.seats if seat.character and state.role(seat.character) == players.MAC), 0
    )
    if not mac:
        raise Refusal("Only Mac rolls against his taste, and he isn't in play.")
    turn.emit(events.Resisted(mac, read_face(turn, mac, 12)))
