"""What can happen in a syndicate campaign."""

from rules.events import DETAIL, HIGHLIGHT, NOTABLE, Event, Throw
from rules.record import Words
from rules.state import Id
from rules.syndicate.angles import ANGLES
from rules.syndicate.players import CLICHES
from rules.text import counted, listing, signed

Faces = tuple[int, ...]


def _marks(faces: Faces, totals: Faces) -> str:
    return "  ".join(
        f"{face}{'−1' * (face != total)}{'✓' if total >= 5 else '✗'}" for face, total in zip(faces, totals, strict=True)
    )


def _trust(who: Id, faces: Faces, sides: Faces) -> list[Throw]:
    return [Throw(who, face >= 5, (size - 4) / size) for face, size in zip(faces, sides, strict=True)]


class Joined(Event, frozen=True):
    who: Id
    other: Id
    boss: bool = False
    released: bool = False
    weight = NOTABLE
    topic = "fates"
    basis = "T6"

    def say(self, words: Words) -> str:
        aside = ", the boss" if self.boss else ", just out of jail" if self.released else ""
        return f"{words.name(self.other)} plays {words.name(self.who)}{aside}."


class Invented(Event, frozen=True):
    name: str
    says = "The table adds {name} to the known players"
    topic = "table"
    quotes = True


class ClicheAdded(Event, frozen=True):
    cliche: str
    says = "The table adds the cliché “{cliche}”."
    topic = "table"
    quotes = True


class Opening(Event, frozen=True):
    part: str
    topic = "notes"
    weight = NOTABLE
    quotes = wordy = True

    def say(self, words: Words) -> str:
        return self.part.capitalize()


class Introduced(Event, frozen=True):
    who: Id
    says = "{who} introduces himself"
    topic = "notes"
    weight = NOTABLE
    quotes = wordy = True


class Dealt(Event, frozen=True):
    who: Id
    trashed: int
    topic = "cards"
    basis = "T2"

    def chore(self, words: Words) -> str:
        return f"everyone else writes a wine for {words.name(self.who)}, who trashes {self.trashed} unseen"


class TurnGiven(Event, frozen=True):
    who: Id
    says = "The next turn is {who}'s."
    topic = "table"


class StoryOpened(Event, frozen=True):
    who: Id
    number: int
    other: Id = 0  # who handed him the turn
    lay: int = 0  # an earlier lay, offered again
    topic = "stories"
    basis = "T3"
    quotes = True

    def say(self, words: Words) -> str:
        handed = f", standing in for {words.name(self.other)}" if self.other else ""
        return f"Story {self.number} is {words.name(self.who)}'s{handed}."


class Chose(Event, frozen=True):
    who: Id
    agenda: str
    other: Id = 0
    topic = "stories"
    weight = NOTABLE

    def say(self, words: Words) -> str:
        deed = {"lay": "takes the lay", "screws": "puts the screws on ", "mitt": "tips his mitt against "}
        return f"{words.name(self.who)} {deed[self.agenda]}{words.name(self.other) if self.other else ''}."

    def cites(self) -> str:
        return {"lay": "A1", "screws": "A2", "mitt": "A3"}[self.agenda]


class Passed(Event, frozen=True):
    who: Id
    says = "{who} passes."
    topic = "stories"
    basis = "A4*"
    weight = NOTABLE
    quotes = True


class ClicheUsed(Event, frozen=True):
    who: Id
    cliche: str
    repeat: bool = False
    basis = "A5"
    quotes = True

    @property
    def phrase(self) -> str:
        return CLICHES.get(self.cliche, f"“{self.cliche}”")

    def say(self, words: Words) -> str:
        return f"{words.name(self.who)} works in {self.phrase}{', already used in this story' * self.repeat}."


class Clashed(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} gets the better of {other}."
    basis = "A6"
    quotes = True


class Drank(Event, frozen=True):
    who: Id
    says = "{who} drinks deeply."
    basis = "A7"
    quotes = True


