"""The wrap-up, and who rises and falls in it."""

from rules.base.text import counted, signed
from rules.model.events import DETAIL, HIGHLIGHT, NOTABLE, Event, Throw
from rules.model.moments import Words
from rules.model.state import Id


class WrappedUp(Event, frozen=True):
    says = "The story wraps up."
    weight = DETAIL


class Spotlit(Event, frozen=True):
    who: Id
    other: Id
    deed: str  # finish, protected, finger, drink, pat or pass
    basis = "W1"
    weight = NOTABLE
    quotes = True

    def say(self, words: Words) -> str:
        him = words.name(self.other)
        deeds = {"finish": f"finishes {him}", "protected": f"moves on {him}, whom the boss protects"}
        deeds |= {"finger": f"fingers {him}", "drink": f"drinks with {him}", "pat": "gets a pat on the back"}
        return f"{words.name(self.who)} has the spotlight, and {deeds.get(self.deed, 'lets it pass')}."


class Tested(Event, frozen=True):
    who: Id
    test: str  # tails, charges or exposed
    faces: tuple[int, ...] = ()
    sides: int = 6
    topic = "dice"

    @property
    def caught(self) -> bool:
        return 1 in self.faces

    def say(self, words: Words) -> str:
        if not self.faces:
            return f"{words.name(self.who)} has no rap left, and is clear."
        ends = {"tails": ("shakes his tails", "is fingered"), "charges": ("beats the charges", "the charges stick")}
        end = ends.get(self.test, ("keeps his head down", "is exposed"))[self.caught]
        return f"{words.name(self.who)} rolls {' '.join(map(str, self.faces))}, and {end}."

    def cites(self) -> str:
        return {"tails": "W2", "charges": "W3"}.get(self.test, "V2")

    def throws(self) -> list[Throw]:
        return [Throw(self.who, not self.caught, (1 - 1 / self.sides) ** len(self.faces))] if self.faces else []


class Fell(Event, frozen=True):
    who: Id
    fate: str
    cause: str  # finished, charges, fingered, mitt, deposed, exposed or paper
    other: Id = 0
    weight = HIGHLIGHT
    topic = "fates"

    def say(self, words: Words) -> str:
        return f"{words.name(self.who)} is {self.fate}{' by ' + words.name(self.other) if self.other else ''}."

    def cites(self) -> str:
        return {"finished": "W1", "charges": "W3", "fingered": "K5", "exposed": "V2", "paper": ""}.get(self.cause, "W7")


class Settled(Event, frozen=True):
    who: Id
    agenda: str
    progress: int
    hardships: int
    net: int
    helped: int = 0  # by the boss's pile, in a mitt
    bulge: int = 0
    wine: int = 0
    rap: int = 0
    other: Id = 0
    weight = NOTABLE
    topic = "stories"
    basis = "W4"

    def say(self, words: Words) -> str:
        sums = [counted(self.progress, "progress")]
        sums += [f"{signed(-self.hardships)} for his pile"] * bool(self.hardships)
        sums += [f"{signed(self.helped)} for the boss's pile"] * bool(self.helped)
        working = f" ({', '.join(sums)})" if len(sums) > 1 else ""
        net = str(self.net + self.helped).replace("-", "−")
        return f"{words.name(self.who)}'s {self.agenda} {'net' if self.agenda == 'screws' else 'nets'} {net}{working}."


class Rose(Event, frozen=True):
    who: Id
    how: str
    other: Id = 0
    says = "{who} is the boss."
    weight = HIGHLIGHT
    topic = "fates"
    basis = "W8"

    def chore(self, words: Words) -> str:
        return "" if self.how == "paper" else "the old boss's wine and lies go in the trash"


class Won(Event, frozen=True):
    who: Id
    says = "{who} wins the campaign."
    weight = HIGHLIGHT
    topic = "fates"
    basis = "V1"


class Shared(Event, frozen=True):
    others: tuple[Id, ...]
    says = "The odd rap goes to {others}."
    topic = "cards"
    basis = "V5"
