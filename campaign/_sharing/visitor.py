"""All that one phone may be shown besides the campaign. Another seat's notes and texts never get into it."""

from typing import Literal, NamedTuple

from campaign._sharing import offers
from campaign._sharing.records import Handout, Note, PhoneStatus, Records, Verdict
from campaign.read.reader import Reader
from rules.engine._offers import Offer
from rules.model.state import Id

_SENT = 20


class Sent(NamedTuple):
    token: str
    offer: str
    label: str
    text: str  # as the player wrote it
    is_picture: bool
    status: Verdict
    reason: str  # the GM's, for declining it


class Visitor(NamedTuple):
    """Phones that are shown the same are equal, so their pages are made once."""

    handout: Handout | None = None
    taken: frozenset[Id] = frozenset()  # the people whose seats have a phone
    status: PhoneStatus | Literal["none"] = "none"
    person: Id = 0  # whose seat it has, or asked for
    code: int = 0
    # Only for a confirmed seat, and the latest first:
    offers: tuple[Offer, ...] = ()
    sent: tuple[Sent, ...] = ()
    notes: tuple[Note, ...] = ()


def visitor_for(reader: Reader, records: Records, phone_id: str) -> Visitor:
    state, phone = reader.state, records.phone(phone_id)
    seats = (each.person.seat_in(state) for each in records.phones if each.status == "confirmed")
    anyone = Visitor(records.handout, frozenset(seat.person for seat in seats if seat))
    if not phone or not (seat := phone.person.seat_in(state)):
        return anyone
    known = anyone._replace(status=phone.status, person=seat.person, code=phone.code)
    if phone.status != "confirmed":
        return known
    sent = [
        Sent(each.token, each.offer, each.label, each.text, bool(each.picture), each.status, each.reason)
        for each in reversed(records.submissions)
        if each.person.sits_at(seat, state)
    ]
    notes = tuple(note for note in reversed(records.notes) if note.person.sits_at(seat, state))
    return known._replace(offers=tuple(offers.open_to(reader, seat)), sent=tuple(sent[:_SENT]), notes=notes)
