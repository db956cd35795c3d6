"""The roll and the line of leaders, composed for the table to gather round."""

from textual.content import Content

from campaign.prose.freeform._pages import groups, plaque, sessions_led
from rules.base.spans import one_line
from rules.base.text import counted
from rules.freeform._state import REPLACED, Freeform
from rules.model.moments import Record
from rules.model.state import Id
from screens.board import _leaders, _roll
from screens.board.look import View
from screens.draw.styled import centred, line, prose
from screens.freeform._board import sign

_WIDEST = 104
_TELLINGS = ((("How",), True), (("How",), False), ((), False))


def set_piece(view: View[Freeform], record: Record) -> list[Content]:
    state, width, tall = view.state, min(view.width - 2, _WIDEST), view.height >= 32
    setting = str(one_line(record.text(state.setting)))
    rows = _roll.head(line(state.name).plain, [setting] if 0 < len(setting) <= width else [], width, False)
    if state.leader:
        office = f"the {'last ' if state.over else ''}{state.title}"
        rows += _leaders.plaque(view, state.leader, office, width, tall)
    if any(term.ended for term in state.terms):
        rows += [*[line()] * tall, *_leaders.chain(view, _links(state), width, False)]

    def draw(who: Id, told: tuple[str, ...]) -> list[Content]:
        said = plaque(who, record)
        name = line(sign(state.life(who).fate), " ", view.name(who, width - 2))
        return _roll.entry(name, prose(said.subtitle, "dim"), said, told, width)

    roll = _roll.roll(groups(state), draw, _TELLINGS, width, view.height - len(rows) - 1)
    rows += [line(), *(roll or [centred(("Nobody has fallen.", "aside"), width)])]
    above = [line()] * (max(view.height - len(rows), 0) // 3)
    return [line(" " * ((view.width - width) // 2), row) for row in (*above, *rows)]


def _links(state: Freeform) -> list[_leaders.Link]:
    ends = {"": None, REPLACED: ("→", "dim")}
    lengths = ((term, sessions_led(state, term)) for term in state.terms)
    return [
        _leaders.Link(term.who, length, counted(length, "session"), ends.get(term.ended, sign(term.ended)))
        for term, length in lengths
    ]
