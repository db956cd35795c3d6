"""Cleaning, comparing and wording text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.base.spans import Long, RichText, Styled, is_name, join

LINK = re.compile(r"\[\[([^\[\]\n]+)\]\]")

_GAP = re.compile(r'(?P<kept>(?<=\d)[-_"\s]+(?=\d)|(?<=[^\s-])\s+-(?=\d))|[-_"\s]+')
_SPACES = re.compile("[\t\n\r\x0b\x0c\x85\xa0\u2007\u202f\u2028\u2029]")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff\ufffe\uffff]")
# Letters that Unicode does not split into a base and an accent, and punctuation that people type many ways.
_PLAIN = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘ʼ`´", "")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("“”„«»", '"')
)
_SPELLINGS = {"valor": "valour", "rumor": "rumour", "color": "colour", "honor": "honour", "speciality": "specialty"}
_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_PLURALS = {"berry": "berries", "Story": "Stories", "story": "stories", "Memory": "Memories", "die": "dice"}
_PLURALS |= {"entry": "entries", "man": "men", "person": "people", "match": "matches", "success": "successes"}
_PLURALS |= {"Die": "Dice", "Box": "Boxes"}
_UNCOUNTED = {"bulge", "rap", "wine", "presence", "progress", "Valour", "Horror", "Hubris", "Mettle", "Blood", "lore"}


def clean(text: str) -> str:
    """One line of text with nothing in it that a terminal would obey."""
    return text if text.isprintable() else _CONTROLS.sub("", _SPACES.sub(" ", text))


def fold(text: str) -> str:
    """Text without case, accents or apostrophes, for searching."""
    if text.isascii():
        return text.lower().replace("'", "").replace("`", "")
    split = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    return "".join(char for char in split if not unicodedata.combining(char)).casefold().translate(_PLAIN)


@lru_cache(maxsize=16384)
def key(text: str) -> str:
    """What two spellings of one name or keyword have in common. Numbers stay apart, and keep their sign."""
    folded = fold(text)
    return _GAP.sub(lambda gap: "-" if gap["kept"] else "", folded) or folded.strip()


def _is_blank(text: str) -> bool:
    """Whether it holds nothing but spaces, paragraph marks and characters that don't show."""
    return all(char.isspace() or char == "¶" or unicodedata.category(char) == "Cf" for char in text)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """A keyword's key, the same for singular and plural, British and American."""
    plain = key(word)
    if len(plain) > 3:
        plain = plain[:-3] + "y" if plain.endswith("ies") and len(plain) > 4 else plain.removesuffix("s")
    return _SPELLINGS.get(plain, "box" if plain == "boxe" else plain)


def plural(noun: str, count: int = 2) -> str:
    head, space, last = noun.rpartition(" ")
    if abs(count) == 1 or last in _UNCOUNTED:
        return noun
    return head + space + _PLURALS.get(last, last + "s")


def counted(count: int, noun: str) -> str:
    return f"{str(count).replace('-', '−')} {plural(noun, count)}"


def spelled(count: int, noun: str = "") -> str:
    """A count as prose has it: "two berries"."""
    number = _NUMBERS[count] if 0 <= count < len(_NUMBERS) else str(count)
    return f"{number} {plural(noun, count)}" if noun else number


def signed(count: int) -> str:
    return f"{count:+}".replace("-", "−")


def listing(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = [*items] or [""]
    return join(f" {joiner} ", (join(", ", most), last)) if most else last


def capital(text: str) -> str:
    """A linked name keeps its own spelling, and so does what was written as Markdown."""
    if isinstance(text, RichText) and text and isinstance(text.spans[0], Long | Styled):
        return text
    return text if is_name(text[:1]) else text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The table's own words, closed with a full stop if they have none."""
    if isinstance(text, RichText) and text and isinstance(text.spans[-1], Long):
        return text
    last = text[: len(text.rstrip("\"'”’)"))][-1:]
    closed = last in tuple(".!?…。") and not is_name(last)
    return text if closed or not text else text + "."


def percent(chance: float) -> str:
    """Never rounds a real chance to none, or a real risk to certainty."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
