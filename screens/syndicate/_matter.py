"""The right column of a wide Table: the job, the angles, the face off and the law."""

from textual.content import Content

from rules.base.text import capital, counted, percent
from rules.syndicate import chances, probability
from rules.syndicate.angles import ANGLES
from rules.syndicate.moves import runs
from rules.syndicate.state import Story, Syndicate
from screens.board.look import View
from screens.draw.styled import clipped, fit, line, rule, spread, wrap
from screens.syndicate import story as standing

_ODDS = "!do app.go('odds')"


def matter(view: View[Syndicate]) -> list[Content]:
    if not view.state.boss:
        return []
    rows = _joined(view, _sections(view, fallout=True))
    if len(rows) > view.height:
        rows = _joined(view, _sections(view, fallout=False))
    return [row.truncate(view.width, ellipsis=True) for row in rows[: view.height]]


def _joined(view: View[Syndicate], sections: dict[str, list[Content]]) -> list[Content]:
    return [row for title, body in sections.items() if body for row in (line(), rule(title, view.width, "dim"), *body)][
        1:
    ]


def _sections(view: View[Syndicate], *, fallout: bool) -> dict[str, list[Content]]:
    state, story = view.state, view.state.story
    if not story:
        return {
            "On offer": _quoted(view, state.offered),
            "This lap": _lap(view) if state.stories and not state.over else [],
            "The city": _quoted(view, state.city),
            "Newsflash": _quoted(view, state.newsflash),
        }
    playing = not story.wrap_up and not story.face_off
    return {
        "The job": _the_job(view, story),
        "Face off": _face_off(view, story),
        "Angles": _angles(view, story, fallout) if playing else [],
        "The law": _law(view, story),
    }


def _quoted(view: View[Syndicate], ref: int) -> list[Content]:
    """Nothing, if the row at the top of the Table has it whole."""
    text = standing._job(view, ref)
    return clipped(wrap(text, view.width), 4, view.width) if text.plain not in view.at_the_top else []


def _lap(view: View[Syndicate]) -> list[Content]:
    state = view.state
    earned = f"{state.lap_wine} wine earned"
    if state.options.get("outside-pressure") == "on":
        earned += f", of {len(state.seats) // 2} needed"
    return [line(earned)]


def _the_job(view: View[Syndicate], story: Story) -> list[Content]:
    rows, principal = _quoted(view, story.lay), view.state.principal
    if view.odds and principal and story.agenda == "mitt" and not (story.wrap_up or story.face_off):
        rows.append(line((f"{percent(chances.mitt_chance(view.state, principal))} to take the chair", "aside", _ODDS)))
    return rows


def _angles(view: View[Syndicate], story: Story, fallout: bool) -> list[Content]:
    state, rows = view.state, list[Content]()

    def row(start: Content, sides: int) -> Content:
        odds = view.odds and story.agenda
        chance = f"{percent(float(probability.success(sides))):>5}" if odds else ""
        return spread(start, line(f"d{sides}", (chance, "dim", _ODDS)), view.width)

    for name, angle in ANGLES.items():
        running = story.run and story.run.open and story.run.angle == name
        if name in story.used and not running:
            gone = line(("derailed" if name in story.derailed else "used", "dim"))
            rows.append(spread(line("  ", (name, "spent")), gone, view.width))
            continue
        rows.append(
            row(line((f"▸ {name}", "heading") if running else f"  {name}"), standing._angle_die(state, story, name))
        )
        if fallout:
            rows += wrap((f"✗ {angle.fallout}", "dim"), view.width, "    ", "      ")
    if runs.angles_left(story) and standing._has_specialty_left(state, story):
        rows.append(row(line("  specialty", (", on one run", "dim")), 12))
    return rows


def _face_off(view: View[Syndicate], story: Story) -> list[Content]:
    if not story.face_off:
        return []
    rows, rival = [standing._rope(view, story, view.width)], view.state.player(story.face_off.who)
    if view.odds and rival and view.state.principal:
        wins = f"{view.words.name(story.principal)} wins {percent(chances.face_off_chance(view.state, rival))}"
        rows.append(line((f"{wins} of the time", "aside", _ODDS)))
    return rows


def _law(view: View[Syndicate], story: Story) -> list[Content]:
    """Those who would roll at the wrap-up, or still must."""
    state, wrap_up, rows = view.state, story.wrap_up, list[Content]()
    tested = wrap_up and wrap_up.step != "spotlight"
    for player in state.seated:
        if wrap_up and player.who in wrap_up.fingered:
            held, risk, chance = counted(player.rap, "rap"), "jailed", chances.charged
        elif player.who in wrap_up.tailed if wrap_up and tested else player.tails and player.rap:
            held, risk, chance = counted(player.tails, "tail"), "fingered", chances.fingered
        else:
            continue
        likely = percent(chance(state, player)) if view.odds else "may be"
        end = line((capital(held), "dim"), (f"  {likely} {risk}", "warn", _ODDS))
        rows.append(
            line(fit(view.name(player.who, view.width - end.cell_length - 1), view.width - end.cell_length), end)
        )
    return rows
