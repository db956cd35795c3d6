"""The stage as it is, and as the line being typed will leave it."""

from collections import deque
from typing import TYPE_CHECKING

from textual.content import Content

from campaign.read import secrecy
from campaign.read.reader import Reader
from rules.engine.decide import Outcome
from screens.board import layout
from screens.board.look import View

if TYPE_CHECKING:
    from screens.apps.gm import Tablebook


class Drawings:
    """Each is kept with all that it was drawn from, so one that was drawn ahead is shown only if it came true."""

    def __init__(self) -> None:
        self._results = secrecy.Results()
        self._kept: deque[tuple[object, list[Content]]] = deque(maxlen=2)

    def now(self, app: "Tablebook", width: int, height: int) -> list[Content]:
        return self._drawn(app, app.campaign.reader(gm=True), app.reader(), app.flash, width, height)

    def after(self, app: "Tablebook", outcome: Outcome, width: int, height: int) -> list[Content]:
        return []

    def _drawn(self, app: "Tablebook", gm: Reader, words: Reader, flash: str, width: int, height: int) -> list[Content]:
        odds, warnings = app.preferences.odds, app.preferences.warnings
        given = gm.latest(1), gm.state, app.secrets, odds, warnings, flash, width, height
        for was, rows in self._kept:
            if was == given:
                return rows
        moments = gm.latest(max(height - 7, 4))
        view = View(gm.game, gm.state, words, width, height, layout.changed_by(moments), odds)
        results = self._results.told(gm, moments, secrets=app.secrets)
        rows = layout.board_and_results(view, app.look, results, warnings=warnings, flash=flash)
        self._kept.append((given, rows))
        return rows
