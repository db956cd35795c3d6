"""The page of odds."""

from campaign.document.blocks import Block, Grid, Items, Para, section
from rules.base.spans import fill
from rules.base.text import percent
from rules.model.events import Words
from rules.syndicate import dice, probability
from rules.syndicate.angles import ANGLES
from rules.syndicate.chances import charged, face_off_chance, fingered, mitt_chance
from rules.syndicate.moves import runs
from rules.syndicate.state import Syndicate

MITT_ASSUMES = (
    "This assumes that he works every angle left until it fails, with his specialty on the weakest; that nobody "
    "meddles, derails or buys a die; and that no fallout adds a hardship."
)


def page(state: Syndicate, words: Words) -> list[Block]:
    seat = state.seat_of(state.turn)
    player = state.principal or (state.player(seat.character) if seat else None)
    if not player:
        return []
    name, left = words.name(player.who), runs.angles_left(state.story) if state.story else ANGLES
    angles = [_run(a, dice.trust_die(state, player.who, ANGLES[a].sides), ANGLES[a].fallout) for a in left]
    if runs.has_specialty(state, player.who) and not (state.story and state.story.specialty_spent):
        angles.append(_run("specialty", 12, "the angle's own"))
    law = [[words.name(p.who), percent(fingered(state, p)), percent(charged(state, p))] for p in state.present if p.rap]
    the_law = section("The law", [Grid(["Player", "Fingered", "Then charges stick"], law)])
    if state.story and state.story.wrap_up:
        return the_law
    face_offs = [
        fill(
            "{} beats {} {} of the time, on plain dice.",
            name,
            words.name(rival.who),
            percent(face_off_chance(state, rival)),
        )
        for rival in state.cast
        if state.principal and rival.berries > player.berries
    ]
    mitt = fill("{} would take the chair {} of the time.", name, percent(mitt_chance(state, player)))
    return [
        *section(fill("{}'s angles", name), [Grid(["Angle", "Die", "Hit", "Avg", "Fallout"], angles)]),
        Para("Hit is the chance for each die. Avg is the progress from rolling until one fails.", "aside"),
        *the_law,
        *section("A face off", [Items(face_offs)]),
        *section("A mitt", [Para(mitt), Para(MITT_ASSUMES, "aside")]),
    ]


def _run(name: str, sides: int, fallout: str) -> list[str]:
    chance, progress = float(probability.success(sides)), float(probability.expected_progress(sides))
    return [name, f"d{sides}", percent(chance), f"{progress:.1f}", fallout]
