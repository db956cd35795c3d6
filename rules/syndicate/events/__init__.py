"""What can happen in a syndicate campaign. Class names and fields are part of the file format."""

from rules.base.text import listing
from rules.model.events import Words
from rules.model.state import Id
from rules.syndicate.events.deals import Buried, Connected, Gave, Hardship, Promised, PromiseEnded
from rules.syndicate.events.endings import Fell, Rose, Settled, Shared, Spotlit, Tested, Won, WrappedUp
from rules.syndicate.events.rolls import (
    Appeared,
    Balked,
    Changed,
    Closed,
    Derailed,
    FacedOff,
    FaceOffWon,
    Ran,
    Tugged,
    Vetoed,
)
from rules.syndicate.events.stories import Chose, Clashed, ClicheUsed, Drank, Passed, Resisted, StoryOpened
from rules.syndicate.events.table import (
    BossActed,
    ClicheAdded,
    Dealt,
    Introduced,
    Invented,
    Joined,
    LapEnded,
    Opening,
    Recalled,
    TurnGiven,
)

__all__ = [
    "Appeared", "Balked", "BossActed", "Buried", "Changed", "Chose", "Clashed", "ClicheAdded", "ClicheUsed",
    "Closed", "Connected", "Dealt", "Derailed", "Drank", "FaceOffWon", "FacedOff", "Fell", "Gave", "Hardship",
    "Introduced", "Invented", "Joined", "LapEnded", "Opening", "Passed", "PromiseEnded", "Promised", "Ran",
    "Recalled", "Resisted", "Rose", "Settled", "Shared", "Spotlit", "StoryOpened", "Tested", "Tugged", "TurnGiven",
    "Vetoed", "Won", "WrappedUp", "names_of",
]  # fmt: skip


def names_of(words: Words, figures: list[Id] | tuple[Id, ...], joiner: str = "and") -> str:
    return listing(map(words.name, figures), joiner)
