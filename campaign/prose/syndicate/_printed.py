"""A player's sheet, as it lies on the table to be written on."""

from campaign.document._paper import Cell, Form, Tallies, Tally
from campaign.document.blocks import Block, Heading, Para
from campaign.prose.syndicate import sheets
from rules.base.text import capital
from rules.model.moments import Record
from rules.model.state import Id
from rules.syndicate import events, players
from rules.syndicate.cards import CardHolder
from rules.syndicate.state import CARDS, PILE, Boss, Promise, Syndicate


def sheet(holder: CardHolder, dice: str, record: Record) -> list[Block]:
    state: Syndicate = record.state
    dope, is_boss = players.dope(state, holder.who), isinstance(holder, Boss)
    about = [("Real name", dope.real_name), ("Taste", dope.taste), ("Specialty", dope.specialty or "none")]
    about += [("Special", dope.special)] if dope.special else []
    promises = [_promise(each, holder.who, record) for each in state.promises if is_boss or holder.who in each.parties]
    return [
        *([Para(dope.note, "lead")] if dope.note else []),
        Form([*about, ("Dice", dice)]),
        Heading("Cards"),
        _tallies(holder, ("wine", "promises", "lies") if is_boss else CARDS, 10),
        Heading("Pile" if is_boss else "Pile and wrap-up"),
        _tallies(holder, PILE if is_boss else (*PILE, "presence", "tails"), 5),
        Heading("Hardships"),
        Form([[text] for text in sheets.hardships(holder, record)], ["What has gone wrong"], spare=4, grows=True),
        Heading("Promises"),
        Form(promises, ["No.", "Between" if is_boss else "With", "The terms", "Connection"], spare=3, grows=True),
    ]


def _tallies(holder: CardHolder, fields: tuple[str, ...], room: int) -> Tallies:
    return Tallies([Tally.of(capital(field), holder.get(field), room=room) for field in fields])


def _promise(promise: Promise, who: Id, record: Record) -> list[Cell]:
    others = events.names_of(record, [party for party in promise.parties if party != who])
    number = f"P{promise.number}" + (", a lie" if promise.broken else "")
    return [number, others, record.text(promise.text), record.text(promise.connection)]
