"""The endgame: the hands as they come in, and then the three answers."""

import re
from collections.abc import Sequence

from textual.content import Content

from rules.war import cards, questions, wording
from rules.war.moves import clock
from rules.war.state import Answer, War
from screens.board.look import View
from screens.draw import styled
from screens.draw.styled import box, fit, line, spread, wrap

_SIGNS = {"lives": ("†", "bad"), "distinguished": ("★", "warn"), "home": ("⌂", "good")}


def hands(view: View[War]) -> list[Content]:
    state, endgame = view.state, view.state.endgame
    assert endgame
    shown = {hand.who: hand.cards for hand in endgame.hands} | {state.foe.person: endgame.foe}
    rows = []
    for who in dict.fromkeys([*(each.who for each in state.present if each.who in endgame.dealt), *shown]):
        next_up = state.hands_owed[:1] == [who]
        name = "The Foe" if who == state.foe.person else view.words.name(who)
        hand = _cards(shown.get(who, ())) if shown.get(who) else line(("to come", "dim"))
        mark, style = (" ▸ ", "heading") if next_up else ("   ", "")
        rows.append(line((mark, "heading"), fit((name, style), 20), " ", hand))
    return [fit(row, view.width) for row in rows]


def answers(view: View[War]) -> list[Content]:
    state, width = view.state, view.width - 4
    each = [_answer(view, answer, width) for answer in state.answers]
    gap = [Content()] if sum(map(len, each)) + 4 <= view.height else []
    rows = [row for answer in each for row in (*gap, *answer)][len(gap) :]
    advice = ", as advice from our house rules" if any(answer.advice for answer in state.answers) else ""
    title = (f"The Big Three Questions{advice}", "heading")
    blood = view.count(state.squad, "blood", str(state.squad.blood))
    filled = view.count(state.clock, "filled", f"{state.clock.filled}/{clock.segments(state)}")
    foot = line(("Blood ", "dim"), blood, (" · clock ", "dim"), filled)
    return box(title, rows, view.width, len(rows) + 2, styled.DOUBLE, foot)


def _answer(view: View[War], answer: Answer, width: int) -> list[Content]:
    sign, style = _SIGNS[answer.question]
    style = style if answer.chosen else ""
    question = line((f"{sign} ", style or "dim"), (questions.TITLES[answer.question], "accent"), "  ")
    mark = line((f" {view.game.mark(questions.RULES[answer.question])}", "dim"))
    outcome = wrap((wording.outcome(answer, view.words), style, "strong"), width - mark.cell_length, question)
    parts = re.split(r"(\w+[♠♣♥♦])", wording.reason(answer, view.words))
    reason = line(
        *((part, "strong", "bad" if part[-1] in "♥♦" else "") if at % 2 else part for at, part in enumerate(parts))
    )
    return [spread(outcome[0], mark, width), *outcome[1:], *wrap(reason, width, "  ")]


def _cards(hand: Sequence[str]) -> Content:
    faces = ((f" {cards.shown((card,))} ", "chip", "bad" if cards.is_red(card) else "strong") for card in hand)
    return line(*(line(face, " ") for face in faces))
