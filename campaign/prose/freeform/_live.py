"""The freeform game on the phones."""

from campaign.document._live import Result, Side, Stake
from campaign.document.blocks import Block, Items, section
from campaign.prose._live import Live
from rules.base.spans import one_line
from rules.base.text import capital
from rules.freeform._events import Resulted
from rules.freeform._state import Freeform
from rules.freeform.game import GAME
from rules.model.moments import Moment, Record, happenings
from rules.model.state import Id

_LOOKED_AT, _RESULTS = 30, 5  # how many of a character's entries are read, and how many results are shown


class _FreeformLive(Live[Freeform]):
    def turn(self, state: Freeform, record: Record) -> str:
        if state.over or state.is_leaderless or state.bereft:
            return self.game.guide.prompt(state, record).label
        return f"Scene {state.scene}" if state.scene else "Between scenes" if state.scenes else "No scene yet"

    def stake(self, state: Freeform, record: Record) -> Stake | None:
        if state.scene and (text := record.text(state.scenes[-1].text)):
            return Stake("The scene", text)
        return Stake("The setting", text) if (text := record.text(state.setting)) else None

    def result(self, moment: Moment, record: Record) -> Result | None:
        if not (event := moment.first(Resulted)):
            return None
        name, outcome = record.name(event.who) if event.who else "", event.outcome
        sides = [Side(name, note=outcome) if name else Side(capital(outcome))] if name or outcome else []
        return Result("The last result", sides, one_line(moment.text))

    def sheet(self, state: Freeform, who: Id, record: Record) -> list[Block]:
        found = happenings(record.tagged(f"@{who}", limit=_LOOKED_AT), Resulted)
        told = [
            ": ".join(filter(None, (capital(event.outcome), one_line(moment.text))))
            for moment, event in reversed(found)
            if event.who == who and (event.outcome or moment.text)
        ]
        return [*super().sheet(state, who, record), *section("Latest results", [Items(told[:_RESULTS])])]


LIVE = _FreeformLive(GAME)
