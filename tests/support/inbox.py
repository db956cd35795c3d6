"""Puts something in the inbox as the server would, with no server."""

from campaign._sharing.gm import Sharing
from campaign._sharing.records import Person, PictureFile, Submission
from campaign.campaign import Campaign
from campaign.write._pictures import prepare


def send(
    campaign: Campaign, name: str, text: str, *, words: str = "note", offer: str = "note", picture: bytes = b""
) -> None:
    state, storage = campaign.state, Sharing(campaign)._storage
    person = Person(next(seat.person for seat in state.seats if state.called(seat.person) == name), name)
    with storage.changing() as records:
        file, number = None, str(len(records.submissions))
        if picture:
            storage.add_picture(file := PictureFile.of(stored := prepare(picture)), stored.data)
            words, offer = "", "photograph"
        records.submissions.append(Submission(number, number, person, offer, offer.capitalize(), words, text, 0, file))
