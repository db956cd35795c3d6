"""The side columns of a wide Table: the people, and the matter at hand."""

from textual.content import Content

from rules.base.text import capital, percent
from rules.model.state import Seat
from rules.war import chances, probability
from rules.war.matches import ally_wild
from rules.war.records import ELEMENTS
from rules.war.state import STRAINS, Trooper, War
from screens.board.look import View
from screens.draw.styled import Part, clipped, cut, fit, line, right, rule, spread, wrap
from screens.war import _counts as counts
from screens.war import _dial, endgame

_LABEL = 10


def people(view: View[War]) -> list[Content]:
    """Each Trooper and the Foe, with as much of their words as fits."""
    state = view.state
    seats = [seat for seat in state.seats if seat.person != state.foe.person]
    allies = [(_ally(view, seat), state.trooper(seat.character)) for seat in seats]
    foe = [_foe(view)] if state.foe.person else []
    for lines in (3, 2, 1, 0):
        blocks = [held + (_papers(view, trooper, lines) if trooper else []) for held, trooper in allies]
        rows = [row for block in (*blocks, *foe) for row in (*block, line())][:-1]
        if len(rows) <= view.height:
            break
    return [fit(row, view.width) for row in rows[: view.height]]


def matter(view: View[War]) -> list[Content]:
    """As many whole sections as fit, the most pressing first."""
    rows: list[Content] = []
    blood = _labelled("Blood", counts.number(view, view.state.squad, "blood"))
    last = [rule("The squad", view.width, "dim"), *([] if view.side_by_side else [blood])]
    sections = {
        "The goal": _goal,
        "The hands": _hands,
        "Red Dice": _red_dice,
        "Odds": _odds,
        "Rumours to draw on": _rumours,
        "Mission Elements": _elements,
    }
    for title, draw in sections.items():
        room = view.height - len(rows) - len(last) - 3
        if room > 0 and (section := draw(view)) and len(section) <= room:
            rows += [rule(title, view.width, "dim"), *section, line()]
    rows += last
    if view.height - len(rows) >= 10:
        rows += [line(), *_dial.dial(view, 7, view.width)]
    else:
        rows.append(_labelled("Clock", line(counts.clock_pips(view, 12), ("  house rule", "aside"))))
    return [fit(row, view.width) for row in rows[: view.height]]


def _labelled(label: str, shown: Part) -> Content:
    return line((label.ljust(_LABEL), "dim"), shown)


