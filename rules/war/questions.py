"""The Big Three Questions, answered from the hands."""

from collections.abc import Callable, Mapping, Sequence

from rules.model.state import Id
from rules.war.cards import BLACK, RED, Cards, best_match, highest, worth
from rules.war.state import Answer, Hand

TITLES = {"lives": "Who lives?", "distinguished": "Who distinguishes himself?", "home": "Who gets out?"}
RULES = {"lives": "Q1*", "distinguished": "Q2*", "home": "Q3*"}


def who_lives(hands: Sequence[Hand], foe: Cards, strain: Mapping[Id, int], all_die: bool) -> Answer:
    """Of those beaten by the Foe's black card, the lowest dies; if level, the most strained; if still level, each."""
    theirs = highest(foe, BLACK)
    shown = tuple(Hand(hand.who, highest(hand.cards, BLACK)) for hand in hands)
    beaten = [hand for hand in shown if worth(hand.cards) < worth(theirs)]
    lowest = _level(beaten, min, lambda hand: worth(hand.cards))
    dead = _level(lowest, max, lambda hand: (strain[hand.who],))
    why = "all" if all_die else "level" if len(dead) > 1 else "strain" if len(lowest) > 1 else "card"
    return Answer(
        "lives", theirs, shown, _men(beaten), _men(beaten if all_die else dead), why if len(beaten) > 1 else ""
    )


def who_distinguishes_himself(hands: Sequence[Hand], foe: Cards) -> Answer:
    """Everyone whose red card is above the Foe's, the dead included."""
    theirs = highest(foe, RED)
    shown = tuple(Hand(hand.who, highest(hand.cards, RED)) for hand in hands)
    cited = _men([hand for hand in shown if worth(hand.cards) > worth(theirs)])
    return Answer("distinguished", theirs, shown, cited, cited)


def who_gets_out(living: Sequence[Hand], foe: Cards) -> Answer:
    """Of those with a pair or more that beats the Foe's best, the best; if level, each."""
    theirs = best_match(foe)
    shown = tuple(Hand(hand.who, best_match(hand.cards)) for hand in living)
    able = [hand for hand in shown if len(hand.cards) > 1 and worth(hand.cards) > worth(theirs)]
    best = _level(able, max, lambda hand: worth(hand.cards))
    why = "level" if len(best) > 1 else "card"
    return Answer("home", theirs, shown, _men(able), _men(best), why if len(able) > 1 else "")


def _level(hands: list[Hand], pick: Callable[..., object], measure: Callable[[Hand], tuple[int, ...]]) -> list[Hand]:
    """All who share the least, or the most, of something."""
    mark = pick(map(measure, hands), default=None)
    return [hand for hand in hands if measure(hand) == mark]


def _men(hands: Sequence[Hand]) -> tuple[Id, ...]:
    return tuple(hand.who for hand in hands)
