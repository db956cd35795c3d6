"""The endgame, and what becomes of Troopers."""

from rules.base.spans import fill
from rules.model.events import HIGHLIGHT, NOTABLE, Event, Words
from rules.model.state import Id
from rules.war import cards, questions, wording
from rules.war.state import Answer


class EndgameBegun(Event, frozen=True):
    says = "The endgame begins."
    weight = NOTABLE
    basis = "Q0"


class HandShown(Event, frozen=True):
    who: Id  # 0 for the Foe
    hand: tuple[str, ...]
    basis = "Q0"

    def say(self, words: Words) -> str:
        return fill("{} shows {}.", words.name(self.who) if self.who else "The Foe", cards.shown(self.hand))


class Answered(Event, frozen=True):
    answer: Answer
    weight = NOTABLE
    topic = "fates"

    def say(self, words: Words) -> str:
        answer = self.answer
        said = fill("{} {}", questions.TITLES[answer.question], wording.reason(answer, words))
        if answer.advice:
            return fill("{} Advice, by our house rule: {}", said, wording.outcome(answer, words))
        return said if answer.chosen else fill("{} {}", said, wording.outcome(answer, words))

    def cites(self) -> str:
        return questions.RULES[self.answer.question]


class AnswersWithdrawn(Event, frozen=True):
    others: tuple[Id, ...] = ()
    says = "The earlier answers are taken back."
    weight = NOTABLE
    topic = "fates"
    basis = "Q0*"


class Departed(Event, frozen=True):
    who: Id
    fate: str  # died or home
    how: str  # cards, hand or paper
    mission: int = 0
    weight = HIGHLIGHT
    topic = "fates"
    quotes = True

    def say(self, words: Words) -> str:
        if self.how == "paper":
            return fill(
                "From paper: {} died." if self.fate == "died" else "From paper: {} went home.", words.name(self.who)
            )
        return fill("{} dies." if self.fate == "died" else "{} goes home.", words.name(self.who))

    def cites(self) -> str:
        return ("Q1*" if self.fate == "died" else "Q3*") if self.how == "cards" else "Q5"


class Cited(Event, frozen=True):
    who: Id
    how: str
    mission: int = 0
    weight = HIGHLIGHT
    topic = "fates"
    quotes = True

    def say(self, words: Words) -> str:
        name = words.name(self.who)
        return fill("From paper: {} was cited.", name) if self.how == "paper" else fill("{} is cited.", name)

    def cites(self) -> str:
        return "Q2*" if self.how == "cards" else "Q5"


class Posted(Event, frozen=True):
    """A Trooper whom nobody plays any more."""

    who: Id
    says = "{who} is posted away from the squad."
    weight = NOTABLE
    topic = "fates"


class StoodDown(Event, frozen=True):
    who: Id
    says = "{who} isn't needed as a replacement after all."
    topic = "fates"
    basis = "Q0*"
