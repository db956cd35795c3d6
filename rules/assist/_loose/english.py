"""The little English that the reader knows, whatever the game."""

import re
from functools import lru_cache

from rules.base.text import key, stem


def root_set(words: str) -> frozenset[str]:
    return frozenset(map(root, words.split()))


_PAST = {
    "took": "take", "taken": "take", "gave": "give", "given": "give", "got": "get", "gotten": "get", "won": "win",
    "lost": "lose", "bought": "buy", "broke": "break", "broken": "break", "kept": "keep", "paid": "pay",
    "drank": "drink", "told": "tell", "drew": "draw", "drawn": "draw", "went": "go", "goes": "go", "gone": "go",
    "going": "go", "came": "come", "left": "leave", "beaten": "beat", "made": "make", "threw": "throw",
    "began": "begin", "begun": "begin", "spent": "spend", "sent": "send", "held": "hold", "did": "do", "does": "do",
    "done": "done", "doing": "do", "had": "have", "has": "have", "having": "have", "dying": "die", "died": "die",
    "dies": "die", "used": "use", "using": "use", "ran": "run", "met": "meet", "struck": "strike", "sat": "sit",
    "lent": "lend", "said": "say", "shown": "show", "chose": "choose", "stole": "steal", "sold": "sell",
    "vetoes": "veto", "tried": "try", "buried": "bury", "tied": "tie", "ties": "tie", "brought": "bring",
    "wrote": "write", "laid": "lay", "shook": "shake", "swore": "swear", "fell": "fall", "forgot": "forget",
    "w": "with", "pls": "please", "plz": "please", "tonite": "tonight", "nite": "night", "heard": "hear",
}  # fmt: skip
# Their roots would be other words, such as not, win and new.
_WHOLE = {"note": "note", "notes": "note", "noted": "note", "wine": "wine", "wines": "wine", "news": "news"}
_WHOLE["calling"] = "calling"  # an angle, where "called" is not


@lru_cache(maxsize=4096)
def root(word: str) -> str:
    """What the tenses and the plural of a word have in common."""
    if whole := _WHOLE.get(key(word)):
        return whole
    plain = _PAST.get(key(word)) or stem(word)
    plain = re.sub(r"(?<=\w{3})(?:ing|ed)$", "", plain)
    plain = re.sub(r"(?<=\w{3})e$", "", plain)
    return re.sub(r"(?<=\w{2})(\w)\1+$", r"\1", re.sub(r"(?<=\w\w)ss?$", "s", plain).removesuffix("s") or plain)


ARTICLES = frozenset(("a", "an", "the", "his", "her", "their", "your", "its", "our", "my"))
FILLERS = root_set(
    "is are was were be been being am have do get take make go roll throw use try put come choose select elect pick "
    "decide want "
    "will he him himself she they them we us it i im hes theyre were that thats this there here and with of on in at "
    "to for from by as into onto up so now just then next new another again also too finally ok okay right well lets "
    "let please time which who about some one more extra all both each together first tonight today "
    "set change record log enter move add create mark assign gonna folks declare announce apply yes yeah yep oh um "
    "alright actually already"
)
PREPOSITIONS = root_set("by in at on of from for to with while when after before during under over as because but via")
CONNECTORS = re.compile(
    r"(?:['’]s\b)?[\s,;.=)>→/–—-]*"
    r"(?:(?:is|was|are|will be|reads?|says|as|that|called|named|titled|changes to|becomes|now|call it|"
    r"himself|herself)\b[\s,:–—-]*)*",
    re.I,
)
NO_TEXT = root_set(
    "over end done finish win lose off out close start begin fail achieve meet reach complete succeed accomplish "
    "resolve later week"
)  # no title
AMOUNTS = root_set("both all each every half everyone everybody")
DOUBTS = root_set(
    "not never nearly almost if unless would might could should maybe perhaps need hope "
    "doesnt didnt wont cant dont isnt wasnt hasnt couldnt"
)
SORRY = root_set("no nope sorry oops whoops actually wait meant mean correction fix change should not typo")
_HELPING = frozenset("has have had will would can could should must may might does did".split())  # noqa: SIM905
_COMMON_VERBS = root_set(
    "go need run check look seem feel come get take make keep stay turn start end begin change move drag last "
    "happen continue remain become sound mean matter work break fall go say tell give leave bring show want"
)
FROM = root_set("from off")
DECLINES = root_set("refuse decline fail forget")
COPULAS = ("is", "was", "are", "were")
ROLLS = root_set("roll throw score")
VERSUS = root_set("v vs versus against beat to")
NUMBERS = {
    word: str(value)
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "  # noqa: SIM905
        "seventeen eighteen nineteen twenty".split()
    )
}
REPEATS = {"pair": 2, "double": 2, "triple": 3, "trip": 3, "quad": 4}
RANKS = {"ace": "A", "king": "K", "queen": "Q", "jack": "J", "deuce": "2", "k": "K", "q": "Q", "j": "J", "a": "A"}
SUITS = {"spade": "S", "heart": "H", "diamond": "D", "club": "C"}


def is_a_finite_verb(word: str) -> bool:
    """Whether it is a common verb, in a form that follows its subject: "needs", "ran"."""
    inflected = word.endswith(("s", "ed")) or (word in _PAST and not word.endswith(("ing", "en", "ne")))
    return word in _HELPING or (inflected and word.islower() and root(word) in _COMMON_VERBS)


def minutes(words: str) -> int:
    """A length of time that has no plain number in it, less its articles: "half hour", "2 and half hours"."""
    found = re.fullmatch(r"(\d+ )?(and half |half |quarter (?:of )?)?hours?( and half)?", words.lower())
    if not found:
        return 0
    part = 15 if "quarter" in found[0] else 30 if "half" in found[0] else 0
    return 60 * int(found[1] or not found[2]) + part
