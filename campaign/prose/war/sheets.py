"""The honour roll, the War Sheet, the Stories, and each Trooper's sheet."""

from collections import defaultdict
from collections.abc import Sequence

from campaign.document.blocks import Block, Details, Dial, Grid, Items, Page, Para, Plaque, Quote, filled_rows, section
from campaign.prose._own_words import own_words
from campaign.prose.war.paragraphs import mission_name
from rules.base.spans import fill, join, unlinked
from rules.base.text import capital, clean, listing, sentence, spelled
from rules.model.events import Words
from rules.model.moments import Record
from rules.model.state import Id
from rules.parse.dates import short_date
from rules.war import cards
from rules.war.moves import clock
from rules.war.moves.setup import SETTING
from rules.war.records import Citation, Fate, Mission, Service, Tale
from rules.war.state import STRAINS, TROOPERS, Trooper, War
from rules.war.wording import names_of

_FATES = {"died": "Died", "home": "Went home", "posted": "Posted away"}
_SIGNS = {"died": "†", "home": "⌂"}
_MISSION_HEAD = ["No.", "Mission", "Played", "Won", "Fates"]
_LATEST = 20  # Memories and citations on a sheet


def honour_roll(record: Record) -> Page:
    state: War = record.state
    gone = [state.service(who) for who in state.gone]
    groups = {
        "The fallen": [each for each in gone if each.fate == "died"],
        "Sent home": [each for each in gone if each.fate == "home"],
        "Cited": [each for each in state.services if each.on_roll and each.fate not in _SIGNS],
    }
    blocks = [block for title, men in groups.items() for block in section(title, [_plaque(m, record) for m in men])]
    subtitle = " · ".join(filter(None, (unlinked(record.text(ref)) for ref in (state.unit, state.side, state.front))))
    return Page("Honour roll", subtitle, blocks or [Para("No name stands here yet.", "aside")])


def _plaque(service: Service, record: Record) -> Plaque:
    end = service.end
    rows = filled_rows(
        ("Served", _served(service, record)),
        ("How", _cause(end, record) if end else ""),
        *(("Cited", _citation(each, record)) for each in service.citations),
        ("Next of kin", record.text(service.kin)),
        ("Last night at home", record.text(service.lastnight)),
    )
    subtitle = _fate(end, record) if end else ("Still serving" if record.state.trooper(service.who) else "")
    return Plaque(record.name(service.who), subtitle, rows, record.text(service.epitaph), _SIGNS.get(service.fate, "★"))


def _fate(end: Fate, record: Record) -> str:
    when = "in" if end.fate == "died" or end.how == "paper" else "after" if end.how == "cards" else "during"
    dated = end.mission and end.fate != "posted"
    return fill("{} {} {}", _FATES[end.fate], when, mission_name(end.mission, record)) if dated else _FATES[end.fate]


def _cause(end: Fate, record: Record) -> str:
    return record.text(end.cause) or _cards(end)


def _cards(end: Fate) -> str:
    if end.how != "cards":
        return ""
    held = cards.spoken_match(end.cards) if end.cards else "no black card"
    return f"He held {held}, against {cards.spoken_match(end.against)}."


def _citation(citation: Citation, record: Record) -> str:
    deed = record.text(citation.deed)
    if not citation.mission:
        return deed or "Before this record began"
    return fill("Mission {}: {}", citation.mission, deed) if deed else mission_name(citation.mission, record)


def _served(service: Service, record: Record) -> str:
    """His Missions, and the dates of the evenings on which they were played."""
    state: War = record.state
    end = service.end
    first, last = service.mission, end.mission if end else state.mission
    if not service.session or last < first:
        return ""
    days = [short_date(state.sitting(number).date) for number in (service.session, end.session if end else 0) if number]
    if not end:
        return f"Since Mission {first}, {days[0]}"
    return f"{f'Missions {first}–{last}' if last > first else f'Mission {first}'}, {' to '.join(dict.fromkeys(days))}"


def war_sheet(record: Record) -> Page:
    state: War = record.state
    setting = filled_rows(*((capital(part), record.text(getattr(state, part))) for part in SETTING))
    blocks: list[Block] = [Details(setting)] if setting else []
    blocks += section("The Blood Clock", _blood_clock(record))
    blocks += section("Missions", [*_missions_on_paper(state), Grid(_MISSION_HEAD, _mission_rows(record))])
    if state.missions:
        elements = filled_rows(*((str(n), record.text(ref)) for n, ref in enumerate(state.missions[-1].elements, 1)))
        blocks += section(f"The Elements of Mission {state.mission}", [Details(elements)])
    return Page("War Sheet", clean(state.name), blocks)


def _blood_clock(record: Record) -> list[Block]:
    state: War = record.state
    segments = clock.segments(state)
    unnamed = capital(clock._filler(state)) if clock._fills(state) in ("defeats", "missions") else "unnamed"
    names = [record.name(who) if who else unnamed for who in state.clock.names]
    by_hand = clock._fills(state) == "nothing"
    note = "The table fills it." if by_hand else f"By our house rule, each {clock._filler(state)} fills a segment."
    if clock.is_full(state):
        note = f"This squad's war has run its course. {note}"
    return [Dial([*names, *[None] * segments][:segments]), Para(note, "aside")]


