"""An entry as the Table and the record show it: in full when it is new, on one row later, and summed up when folded."""

from collections import Counter
from collections.abc import Sequence

from textual.content import Content

from campaign.prose.war._dice import rolls
from rules.base.text import capital, counted, listing
from rules.model.moments import Moment, Words
from rules.war import cards
from rules.war.events.fates import Answered, AnswersWithdrawn, Cited, Departed, HandShown
from rules.war.events.scenes import ConflictDropped, ConflictEnded, GoContinued, MissionBegun, MissionEnded, Went
from rules.war.state import FOE, TROOPERS, Go, War
from screens.board._parts import Row
from screens.board.look import View
from screens.draw import _pieces as pieces
from screens.draw.styled import line
from screens.war import _dice, endgame

_RESULTS = {TROOPERS: "won", FOE: "lost"}


def result(view: View[War], moment: Moment) -> list[Content]:
    if went := _go_of(moment):
        return _dice.go(view, went)
    if moment.first(Answered):
        return endgame.answers(view)
    if shown := moment.first(HandShown):
        return endgame._hand(view, shown.who or view.state.foe.person, shown.hand, view.height >= 3)
    return []


def row(words: Words, moment: Moment) -> Row | None:
    if went := _go_of(moment):
        both = rolls(went) or ()
        dice = line((" v ", "dim")).join(pieces.dice_row(_dice.thrown(roll)) for roll in both)
        dice = line(dice, "  ", death) if (death := _dice.death_die(went)).plain else dice
        outcome = _RESULTS.get(went.winner, "undecided" if went.reading else "level")
        what = "tie-break" if went.tiebreaks else capital(went.strain)
        return Row(words.name(went.who), what, dice, outcome)
    if (shown := moment.first(HandShown)) and not moment.first(Answered):
        held = pieces.cards_row(cards.shown(shown.hand).split(), 0)
        return Row(words.name(shown.who) if shown.who else "The Foe", "hand", held)
    return None


def summary(words: Words, moments: Sequence[Moment]) -> str:
    """The conflicts of a scene or a Mission, and what became of whom."""
    events = [event for moment in moments for event in moment.events]
    kinds = Counter(map(type, events))
    winners = [event.winner for event in events if type(event) is ConflictEnded]
    if len(winners) > 1 or (winners and (kinds[MissionBegun] or kinds[MissionEnded])):
        fought = f"won {winners.count(TROOPERS)} of {len(winners)}"
    elif winners:
        fought = _RESULTS[winners[0]] + (f" in {counted(kinds[Went], 'Go')}" if kinds[Went] else "")
    else:
        fought = "undecided" if kinds[ConflictDropped] else ""
    fates: list[Departed | Cited] = []
    for event in events if kinds[Departed] or kinds[Cited] else ():
        if isinstance(event, AnswersWithdrawn):
            fates = [each for each in fates if each.how != "cards"]
        elif isinstance(event, (Departed, Cited)):
            fates.append(event)
    named: dict[str, dict[int, str]] = {"died": {}, "home": {}, "cited": {}}
    for each in fates:
        named[each.fate if isinstance(each, Departed) else "cited"][each.who] = words.name(each.who)
    told = [f"{listing(men.values()) if len(men) < 3 else len(men)} {fate}" for fate, men in named.items() if men]
    return " · ".join(filter(None, [fought, *told]))


def _go_of(moment: Moment) -> Go | None:
    event = moment.first(Went) or moment.first(GoContinued)
    return event.go if event else None
