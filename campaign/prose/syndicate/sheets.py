"""A player's page: his dope sheet, what he holds, and how he fell."""

from campaign.document.blocks import Block, Details, Items, Para, filled_rows, section
from rules.base.spans import fill, one_line
from rules.base.text import capital, counted, listing
from rules.model.events import Words
from rules.model.moments import Record, happenings
from rules.model.state import Id
from rules.parse.dates import long_date
from rules.syndicate import events, players
from rules.syndicate.cards import NOUNS, CardHolder
from rules.syndicate.state import CARDS, PILE, Boss, Dope, Gone, Syndicate

_HOW = {
    "finished": "{fate} in the spotlight, where {by} finished him",
    "charges": "jailed when the charges stuck",
    "fingered": "whacked as soon as he was fingered",
    "mitt": "whacked after his mitt against {by} failed",
    "deposed": "whacked by {by}, who took his chair",
    "word": "{fate}, by the table's word",
    "exposed": "whacked for carrying more rap than berries",
}


def dope_sheet(dope: Dope) -> list[Block]:
    rows = filled_rows(
        ("Real name", dope.real_name),
        ("Taste", dope.taste),
        ("Specialty", dope.specialty or "none"),
        ("Special", dope.special),
    )
    return [Para(dope.note, "lead"), Details(rows)] if dope.note else [Details(rows)]


def held(holder: CardHolder, *fields: str) -> str:
    return listing(counted(holder.get(field), NOUNS[field]) for field in fields if holder.has_any(field))


def hand(holder: CardHolder) -> str:
    return held(holder, *(("wine", "promises", "lies") if isinstance(holder, Boss) else CARDS))


def hardships(holder: CardHolder, words: Words) -> list[str]:
    return [one_line(text) for text in map(words.text, holder.hardships) if text]


def how_he_fell(gone: Gone, words: Words) -> str:
    return fill(_HOW.get(gone.cause, "{fate}"), fate=gone.fate, by=words.name(gone.by))


def when(state: Syndicate, session: int, story: int) -> str:
    if session not in state.session_numbers:
        return "Before these records"
    evening = f"session {session} ({long_date(state.sitting(session).date)})"
    return f"Story {story}, {evening}" if story else evening


def sheet(who: Id, record: Record) -> list[Block]:
    state: Syndicate = record.state
    blocks: list[Block] = []
    if gone := next((each for each in state.gone if each.who == who), None):
        blocks += section("How he fell", [Details(_fall(gone, record))])
    if holder := state.holder(who):
        rows = filled_rows(
            ("Cards", hand(holder) or "none"),
            ("Pile", held(holder, *PILE)),
            ("For the next wrap-up", held(holder, "presence", "tails")),
        )
        blocks += section("What he holds", [Details(rows), Items(hardships(holder, record))])
    return blocks + section("Dope sheet", dope_sheet(players.dope(state, who)))


def _fall(gone: Gone, record: Record) -> list[tuple[str, str]]:
    fingered = ""
    if gone.cause in ("charges", "fingered"):
        deeds = record.tagged(f"@{gone.who}:play", since=gone.story, until=gone.story + 1, limit=5)
        spotlit = [deed.who for _, deed in happenings(deeds, events.Spotlit) if deed.deed == "finger"]
        fingered = record.name(spotlit[0]) if spotlit else "his tails"
    return filled_rows(
        ("Fate", capital(how_he_fell(gone, record))),
        ("Fingered by", fingered),
        ("When", capital(when(record.state, gone.session, gone.story))),
        ("Who was there", events.names_of(record, gone.present)),
        ("As it was told", one_line(record.text(gone.entry))),
    )
