"""The roll, the Stories, the charts and each character's sheet."""

from itertools import groupby

from campaign.document._paper import Form
from campaign.document.blocks import (
    Block,
    Details,
    Heading,
    Page,
    Para,
    Plaque,
    Quote,
    Span,
    Timeline,
    filled_rows,
    section,
)
from rules.base.spans import fill, unlinked
from rules.base.text import capital, listing
from rules.freeform._state import DEAD, REPLACED, Freeform, Term
from rules.model.moments import Record
from rules.model.state import Id

_BARS = 24  # how many names a timeline has room for
_BEFELL = {DEAD: "died", "missing": "went missing", "gone": "left", "retired": "retired", "deserted": "deserted"}
_BEFELL |= {fate: f"was {fate}" for fate in ("captured", "jailed", "exiled", "arrested", "banished", "discharged")}


def befell(fate: str) -> str:
    """As a verb in the past. The table's own word may be any part of speech."""
    return _BEFELL.get(fate) or f"left play, {fate}"


def groups(state: Freeform) -> dict[str, list[Id]]:
    dead = {life.who for life in state.lives if life.fate == DEAD}
    return {"The fallen": [w for w in state.gone if w in dead], "Gone": [w for w in state.gone if w not in dead]}


def sessions_led(state: Freeform, term: Term) -> int:
    return (term.last if term.ended else state.session) - term.first + 1


def _sessions(first: int, last: int | None) -> str:
    if last is None:
        return f"from session {first}"
    return f"sessions {first}–{last}" if last > first else f"session {last}" if last else "the set-up"


def _led(state: Freeform, term: Term) -> str:
    return _sessions(term.first, term.last if term.ended else None)


def plaque(who: Id, record: Record) -> Plaque:
    state: Freeform = record.state
    life = state.life(who)
    rows = filled_rows(
        ("Played by", record.name(state.figure(who).person)),
        ("In play", capital(_sessions(life.first, life.last if life.fate else None))),
        (capital(state.title), capital(listing(_led(state, term) for term in state.terms if term.who == who))),
        ("How", record.text(life.cause)),
    )
    fate = f"{'Died' if life.fate == DEAD else capital(life.fate)} in {_sessions(life.last, life.last)}"
    sign = "†" if life.fate == DEAD else ""
    return Plaque(record.name(who), fate if life.fate else "", rows, record.text(life.epitaph), sign)


def roll(record: Record) -> Page:
    state: Freeform = record.state
    blocks = [b for title, gone in groups(state).items() for b in section(title, [plaque(w, record) for w in gone])]
    rows = [(record.name(term.who), _term(term, record)) for term in state.terms]
    blocks += section("The line of succession", [Details(rows)])
    setting = unlinked(record.text(state.setting))
    return Page("The roll", setting, blocks or [Para("No name stands here yet.", "aside")])


def _term(term: Term, record: Record) -> str:
    ended = "" if term.ended in ("", REPLACED) else f", and then {befell(term.ended)}"
    return fill("{}{}. {}", capital(_led(record.state, term)), ended, record.text(term.how)).strip()


def stories(record: Record) -> Page:
    told = [(moment, tale) for tale in record.state.stories if (moment := record.moment(tale.text)) and moment.text]
    blocks: list[Block] = []
    for session, tales in groupby(told, lambda each: each[0].session):
        quotes = [Quote(moment.text, fill("{}, S{}", record.name(tale.teller), tale.number)) for moment, tale in tales]
        blocks += section(f"Told in {_sessions(session, session)}", quotes)
    return Page("Stories", "As they were told, true or not", blocks or [Para("Nothing has been told yet.", "aside")])


def sheet(who: Id, record: Record) -> list[Block]:
    said = plaque(who, record)
    blocks: list[Block] = [Para(f"{said.subtitle}.", "lead")] if said.subtitle else []
    blocks += [Quote(said.motto, "Epitaph")] if said.motto else []
    return [*blocks, Details(said.rows[1:])]  # the page's subtitle names the player


def printed_sheet(who: Id, record: Record) -> list[Block]:
    about = [("Who they are", record.text(record.state.figure(who).about)), *plaque(who, record).rows[1:]]
    return [Form(about), Heading("Sessions"), Form([], ["Session", "What is worth keeping"], spare=8, grows=True)]


def charts(record: Record, first: int) -> list[Block]:
    """By session, from that of the scene `first`."""
    state: Freeform = record.state
    since = state.scenes[first - 1].session if first > 1 else 1

    def bars(title: str, times: list[tuple[Id, int, int, str]]) -> list[Block]:
        spans = [
            Span(unlinked(record.name(who)), max(start, since), last, note)
            for who, start, end, note in times
            if (last := end if note else state.session) >= max(start, since)
        ]
        return [Timeline(title, "session", spans[-_BARS:])] if spans else []

    lives = bars("Who was in play, and for how long", [(e.who, e.first, e.last, e.fate) for e in state.lives])
    return lives + bars("Who led", [(e.who, e.first, e.last, e.ended) for e in state.terms])
