"""The war game, assembled."""

from typing import Any

from rules.base.text import counted
from rules.common import declarations
from rules.engine.game import Game, Holder, events_in
from rules.engine.moves import Move
from rules.model._counts import Counts
from rules.model.state import Seat
from rules.war import rulebook
from rules.war._other_words import SPEECH
from rules.war.events import fates as fate_events
from rules.war.events import scenes as scene_events
from rules.war.events import table as table_events
from rules.war.events._triggers import TRIGGERS
from rules.war.guide import WarGuide
from rules.war.lookups import NOUNS, Turn
from rules.war.moves import buying, clock, counts, endgame, fates, gos, missions, paper, scenes, setup, tales
from rules.war.state import STRAINS, War

TROOPER_COUNTS = (*STRAINS, "mettle", "boxes", "memories", "cards")
SQUAD_COUNTS = ("red", "tokens", "blood")
FOE_COUNTS = ("red", "tokens", "banked")
_PARTS = (setup, paper, missions, buying, scenes, gos, endgame, fates, tales, clock)


class WarGame(Game[War]):
    key = "war"
    title = "Black Cadillacs"
    credit = "Black Cadillacs is by Darcy Burgess (2008). Tablebook is unofficial."
    accent = "#4b5d2a"
    ruling = "house rule"
    preface = (
        "We have only the book's contents page, set-up chapter and glossary, and none of its chapters on Missions, "
        "conflict or the endgame. Each rule is restated here in our words: first what those pages say, then the house "
        "rule that makes it playable. A house rule is our own stand-in, and no guess at the book. If you own the "
        "whole book, `rule preset book` switches them all off. The rule numbers are ours too."
    )
    chapter = "Mission"
    character = "Trooper"
    pages = {"roll": "War Sheet", "stories": "Stories"}
    nouns = NOUNS
    rules = rulebook.RULES
    options = rulebook.OPTIONS
    state = War
    moves = [move for part in _PARTS for move in part.move] + declarations.MOVES
    events = events_in(table_events, scene_events, fate_events) + declarations.EVENTS
    guide = WarGuide()
    _speech = SPEECH
    _triggers = TRIGGERS

    def public(self, state: War) -> dict[str, Any]:
        def held(counts: Counts, fields: tuple[str, ...]) -> dict[str, Any]:
            values = Holder(counts, fields).values()
            return {field: list(value) if isinstance(value, tuple) else value for field, value in values.items()}

        troopers = {
            each.who: {"person": state.called(state.figure(each.who).person)} | held(each, TROOPER_COUNTS)
            for each in state.serving
        }
        return {
            "mission": state.mission,
            "foe": {"person": state.called(state.foe.person) if state.foe.person else None}
            | held(state.foe, FOE_COUNTS),
            "squad": held(state.squad, SQUAD_COUNTS),
            "clock": {"filled": state.clock.filled, "segments": clock.segments(state)},
            "troopers": state.by_name(troopers),
            "conflicts": list(state.missions[-1].conflicts) if state.missions else [],
            "gone": [
                {"trooper": state.called(who), "fate": end.fate, "mission": end.mission}
                for who in state.gone
                if (end := state.service(who).end)
            ],
            "stories": len(state.stories),
            "rumours": len(state.unused),
        }

    def standing(self, state: War) -> str:
        if not state.mission:
            return "no Mission yet" if state.seats else "nobody is seated yet"
        dead = sum(service.fate == "died" for service in state.services)
        where = f"in Mission {state.mission}" if state.play else f"after {counted(state.mission, 'Mission')}"
        return f"{'ended ' if state.over else ''}{where}, {dead or 'none'} dead"

    def holders(self, state: War) -> list[Holder]:
        return [
            *(Holder(trooper, TROOPER_COUNTS, trooper.who) for trooper in state.serving),
            Holder(state.squad, SQUAD_COUNTS, of="squad"),
            Holder(state.foe, FOE_COUNTS, of="foe"),
            Holder(state.clock, ("filled",), of="clock"),
        ]

    def _side_of(self, state: War, seat: Seat) -> Holder | None:
        return Holder(state.foe, FOE_COUNTS, of="foe") if seat.person == state.foe.person else None

    def where(self, state: War) -> tuple[int, int]:
        return state.mission if state.play else 0, state.scene.number if state.scene and not state.endgame else 0

    def chapters(self, state: War) -> int:
        return state.mission

    def before(self, turn: Turn, move: Move) -> None:
        if turn.state.waiting == "result" and move.live and move.verb not in ("won", "lost", "tiebreak", "buy"):
            fates.drop_awaited_result(turn.state)
            gos.end_moment_if_due(turn)

    def after(self, turn: Turn) -> None:
        gos.end_moment_if_due(turn)
        endgame.answer_if_due(turn)

    def goes_away(self, turn: Turn, seat: Seat) -> None:
        if turn.state.go and turn.state.go.who == seat.character:
            fates.drop_awaited_result(turn.state)

    def leaves(self, turn: Turn, seat: Seat) -> None:
        setup.quits(turn, seat)

    def set_count(self, turn: Turn, holder: Holder, field: str) -> None:
        counts.set_count(turn, holder, field)

    def option_changes(self, turn: Turn, key: str) -> None:
        counts.option_changes(turn, key)


GAME = WarGame()
