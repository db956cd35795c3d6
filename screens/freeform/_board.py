"""Who is in play, how the scene is going for them, and who has gone."""

from collections.abc import Sequence
from math import ceil

from textual.content import Content

from rules.base.spans import one_line
from rules.base.text import capital
from rules.freeform._events import Resulted
from rules.freeform._state import DEAD, Freeform
from rules.model.moments import Moment, Words, happenings
from rules.model.state import Id, Seat
from screens.board.look import View
from screens.draw.styled import box, centred, clipped, cut, fit, line, prose, rule, spread, wrap

_NARROWEST, _WIDEST = 18, 30  # of a card
_LATEST = 8  # names of those who have gone


def sign(fate: str) -> tuple[str, str]:
    return ("†", "bad") if fate == DEAD else ("→", "warn")


def board(view: View[Freeform]) -> list[Content]:
    """A card for each seat, or a row each where cards don't fit."""
    state, width = view.state, view.width - 3
    deep = max(ceil(len(state.seats) / max(width // _NARROWEST, 1)), 1)
    across = max(ceil(len(state.seats) / deep), 1)
    if view.height >= (4 if deep == 1 else 6 * deep):  # several rows of cards would crowd out the record
        cards = [_card(view, seat, min(width // across, _WIDEST)) for seat in state.seats]
        rows = [line(*row) for at in range(0, len(cards), across) for row in zip(*cards[at : at + across], strict=True)]
    else:
        rows = [
            line(fit(_name(view, seat, 22), 24), fit((view.words.name(seat.person), "dim"), 12), _lately(view, seat))
            for seat in state.seats
        ]
    rows += [] if view.side_by_side else caption(view)
    return [line("  ", fit(row, width)) for row in rows]


def _card(view: View[Freeform], seat: Seat, width: int) -> list[Content]:
    rows = [centred(row, width - 4) for row in (_name(view, seat, width - 4), _lately(view, seat, width - 4))]
    return box((view.words.name(seat.person), "dim"), rows, width, 4)


def _name(view: View[Freeform], seat: Seat, width: int) -> Content:
    if not seat.character:
        return line(("no character", "aside"))
    if seat.character == view.state.leader:
        return line(("◆ ", "accent"), view.name(seat.character, width - 2, "heading"))
    return view.name(seat.character, width, "dim" if seat.away else "strong")


def _lately(view: View[Freeform], seat: Seat, width: int = 40) -> Content:
    """Their results in this scene, or as many of the latest as fit."""
    state = view.state
    said = [word for who, word in state.results if who == seat.character != 0] if state.scene else []
    while len(said) > 1 and len(", ".join(said)) > width:
        del said[0]
    title = state.title if seat.character == state.leader != 0 else ""
    return line(("away", "aside") if seat.away else (", ".join(said), "accent") if said else (title, "dim"))


def _gone(view: View[Freeform], who: Id) -> Content:
    fate = view.state.life(who).fate
    return line(sign(fate), " ", view.name(who, 24, ""), ("" if fate == DEAD else f", {fate}", "dim"))


def caption(view: View[Freeform]) -> list[Content]:
    """Those who have gone, the latest first."""
    names = line("   ").join(_gone(view, who) for who in reversed(view.state.gone[-_LATEST:]))
    return [line(" ", names).truncate(view.width - 3, ellipsis=True)] if view.state.gone else []


def people(view: View[Freeform]) -> list[Content]:
    """A block for each seat, with a gap between blocks and their results as far as there is room."""
    blocks = []
    for seat in view.state.seats:
        person = line((f" {cut(view.words.name(seat.person), view.width // 3)}", "dim"))
        name = spread(_name(view, seat, view.width - person.cell_length), person, view.width)
        lately = _lately(view, seat, view.width - 2)
        blocks.append([name, line("  ", lately)] if lately.plain else [name])
    spaced = [row for block in blocks for row in (line(), *block)][1:]
    close = [row for block in blocks for row in block]
    rows = next((each for each in (spaced, close) if len(each) < view.height), [block[0] for block in blocks])
    return [rule("In play", view.width, "dim"), *rows][: view.height]


def matter(view: View[Freeform]) -> list[Content]:
    state, width = view.state, view.width
    setting = view.words.text(state.setting)
    sections = {
        "The setting": clipped(wrap(prose(setting, "quote"), width), 4, width) if setting else [],
        "The roll": [_gone(view, who) for who in state.gone[-_LATEST:]],
    }
    rows = [row for title, body in sections.items() if body for row in (line(), rule(title, width, "dim"), *body)]
    return [fit(row, width) for row in rows[1:][: view.height]]


def focus(view: View[Freeform]) -> Content:
    said = one_line(view.words.text(view.state.scenes[-1].text)) if view.state.scene else ""
    return prose(capital(said), "strong").truncate(view.width, ellipsis=True)


def summary(words: Words, moments: Sequence[Moment]) -> str:
    return ", ".join([each.outcome for _, each in happenings(moments, Resulted) if each.outcome][-3:])
