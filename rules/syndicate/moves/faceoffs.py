"""The tug of war in a face off."""

from rules.base.refusal import Refusal
from rules.engine.moves import Moves
from rules.syndicate import dice, events
from rules.syndicate.cards import Turn, the_principal
from rules.syndicate.moves import wrapup
from rules.syndicate.moves.story import story_before_wrap_up
from rules.syndicate.state import Player, Syndicate

move = Moves("The last die", live=True)


def tug_die(state: Syndicate, player: Player, other: Player) -> int:
    return dice.trust_die(state, player.who, 8 if player.bulge > other.bulge else 6)


def pull(rope: int, mine: int, theirs: int) -> int:
    """Where the rope is after a tug. Two steps either way has won."""
    if mine == theirs:
        return rope
    way = 1 if mine > theirs else -1
    return 2 * way if max(mine, theirs) >= 2 * min(mine, theirs) else rope + way


@move("tug DIE DIE", "One tug of a face off, the principal's die first.", "F2")
def tug(turn: Turn) -> None:
    story, state, principal = story_before_wrap_up(turn), turn.state, the_principal(turn)
    rival = story.face_off and state.player(story.face_off.who)
    if not story.face_off or not rival:
        raise Refusal("No face off is under way. `faceoff NAME` starts one, after a failed run.")
    sides = ((principal, rival), (rival, principal))
    typed = []
    for player, other in sides:
        turn.args.need(dice.want(turn, player.who, tug_die(state, player, other)))
        typed.append(dice.read_typed(turn, 9))
        dice.pay_for(turn, player, typed[-1])
    # Sizes come last, since a bulge played by either side can change who has more.
    sizes = tuple(
        dice.advantage_die(state, player.who) if die.advantage else tug_die(state, player, other)
        for die, (player, other) in zip(typed, sides, strict=True)
    )
    for die, size, (player, _) in zip(typed, sizes, sides, strict=True):
        dice.check_face(turn, player.who, die.face, size)
    if typed[0].stick:
        dice.take_stick(turn, principal)
    totals = tuple(die.face - die.stick for die in typed)
    turn.emit(events.Tugged(principal.who, rival.who, totals, sizes))
    story.face_off.rope = rope = pull(story.face_off.rope, *totals)
    if abs(rope) == 2:
        winner, loser = sides[rope < 0]
        turn.emit(events.FaceOffWon(winner.who, loser.who))
        story.face_off, story.beaten = None, rope < 0
        if story.beaten:
            wrapup.begin(turn)
