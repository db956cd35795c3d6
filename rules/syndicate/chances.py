"""The odds of whatever the table is choosing between now."""

from rules.syndicate import dice, probability
from rules.syndicate.angles import ANGLES
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.moves.faceoffs import tug_die
from rules.syndicate.players import EYE_GLASS
from rules.syndicate.state import Player, Syndicate


def mitt_chance(state: Syndicate, player: Player) -> float:
    """For the principal as his story stands, and for anyone else from a fresh start."""
    assert state.boss
    story = state.story if state.story and state.story.principal == player.who else None
    if story and story.beaten:
        return 0
    sizes = sorted(
        dice.trust_die(state, player.who, ANGLES[a].sides) for a in (runs.angles_left(story) if story else ANGLES)
    )
    run = story.run if story and story.run and story.run.open else None
    if (
        sizes
        and runs.has_specialty(state, player.who)
        and not (story and (story.specialty_spent or (run and run.specialty)))
    ):
        sizes[0] = 12
    sizes = [] if story and story.wrap_up else sizes + ([runs.run_die(state, run)] if run else [])
    helped = 0 if state.options.get("boss-hardships") == "ignore" else state.boss.sticks + state.boss.stones
    needed = wrapup.MITT - (story.progress if story else 0) + player.sticks + player.stones - helped
    return float(probability.reach(min(needed, 200), sizes))


def fingered(state: Syndicate, player: Player) -> float:
    return float(probability.any_one(player.tails, dice.finger_die(state, player.who))) if player.rap else 0


def charged(state: Syndicate, player: Player) -> float:
    if state.role(player.who) == EYE_GLASS:  # once fingered, he is whacked with no roll
        return 1
    return float(probability.any_one(player.rap, dice.finger_die(state, player.who)))


def face_off_chance(state: Syndicate, rival: Player) -> float:
    me, story = state.principal, state.story
    assert me and story
    rope = story.face_off.rope if story.face_off else 0
    return float(probability.face_off(tug_die(state, me, rival), tug_die(state, rival, me), rope))
