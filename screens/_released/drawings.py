"""The released way to draw the Table's board."""

from typing import Any, cast

from textual.content import Content

import screens._released.text  # noqa: F401 (it gives lines their released members)
from campaign._released.readers import told
from rules.engine.decide import Outcome
from screens.base.app import GmApp
from screens.board import layout
from screens.board.look import View
from screens.draw import styled
from screens.table import _stage


class Drawings:
    def now(self, app: GmApp, width: int, height: int) -> list[Content]:
        return [styled._whole(row) for row in _stage.draw(app, width, height)]

    def after(self, app: GmApp, outcome: Outcome, width: int, height: int) -> list[Content]:
        gm, words = (cast(Any, app.campaign).reader_after(outcome, gm=each) for each in (True, app.secrets))
        if not gm or not words:
            return []
        moments = gm.latest(max(height - 7, 4))
        view = View(gm.game, gm.state, words, width, height, layout.changed_by(moments), app.preferences.odds)
        results = [(moment, told(gm, moment, secrets=app.secrets)) for moment in moments]
        return layout.board_and_results(view, app.look, results, warnings=app.preferences.warnings)
