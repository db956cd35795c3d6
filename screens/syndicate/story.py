"""How the story stands: the job, its progress, what it would pay now, and the angles left."""

from itertools import groupby

from textual.content import Content

from rules.base.spans import one_line
from rules.base.text import counted
from rules.syndicate import dice
from rules.syndicate.angles import ANGLES
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.state import Story, Syndicate
from screens.board.look import View
from screens.draw.styled import cut, line, spread
from screens.syndicate import _counts

_PIPS = 9


def _focus(view: View[Syndicate]) -> Content:
    state, story = view.state, view.state.story
    if not state.boss or state.over:
        return line()
    if not story:
        offer = _job(view, state.offered)
        start = line(("On offer ", "dim"), offer) if offer else line(("Between stories", "dim"))
        if not state.stories:
            start = _job(view, state.newsflash) or _job(view, state.city) or line(("No story yet", "dim"))
        return spread(start, line("  ", _turns(view, view.width // 2)), view.width)
    job = _job(view, story.lay)
    if not story.agenda:
        return (job or _agenda(view, story)).truncate(view.width, ellipsis=True)
    end = line("  ", _progress(view, story), "  ", _pay(view, story))
    if story.agenda == "lay" and job:
        return spread(job, line(("  Lay", "dim"), end[1:]), view.width)
    return spread(_agenda(view, story), end, view.width)


def _job(view: View[Syndicate], ref: int) -> Content:
    return line((one_line(view.words.text(ref)), "quote"))


def _agenda(view: View[Syndicate], story: Story) -> Content:
    deeds = {"": "'s story", "lay": " takes the lay", "mitt": " tips his mitt", "screws": " puts the screws on "}
    target = view.name(story.target, 14) if story.target else ""
    return line(view.name(story.principal, 14), deeds[story.agenda], target)


def _turns(view: View[Syndicate], width: int) -> Content:
    """Those with a turn still to come in this lap, as far as they fit."""
    state, names = view.state, list[str]()
    for seat in state.clockwise_from(state.last_turn or state.boss_person):
        if seat.person == state.boss_person:
            break
        if not seat.away:
            names.append(cut(view.words.name(seat.person), 14))
    order = ["the boss", *names] if state.spotlight else [*names, "the boss"]
    row = line(("Next ", "dim"), (order[0], "strong"))
    for name in order[1:]:
        if (longer := line(row, (f" → {name}", "dim"))).cell_length > width:
            break
        row = longer
    return row


def _progress(view: View[Syndicate], story: Story) -> Content:
    """A pip for each progress, struck out where a hardship cancels it, and open ones up to the next payout."""
    pay, made = wrapup.payout(view.state), max(story.progress, 0)
    lost, net = story.progress - pay.net, max(pay.net, 0)
    goal = wrapup.MITT - pay.helped if story.agenda == "mitt" else (net // 3 + 1) * 3
    short = max(goal - pay.net, 0)
    if made + short > _PIPS:
        short = 0
    if made > _PIPS or story.progress < 0 or not made + short:
        pips = line(("●", "accent"), (f"×{made}", "strong")) if made else line(counted(story.progress, "progress"))
    else:
        pips = line(("●" * net, "accent"), ("⊘" * min(lost, made), "dim"), ("○" * short, "dim"))
    return _counts.why(view, story, "progress", line(pips, _counts.mark(view, story, "progress")))


def _pay(view: View[Syndicate], story: Story) -> Content:
    pay = wrapup.payout(view.state)
    net = (f"net {pay.net + pay.helped}".replace("-", "−"), "strong")
    if story.agenda == "mitt":
        return line(net, " ", ("takes the chair", "good") if pay.takes_over else ("gets him whacked", "bad"))
    if paid := [f"{n} {card}" for n, card in ((pay.bulge, "bulge"), (pay.wine, "wine"), (pay.rap, "rap")) if n]:
        return line(net, (f" pays {', '.join(paid)}", "good"))
    return line(net, (" costs a berry", "bad") if pay.net < 0 else (" pays nothing", "dim"))


def _standing(view: View[Syndicate], width: int) -> list[Content]:
    """One row, while a story is being played: the rope of a face off, or the angles left."""
    story = view.state.story
    if not story or not story.agenda or story.wrap_up:
        return []
    if story.face_off:
        return [line(("Face off  ", "dim"), _rope(view, story, width - 10))]
    return [_angles(view, story, width)]


def _angle_die(state: Syndicate, story: Story, angle: str) -> int:
    if story.run and story.run.open and story.run.angle == angle:
        return runs.run_die(state, story.run)
    return dice.trust_die(state, story.principal, ANGLES[angle].sides)


def _has_specialty_left(state: Syndicate, story: Story) -> bool:
    declared = story.run and story.run.open and story.run.specialty
    return runs.has_specialty(state, story.principal) and not story.specialty_spent and not declared


def _angles(view: View[Syndicate], story: Story, width: int) -> Content:
    state, run, left = view.state, story.run, runs.angles_left(story)
    parts = [line((f"▸ {run.angle}", "accent"))] if run and run.open else []
    for sides, angles in groupby(left, lambda angle: _angle_die(state, story, angle)):
        parts.append(line((f"d{sides} ", "dim"), " ".join(angles)))
    if left and _has_specialty_left(state, story):
        parts.append(line(("d12 ", "dim"), "specialty"))
    if not parts:
        return line(("No angle is left.", "dim"))
    row = line(("Angles  ", "dim"), line("   ").join(parts))
    return row if row.cell_length <= width else line("  ").join(parts).truncate(width, ellipsis=True)


def _rope(view: View[Syndicate], story: Story, width: int) -> Content:
    assert story.face_off
    knots = (line(("◆", "heading") if at == story.face_off.rope else ("○", "dim")) for at in range(2, -3, -1))
    rope = line(("──", "dim")).join(knots)
    name = min((width - rope.cell_length - 2) // 2, 18)
    return line(view.name(story.principal, name), " ", rope, " ", view.name(story.face_off.who, name))
