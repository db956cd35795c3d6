"""What a player may write from a phone. A game's `Guide` declares its own, and every game has the ones here."""

from typing import NamedTuple

from rules.model.state import CHARACTER, PERSON, Id, Seat, State
from rules.parse import names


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
        words = f"to {_word_among_all(state, seat.character)}"
        offers.append(Offer(key, f"Portrait of {name}", f"A picture of {name}.", words, is_picture=True))
    return offers


def description(state: State, character: Id) -> Offer:
    """A background, for a game with no line of its own for one. It is the description in the character's dossier."""
    name, key = state.called(character), key_for("background", state, character)
    label = f"A new background for {name}" if state.figure(character).about else f"{name}'s background"
    return Offer(key, label, f"Who is {name}, and what came before?", f"about {_word_among_all(state, character)}")


def epitaph(state: State, who: Id, word: str, writer: Id, roll: str = "roll") -> Offer:
    """Anyone may write one. It is due from whoever played them."""
    name, due = state.called(who), state.figure(who).person == writer
    label, prompt = f"Epitaph for {name}", f"A line for {name} on the {roll}."
    return Offer(key_for("epitaph", state, who), label, prompt, f"epitaph {word}", due)


def _word_among_all(state: State, character: Id) -> str:
    return names.word_for(character, names.figures(state, state.everyone(PERSON, CHARACTER)))
