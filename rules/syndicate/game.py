"""The syndicate game, assembled."""

from typing import Any

from rules.base.text import counted
from rules.common import declarations
from rules.engine.game import Game, Holder, events_in
from rules.engine.moves import Move
from rules.model.state import Seat
from rules.syndicate import events, rulebook
from rules.syndicate._other_words import SPEECH
from rules.syndicate.cards import NOUNS, CardHolder, Turn, shed_hardships
from rules.syndicate.events._triggers import TRIGGERS
from rules.syndicate.guide import SyndicateGuide
from rules.syndicate.moves import _by_word, cameos, deals, faceoffs, fates, laps, meddles, runs, seats, story, wrapup
from rules.syndicate.state import CARDS, PILE, Syndicate

PLAYER_COUNTS = (*CARDS, *PILE, "presence", "tails")
BOSS_COUNTS = ("wine", "promises", "lies", *PILE)
_PARTS = (seats, _by_word, story, runs, meddles, faceoffs, cameos, deals, wrapup, fates, laps)


class SyndicateGame(Game[Syndicate]):
    key = "syndicate"
    title = "Beneath a High Pillow"
    credit = "Beneath a High Pillow is by Jason A. Petrasko (2005). Tablebook is unofficial."
    accent = "#8a5a12"
    ruling = "our ruling"
    preface = (
        "The book was never playtested, and leaves gaps. Each rule is restated here in our words: first what the book "
        "says, then any ruling of ours. The rule numbers are ours too."
    )
    chapter = "story"
    character = "player"
    pages = {"bosses": "Bosses", "stories": "Stories"}
    nouns = NOUNS
    rules = rulebook.RULES
    options = rulebook.OPTIONS
    state = Syndicate
    moves = [move for part in _PARTS for move in part.move] + declarations.MOVES
    events = events_in(events) + declarations.EVENTS
    guide = SyndicateGuide()
    _speech = SPEECH
    _triggers = TRIGGERS

    def public(self, state: Syndicate) -> dict[str, Any]:
        def counts(holder: CardHolder, fields: tuple[str, ...]) -> dict[str, Any]:
            return {"person": state.called(state.figure(holder.who).person)} | Holder(holder, fields).values()

        boss, told = state.boss, state.story
        return {
            "turn": state.called(state.turn) if state.turn else None,
            "boss": boss and {"player": state.called(boss.who)} | counts(boss, BOSS_COUNTS),
            "players": state.by_name({each.who: counts(each, PLAYER_COUNTS) for each in state.seated}),
            "story": told
            and {"principal": state.called(told.principal), "agenda": told.agenda or None, "progress": told.progress},
            "bosses": [state.called(reign.who) for reign in state.reigns],
            "gone": [{"player": state.called(each.who), "fate": each.fate} for each in state.gone],
        }

    def standing(self, state: Syndicate) -> str:
        if not state.boss:
            return "nobody is seated yet"
        boss = state.called(state.boss.who)
        if state.over and self.option(state, "rise-and-fall") == "on" and state.reigns[-1].rose != "founded":
            return f"{boss} won"
        return f"{boss} {'ended as' if state.over else 'is'} boss, after {counted(state.stories, 'story')}"

    def holders(self, state: Syndicate) -> list[Holder]:
        found = [Holder(state.boss, BOSS_COUNTS, state.boss.who)] if state.boss else []
        found += [Holder(player, PLAYER_COUNTS, player.who) for player in state.seated]
        return found + ([Holder(state.story, ("progress",), of="story")] if state.story else [])

    def where(self, state: Syndicate) -> tuple[int, int]:
        return state.stories if state.story else 0, 0

    def chapters(self, state: Syndicate) -> int:
        return state.stories

    def before(self, turn: Turn, move: Move) -> None:
        if turn.state.story and not move.aside:
            turn.state.story.unsettled = None

    def after(self, turn: Turn) -> None:
        wrapup.advance(turn)
        laps.end_lap_if_due(turn)

    def session_opens(self, turn: Turn) -> None:
        seats.deal_opening_wine(turn)

    def goes_away(self, turn: Turn, seat: Seat) -> None:
        fates.goes_away(turn, seat)

    def leaves(self, turn: Turn, seat: Seat) -> None:
        fates.quits(turn, seat)

    def set_count(self, turn: Turn, holder: Holder, field: str) -> None:
        turn.set_by_hand(holder.counts, field)
        if field in PILE and isinstance(holder.counts, CardHolder):
            shed_hardships(holder.counts)


GAME = SyndicateGame()
