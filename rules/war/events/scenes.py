"""A Mission, its scenes and its conflicts."""

from collections.abc import Iterator

from rules.base.spans import fill, join
from rules.base.text import counted
from rules.model.events import DETAIL, NOTABLE, Event, Throw, Words
from rules.model.state import Id, Ref
from rules.war import probability, wording
from rules.war.records import ELEMENTS
from rules.war.state import TROOPERS, Go


class MissionBegun(Event, frozen=True):
    number: int
    others: tuple[Id, ...] = ()
    house: bool = True
    says = "Mission {number} begins."
    weight = NOTABLE
    basis = "N1"
    quotes = True

    def chore(self, words: Words) -> str:
        return "open every Cost Box" + ("; deal everyone three cards" if self.house else "")


class ElementStated(Event, frozen=True):
    number: int
    changed: bool = False
    house: bool = True
    basis = "N2"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        kind = f" ({ELEMENTS[self.number - 1]})" if self.house else ""
        return f"Element {self.number}{kind}{' changes' if self.changed else ''}"


class SceneOpened(Event, frozen=True):
    number: int
    says = "Scene {number}."
    basis = "N3"
    quotes = True


class SceneImplied(Event, frozen=True):
    """A scene that another line needed."""

    number: int
    says = "Scene {number}."
    basis = "N3*"


class Narrated(Event, frozen=True):
    part: str  # rising or falling
    basis = "N3"
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return f"{self.part.capitalize()} action"


class GoalSet(Event, frozen=True):
    reworded: bool = False
    unnamed: bool = False  # the open conflict had no goal to reword
    basis = "N3"
    quotes = True

    def say(self, words: Words) -> str:
        return "The goal is named." if self.unnamed else "The goal changes." if self.reworded else "A conflict opens."


class BoxesDealt(Event, frozen=True):
    squad: int
    foe: int
    weight = DETAIL
    basis = "N1*"

    def chore(self, words: Words) -> str:
        return f"deal the Red Dice afresh, {self.squad} to the squad and {self.foe} to the Foe"


class MomentBegun(Event, frozen=True):
    number: int
    says = "Moment {number}: all declare first."
    weight = DETAIL
    basis = "G1"


class Bought(Event, frozen=True):
    who: Id
    strain: str
    price: int = 0
    memory: int = 0  # its number; 0 for a card
    house: bool = True
    quotes = True

    def say(self, words: Words) -> str:
        what = f"Memory M{self.memory}" if self.memory else "a card"
        return fill("{} buys {} with {}.", words.name(self.who), what, self.strain.capitalize())

    def chore(self, words: Words) -> str:
        if not self.house:
            return ""
        paid = fill("{} pays {}", words.name(self.who), counted(self.price, self.strain.capitalize() + " chip"))
        return paid + ("" if self.memory else " and draws a card")

    def cites(self) -> str:
        return "N4*" if self.house else "N4"


def _luck(go: Go) -> list[Throw]:
    """A Go that the dice decided, against its chance before they were rolled."""
    if not (go.ally and go.foe and go.winner) or go.why == "hand":
        return []
    dice = len(go.ally.faces), len(go.foe.faces)
    return (
        [Throw(go.who, go.winner == TROOPERS, float(probability.win(*dice, go.ally.wild)))]
        if max(dice) <= probability.MOST_DICE
        else []
    )


class Declared(Event, frozen=True):
    """What a Trooper does in his Go."""

    who: Id
    says = "{who}"
    topic = "dice"
    quotes = wordy = True


class Went(Event, frozen=True):
    who: Id
    go: Go
    topic = "dice"

    def say(self, words: Words) -> str:
        go = self.go
        dice = f", rolls {wording.rolled(go.ally)} against {wording.rolled(go.foe)}" if go.ally and go.foe else ""
        made_up = wording.dice_counted(go, words)
        head = fill("{}, for {}", words.name(self.who), go.strain.capitalize())
        if made_up:
            head += " with " + made_up
        if dice:
            return head + dice + ". " + wording.verdict(go, words)
        return head + (", wins his Go." if go.winner == TROOPERS else ", loses his Go.")

    def brief(self, words: Words) -> str:
        go = self.go
        dice = " v ".join("".join(map(str, roll.faces)) for roll in (go.ally, go.foe) if roll)
        if not dice:
            return ""
        return words.name(self.who) + f", {go.strain.capitalize()}: {dice}. " + wording.verdict(go, words)

    def chore(self, words: Words) -> str:
        return join("; ", wording.chores(self.go, words))

    def cites(self) -> str:
        return "G1" if self.go.why == "hand" else "G9*"

    def throws(self) -> list[Throw]:
        return _luck(self.go)

    def figures(self) -> Iterator[Id]:
        yield from dict.fromkeys((self.who, *self.go.helpers))


class GoContinued(Event, frozen=True):
    """A tie-break or a result, for the Go that was waiting."""

    who: Id
    go: Go
    topic = "dice"

    def say(self, words: Words) -> str:
        dice = f"Tie-break: {wording.tiebreak(self.go)}. " if self.go.why != "hand" else ""
        return dice + wording.verdict(self.go, words)

    def chore(self, words: Words) -> str:
        return "; ".join(wording.token_chores(self.go))

    def cites(self) -> str:
        return "G1" if self.go.why == "hand" else "G10*"

    def throws(self) -> list[Throw]:
        return _luck(self.go)


class ConflictEnded(Event, frozen=True):
    winner: str
    goal: Ref = 0
    called: bool = False  # by the table, and not by the tokens
    weight = NOTABLE

    def say(self, words: Words) -> str:
        return f"The Troopers {'win' if self.winner == TROOPERS else 'lose'} the conflict."

    def chore(self, words: Words) -> str:
        return "all tokens back to the middle"

    def cites(self) -> str:
        return "G11*" if self.called else "G11"


class ConflictDropped(Event, frozen=True):
    says = "The conflict is left undecided."
    basis = "G11"


class MissionEnded(Event, frozen=True):
    number: int
    reduction: str = "none"
    says = "Mission {number} is over."
    weight = NOTABLE
    basis = "Q6"

    def chore(self, words: Words) -> str:
        return {"half": "halve each stack, rounding down", "one": "take a chip off each stack"}.get(self.reduction, "")
