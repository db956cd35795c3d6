"""What a player may write from a phone. A game's `Guide` declares its own, and every game has the ones here."""

from typing import NamedTuple

from rules.model.state import CHARACTER, Id, Seat, State
from rules.parse.tokens import quote


class Offer(NamedTuple):
    key: str  # the same through a rename, since a phone files its draft under it. It holds no figure's id.
    label: str  # "Story of Mission 3"
    prompt: str  # what the player is asked
    words: str  # of its line, before the colon. For a picture, those after its digest.
    due: bool = False  # the table is waiting for it
    is_picture: bool = False


def key_for(kind: str, state: State, character: Id) -> str:
    """Characters are counted by themselves, since a gap in the ids would betray a secret name."""
    return f"{kind}-{sum(figure.kind == CHARACTER for figure in state.figures[:character])}"


def in_every_game(state: State, seat: Seat) -> list[Offer]:
    offers = [
        Offer("note", "Note", "Something for the record, which everyone may read.", "note"),
        Offer("photograph", "Photograph", "A picture for this session's recap.", "", is_picture=True),
    ]
    if seat.character:
        name, key = state.called(seat.character), key_for("portrait", state, seat.character)
        offers.append(Offer(key, f"Portrait of {name}", f"A picture of {name}.", f"to {quote(name)}", is_picture=True))
    return offers
