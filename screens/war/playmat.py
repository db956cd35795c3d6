"""The playmat: the goal, the Troopers, and what lies in the middle of the table."""

from textual.content import Content

from rules.base.text import capital, counted, listing
from rules.model.state import Id, Seat
from rules.war import cards
from rules.war.state import FOE, STRAINS, TROOPERS, Trooper, War
from screens.board.look import View
from screens.draw import _pieces as pieces
from screens.draw.styled import beside, cut, fit, line, spread
from screens.war import _counts as counts
from screens.war import endgame

_MIDDLE = 18  # the width of the counts that belong to nobody


def playmat(view: View[War]) -> list[Content]:
    """A row for each Trooper, beside the counts in the middle."""
    width = min(view.width, 132) - _MIDDLE
    squad = [fit(row, width - 2) for row in _squad(view, width - 2)]
    return [fit(row, view.width) for row in beside(squad, width, _middle(view))]


def caption(view: View[War]) -> list[Content]:
    """For the players: the goal, and whom the table is waiting for or how the endgame came out."""
    state = view.state
    if state.endgame and state.answers:
        return endgame.answers(view)
    waiting = [each.who for each in state.to_go] if state.conflict else state.hands_owed
    later = ["the Foe" if who == state.foe.person else counts.short_name(view, who) for who in waiting[1:]]
    return [_focus(view), *([fit((f"Then {listing(later)}.", "dim"), view.width)] if later else [])]


def _focus(view: View[War]) -> Content:
    """What is at stake, and how it stands."""
    state, scene = view.state, view.state.scene
    standing = line()
    if state.endgame:
        owed = len(state.hands_owed)
        said = line(("The endgame", "strong"))
        standing = line((f"{counted(owed, 'hand')} to come" if owed else "the Questions are answered", "dim"))
    elif scene:
        text = counts.text(view, scene.goal) or counts.text(view, scene.frame)
        said = line((text or f"Scene {scene.number}", "strong" if scene.goal or not text else "quote"))
        if scene.conflict:
            standing = line(counts.tokens(view), (f"   Moment {scene.conflict.moment}", "dim"))
        else:
            standing = line({TROOPERS: ("✓ won", "good"), FOE: ("✗ lost", "bad")}.get(scene.winner, ""))
    elif state.play:
        said = line((counts.text(view, state.missions[-1].title) or f"Mission {state.mission}", "strong"))
    else:
        setting = " · ".join(filter(None, (counts.text(view, state.unit), counts.text(view, state.front))))
        said = line((setting or "The squad", "strong"))
        standing = line((f"after {counted(state.mission, 'Mission')}" if state.mission else "", "dim"))
    marked = line(standing, "   " if standing.plain else "", counts.whose_rules(state))
    # In a conflict the goal comes first, since each Go says whose rule decided it.
    if not state.conflict or said.cell_length + marked.cell_length + 2 <= view.width:
        standing = marked
    return spread(said, line("  ", standing), view.width)


def _squad(view: View[War], width: int) -> list[Content]:
    state = view.state
    if not state.allies:
        return [line(("No Ally is seated yet.", "aside"))]
    seats = [(seat, _sitter(state, seat)) for seat in state.seats if seat.person != state.foe.person]
    hands = endgame._shown(state)
    most, stack = (3, 8) if width < 76 else (6, 11)
    longest = max(line(view.words.name(each.who)).cell_length if each else 0 for _, each in seats)
    name = max(min(longest + 4, width - 3 * stack - 17, 30), 14)
    rest = width - name - 3 * stack
    other = any(each and (each.mettle or each.cards) for _, each in seats)
    last = "Hand" if hands else "Holds" if other else "Memories"
    labels = "".join(capital(strain).ljust(stack) for strain in STRAINS) + last
    rows = [line(" " * name, (labels, "dim"))]
    for seat, trooper in seats:
        if not trooper:
            why = "is away" if seat.away else "has no Trooper"
            rows.append(line((f"  {cut(view.words.name(seat.person), width - 17)} {why}", "dim")))
            continue
        called = _name(view, trooper.who, name - 1, seat.away)
        stacks = (fit(counts.stack(view, trooper, strain, most), stack) for strain in STRAINS)
        held = _hand(view, trooper.who, rest) if hands else _holdings(view, trooper, rest)
        rows.append(line(fit(called, name), *stacks, held))
    if hands:
        foe = line(counts.turn_mark(state, state.foe.person), ("The Foe", "strong"))
        rows.append(line(fit(foe, name + 3 * stack), _hand(view, state.foe.person, rest)))
    if counts.foe_is_away(state):
        rows.append(line((f"  {cut(view.words.name(state.foe.person), width - 22)}, the Foe, is away", "dim")))
    return rows


