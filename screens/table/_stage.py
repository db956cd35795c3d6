"""All that the Table shows above the next step."""

from functools import partial

from textual.content import Content

from campaign.pages import overview
from rules.base.spans import flat, lines
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.board import _record, layout
from screens.board.look import View
from screens.draw import styled


def draw(app: GmApp, width: int, height: int) -> list[Content]:
    record, words, chosen = app.record_reader(), app.reader(), app.preferences
    last = record.latest(1)
    odds = chosen.odds and record.state.in_session
    return layout.board_and_results(
        View(record.game, record.state, words, width, height, layout.changed_by(last), odds),
        app.look,
        [(moment, record.told(moment)) for moment in last],
        warnings=False,  # they are under the entry line
        flash=app.flash,
        earlier=partial(_record.tail, record, app.look, skip_last=not app.flash),
        prep=partial(_prep, app),
    )


def _prep(app: GmApp, width: int, height: int) -> list[Content]:
    """While it is folded, it looks the same whether or not there is any."""

    def offer(action: str, words: str) -> list[Content]:
        said = styled.line((key_name(app.key_for(action)), "heading"), (f" {words}", "dim"))
        return [said.stylize(f"!do app.go('{action}')")]

    if not app.secrets:
        return offer("secrets", "unfolds it")
    reader = app.reader()
    if not (notes := overview.prep(reader, overview.next_session(reader.state))):
        return offer("prep", "writes next session's")
    parts = (styled.prose(styled.cut(part, width * height), "secret") for part in lines(flat(notes.text))[: height + 1])
    return styled.clipped([row for part in parts for row in styled.wrap(part, width)], height, width)
