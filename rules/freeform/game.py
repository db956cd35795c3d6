"""The freeform game, assembled."""

from typing import Any

from rules.base.text import counted
from rules.common import declarations
from rules.common._house_rules import own_presets
from rules.engine.game import Game, events_in
from rules.engine.moves import Option
from rules.freeform import _events, _moves
from rules.freeform._guide import FreeformGuide
from rules.freeform._other_words import SPEECH
from rules.freeform._presets import PRESETS
from rules.freeform._state import DEAD, Freeform
from rules.model.state import Seat

_TITLES = ("leader", "captain", "boss", "chief", "commander", "sergeant", "skipper", "elder")


class _FreeformGame(Game[Freeform]):
    key = "freeform"
    title = "Freeform"
    credit = "Played by the table's own rules."
    accent = "#3d4f7c"
    preface = "This game has no rules of play. Your table brings its own, and Tablebook keeps the record."
    chapter = "scene"
    pages = {"roll": "Roll", "stories": "Stories"}
    options = (Option("leader", _TITLES, "What the table calls its leader.", title="The leader's title"),)
    state = Freeform
    moves = [*_moves.table, *_moves.scenes, *_moves.results, *_moves.fates, *declarations.MOVES, *own_presets.MOVES]
    events = events_in(_events) + declarations.EVENTS
    guide = FreeformGuide()
    _has_dice = False
    _speech = SPEECH
    _triggers = _events.TRIGGERS
    _presets = PRESETS

    def public(self, state: Freeform) -> dict[str, Any]:
        called = state.called
        return {
            "scene": state.scene,
            "scenes": len(state.scenes),
            "characters": state.by_name({who: {"person": called(state.figure(who).person)} for who in state.playing}),
            "leader": called(state.leader) if state.leader else None,
            "leaders": [called(term.who) for term in state.terms],
            "gone": [
                {"character": called(life.who), "fate": life.fate, "session": life.last}
                for life in map(state.life, state.gone)
            ],
            "stories": len(state.stories),
        }

    def standing(self, state: Freeform) -> str:
        if not state.scenes and not state.gone:
            return "no scene yet" if state.seats or state.sessions else "nobody is seated yet"
        dead = sum(life.fate == DEAD for life in state.lives)
        led = f"{state.called(state.leader)} {'led' if state.over else 'leads'}, " if state.leader else ""
        return f"{led}{counted(len(state.scenes), 'scene')}, {dead or 'none'} dead"

    def where(self, state: Freeform) -> tuple[int, int]:
        return state.scene, 0

    def chapters(self, state: Freeform) -> int:
        return len(state.scenes)

    def leaves(self, turn: _moves.Turn, seat: Seat) -> None:
        _moves.quits(turn, seat)


GAME = _FreeformGame()
