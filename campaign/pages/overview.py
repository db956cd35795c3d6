"""Where things stand: for picking a campaign up again, for packing it away, and for `show`."""

from msgspec import structs

from campaign.document.blocks import Block, Details, Items, Page, Para, section
from campaign.pages import _recap_story, _trackers, recap
from campaign.prose._own_words import own_words
from campaign.prose.chronicle import chronicle_of
from campaign.read._consequences import with_texts
from campaign.read.reader import Reader
from rules.base.spans import fill, join, lines
from rules.base.text import capital, counted
from rules.common.notes import Noted, Prepared
from rules.engine.game import Holder
from rules.model import _session_keys
from rules.model.moments import Moment, happenings
from rules.model.state import State
from rules.parse.dates import long_date


def session_title(reader: Reader, number: int) -> str:
    if not _is_dated(reader.state, number):
        return _session_keys.called(min(number, 0))
    name, title = f"Session {_session_keys.label(number)}", reader.text(reader.state.sitting(number).title)
    return fill("{}: {}", name, title) if title else name


def session_dates(reader: Reader, number: int) -> str:
    if not _is_dated(reader.state, number):
        return ""
    sitting = reader.state.sitting(number)
    return join(" · ", filter(None, (long_date(sitting.date), reader.text(sitting.when))))


def _is_dated(state: State, number: int) -> bool:
    return state._is_played(number) or number in state.imported_keys or (number == 0 and state.zero is not None)


def next_session(state: State) -> int:
    """The session under way or, between sessions, the next."""
    return state.session if state.in_session else state._next_session


def prep(reader: Reader, session: int) -> Moment | None:
    """The GM's latest notes for a session, and what house rules have added since."""
    parts = _prep_parts(reader, session)
    return structs.replace(parts[0], text=_recap_story.together(parts)) if parts else None


def _prep_parts(reader: Reader, session: int, limit: int = 20) -> list[Moment]:
    entries = reader.tagged("prep", limit=limit)
    written = happenings(list(with_texts(reader, entries, by_text=True)), Prepared)
    parts = _recap_story.standing_prep([moment for moment, event in written if event.session == session])
    may_go_back = len(entries) == limit and parts and parts[0].number < 0 and written[0][1].session >= session
    return _prep_parts(reader, session, limit * 4) if may_go_back else parts


def left_off(reader: Reader) -> Page:
    state, blocks = reader.state, list[Block]()
    last = recap._latest(state)
    if state.sessions or state.imported:
        told = join(" ", map(own_words, recap.opening(reader, last)))
        notes = happenings(reader.for_players().session(last), Noted) if not told else []
        told = notes[-1][0].text if notes else told
        blocks += section(session_title(reader, last), [Para(told or "Nothing was recorded.", "lead")])
    if plans := prep(reader, next_session(state)):
        blocks += section("Prep", [Para(part, "secret") for part in lines(plans.text)])
    blocks += _threads(reader) + _kit(reader, "How to set the table")
    blocks = blocks or [Para("Play hasn't begun. Set-up, in the menu, seats the table.", "aside")]
    return Page("Where we left off", session_dates(reader, last), blocks)


def packing_up(reader: Reader) -> Page:
    blocks = _kit(reader, "What each person keeps for next time") + _threads(reader)
    blocks = blocks or [Para("Everything is saved, and nothing is left open. Enter shows the recap.", "aside")]
    return Page("Packing up", session_title(reader, reader.state.session), blocks)


def state_now(reader: Reader) -> Page:
    state, game = reader.state, reader.game
    rows = [
        (reader.name(holder.who) if holder.who else capital(holder.of), _counts(reader, holder))
        for holder in game.holders(state)
    ]
    where = session_title(reader, state.session) + (" (open)" if state.in_session else "")
    blocks: list[Block] = [Para(game.guide.prompt(state, reader).label, "lead"), *section("Counts", [Details(rows)])]
    blocks += _trackers.now(reader)
    return Page(state.name, fill("{} · {} · {}", game.title, where, game.standing(state)), blocks + _threads(reader))


def _counts(reader: Reader, holder: Holder) -> str:
    told = [
        counted(value, reader.game.nouns[field]) if isinstance(value, int) else f"{field} {' '.join(map(str, value))}"
        for field, value in holder.values().items()
        if value
    ]
    return ", ".join(told) or "nothing"


def _threads(reader: Reader) -> list[Block]:
    return section("Open threads", [Items(chronicle_of(reader.game).threads(reader.state, reader))])


def _kit(reader: Reader, title: str) -> list[Block]:
    return section(title, [Details(chronicle_of(reader.game).kit(reader.state, reader))])