def _missions_on_paper(state: War) -> list[Block]:
    earlier = state.missions_on_paper
    return [Para(f"{capital(spelled(earlier, 'Mission'))} on paper came first.", "aside")] if earlier else []


def _mission_rows(record: Record) -> list[list[str]]:
    state: War = record.state
    fates: dict[int, list[str]] = defaultdict(list)
    for service in map(state.service, state.gone):
        if service.end:
            fates[service.end.mission].append(fill("{} {}", record.name(service.who), _FATES[service.fate].lower()))
    return [_mission_row(mission, fates[mission.number], record) for mission in state.missions]


def _mission_row(mission: Mission, fates: Sequence[str], record: Record) -> list[str]:
    won = f"{mission.conflicts.count(TROOPERS)} of {len(mission.conflicts)}" if mission.conflicts else ""
    day = short_date(record.state.sitting(mission.session).date)
    return [str(mission.number), record.text(mission.title), day, won, join("; ", fates)]


def stories(record: Record) -> Page:
    state: War = record.state
    blocks = section("Still owed", [Items(owed_stories(state, record))])
    told: dict[int, list[Block]] = defaultdict(list)
    for tale in state.stories:
        told[tale.mission].append(_quote(tale, "S", record))
    for mission in sorted(told):
        blocks += section(
            fill("Stories of {}", mission_name(mission, record)) if mission else "Early Stories", told[mission]
        )
    for title, used in (("Rumours going round", False), ("Rumours used up", True)):
        blocks += section(title, [_quote(tale, "R", record) for tale in state.rumours if bool(tale.uses) == used])
    return Page("Stories", "As they were told, true or not", blocks or [Para("Nothing has been told yet.", "aside")])


def _quote(tale: Tale, letter: str, words: Words) -> Quote:
    by = words.name(tale.teller) + f", {letter}{tale.number}"
    if letter == "R":
        by += f", from Mission {tale.mission}" if tale.mission else ", from the outset"
    uses = listing(dict.fromkeys(fill("{} in Mission {}", words.name(use.who), use.mission) for use in tale.uses))
    return Quote(words.text(tale.text), by + (fill("; drawn on by {}", uses) if uses else ""))


def owed_stories(state: War, words: Words) -> list[str]:
    """One sentence for all who owe the same Missions."""
    missions: dict[Id, list[int]] = defaultdict(list)
    for owed in state.owed:
        missions[owed.person].append(owed.mission)
    debtors: dict[tuple[int, ...], list[Id]] = defaultdict(list)
    for person, numbers in missions.items():
        debtors[tuple(numbers)].append(person)
    found = []
    for debts, people in debtors.items():
        which = listing([*map(str, debts[-4:]), *([f"{len(debts) - 4} earlier"] if len(debts) > 4 else [])])
        what = f"Stories of Missions {which}" if len(debts) > 1 else f"a Story of Mission {which}"
        found.append(names_of(words, people) + f" {'each owe' if len(people) > 1 else 'owes'} {what}.")
    return found


def strain(stacks: Sequence[int]) -> str:
    return ", ".join(f"{capital(name)} {count}" for name, count in zip(STRAINS, stacks, strict=True))


def trooper_sheet(who: Id, record: Record) -> list[Block]:
    state: War = record.state
    service, trooper = state.service(who), state.trooper(who)
    rows = filled_rows(
        ("Next of kin", record.text(service.kin)),
        ("Background", record.text(service.background)),
        ("Last night at home", record.text(service.lastnight)),
        ("Served", _served(service, record)),
    )
    blocks = _end(service.end, record) if service.end else []
    blocks += [Quote(epitaph, "His epitaph")] if (epitaph := record.text(service.epitaph)) else []
    rows += _counts(state, trooper) if trooper else []
    blocks += [Details(rows)] if rows else []
    memories = [
        (
            f"M{each.number}" + (" (used)" if trooper and state.play and each.number in trooper.recalled else ""),
            record.text(each.text) or "Not written down.",
        )
        for each in service.memories[-_LATEST:]
    ]
    blocks += section("Memories", [Details(memories)])
    return blocks + section("Citations", [Items([_citation(each, record) for each in service.citations[-_LATEST:]])])


def _end(end: Fate, record: Record) -> list[Block]:
    company = "With him were {}." if len(end.present) > 1 else "With him was {}."
    said = [sentence(_fate(end, record)), own_words(record.text(end.cause)), _cards(end)]
    if end.present:
        said.append(fill(company, names_of(record, end.present)))
    carried = [Para(f"At the end he carried {strain(end.strain)}.", "aside")] if any(end.strain) else []
    return [Para(join(" ", filter(None, said)), "lead"), *carried]


def _counts(state: War, trooper: Trooper) -> list[tuple[str, str]]:
    return filled_rows(
        ("Strain", f"{strain((trooper.valour, trooper.horror, trooper.hubris))} ({state.colour(trooper.who)} chips)"),
        ("Mettle", str(trooper.mettle)),
        ("Open Cost Boxes", " ".join(map(str, trooper.boxes)) or "none"),
        ("Cards bought", str(trooper.cards) if trooper.cards and state.play else ""),
    )
