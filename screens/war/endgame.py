"""The endgame: the hands as they come in, and then the three answers."""

import re

from textual.content import Content

from rules.model.state import Id
from rules.war import cards, questions, wording
from rules.war.state import Answer, War
from screens.board.look import View
from screens.draw import _pieces as pieces
from screens.draw.styled import clipped, fit, line, right, spread, wrap
from screens.war import _counts as counts

_SIGNS = {"lives": ("†", "bad"), "distinguished": ("★", "warn"), "home": ("⌂", "good")}
_LABEL = 16


def hands(view: View[War]) -> list[Content]:
    """Every hand, as boxed cards if all fit so, and otherwise on a row each."""
    state, endgame = view.state, view.state.endgame
    assert endgame
    shown = _shown(state)
    dealt = [each.who for each in state.present if each.who in endgame.dealt]
    holders = [*dict.fromkeys([*dealt, *(each.who for each in endgame.hands)]), state.foe.person]
    boxed = 3 * len(shown) + len(holders) - len(shown) <= view.height
    return [row for who in holders for row in _hand(view, who, shown.get(who, ()), boxed)]


def answers(view: View[War]) -> list[Content]:
    """Each answer over its reason, as far as there is room."""
    state, width = view.state, view.width
    parts = [(_outcome(view, answer), _reason(view, answer), _mark(view, answer)) for answer in state.answers]
    # Whose rule it is never comes inside a sentence: it follows every outcome, or else every reason.
    if view.height < 2 * len(parts) or all(_has_room(said, mark, width) for said, _, mark in parts):
        each = [[spread(said, mark, width), *wrap(why, width, "  ")] for said, why, mark in parts]
    else:
        each = [wrap(said, width, "", "  ") + _marked(wrap(why, width, "  "), mark, width) for said, why, mark in parts]
    for answer in sorted(each, key=len, reverse=True):
        spare = view.height - sum(map(len, each))
        answer[:] = clipped(answer, max(len(answer) + spare, min(len(answer), 2)), view.width)
    if sum(map(len, each)) > view.height:
        each = [answer[:1] for answer in each]
    gap = [Content()] if sum(map(len, each)) + 2 <= view.height else []
    return [row for answer in each for row in (*gap, *answer)][len(gap) :][: view.height]


def _shown(state: War) -> dict[Id, tuple[str, ...]]:
    """The hands that are down. The Foe's stands under their person's id."""
    if not (endgame := state.endgame):
        return {}
    return {hand.who: hand.cards for hand in endgame.hands} | ({state.foe.person: endgame.foe} if endgame.foe else {})


def _hand(view: View[War], who: Id, hand: tuple[str, ...], boxed: bool) -> list[Content]:
    state, room = view.state, view.width - _LABEL
    name = line(("The Foe", "strong")) if who == state.foe.person else view.name(who, _LABEL - 3)
    label, faces = fit(line(counts.turn_mark(state, who), name), _LABEL), cards.shown(hand).split()
    if not (hand and boxed and 5 * len(hand) <= room):
        return [fit(line(label, pieces.cards_row(faces, room) if hand else ("to come", "dim")), view.width)]
    top, middle, bottom = pieces.cards(faces, cards.shown(_deciding(state, who)).split())
    return [line(" " * _LABEL, top), line(label, middle), line(" " * _LABEL, bottom)]


def _deciding(state: War, who: Id) -> list[str]:
    """The cards of a hand that settled someone's fate."""
    settled = [answer for answer in state.answers if answer.chosen]
    if who == state.foe.person:
        return [card for answer in settled for card in answer.foe]
    his = (hand for answer in settled if who in answer.chosen for hand in answer.shown if hand.who == who)
    return [card for hand in his for card in hand.cards]


def _outcome(view: View[War], answer: Answer) -> Content:
    sign, style = _SIGNS[answer.question]
    style = style if answer.chosen else ""
    question = line((f"{sign} ", style or "dim"), (questions.TITLES[answer.question], "accent"), "  ")
    return line(question, (wording.outcome(answer, view.words), style, "strong"))


def _reason(view: View[War], answer: Answer) -> Content:
    parts = re.split(r"(\w+[♠♣♥♦])", wording.reason(answer, view.words))
    return line(
        *(
            (part, "strong", "bad" if part[-1] in "♥♦" else "") if at % 2 else (part, "dim")
            for at, part in enumerate(parts)
        )
    )


def _mark(view: View[War], answer: Answer) -> Content:
    rule = view.game.mark(questions.RULES[answer.question])
    return line((f"  advice from {rule}" if answer.advice else f"  {rule}", "dim", "!do app.go('rules')"))


def _has_room(row: Content, mark: Content, width: int) -> bool:
    return row.cell_length + mark.cell_length <= width


def _marked(rows: list[Content], mark: Content, width: int) -> list[Content]:
    if _has_room(rows[-1], mark, width):
        return [*rows[:-1], spread(rows[-1], mark, width)]
    return [*rows, right(mark, width)]
