"""The wrap-up, and who rises and falls in it."""

from rules.base.spans import fill
from rules.base.text import counted, signed
from rules.model.events import DETAIL, HIGHLIGHT, NOTABLE, Event, Throw, Words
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
        deeds = {"finish": "finishes {him}", "protected": "moves on {him}, whom the boss protects"}
        deeds |= {"finger": "fingers {him}", "drink": "drinks with {him}", "pat": "gets a pat on the back"}
        deed = fill(deeds.get(self.deed, "lets it pass"), him=words.name(self.other))
        return fill("{} has the spotlight, and {}.", words.name(self.who), deed)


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
            return fill("{} has no rap left, and is clear.", words.name(self.who))
        ends = {"tails": ("shakes his tails", "is fingered"), "charges": ("beats the charges", "the charges stick")}
        end = ends.get(self.test, ("keeps his head down", "is exposed"))[self.caught]
        return fill("{} rolls {}, and {}.", words.name(self.who), " ".join(map(str, self.faces)), end)

    def cites(self) -> str:
        return {"tails": "W2", "charges": "W3"}.get(self.test, "V2")

    def throws(self) -> list[Throw]:
        return [Throw(self.who, not self.caught, (1 - 1 / self.sides) ** len(self.faces))] if self.faces else []


class Fell(Event, frozen=True):
    who: Id
    fate: str
    cause: str  # finished, charges, fingered, mitt, deposed, exposed, word or paper
    other: Id = 0
    weight = HIGHLIGHT
    topic = "fates"

    def say(self, words: Words) -> str:
        wording = "{who} is {fate} by {other}." if self.other else "{who} is {fate}."
        return fill(wording, who=words.name(self.who), fate=self.fate, other=words.name(self.other))

    def cites(self) -> str:
        return {"finished": "W1", "charges": "W3", "fingered": "K5", "exposed": "V2", "paper": "", "word": "T8"}.get(
            self.cause, "W7"
        )


class Declared(Event, frozen=True):
    says = "That is the table's word."
    topic = "fates"
    basis = "T8"
    quotes = True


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
        sums += [f"{signed(-self.hardships)} for his pile"] if self.hardships else []
        sums += [f"{signed(self.helped)} for the boss's pile"] if self.helped else []
        working = f" ({', '.join(sums)})" if len(sums) > 1 else ""
        net = str(self.net + self.helped).replace("-", "−")
        verb = "net" if self.agenda == "screws" else "nets"
        return words.name(self.who) + f"'s {self.agenda} {verb} {net}{working}."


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
