"""A player's page: his dope sheet, what he holds, and how he fell."""

from rules.dates import long_date
from rules.pages import Block, Facts, Items, Para, facts, section
from rules.record import Record, Words, happenings
from rules.state import Id
from rules.syndicate import events, players
from rules.syndicate.cards import NOUNS, Holder
from rules.syndicate.pen import one_line
from rules.syndicate.state import CARDS, PILE, Boss, Dope, Gone, Syndicate
from rules.text import capital, counted, listing

_HOW = {
    "finished": "{fate} in the spotlight, where {by} finished him",
    "charges": "jailed when the charges stuck",
    "fingered": "whacked as soon as he was fingered",
    "mitt": "whacked after his mitt against {by} failed",
    "deposed": "whacked by {by}, who took his chair",
    "exposed": "whacked for carrying more rap than berries",
}


def dope_sheet(dope: Dope) -> list[Block]:
    rows = facts(
        ("Real name", dope.real_name),
        ("Taste", dope.taste),
        ("Specialty", dope.specialty or "none"),
        ("Special", dope.special),
    )
    return [*[Para(dope.note, "lead")] * bool(dope.note), Facts(rows)]


def held(holder: Holder, *fields: str) -> str:
    return listing(counted(count, NOUNS[field]) for field in fields if (count := getattr(holder, field, 0)))


def hand(holder: Holder) -> str:
    return held(holder, *(("wine", "promises", "lies") if isinstance(holder, Boss) else CARDS))


def hardships(holder: Holder, words: Words) -> list[str]:
    return [one_line(text) for text in map(words.text, holder.hardships) if text]


def how_he_fell(gone: Gone, words: Words) -> str:
    return _HOW.get(gone.cause, "{fate}").format(fate=gone.fate, by=words.name(gone.by))


def when(state: Syndicate, session: int, story: int) -> str:
    if session not in state.session_numbers:
        return "Before these records"
    return f"Story {story}, " * bool(story) + f"session {session} ({long_date(state.sitting(session).date)})"


def sheet(who: Id, record: Record) -> list[Block]:
    state: Syndicate = record.state
    blocks: list[Block] = []
    if gone := next((each for each in state.gone if each.who == who), None):
        blocks += section("How he fell", [Facts(_fall(gone, record))])
    if holder := state.holder(who):
        rows = facts(
            ("Cards", hand(holder) or "none"),
            ("Pile", held(holder, *PILE)),
            ("For the next wrap-up", held(holder, "presence", "tails")),
        )
        blocks += section("What he holds", [Facts(rows), Items(hardships(holder, record))])
    return blocks + section("Dope sheet", dope_sheet(players.dope(state, who)))


def _fall(gone: Gone, record: Record) -> list[tuple[str, str]]:
    fingered = ""
    if gone.cause in ("charges", "fingered"):
        deeds = record.tagged(f"@{gone.who}:play", since=gone.story, until=gone.story + 1, limit=5)
        spotlit = [deed.who for _, deed in happenings(deeds, events.Spotlit) if deed.deed == "finger"]
        fingered = record.name(spotlit[0]) if spotlit else "his tails"
    return facts(
        ("Fate", capital(how_he_fell(gone, record))),
        ("Fingered by", fingered),
        ("When", capital(when(record.state, gone.session, gone.story))),
        ("Who was there", events.names_of(record, gone.present)),
        ("As it was told", one_line(record.text(gone.entry))),
    )
