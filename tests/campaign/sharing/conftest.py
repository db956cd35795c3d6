from typing import NamedTuple

import pytest

from campaign._sharing import keys
from campaign._sharing.gm import Sharing
from campaign._sharing.records import Person
from campaign._sharing.server import Server
from campaign._sharing.visitor import visitor_for
from campaign._sharing.web import changes
from campaign.campaign import Campaign
from tests.support.phones import Phone

WAR = ("game war: Winter", "seat Ana foe", "seat Ben", "seat Cleo", "trooper Ben: Roy Pike", "trooper Cleo: Sam Odell")


class Shared(NamedTuple):
    campaign: Campaign
    sharing: Sharing
    server: Server

    def phone(self, name="", device="127.0.0.1"):
        phone = Phone(self.server.status.address, device)
        return phone.sit(name, self.sharing) if name else phone


@pytest.fixture
def share():
    """Shares a campaign on loopback. No test may leave a fault in the server's log."""
    started = []

    def start(campaign, host="127.0.0.1", port=0):
        sharing = Sharing(campaign)
        started.append(Shared(campaign, sharing, server := sharing.server(host, port)))
        server.start()
        server.wait()
        return started[-1]

    yield start
    for each in started:
        each.server.stop()
    for each in started:
        faults = each.sharing._storage.folder / "faults.txt"
        assert not faults.exists() or faults.read_text(encoding="utf-8") == ""


@pytest.fixture
def table(played, share):
    return share(played(*WAR, "session"))


class Player:
    """A confirmed seat that sends as the server would, with no server running."""

    def __init__(self, campaign, name):
        self.campaign, self.sharing = campaign, Sharing(campaign)
        self.storage = storage = self.sharing._storage
        person = next(seat.person for seat in campaign.state.seats if campaign.state.called(seat.person) == name)
        _, key = changes.ask_for_seat(storage, storage.read().key, "", Person(person, name), "127.0.0.1")
        self.id = keys.fingerprint(key)
        self.sharing.confirm(self.id)

    @property
    def sees(self):
        return visitor_for(self.campaign.reader(), self.storage.read(), self.id)

    def send(self, offer_key, text, token="", picture=None):
        """Gives the latest item in the inbox."""
        offer = next((each for each in self.sees.offers if each.key == offer_key), None)
        changes.submit(self.storage, self.id, token, offer_key, offer, text, picture)
        return next(reversed(self.sharing.inbox.items()), None)