def _sitter(state: War, seat: Seat) -> Trooper | None:
    """A man whom the cards took keeps his row until someone replaces him."""
    taken = state.endgame.taken if state.endgame else []
    his = (each for each in taken if state.figure(each.who).person == seat.person)
    return state.trooper(seat.character) or next(his, None)


def _name(view: View[War], who: Id, width: int, away: bool) -> Content:
    after, style = (" away", "dim") if away else ("", f"hue.{view.state.colour(who)}")
    called = view.name(who, width - 2 - len(after), style).stylize("strong")
    return line(counts.turn_mark(view.state, who), called, (after, "dim"))


def _hand(view: View[War], who: Id, width: int) -> Content:
    """Its cards have grounds only if those of the longest hand fit, so that all hands look alike."""
    hands = endgame._shown(view.state)
    if not (hand := hands.get(who)):
        return line(("to come" if who in view.state.hands_owed else "", "dim"))
    return pieces.cards_row(cards.shown(hand).split(), width if 5 * max(map(len, hands.values())) <= width + 1 else 0)


def _holdings(view: View[War], trooper: Trooper, width: int) -> Content:
    """What he holds, and then what he could spend, where that fits."""
    held, offer = _held(view, trooper, width).rstrip(), counts.can_buy(view, trooper)
    if not held.plain:
        return offer if offer.plain else line(("·", "dim"))
    return line(held, "  ", offer) if held.cell_length + 2 + offer.cell_length <= width else held


def _held(view: View[War], trooper: Trooper, width: int) -> Content:
    """His Mettle and bought cards, and as much of his Memories' words as fits."""
    state = view.state
    memories = state.ready(trooper) if state.play else state.service(trooper.who).memories
    start = line(counts.mettle(view, trooper), " ") if trooper.mettle else line()
    if trooper.cards and state.play:
        bought = view.count(trooper, "cards", counted(trooper.cards, "card"))
        if start.cell_length + bought.cell_length + 3 * len(memories) <= width:  # a Memory bears on the next Go
            start = line(start, bought, " ")
    room = max(width - start.cell_length, 3)
    if not memories:
        spent = f"{' '.join(f'M{number}' for number in trooper.recalled)} spent" if trooper.recalled else ""
        return line(start, (spent, "dim", f"!dossier {trooper.who}"))
    share = (room + 1) // len(memories) - 1
    shown = []
    for memory in memories[-room // 3 :]:
        label = view.count(trooper, "memories", f"M{memory.number}")
        if memory is not memories[-1]:  # only the newest can have just been bought
            label = line((label.plain, "strong", f"!why {trooper.who} memories"))
        words = cut(counts.text(view, memory.text), share - label.cell_length - 1) if share >= 9 else ""
        shown.append(line(label, (f" {words}" if words else "", "quote", f"!dossier {trooper.who}")))
    return line(start, line(" ").join(shown))


def _middle(view: View[War]) -> list[Content]:
    state = view.state
    rows = {
        "Red dice": line(counts.red(view, state.squad), (" v ", "dim"), counts.red(view, state.foe)),
        "Blood": counts.number(view, state.squad, "blood"),
        "Banked": counts.number(view, state.foe, "banked"),
    }
    if not view.side_by_side:
        rows["Clock"] = counts.clock_pips(view, 6)
    return [line((label.ljust(9), "dim"), shown) for label, shown in rows.items()]