class Resisted(Event, frozen=True):
    who: Id
    face: int
    basis = "K3"
    topic = "dice"

    def say(self, words: Words) -> str:
        return (
            f"{words.name(self.who)} rolls {self.face}, and {'resists' if self.face >= 5 else 'gives in to'} his taste."
        )


class Ran(Event, frozen=True):
    who: Id
    angle: str
    faces: Faces = ()
    totals: Faces = ()
    sides: Faces = ()
    specialty: bool = False
    daring: bool = False
    given: int | None = None  # the result, where no dice were entered
    failed: bool = False
    topic = "dice"
    basis = "D1"
    quotes = True

    def say(self, words: Words) -> str:
        head = f"{words.name(self.who)} {ANGLES[self.angle].doing}{', with his specialty' * self.specialty}"
        if self.given is not None:
            return f"{head}: {self.given} progress{', then a failure' * self.failed}."
        if not self.faces:
            return f"{head}."
        return f"{head}: {_marks(self.faces, self.totals)}{' (Daring Do)' * self.daring}."

    def throws(self) -> list[Throw]:
        return _trust(self.who, self.faces, self.sides)


class Closed(Event, frozen=True):
    who: Id
    angle: str
    says = "{who} gives up the {angle} angle for a taste of the good life."
    basis = "V6"


class Changed(Event, frozen=True):
    """A meddle, a stick or a reroll, and what became of the die."""

    who: Id
    how: str  # for, against, stick or reroll
    was: str  # earns, cancelled or fails
    now: str
    face: int = 0
    sides: int = 0
    topic = "dice"
    quotes = True

    def say(self, words: Words) -> str:
        deed = {"stick": "takes a stick", "reroll": f"rerolls, and gets {self.face}"}
        what = deed.get(self.how, f"meddles {self.how} with {'an' if self.face in (8, 11, 18) else 'a'} {self.face}")
        ends = {"earns": "the die now succeeds", "cancelled": "the die earns nothing", "fails": "the die now fails"}
        same = "it still fails" if self.now == "fails" else "the die stands"
        return f"{words.name(self.who)} {what}, and {same if self.now == self.was else ends[self.now]}."

    def cites(self) -> str:
        return {"stick": "D4", "reroll": "V6"}.get(self.how, "D5")

    def throws(self) -> list[Throw]:
        return _trust(self.who, (self.face,), (self.sides,)) if self.how == "reroll" else []


class Appeared(Event, frozen=True):
    who: Id
    helps: bool
    faces: Faces = ()
    sides: Faces = ()
    pressed: bool = False
    topic = "dice"
    basis = "D8"
    quotes = True

    def say(self, words: Words) -> str:
        deed = "is pressed into helping" if self.pressed else f"makes a cameo, to {'help' if self.helps else 'hinder'}"
        return f"{words.name(self.who)} {deed}{': ' * bool(self.faces)}{_marks(self.faces, self.faces)}."

    def throws(self) -> list[Throw]:
        return _trust(self.who, self.faces, self.sides)


class Balked(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} refuses to be pressed by {other}."
    basis = "K4"
    quotes = True


class Vetoed(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} vetoes {other}'s cameo."
    basis = "D9"
    quotes = True


class Derailed(Event, frozen=True):
    who: Id
    other: Id
    angle: str
    how: str  # setup, averted, meet or heels
    quotes = True

    def say(self, words: Words) -> str:
        ways = {"setup": "It's a setup", "averted": "The setup is averted, and the run is open"}
        ways |= {"meet": "The boss wants a word", "heels": f"{words.name(self.other)} cools his heels"}
        return f"{words.name(self.who)} derails the {self.angle} angle. {ways[self.how]}."

    def cites(self) -> str:
        return {"meet": "E2", "heels": "E3"}.get(self.how, "E1")


class FacedOff(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} forces a face off with {other}."
    basis = "F1"
    quotes = True