def _ally(view: View[War], seat: Seat) -> list[Content]:
    state, width, person = view.state, view.width, cut(view.words.name(seat.person), view.width // 3)
    if not (trooper := state.trooper(seat.character)):
        return [line((f"  {person} {'is away' if seat.away else 'has no Trooper'}", "dim"))]
    colour = state.colour(trooper.who)
    player = line((f" {person} · {'away' if seat.away else colour}", "dim"))
    name = view.name(trooper.who, width - 2 - player.cell_length, f"hue.{colour}").stylize("strong")
    rows = [spread(line(counts.turn_mark(state, trooper.who), name), player, width)]
    others = {
        "Cost Boxes": counts.boxes(view, trooper),
        "Mettle": counts.mettle(view, trooper),
        "Cards": view.count(trooper, "cards"),
    }
    left = width - 17
    for strain, (label, held) in zip(STRAINS, others.items(), strict=True):
        stack = line((f"  {capital(strain)} ", "dim"), counts.stack(view, trooper, strain, max(left - 13, 3)))
        rows.append(line(fit(stack, left), (label.ljust(11), "dim"), held))
    return rows


def _papers(view: View[War], trooper: Trooper, lines: int) -> list[Content]:
    """His latest Memories and his kin, on so many lines each."""
    service, rows = view.state.service(trooper.who), []
    for memory in service.memories[-lines - 1 :] if lines else ():
        spent = view.state.play and memory.number in trooper.recalled
        label = (f"M{memory.number}", "dim" if spent else "strong"), (" spent · " if spent else " ", "dim")
        words = line(*label, (counts.text(view, memory.text), "aside" if spent else "quote"))
        rows += clipped(wrap(words, view.width, "  "), lines, view.width)
    if lines and (kin := counts.text(view, service.kin)):
        rows += clipped(wrap((f"Kin: {kin}", "dim"), view.width, "  "), lines, view.width)
    return rows


def _foe(view: View[War]) -> list[Content]:
    state = view.state
    away = " · away" if counts.foe_is_away(state) else ""
    person = line((f" {cut(view.words.name(state.foe.person), view.width // 2)}{away}", "dim"))
    return [
        spread(line(counts.turn_mark(state, state.foe.person), ("The Foe", "strong")), person, view.width),
        line(("  Banked cards ", "dim"), counts.number(view, state.foe, "banked")),
    ]


def _hands(view: View[War]) -> list[Content]:
    room = View(view.game, view.state, view.words, view.width, view.height - 6)
    return endgame.hands(room) if view.state.endgame and not view.side_by_side else []


def _goal(view: View[War]) -> list[Content]:
    """Only a goal that the row at the top of the Table has cut."""
    goal = counts.text(view, view.state.scene.goal) if view.state.scene and view.state.conflict else ""
    return clipped(wrap((goal, "quote"), view.width), 4, view.width) if goal not in view.at_the_top else []


def _red_dice(view: View[War]) -> list[Content]:
    state = view.state
    if not state.conflict or view.side_by_side:
        return []
    rows = []
    for label, side in (("Squad", state.squad), ("Foe", state.foe)):
        dice = ("▪" * min(side.red, view.width - _LABEL - 4), "bad")
        rows.append(_labelled(label, line(right(counts.red(view, side), 2), "  ", dice)))
    return rows


def _odds(view: View[War]) -> list[Content]:
    """His chance in the next Go with each number of dice that he might take, against all that the Foe may."""
    state = view.state
    if not (view.odds and state.in_session and chances._has_odds(state) and state.conflict and state.to_go):
        return []
    if state.waiting:
        return wrap((f"{chances.line(state)}.", "dim"), view.width)
    red, foe = chances.red_allowed(state)
    trooper, most = state.to_go[0], min(red + 3, probability.MOST_DICE, (view.width - _LABEL) // 5)
    if foe + 1 > probability.MOST_DICE:
        return []
    taken = range(1, most + 1)
    wilds = {"Plain": ally_wild(False, False)}
    if state.ready(trooper):
        wilds["Memory"] = ally_wild(True, False)
    against = f"{counts.short_name(view, trooper.who)}, if the Foe rolls {foe + 1}"
    rows = [line((against, "dim")), _labelled("His dice", line(*(right((str(dice), "dim"), 5) for dice in taken)))]
    for label, wild in wilds.items():
        cells = (right(percent(float(probability.win(dice, foe + 1, wild))), 5) for dice in taken)
        rows.append(_labelled(label if len(wilds) > 1 else "He wins", line(*cells)))
    return [row.stylize("!do app.go('odds')") for row in rows]


def _rumours(view: View[War]) -> list[Content]:
    """The latest, when the next Trooper has a Memory to use one with."""
    state, rows = view.state, []
    for number in state.unused[-3:] if state.conflict and state.to_go and state.ready(state.to_go[0]) else ():
        text = counts.text(view, state.rumours[number - 1].text)
        rows += clipped(wrap((text, "aside"), view.width, (f"R{number} ", "dim")), 2, view.width)
    return rows


def _elements(view: View[War]) -> list[Content]:
    state, rows = view.state, []
    for at, ref in enumerate(state.missions[-1].elements if state.play and not state.endgame else ()):
        if text := counts.text(view, ref):
            rows += clipped(wrap(text, view.width, (f"{at + 1} ", "dim")), 2, view.width)
        elif state._follows("prompts") and not state.scene:
            rows.append(line((f"{at + 1} ", "dim"), (f"{ELEMENTS[at]}?", "aside")))
    return rows
