"""What the GM's window and the server both know of the phones. None of it is in the campaign's log."""

from typing import Literal

from msgspec import Struct

from campaign.write._pictures import Stored
from rules.model.state import Id, Seat, State

PhoneStatus = Literal["waiting", "confirmed", "refused", "withdrawn"]
Verdict = Literal["waiting", "accepted", "edited", "declined"]


class Person(Struct, frozen=True):
    """A correction can give an id to someone else, and a rename can free a name, so both are kept."""

    id: Id
    name: str

    def seat_in(self, state: State) -> Seat | None:
        for seat in state.seats:
            if seat.person == self.id and self.name in state.figure(seat.person).former:
                return seat
        return next((seat for seat in state.seats if state.called(seat.person) == self.name), None)

    def sits_at(self, seat: Seat | None, state: State) -> bool:
        return seat is not None and self.seat_in(state) is seat

    def name_in(self, state: State) -> str:
        seat = self.seat_in(state)
        return state.called(seat.person) if seat else self.name


class Phone(Struct):
    id: str  # the fingerprint of its key
    person: Person
    code: int  # shown on the phone and to the GM, to tell apart two that ask for one seat
    device: str  # its address on the network when it asked
    status: PhoneStatus = "waiting"


class PictureFile(Struct, frozen=True):
    """A prepared picture, which lies beside the records."""

    digest: str
    format: Literal["jpg", "png"]
    width: int
    height: int

    @classmethod
    def of(cls, picture: Stored) -> "PictureFile":
        return cls(picture.digest, "png" if picture.format == "png" else "jpg", picture.width, picture.height)

    @property
    def name(self) -> str:
        return f"{self.digest}.{self.format}"


class Attempt(Struct, frozen=True):
    """Kept while a submission is being recorded, so that the log can say after a crash whether it was."""

    after: int  # the log's last row before it
    line: str
    verdict: Verdict


class Submission(Struct):
    id: str
    token: str  # the phone's own name for it
    person: Person
    offer: str  # the key of the `Offer` that it answers, whose label and words follow as they were then
    label: str
    words: str
    text: str  # or a picture's caption
    at: float
    picture: PictureFile | None = None
    status: Verdict = "waiting"
    reason: str = ""
    attempt: Attempt | None = None


class Handout(Struct, frozen=True):
    id: str
    text: str  # Markdown
    picture: PictureFile | None = None


class Note(Struct, frozen=True):
    id: str
    person: Person
    text: str  # Markdown


class Records(Struct):
    key: str = ""  # empty until the campaign is first shared
    port: int = 0
    host: str = ""  # the address that the GM chose, if any
    phones: list[Phone] = []
    submissions: list[Submission] = []  # oldest first
    forgotten: list[tuple[str, Verdict]] = []  # the ids of older ones, so that none is taken twice
    handout: Handout | None = None
    notes: list[Note] = []

    def phone(self, id: str) -> Phone | None:
        return next((each for each in self.phones if each.id == id), None)

    @property
    def waiting(self) -> list[Submission]:
        return [each for each in self.submissions if each.status == "waiting"]

    @property
    def pictures(self) -> set[str]:
        """The names of the files that are still needed."""
        holders: list[Submission | Handout | None] = [*self.waiting, self.handout]
        return {each.picture.name for each in holders if each and each.picture}
