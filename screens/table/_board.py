"""The board and the latest results, as the Table shows them."""

from textual.content import Content

from screens.base.app import GmApp
from screens.board import layout
from screens.board.look import View


def draw(app: GmApp, width: int, height: int) -> list[Content]:
    record, chosen = app.record_reader(), app.preferences
    moments = record.latest(max(height - 7, 4))
    view = View(record.game, record.state, app.reader(), width, height, layout.changed_by(moments), chosen.odds)
    results = [(moment, record.told(moment)) for moment in moments]
    return layout.board_and_results(view, app.look, results, warnings=chosen.warnings, flash=app.flash)
