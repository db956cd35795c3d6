"""Playing cards. One is kept as its rank and its suit's letter: KS, 10H."""

import re
from collections.abc import Collection, Sequence

from rules.base.refusal import Choice, Refusal, Want, quoted
from rules.parse.args import Args

Cards = tuple[str, ...]
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
DECK = tuple(rank + suit for suit in SUITS for rank in reversed(RANKS))
BLACK, RED = "SC", "HD"

_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")
_CARD = "(?:10|[2-9TJQKA])[SHDC]"
_SPOKEN = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
_SPOKEN |= dict(zip(RANKS, ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), strict=False))
_SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_PROMPTS = {
    "2": ("a replacement", "timely"),
    "3": ("an officer", "decision"),
    "4": ("support", "struggle"),
    "5": ("supplies", "confusion"),
    "6": ("the enemy", "disruption"),
    "7": ("weather", "jealousy"),
    "8": ("the brass", "excitement"),
    "9": ("another unit", "trouble"),
    "10": ("civilians", "significance"),
    "J": ("home", "pettiness"),
    "Q": ("orders", "braggadocio"),
    "K": ("another front", "frivolous"),
    "A": ("R&R", "unpopular"),
}


def rank(card: str) -> int:
    """From 2 to 14: aces are high."""
    return RANKS.index(card[:-1]) + 2


def is_red(card: str) -> bool:
    return card[-1] in RED


def shown(cards: Sequence[str]) -> str:
    return " ".join(card[:-1] + SUITS[card[-1]] for card in cards)


def spoken(card: str) -> str:
    return f"the {_SPOKEN[card[:-1]]} of {_SUIT_NAMES[card[-1]]}"


def spoken_match(cards: Sequence[str]) -> str:
    ranks = _SPOKEN[cards[0][:-1]].replace("six", "sixe") + "s"
    return f"{('a pair of', 'three', 'four')[len(cards) - 2]} {ranks}" if len(cards) > 1 else spoken(cards[0])


def highest(hand: Sequence[str], suits: str) -> Cards:
    """The highest card of one colour, or no card."""
    return tuple(sorted((card for card in hand if card[-1] in suits), key=rank, reverse=True)[:1])


def best_match(hand: Sequence[str]) -> Cards:
    return max((tuple(other for other in hand if rank(other) == rank(card)) for card in hand), key=worth, default=())


def worth(match: Cards) -> tuple[int, int]:
    """Size, then rank. No card is lowest of all."""
    return len(match), rank(match[0]) if match else 0


def inspiration(first: str, second: str) -> str:
    mood = "favourable" if is_red(first) == is_red(second) else "unfavourable"
    return f"{_PROMPTS[first[:-1]][0]}, {_PROMPTS[second[:-1]][1]}, {mood}"


def parse(word: str) -> list[str]:
    """The cards in a word, which may run several together. None, if any of it is no card."""
    plain = word.translate(_LETTERS).upper()
    return (
        [card.replace("T", "10") for card in re.findall(_CARD, plain)] if re.fullmatch(f"(?:{_CARD})+", plain) else []
    )


def read(args: Args) -> Cards:
    """The rest of the line's words, as cards."""
    cards: list[str] = []
    while args.more():
        found = parse(args.peek())
        if not found:
            raise Refusal(f"{quoted(args.peek())} isn't a card. Give a rank and a suit, such as KS, 10H or 4♦.")
        for card in found:
            if card in cards:
                raise Refusal(f"{shown([card])} is on this line twice, and the deck has only one.")
            cards.append(card)
        args.take(" ".join(found))
    return tuple(cards)


def want(prompt: str, seen: Collection[str]) -> Want:
    return Want(prompt, lambda: [Choice(card, shown([card])) for card in DECK if card not in seen])
