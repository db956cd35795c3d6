"""What a seat may send now."""

from campaign.read.reader import Reader
from rules.engine._offers import Offer, in_every_game
from rules.model.state import Seat


def open_to(reader: Reader, seat: Seat) -> list[Offer]:
    """Those that the table is waiting for come first."""
    offers = [*reader.game.guide._offers(reader.state, seat), *in_every_game(reader.state, seat)]
    return sorted(offers, key=lambda offer: not offer.due)
