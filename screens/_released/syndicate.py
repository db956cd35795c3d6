"""The released panel of a syndicate's story, and the labels of its board's columns."""

from textual.content import Content

from rules.base.text import percent
from rules.syndicate import chances, dice, probability
from rules.syndicate.angles import ANGLES
from rules.syndicate.moves import runs, wrapup
from rules.syndicate.state import Story, Syndicate
from screens.board.look import View
from screens.draw.styled import beside, clipped, line, wrap

NARROW = {"bulge": "Bulge", "rap": "Rap", "berries": "Berry", "sticks": "Pile", "presence": "Pres", "tails": "Tail"}
TIGHT = NARROW | {"bulge": "Blg", "berries": "Ber"}
WIDE = {field: field.capitalize() for field in ("bulge", "rap", "berries", "sticks", "stones", "presence", "tails")}


def story_panel(view: View[Syndicate], width: int) -> tuple[Content, list[Content], Content]:
    """Its title, rows and footnote."""
    story = view.state.story
    if not story:
        return line(("Between stories", "dim")), _between(view, width), Content()
    agendas = {"": "'s story", "lay": " takes the lay", "mitt": " tips his mitt"}
    agenda = agendas.get(story.agenda) or f" screws {view.words.name(story.target)}"
    title = line(view.name(story.principal, 14, "heading"), (agenda, "accent"))
    lay = wrap((view.words.text(story.lay), "quote"), width) if story.lay else []
    if not story.agenda:
        return title, clipped(lay, 5, width) or [line(("No agenda yet.", "dim"))], _risk(view)
    rows = [_progress(view, story, width), _pay(view, story)]
    if story.face_off:
        rows += _rope(view, story)
    elif story.wrap_up:
        rows += _wrap_up(view, story)
    else:
        rows += _angles(view, story, width)
    return title, (clipped(lay, 2, width) if view.height > 20 else []) + rows, _risk(view)


def _between(view: View[Syndicate], width: int) -> list[Content]:
    state, words = view.state, view.words
    if not state.stories:
        opening = " — ".join(filter(None, map(words.text, (state.city, state.newsflash))))
        return clipped(wrap((opening, "quote") if opening else ("No story yet.", "aside"), width), 5, width)
    seats = state.clockwise_from(state.last_turn or state.boss_person)
    order = [words.name(seat.person) for seat in seats if not seat.away]
    boss = words.name(state.boss_person)
    lap = order[: order.index(boss)] if boss in order else order
    rows = clipped(wrap(" → ".join([*lap, "the boss"]), width, ("Turns ", "dim")), 2, width)
    rows.append(line(("Wine earned this lap ", "dim"), str(state.lap_wine)))
    if offered := words.text(state.offered):
        offer = wrap(line(("Still on offer: ", "dim"), (offered, "quote")), width)
        rows += clipped(offer, 4 if view.height > 20 else 3, width)
    return rows


def _progress(view: View[Syndicate], story: Story, width: int) -> Content:
    made = max(story.progress, 0)
    goal = min(max(wrapup.MITT, made) if story.agenda == "mitt" else (made // 3 + 1) * 3, width - 13)
    pips = line(("●" * min(made, goal), "accent"), ("○" * (goal - made), "frame"))
    return line(("progress ", "dim"), view.count(story, "progress", str(story.progress).replace("-", "−")), " ", pips)


def _pay(view: View[Syndicate], story: Story) -> Content:
    pay = wrapup.payout(view.state)
    net = (f"net {pay.net + pay.helped}: ".replace("-", "−"), "dim")
    if story.agenda == "mitt":
        return line(net, ("he takes the chair", "good") if pay.takes_over else ("he is whacked", "bad"))
    paid = [f"{count} {card}" for count, card in ((pay.bulge, "bulge"), (pay.wine, "wine"), (pay.rap, "rap")) if count]
    return line(
        net, (f"pays {', '.join(paid)}", "good") if paid else "costs a berry" if pay.net < 0 else "pays nothing"
    )


def _angles(view: View[Syndicate], story: Story, width: int) -> list[Content]:
    state, run = view.state, story.run

    def angle(name: str) -> Content:
        if run and run.open and run.angle == name:
            return line((f"▸{name} d{runs.run_die(state, run)}", "heading"))
        if name in story.used:
            return line(("–", "dim"), (name, "spent"))
        return line(f" {name}", (f" d{dice.trust_die(state, story.principal, ANGLES[name].sides)}", "dim"))

    names = list(ANGLES)
    rows = beside([angle(name) for name in names[:3]], max(width // 2, 17), [angle(name) for name in names[3:]])
    fresh = runs.has_specialty(state, story.principal) and not story.specialty_spent

    if fresh:
        rows.append(line(" specialty", (" d12", "dim")))
    if view.odds:
        sizes = {dice.trust_die(state, story.principal, each.sides) for each in ANGLES.values()}
        sizes |= {12} if fresh or (run and run.open and run.specialty) else set()
        odds = " · ".join(f"d{size} {percent(float(probability.success(size)))}" for size in sorted(sizes))
        rows.append(line((f" {odds}", "aside")))
    return rows


def _rope(view: View[Syndicate], story: Story) -> list[Content]:
    assert story.face_off
    rope = "─".join("◆" if at == story.face_off.rope else "·" for at in range(2, -3, -1))
    rival = view.state.player(story.face_off.who)
    rows = [Content(), line(view.name(story.principal, 9), (f" {rope} ", "accent"), view.name(story.face_off.who, 9))]
    if view.odds and rival:
        rows.append(line((f"the principal wins {percent(chances.face_off_chance(view.state, rival))}", "aside")))
    return rows


def _wrap_up(view: View[Syndicate], story: Story) -> list[Content]:
    assert story.wrap_up
    rows = [line(("Wrapping up", "dim"))]
    for owing, risk, chance in (
        (story.wrap_up.tailed, "fingered", chances.fingered),
        (story.wrap_up.fingered, "jailed", chances.charged),
    ):
        for player in filter(None, map(view.state.player, owing)):
            likely = percent(chance(view.state, player)) if view.odds else "may be"
            rows.append(line(view.name(player.who, 14), (f" {likely} {risk}", "warn")))
    return rows


def _risk(view: View[Syndicate]) -> Content:
    state, principal = view.state, view.state.principal
    if not (view.odds and principal and state.story) or state.story.wrap_up:
        return Content()
    fingered = chances.fingered(state, principal)
    notes = [f"mitt {percent(chances.mitt_chance(state, principal))}"] if state.story.agenda == "mitt" else []
    if fingered:
        notes.append(f"{percent(fingered)} fingered")
    return line((" · ".join(notes), "warn", "!do app.go('odds')"))
