"""The War Sheet, composed for the table to gather round: the setting, the dial, the honour roll and the squad."""

from itertools import zip_longest

from textual.content import Content

from campaign.prose.war.sheets import _plaque
from rules.model.moments import Record
from rules.war.moves import clock
from rules.war.records import Service
from rules.war.state import TROOPERS, War
from screens.board import _roll
from screens.board.look import View
from screens.draw.styled import centred, cut, fit, line, prose, rule, spread
from screens.war import _counts as counts
from screens.war import _dial

_GAP = 4
# What is told of each man besides his dates and epitaph, and whether the names stand apart; the fullest first.
_TELLINGS = (
    (("How", "Cited", "Next of kin"), True),
    (("How", "Next of kin"), True),
    (("How",), True),
    ((), True),
    ((), False),
)


def war_sheet(view: View[War], record: Record) -> list[Content]:
    width, tall = min(view.width, 154), view.height >= 32
    head = _head(view, width, tall)
    height = view.height - len(head)
    side = 30 if tall and width >= 110 else 22
    last = 30 if width >= 136 else 0
    middle = width - side - _GAP - (last + _GAP if last else 0)
    serving = _serving(view, last or side, bool(last))
    left = _clock(view, side, max(min(height - 3 - (0 if last else len(serving) + 1), side // 2 - 1), 6), tall)
    right = [*serving, line(), *_missions(view, last, height - len(serving) - 1)] if last else []
    columns = zip_longest(
        left if last else [*left, line(), *serving], _honour_roll(view, record, middle, height), right, fillvalue=line()
    )
    body = [line(fit(a, side), " " * _GAP, fit(b, middle), line(" " * _GAP, c) if last else "") for a, b, c in columns]
    return [line(" " * ((view.width - width) // 2), row) for row in (*head, *body)]


def _head(view: View[War], width: int, tall: bool) -> list[Content]:
    state = view.state
    title = counts.text(view, state.war) or line(state.name).plain
    parts = [text for ref in (state.unit, state.side, state.front) if (text := counts.text(view, ref))]
    return _roll.head(title, parts, width, tall)


def _clock(view: View[War], width: int, rows: int, tall: bool) -> list[Content]:
    state = view.state
    made = _dial.dial(view, rows, width)
    if clock.is_full(state) or state.over:
        made.append(centred(("The war is over." if state.over else "It has run its course.", "bad"), width))
    named = [(at, who) for at, who in enumerate(state.clock.names, 1) if who] if tall else []
    names = [line((f"{at:>2}  ", "dim"), view.name(who, width - 6, "")) for at, who in named[:12]]
    indent = " " * ((width - max((name.cell_length for name in names), default=0)) // 2)
    return [*made, line(), *(line(indent, name) for name in names)] if names else made


def _serving(view: View[War], width: int, roomy: bool) -> list[Content]:
    state = view.state
    rows = [rule("Came through" if state.over else "Serving", width)]
    for trooper in state.serving:
        service = state.service(trooper.who)
        person = line((f" {cut(view.words.name(state.figure(trooper.who).person), width // 3)}", "dim"))
        rows.append(spread(view.name(trooper.who, width - person.cell_length), person, width))
        if roomy:
            since = f"since Mission {service.mission}" if 0 < service.mission <= state.mission else "yet to go out"
            rows.append(line((f"  {since}", "dim")))
    return rows if state.serving else [*rows, line(("Nobody, for now.", "aside"))]


def _missions(view: View[War], width: int, height: int) -> list[Content]:
    rows = []
    for mission in view.state.missions[-max(height - 1, 1) :]:
        won = f" won {mission.conflicts.count(TROOPERS)}/{len(mission.conflicts)}" if mission.conflicts else ""
        title = line((f"{mission.number} ", "dim"), counts.text(view, mission.title) or f"Mission {mission.number}")
        rows.append(spread(title, line((won, "dim")), width))
    return [rule("Missions", width), *rows] if rows else []


def _honour_roll(view: View[War], record: Record, width: int, height: int) -> list[Content]:
    state = view.state
    gone = [state.service(who) for who in state.gone]
    groups = {
        "The fallen": [each for each in gone if each.fate == "died"],
        "Sent home": [each for each in gone if each.fate == "home"],
        "Cited": [each for each in state.services if each.citations and each.fate not in counts.FATE_SIGNS],
    }
    if not any(groups.values()):
        said = (("No name stands here yet.", "quote"), "", ("It is for those who die, go home or are cited.", "dim"))
        return [rule("Honour roll", width), *[line()] * 3, *(centred(each, width) for each in said)]
    names = {title: [each.who for each in men] for title, men in groups.items()}
    return _roll.roll(
        names, lambda who, told: _man(view, record, state.service(who), width, told), _TELLINGS, width, height
    )


def _man(view: View[War], record: Record, service: Service, width: int, told: tuple[str, ...]) -> list[Content]:
    plaque = _plaque(service, record)
    sign = line(counts.FATE_SIGNS.get(service.fate, ("★", "warn")), " ")
    stars = len(service.citations) if service.fate in counts.FATE_SIGNS else 0
    cited = line((f" {'★' * stars if stars <= 3 else f'★×{stars}'}" if stars else "", "warn"))
    name = line(sign, view.name(service.who, width - 2 - cited.cell_length), cited)
    served = dict(plaque.rows).get("Served", "")
    dates = prose(served or plaque.subtitle, "dim")
    if name.cell_length + dates.cell_length + 2 > width and served and not told:
        dates = line((served.partition(", ")[2], "dim"))
    return _roll.entry(name, dates, plaque, told, width)
