"""All that the Table shows above the next step."""

from functools import partial

from textual.content import Content

from campaign.pages import overview
from campaign.read.reader import Reader
from rules.base.spans import flat, lines
from screens.base.actions import key_name
from screens.base.app import GmApp
from screens.board import _record, _record_rows, layout
from screens.board.look import View
from screens.draw import styled

_LISTED = 12  # sessions


def draw(app: GmApp, width: int, height: int) -> list[styled._Row]:
    words, record = app.campaign._live_readers(gm=app.secrets)
    last = record.latest(1)
    odds = app.preferences.odds and record.state.in_session
    return layout._laid_out(
        View(record.game, record.state, words, width, height, layout.changed_by(last), odds),
        app.look,
        [(moment, record.told(moment)) for moment in last],
        warnings=False,  # they are under the entry line
        flash=app.flash,
        earlier=partial(_earlier, app, record),
        prep=partial(_prep, app),
    )


def _earlier(app: GmApp, record: Reader, width: int, height: int) -> list[Content]:
    rows = _record.tail(record, app.look, width, height, skip_last=not app.flash)
    if record.state.sessions or not (record.state.imported or record.state.has_pages):
        return rows
    return [*_imported(app, record, width, height - len(rows)), *rows]


def _imported(app: GmApp, record: Reader, width: int, height: int) -> list[Content]:
    """Until a session is played here: the latest of those from the notes, and where to read what came in."""
    state = record.state
    places = {"recap": "reads the sessions"} if state.imported else {}
    places |= {"roster": "has the dossiers"} if state.has_pages else {}
    ways = [_offer(app, action, words) for action, words in places.items()]
    ways.append(styled.message(f"Once the table is set, `session` opens session {state._next_session}.", "dim"))
    ways = [row for way in ways for row in styled.wrap(way, width)]
    if (room := height - len(ways) - 3) < 0:
        return []
    latest = state._all_sessions[-min(room, _LISTED) :] if room else []
    sessions = [_record_rows.session_heading(record, each).truncate(width, ellipsis=True) for each in latest]
    title = styled.line(("The campaign so far, from your notes", "accent"))
    return [title, *sessions, Content(), *ways, Content()]


def _offer(app: GmApp, action: str, words: str) -> Content:
    said = styled.line((key_name(app.key_for(action)), "heading"), (f" {words}", "dim"))
    return said.stylize(f"!do app.go('{action}')")


def _prep(app: GmApp, width: int, height: int) -> list[Content]:
    """While it is folded, it looks the same whether or not there is any."""
    if not app.secrets:
        return [_offer(app, "secrets", "unfolds it")]
    reader = app.reader()
    if not (notes := overview.prep(reader, overview.next_session(reader.state))):
        return [_offer(app, "prep", "writes next session's")]
    parts = (styled.prose(styled.cut(part, width * height), "secret") for part in lines(flat(notes.text))[: height + 1])
    return styled.clipped([row for part in parts for row in styled.wrap(part, width)], height, width)
