"""Runs, cameos, derails and face offs."""

from rules.base.spans import fill
from rules.model.events import NOTABLE, Event, Throw, Words
from rules.model.state import Id
from rules.syndicate.angles import ANGLES

Faces = tuple[int, ...]


def _marks(faces: Faces, totals: Faces) -> str:
    marks = (
        f"{face}{'' if face == total else '−1'}{'✓' if total >= 5 else '✗'}"
        for face, total in zip(faces, totals, strict=True)
    )
    return "  ".join(marks)


def _trust(who: Id, faces: Faces, sides: Faces) -> list[Throw]:
    return [Throw(who, face >= 5, (size - 4) / size) for face, size in zip(faces, sides, strict=True)]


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
        head = words.name(self.who) + " " + ANGLES[self.angle].doing
        if self.specialty:
            head += ", with his specialty"
        if self.given is not None:
            return head + f": {self.given} progress{', then a failure' if self.failed else ''}."
        if not self.faces:
            return head + "."
        return head + f": {_marks(self.faces, self.totals)}{' (Daring Do)' if self.daring else ''}."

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
        aim, face = (
            "help" if self.how == "for" else "hinder",
            f"{'an' if self.face in (8, 11, 18) else 'a'} {self.face}",
        )
        what = deed.get(self.how, f"meddles to {aim}, with {face}")
        ends = {"earns": "the die now succeeds", "cancelled": "the die earns nothing", "fails": "the die now fails"}
        same = "it still fails" if self.now == "fails" else "the die stands"
        return words.name(self.who) + f" {what}, and {same if self.now == self.was else ends[self.now]}."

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
    again: bool = False  # an earlier line began this cameo
    topic = "dice"
    basis = "D8"
    quotes = True

    def say(self, words: Words) -> str:
        deed = "is pressed into helping" if self.pressed else f"makes a cameo, to {'help' if self.helps else 'hinder'}"
        deed = "rolls in his cameo" if self.again else deed
        dice = f": {_marks(self.faces, self.faces)}" if self.faces else ""
        return words.name(self.who) + f" {deed}{dice}."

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
        ways |= {"meet": "The boss wants a word", "heels": fill("{} cools his heels", words.name(self.other))}
        return fill("{} derails the {} angle. {}.", words.name(self.who), self.angle, ways[self.how])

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
        result = "nobody gives" if mine == theirs else words.name(ahead) + " pulls"
        return fill("{} against {}: {}.", mine, theirs, result)


class FaceOffWon(Event, frozen=True):
    who: Id
    other: Id
    says = "{who} wins the face off against {other}."
    weight = NOTABLE
    basis = "F3"
