"""The GM's side of sharing: seats, handouts and private notes. None of it needs the server to be running.

Use it on the thread that opened the campaign. Whatever changes something may raise `Refusal`.
"""

import secrets
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from campaign._sharing import keys, limits
from campaign._sharing.inbox import Inbox
from campaign._sharing.records import Handout, Note, Person, PictureFile
from campaign._sharing.storage import Storage
from campaign.campaign import Campaign
from campaign.document.blocks import Picture
from campaign.errors import Trouble
from campaign.write._pictures import Stored
from rules.base.refusal import Refusal
from rules.base.text import clean
from rules.model.state import Id
from rules.parse._fence import markdown

if TYPE_CHECKING:
    from campaign._sharing.server import Server

_NOTES = 20  # kept for each seat


class SeatedPhone(NamedTuple):
    id: str
    person: Id
    name: str
    code: int  # the number on that phone's screen
    replaces: bool = False  # confirming it would shut out the phone that has the seat


class Sharing:
    def __init__(self, campaign: Campaign) -> None:
        """Writes nothing for a campaign that was never shared."""
        self._campaign, self._identity = campaign, campaign.entries.row(1).digest
        self._storage = Storage.of(campaign.path, self._identity, _identity_at)
        self._seen = self._storage.read()
        self.inbox = Inbox(campaign, self._storage)

    def server(self, host: str | None = None, port: int | None = None) -> "Server":
        """Not started yet."""
        from campaign._sharing.server import Server

        return Server(self._storage, self._identity, host, port)

    def refresh(self) -> bool:
        """Whether anything has changed since this was last asked. It reads one small file, and takes no lock."""
        seen, self._seen = self._seen, self._storage.read()
        return seen is not self._seen

    def requests(self) -> list[SeatedPhone]:
        """The phones that are waiting to be confirmed, oldest first."""
        taken = {each.person for each in self.seated()}
        return [each._replace(replaces=each.person in taken) for each in self._phones("waiting")]

    def seated(self) -> list[SeatedPhone]:
        return self._phones("confirmed")

    def confirm(self, phone_id: str) -> None:
        """A seat has one phone, so any other that has it or asked for it is shut out."""
        state = self._campaign.state
        with self._storage.changing() as records:
            phone = records.phone(phone_id)
            if not phone or phone.status not in ("waiting", "confirmed") or not (seat := phone.person.seat_in(state)):
                raise Refusal("That phone is no longer asking for a seat.")
            for other in records.phones:
                if other.person.sits_at(seat, state) and other.status in ("waiting", "confirmed"):
                    other.status = "refused" if other.status == "waiting" else "withdrawn"
            phone.status = "confirmed"

    def withdraw(self, phone_id: str) -> None:
        """Turns down a request, or takes back a seat's key. The phone can still see what everyone can."""
        with self._storage.changing() as records:
            if (phone := records.phone(phone_id)) and phone.status in ("waiting", "confirmed"):
                phone.status = "refused" if phone.status == "waiting" else "withdrawn"

    def new_key(self) -> None:
        """Shuts everyone out. The inbox is kept."""
        with self._storage.changing() as records:
            records.key, records.phones = keys.new_table_key(), []

    @property
    def handout(self) -> Handout | None:
        return self._storage.read().handout

    def is_secret(self, picture: Picture) -> bool:
        """Whether the players can't see it in the campaign."""
        return all(each.file_name != picture.file_name for each in self._campaign.reader().pictures())

    def show(self, text: str = "", picture: Picture | Stored | None = None, *, even_if_secret: bool = False) -> None:
        """Shows everyone a Markdown text, a picture or both, in place of the last. A picture's caption is left out."""
        if isinstance(picture, Picture):
            if self.is_secret(picture) and not even_if_secret:
                raise Refusal("The players haven't seen that picture, so it is shown only if you confirm it.")
            digest, _, form = picture.file_name.partition(".")
            picture = Stored(digest, form, picture.width, picture.height, picture.read())
        text = _checked(text, needed=not picture)
        with self._storage.changing() as records:
            file = PictureFile.of(picture) if picture else None
            if picture and file:
                self._storage.add_picture(file, picture.data)
            records.handout = Handout(secrets.token_hex(6), text, file)

    def stop_showing(self) -> None:
        with self._storage.changing() as records:
            records.handout = None

    def notes(self) -> list[Note]:
        """Those that were passed, oldest first."""
        return list(self._storage.read().notes)

    def pass_note(self, person: Id, text: str) -> None:
        """To one seat. It waits there if the seat has no phone yet."""
        state, text = self._campaign.state, _checked(text, needed=True)
        if not (seat := state.seat_of(person)):
            raise Refusal("A note can only be passed to someone at the table.")
        with self._storage.changing() as records:
            records.notes.append(Note(secrets.token_hex(6), Person(seat.person, state.called(seat.person)), text))
            old = [note for note in records.notes if note.person.sits_at(seat, state)][:-_NOTES]
            records.notes = [note for note in records.notes if note not in old]

    def take_back_note(self, note_id: str) -> None:
        with self._storage.changing() as records:
            records.notes = [note for note in records.notes if note.id != note_id]

    def _phones(self, status: str) -> list[SeatedPhone]:
        state = self._campaign.state
        return [
            SeatedPhone(each.id, seat.person, clean(state.called(seat.person)), each.code)
            for each in self._storage.read().phones
            if each.status == status and (seat := each.person.seat_in(state))
        ]


def _checked(text: str, *, needed: bool) -> str:
    text = markdown(text).rstrip()
    if needed and not text:
        raise Refusal("There is nothing to send. Write something first.")
    if len(text) > limits.TEXT:
        raise Refusal(f"The text has {len(text):,} characters, and the limit for phones is {limits.TEXT:,}.")
    return text


def _identity_at(path: Path) -> str:
    try:
        with Campaign.peek(path) as campaign:
            return campaign.entries.row(1).digest
    except Trouble:
        return ""
