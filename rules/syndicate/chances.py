"""The odds of whatever the table is choosing between now."""

from functools import cache

from rules.pages import Block, Items, Para, Table, section
from rules.record import Words
from rules.syndicate import dice, odds, runs, wrapup
from rules.syndicate.angles import ANGLES
from rules.syndicate.faceoffs import tug_die
from rules.syndicate.players import EYE_GLASS
from rules.syndicate.state import Player, Syndicate
from rules.text import percent

MITT_ASSUMES = (
    "This assumes that he works every angle left until it fails, with his specialty on the weakest; that nobody "
    "meddles, derails or buys a die; and that no fallout adds a hardship."
)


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
    return _reach(min(needed, 200), tuple(sizes))


@cache
def _reach(needed: int, sizes: tuple[int, ...]) -> float:
    return float(odds.reach(needed, list(sizes)))


def fingered(state: Syndicate, player: Player) -> float:
    return float(odds.any_one(player.tails, dice.finger_die(state, player.who))) if player.rap else 0


def charged(state: Syndicate, player: Player) -> float:
    if state.role(player.who) == EYE_GLASS:  # he never gets as far as a trial
        return 1
    return float(odds.any_one(player.rap, dice.finger_die(state, player.who)))


def face_off_chance(state: Syndicate, rival: Player) -> float:
    me, story = state.principal, state.story
    assert me and story
    rope = story.face_off.rope if story.face_off else 0
    return float(odds.face_off(tug_die(state, me, rival), tug_die(state, rival, me), rope))


def page(state: Syndicate, words: Words) -> list[Block]:
    seat = state.seat_of(state.turn)
    player = state.principal or (state.player(seat.character) if seat else None)
    if not player:
        return []
    name, left = words.name(player.who), runs.angles_left(state.story) if state.story else ANGLES
    angles = [_run(a, dice.trust_die(state, player.who, ANGLES[a].sides), ANGLES[a].fallout) for a in left]
    angles += [_run("specialty", 12, "the angle's own")] * (
        runs.has_specialty(state, player.who) and not (state.story and state.story.specialty_spent)
    )
    law = [[words.name(p.who), percent(fingered(state, p)), percent(charged(state, p))] for p in state.present if p.rap]
    the_law = section("The law", [Table(["Player", "Fingered", "Then charges stick"], law)])
    if state.story and state.story.wrap_up:
        return the_law
    face_offs = [
        f"{name} beats {words.name(rival.who)} {percent(face_off_chance(state, rival))} of the time, on plain dice."
        for rival in state.cast
        if state.principal and rival.berries > player.berries
    ]
    mitt = f"{name} would take the chair {percent(mitt_chance(state, player))} of the time."
    return [
        *section(f"{name}'s angles", [Table(["Angle", "Die", "Hit", "Avg", "Fallout"], angles)]),
        Para("Hit is the chance for each die. Avg is the progress from rolling until one fails.", "aside"),
        *the_law,
        *section("A face off", [Items(face_offs)]),
        *section("A mitt", [Para(mitt), Para(MITT_ASSUMES, "aside")]),
    ]


def _run(name: str, sides: int, fallout: str) -> list[str]:
    chance, progress = float(odds.success(sides)), float(odds.expected_progress(sides))
    return [name, f"d{sides}", percent(chance), f"{progress:.1f}", fallout]
