"""The War Sheet and a Trooper's sheet, as they lie on the table to be written on."""

from collections import Counter

from campaign.document._paper import Box, Cell, Form, Tallies, Tally
from campaign.document.blocks import Block, Heading, Page
from campaign.prose.war import sheets
from rules.base.spans import join
from rules.base.text import capital, clean
from rules.model.moments import Record
from rules.model.state import Id
from rules.war.lookups import prices
from rules.war.moves.setup import SETTING
from rules.war.records import ELEMENTS, Service
from rules.war.state import STRAINS, TOKENS, Trooper, War

_COUNTS = (*STRAINS, "mettle")
_BLANK_BOXES = 5
_SQUAD = 3  # rows, while there are fewer Troopers


def war_sheet(record: Record) -> Page:
    state: War = record.state
    squad = [_trooper_row(each, record) for each in state.serving]
    services = sorted(state.services, key=lambda each: each.end.mission if each.end else state.mission + 1)
    roll = [_roll_row(each, record) for each in services if each.on_roll]
    refs = state.missions[-1].elements if state.missions else (0,) * len(ELEMENTS)
    prompts = list(map(capital, ELEMENTS)) if state._follows("prompts") else [str(at + 1) for at in range(len(refs))]
    blocks: list[Block] = [
        Form([(capital(part), record.text(getattr(state, part))) for part in SETTING]),
        Heading("The Blood Clock"),
        *sheets._blood_clock(record),
        Heading("The squad"),
        Form(squad, ["Trooper", "Played by", *map(capital, _COUNTS)], spare=max(_SQUAD - len(squad), 1)),
        Tallies([Tally.of("Blood", state.squad.blood), Tally.of("Conflict Tokens", state.squad.tokens, limit=TOKENS)]),
        Heading(f"The Elements of Mission {state.mission}" if state.missions else "The Elements"),
        Form(list(zip(prompts, map(record.text, refs), strict=True))),
        Heading("Missions"),
        *sheets._missions_on_paper(state),
        Form(sheets._mission_rows(record), sheets._MISSION_HEAD, spare=3, grows=True),
        Heading("Honour roll"),
        Form(roll, ["Trooper", "What became of him", "Epitaph"], spare=3, grows=True),
    ]
    return Page("War Sheet", clean(state.name), blocks)


def _trooper_row(trooper: Trooper, record: Record) -> list[Cell]:
    counts = (Tally.of(capital(name), trooper.get(name), room=5) for name in _COUNTS)
    return [record.name(trooper.who), record.name(record.state.figure(trooper.who).person), *counts]


def _roll_row(service: Service, record: Record) -> list[Cell]:
    fate = [sheets._fate(service.end, record)] if service.end else []
    cited = ["cited" if fate else "Cited"] if service.citations else []
    return [record.name(service.who), join("; ", fate + cited), record.text(service.epitaph)]


def trooper_sheet(who: Id, record: Record) -> list[Block]:
    state: War = record.state
    service, trooper = state.service(who), state.trooper(who) or Trooper(who)
    recalled = trooper.recalled if state.play else ()
    about = [
        ("Next of kin", record.text(service.kin)),
        ("Background", record.text(service.background)),
        ("Last night at home", record.text(service.lastnight)),
        ("Served", sheets._served(service, record)),
        ("Chips", capital(state.colour(who))),
    ]
    memories: list[list[Cell]] = [
        [f"M{each.number}", record.text(each.text), _used(each.number in recalled)] for each in service.memories
    ]
    citations = [[str(each.mission or ""), record.text(each.deed)] for each in service.citations]
    lent = [Tally.of("Mettle used", trooper.helped if state.play else 0, room=5)] if state._follows("mettle") else []
    spent = [*lent, _cost_boxes(state, trooper)]
    columns = ["No.", "What he remembers", *(["Used"] if state._follows("memories") else [])]
    return [
        Form(about),
        Heading("Strain and Mettle"),
        Tallies([Tally.of(capital(name), trooper.get(name)) for name in _COUNTS]),
        Heading("This Mission"),
        Tallies([*spent, Tally.of("Cards bought", trooper.cards if state.play else 0, room=5)]),
        Heading("Memories"),
        Form([row[: len(columns)] for row in memories], columns, spare=5, grows=True),
        Heading("Citations"),
        Form(citations, ["Mission", "What he was cited for"], spare=3, grows=True),
    ]


def _used(used: bool) -> Tally:
    return Tally("Used", "yes" if used else "no", [Box(used)])


def _cost_boxes(state: War, trooper: Trooper) -> Tally:
    """A box that he has spent is ticked. The prices are our house rule, so without it the boxes are blank."""
    if not state._follows("boxes"):
        return Tally("Cost Boxes", "", [Box(False)] * _BLANK_BOXES)
    spent = Counter(prices(state)) - Counter(trooper.boxes)
    boxes = sorted([*((price, True) for price in spent.elements()), *((price, False) for price in trooper.boxes)])
    return Tally("Cost Boxes", f"{len(trooper.boxes)} open", [Box(ticked, str(price)) for price, ticked in boxes])