class Tugged(Event, frozen=True):
    who: Id
    other: Id
    totals: Faces
    sides: Faces
    topic = "dice"
    basis = "F2"

    def say(self, words: Words) -> str:
        mine, theirs = self.totals
        ahead = self.who if mine > theirs else self.other
        return f"{mine} against {theirs}: {'nobody gives' if mine == theirs else words.name(ahead) + ' pulls'}."


class FaceOffWon(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} wins the face off against {other}."
    weight = NOTABLE
    basis = "F3"


class Gave(Event, frozen=True):
    who: Id
    other: Id
    count: int
    card: str
    topic = "deals"
    basis = "C6"
    weight = NOTABLE
    quotes = True

    def say(self, words: Words) -> str:
        return f"{words.name(self.who)} gives {words.name(self.other)} {counted(self.count, self.card)}."


class Hardship(Event, frozen=True):
    who: Id
    kind: str
    says = "A {kind} for {who}."
    topic = "cards"
    basis = "C3"
    weight = NOTABLE
    quotes = True


class Promised(Event, frozen=True):
    who: Id
    other: Id
    number: int
    says = "{who} and {other} make promise P{number}."
    topic = "deals"
    basis = "C7"
    weight = NOTABLE
    quotes = True


class Connected(Event, frozen=True):
    number: int
    says = "The connection for P{number}"
    topic = "deals"
    basis = "C7"
    quotes = wordy = True


class PromiseEnded(Event, frozen=True):
    who: Id
    other: Id
    number: int
    how: str  # kept, broken, void or buried
    text: int = 0
    topic = "deals"
    weight = HIGHLIGHT
    quotes = True

    def say(self, words: Words) -> str:
        lie = ", and becomes a lie" * (self.how == "broken")
        return f"P{self.number}, between {words.name(self.who)} and {words.name(self.other)}, is {self.how}{lie}."

    def cites(self) -> str:
        return {"void": "C8", "buried": "W6"}.get(self.how, "C7")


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
    faces: Faces = ()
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
        return f"{words.name(self.who)}'s {self.agenda} {'net' if self.agenda == 'screws' else 'nets'} {str(self.net + self.helped).replace('-', '−')}{working}."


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


class Recalled(Event, frozen=True):
    says = "From the paper records."
    topic = "table"
    quotes = True


class Shared(Event, frozen=True):
    others: tuple[Id, ...]
    says = "The odd rap goes to {others}."
    topic = "cards"
    basis = "V5"


class LapEnded(Event, frozen=True):
    who: Id
    how: str  # spotlight, pressure, absent or waived
    topic = "table"

    def say(self, words: Words) -> str:
        boss = words.name(self.who)
        return {
            "spotlight": f"The lap is over: {boss} has his spotlight, unless the next story opens first.",
            "pressure": f"The lap earned too little wine. Under outside pressure, {boss} has no spotlight.",
            "absent": f"The lap is over. {boss} is away, so there is no spotlight.",
            "waived": f"{boss} waives his spotlight.",
        }[self.how]

    def cites(self) -> str:
        return {"pressure": "V3", "absent": "T7", "waived": "T5*"}.get(self.how, "T3")


class BossActed(Event, frozen=True):
    who: Id
    other: Id
    how: str
    card: str
    basis = "T5"
    weight = NOTABLE
    topic = "cards"
    quotes = True

    def say(self, words: Words) -> str:
        him = words.name(self.other)
        deed = f"gives {him}" if self.how == "give" else f"has {him} {self.how}"
        return f"In his spotlight, {words.name(self.who)} {deed} a {self.card}."


class Buried(Event, frozen=True):
    who: Id
    says = "{who} gives up a bulge to bury a lie."
    basis = "W6"
    topic = "deals"
    weight = NOTABLE


def names_of(words: Words, figures: list[Id] | tuple[Id, ...], joiner: str = "and") -> str:
    return listing(map(words.name, figures), joiner)
