"""A Go and the endgame's answers in words, for events and for the playmat."""

from collections.abc import Callable, Iterable

from rules.base.spans import fill
from rules.base.text import counted, listing, spelled
from rules.model.events import Words
from rules.model.state import Id
from rules.war import cards
from rules.war.matches import FOE_WILD, tiebreak_worth
from rules.war.state import TROOPERS, Answer, Go, Roll, War


def names_of(words: Words, whom: Iterable[Id], joiner: str = "and") -> str:
    return listing(map(words.name, whom), joiner)


def hand_holder(state: War, who: Id, name: Callable[[Id], str]) -> str:
    """The Foe's hand stands under their person's id."""
    return "the Foe" if who == state.foe.person else name(who)


def match(roll: Roll) -> str:
    if roll.size == 1:
        return f"a single {roll.face}"
    return f"{'a pair of' if roll.size == 2 else spelled(roll.size)} {roll.face}s"


def rolled(roll: Roll) -> str:
    """The faces, with a star on each wild one, and their best match."""
    return f"{' '.join(str(face) + ('*' if face in roll.wild else '') for face in roll.faces)} ({match(roll)})"


def dice_counted(go: Go, words: Words) -> str:
    """How the Ally's dice were taken to be made up, and what made them wild."""
    parts = [f"{count} {colour}" for count, colour in ((go.white, "White"), (go.red, "Red")) if count]
    parts += [name for name, used in (("the Death Die", go.death), ("Blood", go.blood)) if used]
    parts += [fill("{}'s Mettle", words.name(helper)) for helper in go.helpers]
    return listing(filter(None, [*parts, f"M{go.memory}" if go.memory else "", go.tale]))


def tiebreak(go: Go) -> str:
    """The last pair of tie-break dice."""
    if not go.tiebreaks or not go.ally:
        return ""
    return " against ".join(
        f"a wild {face} (worth 6)" if tiebreak_worth(face, wild) != face else str(face)
        for face, wild in zip(go.tiebreaks[-1], (go.ally.wild, FOE_WILD), strict=True)
    )


def verdict(go: Go, words: Words) -> str:
    """Who won the Go and why, or what it still needs."""
    side = words.name(go.who) if (go.winner or go.reading) == TROOPERS else "the Foe"
    why = {"size": " on size", "face": " on the higher face", "tiebreak": " the tie-break"}.get(go.why, "")
    if go.winner:
        return fill("{} wins{}.", side if go.winner == TROOPERS else "The Foe", why)
    if not go._is_advice:
        return "Level: each side rolls one more White Die." if go.waiting else "It was left level."
    advice = fill("By our house rule {} would win{}.", side, why) if go.reading else "By our house rule it is level."
    return advice + (" Won or lost?" if go.waiting else "")


def spending_chores(go: Go, words: Words) -> list[str]:
    """What to move as soon as the dice are down."""
    chores = [f"tear up {go.tale}"] if go.tale.startswith("R") else []
    if go._follows("crossing"):
        chores += [f"{counted(go.red, 'Red Die')} to the Foe's box"] if go.red else []
        chores += [f"{counted(go.foe_red, 'Red Die')} to the squad's box"] if go.foe_red else []
    chores += ["the Foe banks cards for the Death Die"] if go.death and not go._follows("death-die") else []
    chores += [f"the Foe banks {counted(go.banked, 'card')}"] if go.banked else []
    chip = fill("a {} chip for {}", go.strain.capitalize(), words.name(go.who))
    return [*chores, chip] if go._follows("strain") else chores


def token_chores(go: Go) -> list[str]:
    winner, loser = ("squad", "Foe") if go.winner == TROOPERS else ("Foe", "squad")
    source = "" if go.token == "middle" else f" from the {loser}"
    return [f"a token{source} to the {winner}"] if go.token else []


def chores(go: Go, words: Words) -> list[str]:
    """All that a Go moves on the table."""
    return spending_chores(go, words) + token_chores(go)


def outcome(answer: Answer, words: Words) -> str:
    """An answer in a few words."""
    one, many, none = {
        "lives": ("dies", "die", "Everyone lives."),
        "distinguished": ("is cited", "are cited", "Nobody is cited."),
        "home": ("goes home", "go home", "Nobody goes home."),
    }[answer.question]
    if not answer.chosen:
        return none
    return names_of(words, answer.chosen) + f" {many if len(answer.chosen) > 1 else one}."


def reason(answer: Answer, words: Words) -> str:
    """The cards that decided an answer."""
    colour = "black" if answer.question == "lives" else "red"
    foe = f"Foe's {cards.shown(answer.foe)}"
    held = listing(
        fill("{}'s {}", words.name(hand.who), cards.shown(hand.cards) or f"hand with no {colour} card")
        for hand in answer.shown
        if hand.who in answer.contenders
    )
    if answer.question == "lives":
        if not held:
            return f"The {foe} beats nobody." if answer.foe else "The Foe has no black card."
        return fill("The {} beats {}.", foe, held) + {
            "card": " The lowest card pays.",
            "strain": " The lowest are level, so the most Strain decides.",
            "level": " The lowest are level on Strain too.",
            "all": " All the beaten pay.",
        }.get(answer.why, "")
    foe = f"the {foe}" if answer.foe else "a Foe with no red card"
    if not held:
        return f"No {'red card' if answer.question == 'distinguished' else 'match among the living'} beats {foe}."
    rest = [who for who in answer.contenders if who not in answer.chosen]
    stay = fill(" Only the best match counts, so {} stay{}.", names_of(words, rest), "s" if len(rest) == 1 else "")
    among = {"card": stay, "level": " The best are level."}.get(answer.why, "")
    return held + f" {'beat' if len(answer.contenders) > 1 else 'beats'} {foe}." + among
