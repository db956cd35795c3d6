"""All that a phone can change: asking for a seat, giving it up, and adding to the inbox. Each waits for the disk."""

import json
import secrets
import time

from campaign._sharing import keys, limits
from campaign._sharing.records import Person, Phone, PictureFile, Records, Submission, Verdict
from campaign._sharing.storage import Storage
from campaign._sharing.web.refusals import Refused
from campaign.write._pictures import Stored
from rules.engine._offers import Offer

NO_SEAT = "This phone has no seat. Pick yours, and wait for the GM to confirm it."
_SAME_SENDING = 600  # seconds in which the same words again are taken for a second tap


def ask_for_seat(storage: Storage, table_key: str, earlier: str, person: Person, device: str) -> tuple[Phone, str]:
    """The phone, and its new key. Asking again for the same seat changes nothing, and gives no key."""
    with storage.changing() as records:
        if records.key != table_key:
            raise Refused(403, "The table has a new address. Ask the GM for it.")
        phone = records.phone(earlier)
        if phone and phone.person == person and phone.status in ("waiting", "confirmed"):
            return phone, ""
        records.phones = [each for each in records.phones if each is not phone]
        waiting = [each.device for each in records.phones if each.status == "waiting"]
        if waiting.count(device) >= (most := limits.SEAT_REQUESTS_PER_DEVICE):
            raise Refused(429, f"One device may have {most} requests for a seat waiting. Ask the GM to answer them.")
        if len(waiting) >= (most := limits.SEAT_REQUESTS):
            raise Refused(429, f"{most} requests for a seat are waiting, which is the limit. Ask the GM to look.")
        key, used = keys.new_seat_key(), {each.code for each in records.phones}
        code = secrets.choice([number for number in range(100, 1000) if number not in used])
        records.phones.append(phone := Phone(keys.fingerprint(key), person, code, device))
    return phone, key


def leave_seat(storage: Storage, phone_id: str) -> None:
    with storage.changing() as records:
        records.phones = [each for each in records.phones if each.id != phone_id]


def submit(
    storage: Storage, phone_id: str, token: str, offer_key: str, offer: Offer | None, text: str, picture: Stored | None
) -> Verdict:
    """How it stands. One that was sent before is not added again, and is answered even if its `offer` has closed."""
    file = PictureFile.of(picture) if picture else None
    with storage.changing() as records:
        phone = records.phone(phone_id)
        if not phone or phone.status != "confirmed":
            raise Refused(403, NO_SEAT)
        sent_id = keys.fingerprint(json.dumps([phone.person.id, token, offer_key, text, file and file.digest]))
        label, words = (offer.label, offer.words) if offer else ("", "")
        sent = Submission(sent_id, token, phone.person, offer_key, label, words, text, time.time(), file)
        if verdict := _earlier_verdict(records, sent):
            return verdict
        if not offer or offer.is_picture != bool(picture):
            raise Refused(409, "The game isn't asking for that now. You can send it as a note instead.")
        _check_room(records, phone.person)
        if picture and file:
            storage.add_picture(file, picture.data)
        records.submissions.append(sent)
    return sent.status


def _earlier_verdict(records: Records, sent: Submission) -> Verdict | None:
    def content(each: Submission) -> object:
        return each.person.id, each.offer, each.text, each.picture

    for each in records.submissions:
        fresh = each.status == "waiting" or (each.status != "declined" and sent.at - each.at < _SAME_SENDING)
        if each.id == sent.id or (fresh and content(each) == content(sent)):
            return each.status
    return dict(records.forgotten).get(sent.id)


def _check_room(records: Records, person: Person) -> None:
    if sum(each.person.id == person.id for each in records.waiting) >= limits.INBOX_PER_SEAT:
        raise Refused(429, f"You have {limits.INBOX_PER_SEAT} things waiting, which is the limit. Ask the GM to look.")
    if len(records.waiting) >= limits.INBOX:
        raise Refused(429, f"The GM's inbox is at its limit of {limits.INBOX}. Ask the GM to look.")
