"""A typed line as tokens, with its numbers and playing cards recognised."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.assist._loose import english
from rules.assist._loose.english import root
from rules.base.text import key, stem
from rules.engine._speech import Speech

_CARD = r"(?:10|[2-9tjqka])[shdc♠♥♦♣]\ufe0f?"
_TOKEN = re.compile(
    rf"""\[\[[^\]]*\]\] | ["“][^"“”]+["”] | \d{{1,2}}:\d\d(?:[ap]m)? | (?:{_CARD})+(?![\w'’]) | [msrp]\d+\b
      | \d*d\d+s?\b | (?<![^\W_])[-+−]\d+ | (?<=[^\W\d_])(?:\+\d+|[-−]\d(?![shdc\d])) | (?<=\s)[x×]\d\b
      | (?:-+|=)>(?=\s*[^\W\d]) | [→>](?=\s*[^\W\d])
      | \d+(?:[bd]s?|s[bd]?|st|nd|rd|th)\b | \$?\d+ | [^\W\d_]+(?:['’][^\W\d_]+)?(?:\#\d+)? | [?&]""",
    re.VERBOSE | re.IGNORECASE,
)
_THAT_ONE = re.compile(r"\b(?:th(?:at|is)|the (?:last|next)) one$", re.IGNORECASE)
_MAKE_THAT = re.compile(r"\bmake th(?:at|is) one", re.IGNORECASE)
_CLAUSE_END = re.compile(r"\s*(?:$|[,.;:!]|(?:on|with|using|by|to|too)\b)", re.IGNORECASE)
_DIE_SIZE = re.compile(r"\d*d\d+s?", re.IGNORECASE)
_SUITS = str.maketrans("♠♥♦♣", "SHDC", "\ufe0f")


@dataclass(frozen=True)
class Token:
    raw: str
    root: str
    start: int
    end: int
    gap: str  # the punctuation before it
    number: str = ""  # as the entry language has it: 7, +1, 17b
    card: str = ""
    owns: bool = False  # it ended in 's
    article: bool = False  # one came before it
    indefinite: bool = False  # and that was "a" or "an"
    times: bool = False  # it was typed as x2
    role: str = ""  # of the person whom it names: a longer phrase with "boss" in it also fits the boss's name

    @property
    def is_filler(self) -> bool:
        return self.root in english.FILLERS and not self.number

    @property
    def is_definite(self) -> bool:
        return self.article and not self.indefinite

    @property
    def is_die_size(self) -> bool:
        return bool(_DIE_SIZE.fullmatch(self.raw))

    @property
    def is_id(self) -> bool:
        return self.root[:1] in "MSRP" and self.root[1:].isdigit()


def tokens(text: str, speech: Speech) -> list[Token]:
    return list(_tokens(text, speech))


@lru_cache(maxsize=32)  # several readers ask for those of one line
def _tokens(text: str, speech: Speech) -> list[Token]:
    found: list[Token] = []
    end, gap, article = 0, "", ""
    for match in _TOKEN.finditer(text):
        gap, end = gap + text[end : match.start()], match.end()
        if match[0].lower() in english.ARTICLES and not re.match(
            r"(A |a of )(?i:(of )?(spa|hea|dia|clu))", text[end - 1 :]
        ):
            article = match[0].lower()
            continue
        token = _token(match, gap if gap.strip() else "", article, speech)
        if word := {">": "beat"}.get(match[0]) or (match[0][-1] in ">→" and "to"):
            token = replace(token, raw=word, root=word, gap="" if match[0] == ">" else gap + match[0])
        elif re.fullmatch(r"[x×]\d", match[0], re.IGNORECASE):
            found += _times(found[-1:], token)
            continue
        is_pronoun = token.root == "one" and _THAT_ONE.search(text, 0, end) and not _MAKE_THAT.search(text)
        found.append(replace(token, number="") if is_pronoun and _CLAUSE_END.match(text, end) else token)
        gap, article = "", ""
    return list(_joined(found, speech))


def _token(match: re.Match[str], gap: str, article: str, speech: Speech) -> Token:
    raw = match[0]
    word = re.sub(r"['’](?:s|ll)$", "", raw).strip('"“”[]')
    number = english.NUMBERS.get(key(word), "")
    if re.fullmatch(r"[-+−]?\d+(?:[bd]s?|s[bd]?)?", word, re.IGNORECASE):
        number = word.lower().replace("−", "-")
    is_card = speech.cards and re.fullmatch(f"(?:{_CARD})+", raw, re.IGNORECASE)
    plain = word.upper() if re.fullmatch(r"(?i)[msrp]\d+", word) else "and" if word == "&" else root(word)
    card = raw.upper().translate(_SUITS) if is_card else ""
    owns, indefinite = raw != word and "s" in raw[-1], article in ("a", "an")
    return Token(word, plain, match.start(), match.end(), gap, number, card, owns, bool(article), indefinite)


def _times(before: Sequence[Token], token: Token) -> list[Token]:
    """ "5 x2" is two fives, and "bulge x2" is two of them."""
    if before and before[0].number.isdigit():
        return [replace(before[0], start=token.start, end=token.end, gap="", article=False)] * (int(token.raw[1]) - 1)
    return [replace(token, raw=token.raw[1], root=token.raw[1], number=token.raw[1], times=True)]


def _joined(found: Sequence[Token], speech: Speech) -> Iterator[Token]:
    """Puts together what takes several words to say: "king of spades", "two fives", "plus one", "memory 2"."""
    at, is_a_roll = 0, any(token.root in ("v", "vs", "against") for token in found)
    while at < len(found):
        this, rest = found[at], found[at + 1 : at + 4]
        skip = 1 if rest and rest[0].root == "of" else 0
        following = rest[skip] if len(rest) > skip and not rest[skip].gap else None
        rank = english.RANKS.get(this.raw.lower()) or this.number
        count = english.REPEATS.get(stem(this.raw)) or (
            int(this.number) if this.number.isdigit() and (this.raw.isalpha() or is_a_roll) else 0
        )
        face = following and _plural_face(following, exact=bool(this.number))
        if speech.cards and (pair := _pair_of_cards(found[at : at + 3])):
            yield from pair
            skip = 1
        elif following and speech.cards and rank and (suit := english.SUITS.get(stem(following.raw))):
            yield replace(this, end=following.end, number="", card=rank + suit, root=rank + suit)
        elif following and face and 1 < count < 9:
            yield from (replace(this, end=following.end, number=face, root=face) for _ in range(count))
        elif following and this.root in (root("plus"), root("minus")) and following.number.isdigit():
            sign = "+" if this.root == root("plus") else "-"
            yield replace(this, end=following.end, number=sign + following.number)
        elif following and (letter := speech.ids.get(stem(this.raw))) and _is_lone_number(rest):
            yield from (this, replace(following, root=letter + following.number, number=""))
        else:
            yield this
            at += 1
            continue
        at += 2 + skip


def _pair_of_cards(words: Sequence[Token]) -> list[Token]:
    """ "Both red sevens"."""
    if len(words) < 3 or words[0].raw.lower() not in ("both", "two"):
        return []
    rank = english.RANKS.get(stem(words[2].raw)) or _plural_face(words[2], exact=True)
    suits = {"red": "DH", "black": "CS"}.get(words[1].raw.lower(), "") if rank else ""
    return [replace(words[0], end=words[2].end, number="", card=rank + suit, root=rank + suit) for suit in suits]


def _is_lone_number(rest: Sequence[Token]) -> bool:
    alone = len(rest) < 2 or bool(rest[1].gap) or not (rest[1].number or rest[1].root in english.VERSUS)
    return alone and len(rest[0].number) == 1 and not rest[0].article


def _plural_face(token: Token, *, exact: bool) -> str:
    word = token.raw.lower()
    if found := re.fullmatch(r"([1-9])s", word):
        return found[1]
    plural = english.NUMBERS.get(word.removesuffix("es") if word == "sixes" else word[:-1]) if word[-1:] == "s" else ""
    return plural or (token.number if token.owns or not exact else "")


@lru_cache(maxsize=8192)
def roots(phrase: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+(?:['’]\w+)?", phrase)
    return tuple(root(re.sub(r"['’]s$", "", word)) for word in words if word.lower() not in english.ARTICLES)


def places(phrase: str, line: Sequence[Token]) -> Iterator[range]:
    """Wherever the phrase stands."""
    wanted = roots(phrase)
    for at, token in enumerate(line):
        if wanted and (token.root == wanted[0] or (token.role == wanted[0] and len(wanted) > 1)):
            here = line[at : at + len(wanted)]
            if len(here) == len(wanted) and all(w in (t.root, t.role) for w, t in zip(wanted, here, strict=True)):
                yield range(at, at + len(wanted))
