"""The playmat: the Troopers, what lies in the middle of the table, and the last Go."""

from textual.content import Content

from rules.model.state import Id, Seat
from rules.parse import names
from rules.war import chances, wording
from rules.war.moves import clock
from rules.war.state import FOE, STRAINS, TROOPERS, Go, Roll, Trooper, War
from screens.board.look import View
from screens.draw import styled
from screens.draw.styled import beside, box, cut, fit, line, spread
from screens.war import endgame


def playmat(view: View[War]) -> list[Content]:
    state = view.state
    answers = endgame.answers(view) if state.endgame and state.answers else []
    below = answers or (endgame.hands(view) if state.endgame else _conflict(view))
    side = min(max(view.width * 30 // 100, 25), 44)
    squad, middle = _squad(view, view.width - side - 4), _middle(view, side - 4)
    height = max(len(squad), len(middle)) + 2
    if answers and height + len(answers) > view.height:
        return answers
    title = line((view.words.text(state.unit) or "The squad", "heading"))
    foe = line(("Foe ", "dim"), (view.words.name(state.foe.person) if state.foe.person else "—", "heading"))
    rules = line(("house rules" if state.house else "by the book", "dim", "!do app.go('rules')"))
    left = box(title, squad, view.width - side, height, styled.SQUARE, _moment(view))
    return beside(left, view.width - side, box(foe, middle, side, height, styled.SQUARE, rules)) + below


def caption(view: View[War]) -> list[Content]:
    if view.state.endgame:
        return endgame.answers(view) if view.state.answers else endgame.hands(view)
    dial = (f" clock {view.state.clock.filled} of {clock.segments(view.state)} ", "dim")
    return [spread(line(" ", _moment(view)), line(dial), view.width), *_conflict(view)]


def _squad(view: View[War], width: int) -> list[Content]:
    state, roomy = view.state, width >= 74
    if not state.allies:
        return [line(("No Ally is seated yet.", "aside"))]
    stack = 10 if roomy else 6
    columns = [(s.capitalize() if roomy else s[:3].capitalize(), stack) for s in STRAINS]
    tight = [("Boxes", 6), ("Met", 4), ("Mem", 7)]
    columns += [("Boxes", 7), ("Mettle", 7), ("Cards", 6), ("Memories", 10)] if roomy else tight
    name = min(width - sum(size for _, size in columns), 34)
    rows = [line(" " * name, *((label.ljust(size), "dim") for label, size in columns))]
    for seat in (seat for seat in state.seats if seat.person != state.foe.person):
        trooper = state.trooper(seat.character)
        if not trooper:
            why, style = ("is away", "dim") if seat.away else ("has no Trooper", "warn")
            rows.append(line((f"  {cut(view.words.name(seat.person), width - 17)} {why}", style)))
            continue
        cells = [_stack(view, trooper, strain, stack) for strain in STRAINS]
        cells += [view.count(trooper, "boxes", " ".join(map(str, trooper.boxes)) or "none"), _mettle(view, trooper)]
        if roomy:
            cells.append(view.count(trooper, "cards"))
        cells.append(_memories(view, trooper))
        sized = (fit(cell, size) for cell, (_, size) in zip(cells, columns, strict=True))
        rows.append(line(fit(_name(view, seat, name - 1), name), *sized))
    return rows


def _name(view: View[War], seat: Seat, width: int) -> Content:
    state, who = view.state, seat.character
    waiting = [each.who for each in state.to_go] if state.conflict and not seat.away else [0, who]
    mark = ("▸ ", "heading") if waiting[:1] == [who] else ("  ", "") if who in waiting else ("✓ ", "dim")
    away, style = (" away", "dim") if seat.away else ("", f"hue.{state.colour(who)}")
    called = view.name(who, width - 2 - len(away), style).stylize("strong")
    person = view.words.name(seat.person)
    fitting = (each for each in (f" ({person}, {state.colour(who)})", f" ({person})"))
    after = next((each for each in fitting if called.cell_length + len(each) + 2 <= width), "")
    return line(mark, called, (away or after, "dim"))


def _stack(view: View[War], trooper: Trooper, strain: str, width: int) -> Content:
    """The count, a star for the leader, and as many chips as fit."""
    count = view.count(trooper, strain)
    star = "★" if view.state.leads(trooper, strain) else " "
    chips = "▮" * min(view.holder(trooper).get(strain), width - count.cell_length - 2)
    return line(count, (star, "warn"), (chips, f"hue.{view.state.colour(trooper.who)}"))


def _mettle(view: View[War], trooper: Trooper) -> Content:
    return view.count(trooper, "mettle", f"{trooper.mettle_left}/{trooper.mettle}" if trooper.helped else "")


def _memories(view: View[War], trooper: Trooper) -> Content:
    ready = " ".join(f"M{memory.number}" for memory in view.state.ready(trooper))
    return view.count(trooper, "memories", ready or ("spent" if trooper.memories else ""), "" if ready else "dim")


def _middle(view: View[War], width: int) -> list[Content]:
    state = view.state

    def row(label: str, *parts: styled.Part) -> Content:
        return line((label.ljust(7), "dim"), *parts)

    def sides(field: str) -> tuple[Content, Content]:
        return fit(view.count(state.squad, field), 7), view.count(state.foe, field)

    def tokens(side: object) -> Content:
        return view.count(side, "tokens", "◆" * view.holder(side).get("tokens"))

    filled, segments = state.clock.filled, clock.segments(state)
    dial = line(("●" * filled, "bad"), ("○" * (segments - filled), "dim"), " ") if segments <= width - 12 else ""
    middle = line(("◇" * state.middle, "dim"))
    return [
        row("", ("Squad  Foe", "dim")),
        row("Red", *sides("red")),
        row("Tokens", fit(tokens(state.squad), 3), fit(middle, 4), tokens(state.foe)),
        row("Blood", fit(view.count(state.squad, "blood"), 3), ("Banked ", "dim"), view.count(state.foe, "banked")),
        row("Clock", dial, view.count(state.clock, "filled", f"{filled}/{segments}")),
    ]


def _moment(view: View[War]) -> Content:
    conflict = view.state.conflict
    if not conflict:
        return Content()
    among = names.characters(view.state)

    def short(who: Id) -> str:
        """His first name, if typing that would mean him."""
        first = view.words.name(who).split()[0]
        return first if [each.who for each in names.matches(first, among)] == [who] else view.words.name(who)

    waiting = ", ".join(short(each.who) for each in view.state.to_go)
    return line((f"Moment {conflict.moment}", "accent"), (f" · to go: {waiting}" if waiting else "", "dim"))


def _conflict(view: View[War]) -> list[Content]:
    state, words, width = view.state, view.words, view.width
    scene, rows = state.scene, []
    if scene and (text := words.text(scene.goal) or words.text(scene.frame)):
        result = {TROOPERS: "  won", FOE: "  lost"}.get(scene.winner, "")
        label = " Goal " if words.text(scene.goal) else " Scene "
        rows.append(fit(line((label, "heading"), (text, "quote"), (result, "strong")), width))
    if state.go:
        rows += _go(view, state.go)
    if view.odds and (odds := chances.line(state)):
        rows.append(fit((f" {odds}.", "aside", "!do app.go('odds')"), width))
    return rows


def _go(view: View[War], go: Go) -> list[Content]:
    if not go.ally or not go.foe:
        return []
    words, mark = view.words, view.game.mark("G10*" if go.why == "tiebreak" else "G9*" if go.why != "hand" else "")
    size = 3 * max(len(go.ally.faces), len(go.foe.faces)) + 1
    counted = wording.dice_counted(go, words) if go.house else ""

    def side(name: str, roll: Roll, won: bool, note: str) -> Content:
        matched = fit((wording.match(roll), "strong" if won else ""), 14)
        return line(" ", fit((name, "heading" if won else ""), 13), " ", fit(_dice(roll), size), matched, (note, "dim"))

    ours, theirs = (any(face in roll.wild for face in roll.faces) for roll in (go.ally, go.foe))
    tie = f" It was {wording.tiebreak(go)}." if go.tiebreaks else ""
    tone = "good" if go.winner == TROOPERS else "bad" if go.winner else "warn"
    wild = "* his 1s are always wild" if theirs else "* is wild" if ours else ""
    rows = [
        side(words.name(go.who), go.ally, go.winner == TROOPERS, counted),
        side("The Foe", go.foe, go.winner == FOE, wild),
        line(" ", (wording.verdict(go, words), tone), tie, (f" ({mark})" if mark and go.house else "", "dim")),
    ]
    return [fit(row, view.width) for row in rows]


def _dice(roll: Roll) -> Content:
    """The dice of the match come first, and stand out."""
    faces = sorted(roll.faces, key=lambda face: (face != roll.face or face in roll.wild, face not in roll.wild, -face))
    shown = (f"{face}{'*' if face in roll.wild else ' '}" for face in faces)
    return line(*(line((die, "changed" if at < roll.size else "chip"), " ") for at, die in enumerate(shown)))
